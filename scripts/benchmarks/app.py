"""An app and an SDK to check it with: generated ones, or a copy of the user's."""
import random
import shutil
from dataclasses import dataclass
from pathlib import Path

from .inputs import CLANG, write
from .measure import Command
from .sdk import BASE, Headers

# The iOS 16 SDK has about this many headers behind each.
FRAMEWORKS = {"Foundation": 400, "UIKit": 480, "MediaKit": 180}


@dataclass(frozen=True)
class App:
    folder: Path
    sdk: Path

    @property
    def sources(self) -> list[Path]:
        return sorted(path for path in self.folder.rglob("*") if path.suffix in (".m", ".mm"))

    def compiler_commands(self, scratch: Path) -> list[Command]:
        """As Xcode runs clang. One folder of links stands for its header map."""
        for header in sorted([*self.folder.rglob("*.h"), *self.folder.rglob("*.hpp")]):
            framework = [path.stem for path in header.parents if path.suffix == ".framework"]
            for folder in ("", header.parent.name, *framework):
                link = scratch / "headers" / folder / header.name
                link.parent.mkdir(parents=True, exist_ok=True)
                if not link.is_symlink():
                    link.symlink_to(header)
        prefixes = {path.parent.parent if path.parent.name == "Supporting Files" else path.parent:
                    path for path in sorted(self.folder.rglob("*.pch"))}

        def command(source: Path) -> Command:
            prefix = [prefixes[folder] for folder in source.parents if folder in prefixes][:1]
            return Command([CLANG, "-fsyntax-only", "-w", "-target", "arm64-apple-ios15",
                            "-fobjc-arc", "-stdlib=libc++", "-isysroot", self.sdk, "-fmodules",
                            f"-fmodules-cache-path={scratch / 'modules'}",
                            "-I", scratch / "headers", *(f"-include{path}" for path in prefix),
                            source], (0, 1))
        return [command(source) for source in self.sources]


def copy_of(project: Path, folder: Path, sdk: Path) -> App:
    """The benchmark edits files, so it never works on the user's own."""
    shutil.copytree(project, folder, symlinks=True, ignore=shutil.ignore_patterns(".git"),
                    dirs_exist_ok=True)
    return App(folder, sdk)


def generated_sdk(folder: Path, scale: float) -> Path:
    """Frameworks with module maps, each of which imports the one before it."""
    sdk, headers, below = folder / "iPhoneOS.sdk", Headers(0), ""
    write(sdk / "usr/include/stdlib.h", "")
    for name, count in FRAMEWORKS.items():
        framework = sdk / "System/Library/Frameworks" / f"{name}.framework"
        texts = [below or BASE, *(headers.header() for _ in range(round(count * scale)))]
        for number, text in enumerate(texts):
            write(framework / "Headers" / f"Part{number}.h", text)
        write(framework / "Headers" / f"{name}.h",
              "".join(f"#import <{name}/Part{number}.h>\n" for number in range(len(texts))))
        write(framework / "Modules/module.modulemap",
              f'framework module {name} [system] {{ umbrella header "{name}.h" export * }}\n')
        below = f"#import <{name}/{name}.h>\n"
    return sdk


def write_class(folder: Path, name: str, header_imports: str, source_imports: str) -> None:
    """All classes have a title; their other members have names of their own."""
    heads = [f"- (NSString *)step{number}Of{name}:(NSString *)text" for number in range(8)]
    properties = ["title", *(f"text{number}Of{name}" for number in range(4))]
    write(folder / f"{name}.h",
          f"{header_imports}@interface {name} : NSObject\n"
          + "".join(f"@property (nonatomic, copy) NSString *{each};\n" for each in properties)
          + "".join(f"{head};\n" for head in heads) + "@end\n")
    body = (f'    void (^show)(void) = ^{{ NSLog(@"%@", self.text0Of{name}); }};\n'
            f"    if ([text isEqual:self.text1Of{name}]) show();\n"
            f"    self.text2Of{name} = [[NSString alloc] init];\n    return self.description;\n")
    write(folder / f"{name}.m", f'#import "{name}.h"\n{source_imports}@implementation {name}\n'
          + "".join(f"{head} {{\n{body}}}\n" for head in heads) + "@end\n")


def generated_app(folder: Path, sdk: Path, count: int) -> App:
    """A quarter is a library that the prefix header imports. The app's own sources import a few
    of each other's headers, half use `@import`, and one in thirty needs another framework."""
    choose, shared = random.Random(0), count // 4
    for number in range(shared):
        write_class(folder / "Pods/Kit", f"Kit{number}", "#import <UIKit/UIKit.h>\n", "")
    write(folder / "Pods/Kit/Kit.h", "".join(f'#import "Kit{n}.h"\n' for n in range(shared)))
    write(folder / "App/Prefix.pch", "#import <UIKit/UIKit.h>\n#import <Kit/Kit.h>\n")
    for number in range(count - shared):
        others = [f'#import "Screen{choose.randrange(count - shared)}.h"\n' for _ in range(4)]
        write_class(folder / f"App/Module{number % 20}", f"Screen{number}",
                    "@import UIKit;\n" if number % 2 else "#import <Foundation/Foundation.h>\n",
                    "".join(others) + "#import <MediaKit/MediaKit.h>\n" * (number % 30 == 0))
    for side in "AB":
        write(folder / f"App/NSString+{side}.m",
              f"@implementation NSString ({side})\n- (int)shared {{ return '{side}'; }}\n@end\n")
    return App(folder, sdk)


def under_umbrella(folder: Path, sdk: Path, count: int) -> App:
    """Each source imports its own header, and then one that imports them all."""
    for number in range(count):
        write_class(folder, f"Model{number}", "#import <UIKit/UIKit.h>\n", '#import "All.h"\n')
    write(folder / "All.h", "".join(f'#import "Model{number}.h"\n' for number in range(count)))
    return App(folder, sdk)
