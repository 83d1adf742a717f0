// The rewriter drops the ownership of an ivar whose type has protocols.
// flags: -fobjc-arc
__attribute__((objc_root_class))
@interface Root { Class isa; }
@end
@protocol P @end
@interface Weak : Root
@property (weak) id<P> delegate;
@end
@interface Plain : Root
@property (assign) id<P> delegate;
@end
@interface Strong : Root { id<P> held; }
@end
@implementation Weak @end
@implementation Plain @end
@implementation Strong @end
