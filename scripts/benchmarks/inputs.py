"""The benchmarks' inputs. Every .cpp is the real rewriter's output."""
from dataclasses import dataclass
from pathlib import Path

from .measure import Argument, Command
from .sdk import BASE, sdk_text

CLANG = "clang-14"
APPLE_FLAGS = ("-target", "arm64-apple-ios15", "-fobjc-arc", "-fobjc-runtime=ios-15.0", "-w")


@dataclass(frozen=True)
class Twins:
    """One input in both forms: a file, or a folder of files."""
    source: Path
    rewritten: Path


def user_code(name: str) -> str:
    """As much as a study example holds: a class, an extension, a category and blocks."""
    return f"""
@interface {name} : NSObject <NSCopying> {{
    int _visits;
}}
@property (nonatomic, copy) NSString *title;
@property (nonatomic) CGRect frame;
- (void)run;
@end
@interface {name} ()
@property (nonatomic, strong) NSArray<NSString *> *notes;
@property (nonatomic) NSInteger age;
- (void)jump:(CGFloat)height;
@end
@interface {name} (Eat)
- (BOOL)eat:(NSString *)food times:(NSUInteger)times;
@end
@implementation {name}
- (id)copyWithZone:(void *)zone {{ return [[{name} alloc] init]; }}
- (void)run {{ NSLog(@"%@ runs", self.title); [self jump:2]; }}
- (void)jump:(CGFloat)height {{
    __block int landed = 0;
    void (^land)(void) = ^{{ landed += self.age + height; }};
    land();
}}
@end
@implementation {name} (Eat)
+ (void)load {{ NSLog(@"loaded"); }}
- (void)run {{ [self eat:@"rice" times:3]; }}
- (BOOL)eat:(NSString *)food times:(NSUInteger)times {{ return [food isEqual:self.title]; }}
@end
"""


def rewrite_command(source: Path, output: Argument) -> Command:
    return Command([CLANG, *APPLE_FLAGS, "-rewrite-objc", source, "-o", output])


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def twins(path: Path, text: str) -> Twins:
    made = Twins(write(path.with_suffix(".m"), text), path.with_suffix(".cpp"))
    rewrite_command(made.source, made.rewritten).output()
    return made


def sdk_sized(path: Path, size: int, seed: int = 0, classes: int = 1) -> Twins:
    header = write(path.with_suffix(".h"), sdk_text(seed, size))
    code = "".join(user_code(f"Person{seed}x{number}") for number in range(classes))
    return twins(path, f'#import "{header.name}"\n{code}')


def many_files(path: Path, count: int) -> Twins:
    """The files differ only in a class's name, so one is rewritten and the others follow it."""
    write(path / "m" / "Base.h", BASE)
    pattern = twins(path / "pattern", '#import "m/Base.h"\n' + user_code("PersonN"))
    rewritten = pattern.rewritten.read_text()
    for name in (f"Person{number}" for number in range(count)):
        write(path / "m" / f"{name}.m", '#import "Base.h"\n' + user_code(name))
        write(path / "cpp" / f"{name}.cpp", rewritten.replace("PersonN", name))
    return Twins(path / "m", path / "cpp")


def many_categories(path: Path, count: int) -> Twins:
    """On one class, and all of them define -run."""
    return twins(path, BASE + user_code("Person") + "".join(
        f"@interface Person (Part{n})\n- (int)part{n};\n@end\n@implementation Person (Part{n})\n"
        f"- (void)run {{}}\n- (int)part{n} {{ return {n}; }}\n@end\n" for n in range(count)))


def many_methods(path: Path, count: int) -> Twins:
    heads = [f"- (int)step{number}:(int)by" for number in range(count)]
    return twins(path, BASE + user_code("Person") + "@interface Person (Steps)\n"
                 + "".join(f"{head};\n" for head in heads)
                 + "@end\n@implementation Person (Steps)\n"
                 + "".join(f"{head} {{ [self run]; return by; }}\n" for head in heads) + "@end\n")


def large_image(folder: Path, classes: int, *link_flags: Argument) -> Path:
    """A dylib whose classes each have two properties and ten methods in all, and every tenth a
    category. One object file is compiled, and its copies get other names."""
    batch = min(classes, 200)
    text = "@interface NSObject { Class isa; } @end\n"
    for number in range(batch):
        name = f"KQQQQ_{number}"
        methods = "".join(f"- (int)mQQQQ_{number}_{i}:(id)x {{ return {i}; }}\n" if i < 3 else
                          f"- (void)common{i} {{}}\n" for i in range(6))
        text += (f"@interface {name} : NSObject\n@property int count;\n"
                 f"@property (assign) id item;\n@end\n@implementation {name}\n{methods}@end\n")
        if number % 10 == 0:
            text += f"@implementation {name} (Extra)\n- (void)extra {{}}\n@end\n"
    pattern = folder / "pattern.o"
    Command([CLANG, "-target", "arm64-apple-ios15", "-w", "-c", write(folder / "pattern.m", text),
             "-o", pattern]).run()
    objects = [folder / f"{number}.o" for number in range(classes // batch)]
    for number, path in enumerate(objects):
        path.write_bytes(pattern.read_bytes().replace(b"QQQQ", b"%04d" % number))
    image = folder / "libLarge.dylib"
    # llvm-objdump does not follow chained fixups.
    Command(["ld64.lld-19", "-dylib", "-arch", "arm64", "-platform_version", "ios", "15.0", "15.0",
             "-undefined", "dynamic_lookup", "-no_fixup_chains", *link_flags, *objects,
             "-o", image]).run()
    return image
