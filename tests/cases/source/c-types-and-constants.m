// Unusual C types, and which captured constants leave a block global.
__attribute__((objc_root_class))
@interface Root { Class isa; }
@end
struct Node { struct Node *next; union { int i; struct { char a, b; }; }; unsigned f:3; int flex[];
    }; enum Big { B1 = 1LL << 40 };
enum Sm { S1 };
typedef const struct Op *OpRef;
typedef long LI;
typedef void (*Fn)(void);
@interface Y : Root { struct Node *n; struct Node **nn; enum Big b; enum Sm s; enum { Q } anon;
    struct { int x; } as; char zero[0]; int m[2][3]; volatile int v; const int c;
    unsigned char *uc; OpRef op; Fn fns[2]; id *pid; SEL *ps; Class *pc; void *vp; const void *cvp;
    enum Sm eb:2; _Bool bb:1; char tail[]; }
@end
@implementation Y
- (const struct Node *)a:(struct Node **)x b:(int[])y c:(int(*)[3])z d:(void(void))fn
    e:(enum Big)e f:(const id)i g:(char *const)g h:(const char **)h i:(LI *)li j:(short)j
    k:(float)k { return 0; }
@end
void g(int n) { int vla[n]; int *p = vla; static const int sc = 1; extern int ex;
    const char s[] = "a"; register int r = 1; enum { Z };
 ^{ (void)sc; (void)ex; (void)Z; }(); ^{ (void)p; }(); ^{ (void)r; }(); ^{ int own = 1;
    ^{ (void)own; }(); }(); ^{ ^{ (void)n; }(); }(); ^{ (void)_Generic(n, default: 1); }();
 const float cf = 1.5f * 2; const int dep = (int)cf + sizeof(n); volatile const int vc = 1;
    void (^const cb)(void) = ^{}; const SEL se = @selector(a); const int late = g ? 1 : 2;
    __block const int bc = 1;
 ^{ (void)cf; (void)dep; }(); ^{ (void)vc; }(); ^{ cb(); }(); ^{ (void)se; }(); ^{ (void)late; }();
    ^{ (void)bc; }(); }
