// The compiler has not yet seen the ivars that a later implementation adds.
__attribute__((objc_root_class))
@interface Root { Class isa; }
@end
@interface A : Root { char shown; }
@property double synthesized;
@end
@interface B : A { char b; }
@end
@interface C : A { char c; }
@end
@implementation B @end
@implementation A { int hidden; } @end
@implementation C @end
