"""Made-up headers with the mix of declarations that Foundation and UIKit have.

In bytes of real rewriter output: a third is methods and properties, a third constants and
functions, a tenth enumerations, and a tenth the typedefs that stand for classes. Most
declarations carry availability attributes.
"""
import random

BASE = """
typedef signed char BOOL;
typedef long NSInteger;
typedef unsigned long NSUInteger;
typedef double CGFloat;
struct CGPoint { CGFloat x; CGFloat y; };
typedef struct CGPoint CGPoint;
struct CGRect { CGPoint origin; CGPoint size; };
typedef struct CGRect CGRect;
@class NSString, NSError;
@protocol NSObject
- (BOOL)isEqual:(id)object;
@property (readonly) NSUInteger hash;
@property (readonly, copy) NSString *description;
@end
@protocol NSCopying
- (id)copyWithZone:(void *)zone;
@end
__attribute__((objc_root_class))
@interface NSObject <NSObject> { Class isa; }
+ (instancetype)alloc;
- (instancetype)init;
@end
@interface NSString : NSObject <NSCopying>
@end
@interface NSArray<__covariant ObjectType> : NSObject <NSCopying>
@end
#ifdef __cplusplus
#define EXPORT extern "C" __attribute__((visibility ("default")))
#else
#define EXPORT extern __attribute__((visibility ("default")))
#endif
void NSLog(NSString *format, ...);
"""
WORDS = """Anchor Badge Canvas Dial Ember Ferry Glyph Harbor Inlet Journal Kettle Lantern Meadow
Notch Orbit Pulley Quarry Ribbon Saddle Timber Umber Valley Wicket Yonder Zephyr Ledger""".split()
VALUES = ("BOOL", "NSInteger", "NSUInteger", "CGFloat", "CGRect", "CGPoint")
OBJECTS = ("NSString *", "NSArray<NSString *> *", "id", "NSError *", "id<NSCopying>")


class Headers:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.serial = 0
        self.classes = ["NSObject"]

    def name(self, words: int = 2) -> str:
        self.serial += 1
        return "".join(self.random.choices(WORDS, k=words)) + str(self.serial)

    def some(self, mean: float) -> range:
        return range(int(self.random.expovariate(1 / mean) + 0.5))

    def availability(self, mean: float = 0.9) -> str:
        def attribute() -> str:
            system = self.random.choice(("ios", "macos", "watchos", "tvos"))
            terms = self.random.choices(
                (f"introduced={self.random.randint(8, 13)}.0", "unavailable",
                 f'introduced=8.0,deprecated=13.0,message="Use -[{self.name()} next] instead"'),
                (8, 1, 1))[0]
            # What iOS lacks could not be used by a later declaration.
            system = "tvos" if terms == "unavailable" else system
            return f" __attribute__((availability({system},{terms})))"
        return "".join(attribute() for _ in self.some(mean))

    def type(self) -> str:
        return self.random.choice(VALUES + OBJECTS)

    def method(self) -> str:
        parts = [f"with{self.name(1)}:({self.type()})a{self.name(1)}" for _ in self.some(1.5)]
        if parts and self.random.random() < 0.1:
            parts.append("completion:(void (^ _Nullable)(BOOL finished))completion")
        separator = "\n    " if self.random.random() < 0.05 else " "
        selector = separator.join(parts) or f"the{self.name()}"
        return f"{self.random.choice('-----+')} ({self.type()}){selector}{self.availability()};"

    def property(self) -> str:
        kind = self.type()
        access = self.random.choice(("readonly", "copy" if kind in OBJECTS else "assign"))
        scope = "class, " * (self.random.random() < 0.1)
        return f"@property ({scope}nonatomic, {access}) {kind} a{self.name()}{self.availability()};"

    def members(self, mean: float) -> list[str]:
        return [*(self.property() for _ in self.some(mean * 0.8)), "",
                *(self.method() for _ in self.some(mean)), "@end", ""]

    def enumeration(self) -> list[str]:
        name = f"UI{self.name()}"
        return [f"typedef NSInteger {name}; enum {{",
                *(f"    {name}{self.name(1)}{self.availability(0.3)} = {value},"
                  for value in range(1 + len(self.some(8)))), "};", ""]

    def c_declarations(self) -> list[str]:
        record = f"CF{self.name()}"
        lines = [f"typedef struct {record} {{",
                 *(f"    {self.random.choice(VALUES)} a{self.name(1)};" for _ in self.some(3)),
                 f"}} {record};", f"typedef const struct __{record} * {record}Ref;"]
        for _ in self.some(5):
            lines += [self.availability(1.4).strip(), self.random.choice(("extern\n", "extern "))
                      + f"CGFloat {record}{self.name()}({record}Ref owner, NSInteger index);"]
        for _ in self.some(0.4):
            lines += [f"static inline CGFloat {record}{self.name()}(CGPoint point) {{",
                      "    return point.x > point.y ? point.x : point.y;", "}"]
        return lines

    def header(self) -> str:
        name = self.random.choice(("NS", "UI")) + self.name()
        known = ", ".join(self.random.choices(self.classes, k=1 + len(self.some(1))))
        lines = ["#pragma clang assume_nonnull begin", f"@class {known};", *self.enumeration()]
        lines += [f"EXPORT NSString * const {name}{self.name(1)}Key{self.availability(1.3)};"
                  for _ in self.some(5)]
        lines += self.c_declarations()
        for _ in self.some(0.5):
            lines += [f"@protocol {name}{self.name(1)} <NSObject>", "@optional", *self.members(3)]
        lines += [f"EXPORT{self.availability()}",
                  f"@interface {name} : {self.random.choice(self.classes[:9])} <NSCopying>",
                  *self.members(8)]
        for _ in self.some(0.5):
            category = self.name() if self.random.random() < 0.97 else ""
            lines += [f"@interface {name} ({category})", *self.members(3)]
        self.classes.append(name)
        return "\n".join([*lines, "#pragma clang assume_nonnull end\n"])


def sdk_text(seed: int, size: int) -> str:
    """Headers that the rewriter turns into a little over `size` bytes."""
    growth = 1.17
    headers, parts, length = Headers(seed), [BASE], 0
    while length * growth < size:
        parts.append(headers.header())
        length += len(parts[-1])
    return "".join(parts)
