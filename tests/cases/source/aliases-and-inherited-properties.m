// Redeclared and inherited properties, and classes named through an alias or a typedef.
__attribute__((objc_root_class))
@interface Root { Class isa; }
@end
@interface B : Root @property (retain) id a;
@property (readonly) int r;
@property (readonly) int r2;
@property int both;
@property int onlyGet;
@property (class) int cp;
@end
@interface B () @property int r2;
@property (class, readonly) id cq;
@end
@interface S : B @property (retain) id a;
@property int r;
@property (readonly) int both;
@end
@interface B (Cat) @property int inCat;
@property (class) int ccat;
@end
@interface B (Dyn) @property (copy) id d;
@end
@implementation B { int _r; }
- (int)r { return 1; }
- (int)both { return 1; }
- (void)setBoth:(int)x {}
- (int)onlyGet { return 0; }
+ (int)cp { return 0; }
+ (void)setCp:(int)x {}
+ (id)cq { return 0; }
static int helper(void) { return 1; }
+ (void)load {}
@end
@implementation S @end
@implementation B (Dyn) @dynamic d;
+ (void)load {}
@end
@implementation B (Cat) @dynamic (class) ccat;
@end
@compatibility_alias Al B;
@interface T : Al { Al *al; }
@end @implementation T @end
@interface Al (ViaAlias) @end @implementation Al (ViaAlias) - (void)v { ^{ [self v]; }(); }
@end
typedef B TB;
@protocol P @end typedef B<P> TBP;
@interface U : TB @end @implementation U @end
@interface V : TBP @end @implementation V @end
