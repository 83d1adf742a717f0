// Types that reach an extension through an alias, or a typedef with protocols.
__attribute__((objc_root_class))
@interface Root { Class isa; }
@end
@protocol P @end
@compatibility_alias Alias Root;
typedef Root<P> *RootRef;
typedef id<P> Conforming;
@interface K : Root
@end
@interface K ()
@property (retain) Alias *aliased;
@property (retain) RootRef reference;
@property (assign) Conforming conforming;
@end
@implementation K @end
