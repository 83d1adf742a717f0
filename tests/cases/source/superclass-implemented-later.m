// A subclass builds on the layout that the compiler first worked out for its superclass.
__attribute__((objc_root_class))
@interface C0 { Class isa; } @end
@interface C1 : C0 { char a1; } @property char p1; @end
@interface C2 : C0 { int a2; } @end
@interface C3 : C1 { short a3; } @property double p3; @end
@interface C4 : C3 { double a4; } @end
@interface C5 : C3 { int a5; } @property double p5; @end
@implementation C4 @end
@implementation C2 { short h2; } @end
@implementation C3 @end
@implementation C1 @end
@implementation C5 { double h5; } @end
