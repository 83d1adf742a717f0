// Nullability, __kindof and other attributes leave encodings and ownership as they are.
// flags: -fobjc-arc
__attribute__((objc_root_class))
@interface Root { Class isa; }
@end
@protocol D @property (weak, nullable) id<D> peer;
@property (class, readonly) int cv;
@optional @property (copy) void (^cb)(void);
@end
typedef Root * _Nullable Maybe;
typedef void (^Blk)(int);
typedef struct { __strong id o; int i; } Strong;
typedef struct __attribute__((packed)) { char c; int i; } Packed;
typedef int Vec __attribute__((vector_size(16)));
typedef struct CF * __attribute__((NSObject)) CFRef;
#pragma clang assume_nonnull begin
@interface A : Root <D> { Root * _Nullable n; Maybe m; __kindof Root *k; Root *_Nonnull arr[2];
    Packed p; Vec v; _Complex double z; __int128 big; _Atomic(int) at; long double ld; Strong st;
    const char *_Nullable cs; }
@property (nullable) Root *a;
@property (null_resettable, copy) Root *b;
@property (weak, nullable) __kindof Root *w;
@property (assign, nullable) id u;
@property (nullable) Class cls;
@property (nullable) SEL sel;
@property Blk blk;
@property (strong) CFRef cf;
@property (readonly, nullable) const char *str;
@property (nonatomic, setter=putX:, getter=takeX) int x;
@property (readonly) Root *ro;
@property _Atomic(int) ai;
@property (nullable) int (*fp)(int);
- (nullable instancetype)initWith:(Root * _Nullable * _Nullable)e
    b:(__attribute__((noescape)) Blk)b c:(const char * _Nullable)c d:(int[_Nonnull 3])d;
@end
#pragma clang assume_nonnull end
@implementation A
@synthesize peer;
@dynamic cv;
@synthesize x = other;
- (Root *)ro { return 0; }
- (instancetype)initWith:(Root * _Nullable __autoreleasing * _Nullable)e
    b:(__attribute__((noescape)) Blk)b c:(const char * _Nullable)c
    d:(int[_Nonnull 3])d { return self; }
- (oneway void)q:(inout id *)a r:(out const int *)r s:(bycopy id)s t:(const Maybe)t u:(_Bool)u
    v:(Vec)v w:(char)w x:(Packed)x, ... {}
- noTypes:a :b { return a; }
@end
