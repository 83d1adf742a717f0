"""Source with no Apple SDK, with missing headers, with flags, and with precompiled headers."""
import json
import os
import struct
import subprocess

from support import ROOT, ROOT_CLASS, ScratchCase, run, scan

FOUNDATION = "#import <Foundation/Foundation.h>\n"
STANDIN = ROOT / "src" / "read" / "source" / "sdk"


def by_name(items):
    return {item["name"]: item for item in items}


def encodings(owner):
    return {method["selector"]: method["encoding"] for method in owner["instance_methods"]}


class StandInTest(ScratchCase):
    def test_each_header_compiles_alone_in_every_dialect(self):
        headers = [self.write(f"{number}.h", f"#import <{path.relative_to(STANDIN)}>\n")
                   for number, path in enumerate(sorted(STANDIN.rglob("*.h")))]
        for flags in ("-target arm64-apple-ios15 -fobjc-arc -x objective-c",
                      "-target armv7-apple-ios10 -x objective-c",
                      "-target x86_64-apple-macos11 -fobjc-arc -x objective-c++"):
            done = subprocess.run(["clang-14", "-fsyntax-only", "-w", "-nostdinc", "-I", STANDIN,
                                   *flags.split(), *headers], capture_output=True, text=True)
            self.assertEqual(done.stderr, "", flags)

    def test_common_imports_give_a_whole_model_and_no_message(self):
        for imports in ("#import <UIKit/UIKit.h>", "@import UIKit;", "#import <UIKit/UIView.h>",
                        ""):
            source = self.write("k.m", imports + """
                @interface K : UIView
                @property (nonatomic, copy, nullable) NSString *title;
                @end
                @implementation K
                - (NSUInteger)count:(CGPoint)point { return 0; }
                @end""")
            model = scan(source, cwd=self.folder)
            [k] = model["classes"]
            self.assertEqual(model["diagnostics"], [], imports)
            self.assertEqual(k["properties"][0]["attributes"], 'T@"NSString",C,N,V_title')
            self.assertEqual(encodings(k)["count:"], "Q32@0:8{CGPoint=dd}16")
            self.assertEqual((k["ivars"][0]["ownership"], k["layout_rests_on"]),
                             ("strong", "UIView"))
            [file] = model["files"]
            self.assertEqual([(c["name"], c["superclass"]) for c in file["sdk_classes"]],
                             [("UIView", "UIResponder"), ("UIResponder", "NSObject"),
                              ("NSObject", None)])

    def test_code_that_releases_is_read_without_arc(self):
        [k] = scan(self.write("k.m", FOUNDATION + """
            @interface K : NSObject { id held; } @end
            @implementation K
            - (void)dealloc { [held release]; [super dealloc]; }
            @end"""))["classes"]
        self.assertEqual(list(encodings(k)), ["dealloc"])

    def test_a_foundation_of_the_users_flags_keeps_it_out(self):
        self.write("gnu/Foundation/NSObject.h", """
            #if __has_include(<dispatch/dispatch.h>)
            #error the stand-in shows
            #endif
            @interface NSObject { Class isa; char more; } @end""")
        source = self.write("k.m", "#import <Foundation/NSObject.h>\n"
                            "@interface K : NSObject @end @implementation K @end")
        model = scan(source, "--", "-I", self.folder / "gnu")
        self.assertEqual((model["diagnostics"], model["classes"][0]["instance_size"]), ([], 9))


class MissingTest(ScratchCase):
    def test_unknown_types_are_null_and_one_line_says_why(self):
        done = run(self.write("k.m", FOUNDATION + """#import <Absent/Absent.h>
            typedef ABResult (^Handler)(int);
            @interface K : NSObject <ABDelegate> { Handler handler; ABPoint point; int after; }
            @property ABStyle style;
            @property (copy) NSArray<NSAbsentKey> *keys;
            @end
            @implementation K
            - (ABPoint)move:(ABView *)view { return point; }
            - (int)known { return 1; }
            @end
            @implementation ABView (Extra)
            - (void)extra AB_DEPRECATED(2) {}
            @end"""))
        model = json.loads(done.stdout)
        [k], [category] = model["classes"], model["categories"]
        ivars = by_name(k["ivars"])
        self.assertEqual([(ivars[name]["offset"], ivars[name]["size"])
                          for name in ("handler", "point", "after")],
                         [(8, 8), (None, None), (None, 4)])
        self.assertEqual((k["instance_size"], k["protocols"]), (None, ["ABDelegate"]))
        self.assertEqual([p["attributes"] for p in k["properties"]], [None, 'T@"NSArray",C,V_keys'])
        self.assertEqual((encodings(k)["move:"], encodings(k)["known"]), (None, "i16@0:8"))
        self.assertEqual(k["instance_methods"][0]["declaration"], "- (ABPoint)move:(ABView *)view")
        self.assertEqual((category["class"], encodings(category)), ("ABView", {"extra": "v16@0:8"}))
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, r"\A[^\n]*note: Absent/Absent.h not found[^\n]*names]\n\Z")

    def test_a_class_whose_header_is_missing_is_no_root_class(self):
        [k] = scan(self.write("k.m", '#import "K.h"\n@implementation K\n- (void)m {}\n@end'))[
            "classes"]
        self.assertEqual((k["root"], k["superclass"], k["instance_size"], list(encodings(k))),
                         (False, None, None, ["m"]))

    def test_unknown_macros_lose_no_definition(self):
        self.write("K.h", """#import <Absent/Absent.h>
            AB_BEGIN
            typedef AB_ENUM(int, Size) { Small };
            AB_EXPORT @interface K : ABObject
            - (void)first AB_AVAILABLE(1.0);
            @end
            AB_ARRAY_TYPE(K) // the last line
            """)
        [k] = scan(self.write("K.m", """#import "K.h"
@implementation K
SingletonM(K)
- (void)first { @weakify(self); [self second]; }
ABCodingImplementation
- (void)second {}
@end"""))["classes"]
        self.assertEqual((k["superclass"], list(encodings(k))), ("ABObject", ["first", "second"]))
        self.assertEqual(len(k["instance_methods"][0]["body"]["sends"]), 1)

    def test_a_property_that_only_a_missing_header_declares(self):
        [k] = scan(self.write("k.m", '#import "K.h"\n@implementation K\n'
                              "@synthesize a = _a, b;\n@dynamic c;\n@end"))["classes"]
        self.assertEqual([(p["name"], p["ivar"], p["attributes"]) for p in k["properties"]],
                         [("a", "_a", None), ("b", "b", None), ("c", None, None)])
        self.assertEqual((list(by_name(k["ivars"])), encodings(k)),
                         (["_a", "b"], {"a": None, "b": None}))

    def test_an_unknown_macro_may_define_the_accessors_that_it_names(self):
        done = run("check", "--format=json", self.write("k.m", FOUNDATION + """
@interface NSObject (K)
@property id made, forgotten;
@end
@implementation NSObject (K)
ABSynthesize(made, setMade)
@end"""))
        self.assertEqual([finding["selector"] for finding in json.loads(done.stdout)["findings"]],
                         ["forgotten", "setForgotten:"])

    def test_an_ivar_of_an_unknown_cxx_type_keeps_its_spelling(self):
        [k] = scan(self.write("k.mm", FOUNDATION + "@interface K : NSObject { std::vector<int> v; }"
                              "@end @implementation K @end"))["classes"]
        self.assertEqual([(i["type"], i["size"]) for i in k["ivars"]], [("std::vector<int>", None)])

    def test_a_prefix_header_serves_its_own_folder(self):
        self.write("p/App/Supporting Files/App-Prefix.pch",
                   f"#ifdef __OBJC__\n{FOUNDATION}#endif\n#define FEATURE 1\n")
        for name in ("App/Views/A", "App/B", "App/C", "Lib/D"):
            self.write(f"p/{name}.m", f"@implementation NSObject ({name[-1]})\n"
                       "#if FEATURE && TARGET_CPU_ARM64\n- (void)m {}\n#endif\n@end")
        model = scan("-j1", self.folder / "p")
        self.assertEqual({c["name"]: list(encodings(c)) for c in model["categories"]},
                         {"A": ["m"], "B": ["m"], "C": ["m"], "D": []})

    def test_a_folders_own_headers_are_found(self):
        self.write("p/Core/Base.h", ROOT_CLASS + "typedef short Count;")
        self.write("p/Other/Types.h", "typedef double Length;")
        self.write("p/Views/Types.h", "typedef float Length;")
        self.write("p/Views/Cells/K.m", '#import <Lib/Base.h>\n#import "Types.h"\n'
                   "@interface K : Root { Count c; Length l; } @end @implementation K @end")
        model = scan(self.folder / "p")
        self.assertEqual([i["encoding"] for i in by_name(model["classes"])["K"]["ivars"]],
                         ["s", "f"])
        self.assertEqual(model["diagnostics"], [])


class FlagsTest(ScratchCase):
    def setUp(self):
        super().setUp()
        self.write("include/Base.h", ROOT_CLASS)
        self.source = self.write("src/k.m", '#import "Base.h"\n'
                                 "@interface K : Root { TYPE v; } @end @implementation K @end")

    def ivar(self, *arguments):
        model = scan(*arguments)
        self.assertEqual(model["diagnostics"], [])
        [ivar] = by_name(model["classes"])["K"]["ivars"]
        return ivar["encoding"], ivar["offset"]

    def test_after_two_dashes(self):
        flags = ["-DTYPE=long", "-I", self.folder / "include"]
        self.assertEqual(self.ivar(self.source, "--", *flags), ("q", 8))
        self.assertEqual(self.ivar(self.source, "--", *flags, "-target", "armv7-apple-ios10"),
                         ("l", 4))
        self.write("usr/include/x.h", "")
        self.assertEqual(self.ivar(self.source, "--", *flags, "-isysroot", self.folder), ("q", 8))

    def test_from_compile_commands(self):
        self.write("compile_commands.json", json.dumps([{
            "directory": str(self.folder), "file": "src/k.m",
            "command": "clang -target arm64-apple-ios15 -DTYPE=char -Iinclude -c src/k.m"}]))
        self.assertEqual(self.ivar("-p", self.folder, self.source), ("c", 8))

    def test_flags_that_clang_refuses(self):
        done = run(self.source, "--", "-target", "no-such-machine")
        self.assertEqual(done.returncode, 2)
        self.assertIn("[clang-failed]", done.stderr)

    def test_a_header_map_decides_between_headers_of_one_name(self):
        self.write("src/near/Base.h", "#error the other one is meant")
        strings = b"\0base.h\0" + bytes(self.folder / "include") + b"/\0Base.h\0"
        (self.folder / "all.hmap").write_bytes(struct.pack(
            "<4sHH7I", b"pamh", 1, 0, 36, 1, 1, 0, 1, 8, len(strings) - 7) + strings)
        self.assertEqual(self.ivar(self.folder / "src", "--", "-DTYPE=char", "-I",
                                   self.folder / "all.hmap"), ("c", 8))

    def test_modules_are_ignored_and_other_refused_flags_are_named(self):
        flags = ["-DTYPE=char", "-I", self.folder / "include"]
        self.assertEqual(self.ivar(self.source, "--", *flags, "-fmodules",
                                   f"-fmodules-cache-path={self.folder}/modules"), ("c", 8))
        self.assertFalse((self.folder / "modules").exists())
        model = scan(self.source, "--", *flags, "-fno-such-thing", "-include-pch", "gone.pch",
                     "-funsigned-char")
        self.assertEqual(by_name(model["classes"])["K"]["ivars"][0]["encoding"], "C")
        self.assertEqual([(d["code"], d["message"].split(",")[0]) for d in model["diagnostics"]],
                         [("flag-ignored", "read without -fno-such-thing"),
                          ("flag-ignored", "read without -include-pch gone.pch")])

    def test_a_flag_cannot_hide_in_the_value_of_another(self):
        self.write("compile_commands.json", json.dumps([{
            "directory": str(self.folder), "file": "src/k.m",
            "command": "clang -DTYPE=char -Iinclude -x -MD -x -MFwritten -c src/k.m"}]))
        self.assertEqual(self.ivar("-p", self.folder, self.source), ("c", 8))
        self.assertEqual(list(self.folder.rglob("written")), [])


class ImportsTest(ScratchCase):
    def test_any_letter_case_finds_folders_and_the_sdk(self):
        self.write("Shared/Types.h", "typedef short Count;")
        model = scan(self.write("App/k.m", '#import <foundation/FOUNDATION.h>\n'
                                '#import "../shared/types.H"\n'
                                "@interface K : NSObject { Count c; } @end @implementation K @end"))
        self.assertEqual((model["diagnostics"], model["classes"][0]["instance_size"]), ([], 10))

    def test_a_module_is_imported_only_where_its_condition_holds(self):
        self.write("K.h", "#if 0\n@import Absent;\n#else\n@import  UIKit ; // views\n#endif\n"
                   "@interface K : UIView @end")
        model = scan(self.write("k.m", '#import "K.h"\n@implementation K @end'))
        [k] = model["classes"]
        self.assertEqual((model["diagnostics"], k["superclass"], k["declared_at"]["line"]),
                         ([], "UIView", 6))

    def test_headers_keep_their_order_where_it_matters(self):
        self.write("Ring.h", '#import "Root.h"\n#import "Inner.h"\n@interface Ring : Inner @end')
        self.write("Root.h", ROOT_CLASS)
        self.write("Inner.h", '#import "Ring.h"\n@interface Inner : Root { char c; } @end')
        self.write("Guarded.h",
                   '#ifndef Guarded_h\n#define Guarded_h\n#import "Part.h"\n#endif\n')
        self.write("Part.h", "#ifdef Guarded_h\ntypedef short Size;\n#endif\n")
        model = scan(self.write("k.m", '#import "Ring.h"\n#import "Guarded.h"\n'
                                "@interface K : Ring { Size s; } @end @implementation K @end"))
        self.assertEqual((model["diagnostics"], model["classes"][0]["instance_size"]), ([], 12))

    def test_a_macro_or_a_link_does_not_lead_to_a_file_outside(self):
        secret = self.write("outside/note.txt", '"not_for_output"')
        self.write("p/inside.txt", '"welcome"')
        (self.folder / "p/link.h").symlink_to(secret)
        for number, name in enumerate(("NAME(../outside/note.txt)", '"link.h"', '"inside.txt"')):
            self.write(f"p/{number}.m", FOUNDATION + "#define NAME(x) #x\n"
                       f'id f{number}(void) {{ return @""\n#include {name}\n; }}')
        done = run(self.folder / "p")
        self.assertNotIn("not_for_output", done.stdout + done.stderr)
        self.assertIn("welcome", done.stdout)


class PrecompiledTest(ScratchCase):
    """What recurs is precompiled, which a source that is read alone never is."""

    def write_sdk(self, kit=""):
        self.write("sdk/usr/include/stdlib.h", "")
        self.write("sdk/System/Library/Frameworks/Kit.framework/Headers/Kit.h", ROOT_CLASS + """
            @protocol Shape @property int sides; @end
            @interface Root (Kit) - (int)known; @end
            #ifdef WIDE
            typedef double Real;
            #else
            typedef float Real;
            #endif
            """ + kit)
        return ["--", "-isysroot", self.folder / "sdk"]

    def assert_same_as_alone(self, sources, flags, precompiled_header):
        """The cache keeps what each gave in the batch, where libclang logs its command lines."""
        log = run("-j1", *sources, *flags, env=os.environ | {"LIBCLANG_LOGGING": "1"}).stderr
        last = [line for line in log.splitlines() if "-include-pch" in line][-1]
        self.assertLessEqual(last.count(" -include "), 1, f"{precompiled_header} is read as text")
        for source in sources[-4:]:
            cached = run(source, *flags, env=os.environ | {"LIBCLANG_LOGGING": "1"})
            self.assertNotIn("clang_parseTranslationUnit", cached.stderr)
            self.assertEqual(json.loads(cached.stdout), scan("--no-cache", source, *flags))
        self.assertEqual(run("--no-cache", "-j3", *sources, *flags).stdout,
                         run(*sources, *flags).stdout)

    def test_a_prefix_header_with_everything_in_it(self):
        flags = self.write_sdk("@interface Broken : Root @property NoSuchType x; @end\n")
        self.write("p/Prefix.pch", '#import "Shared.h"\n#import <Absent/Absent.h>\n')
        self.write("p/Shared.h", f"// {'.' * 2_000_000}\n" + """@import Kit;
            __attribute__((objc_runtime_name("Renamed"))) @protocol Own <Shape> @end
            @interface Base : Root <Shape> { char first; } @end
            @interface Base () { Real second; } @end
            @interface Derived : Base <Own> { char third; } @end
            @interface Root (Extra) @property (readonly) int known; @end
            static inline id made(id x) { return ^{ return [x new]; }(); }
            """)
        sources = [self.write(f"p/{number}.m", text) for number, text in enumerate([
            *["int f;"] * 4, "@implementation Base { long hidden; } @synthesize sides; @end",
            "@interface Base () { long more; } @end @implementation Derived @end",
            "@implementation Root (Extra) @end",
            "@implementation Derived (X) - (Unknown *)m { return made(self); } @end"])]
        self.assert_same_as_alone(sources, flags, "the prefix header")
        [category] = scan(sources[6], *flags)["categories"]
        self.assertTrue(category["properties"][0]["redeclares_sdk"])

    def test_an_umbrella_header_after_the_sources_own(self):
        flags = self.write_sdk()
        for number in range(30):
            self.write(f"p/K{number}.h", f"#import <Kit/Kit.h>\n// {'.' * 70_000}\n"
                       f"@interface K{number} : Root @property Real r; @end")
        self.write("p/All.h", "".join(f'#import "K{number}.h"\n' for number in range(30)))
        sources = [self.write(f"p/K{number}.m", f'#import "K{number}.h"\n#import "All.h"\n'
                              f"@implementation K{number} @end") for number in range(8)]
        self.assert_same_as_alone(sources, flags, "the umbrella header")

    def test_macros_and_folders_still_bear_on_a_framework(self):
        flags = self.write_sdk("#import <extra.h>\n")
        self.write("sdk/usr/include/extra.h", "typedef char Extra;")
        self.write("other/extra.h", "typedef short Extra;")
        self.write("p/Wide.h", "#define WIDE\n")
        commands = []
        for number, more in enumerate(["", "", "", "-DWIDE", "-I../other", "", "-DWIDE", ""]):
            self.write(f"p/K{number}.m", '#import "Wide.h"\n' * (number == 5) +
                       f"#import <Kit/Kit.h>\n@interface K{number} : Root {{ Real r; Extra e; }}"
                       f"@end @implementation K{number} @end")
            commands.append({"directory": str(self.folder / "p"), "file": f"K{number}.m",
                             "command": f"clang {more} -c K{number}.m"})
        self.write("compile_commands.json", json.dumps(commands))
        model = scan("-j1", "-p", self.folder, *flags)
        self.assertEqual(["".join(ivar["encoding"] for ivar in k["ivars"])
                          for k in model["classes"]], "fc fc fc dc fs dc dc fc".split())

    def test_a_source_reads_the_same_first_and_last(self):
        last = self.write("z.m", FOUNDATION + """
            @interface NSString (Z)
            @property (readonly) NSUInteger length;
            @property (readonly) int absent;
            @end
            @implementation NSString (Z)
            - (id)z { return ^{ return @(self.length); }(); }
            @end
            @interface NSObject (Z) @property (readonly) NSUInteger hash; @end
            @implementation NSObject (Z) @end""")
        others = [self.write(f"a{n}.m", FOUNDATION + f"int f{n};") for n in range(4)]
        alone, together = scan(last), scan("-j1", *others, last)
        for kind in ("categories", "blocks"):
            self.assertEqual([item | {"input": 0} for item in together[kind]], alone[kind])
        self.assertEqual([item["redeclares_sdk"] for category in alone["categories"]
                          for item in category["properties"]], [True, False, True])

    def test_a_macro_before_the_import_still_counts(self):
        for number in range(10):
            self.write(f"sdk/Kit/{number}.h", f"int v{number};\n")
        self.write("sdk/Kit/Kit.h", "".join(f"#import <Kit/{n}.h>\n" for n in range(10)) +
                   ROOT_CLASS + "#ifdef WIDE\ntypedef double Real;\n#else\ntypedef float Real;\n"
                   "#endif\n")
        for number in range(5):
            self.write(f"p/K{number}.m", "#define WIDE\n" * (number == 4) + "#import <Kit/Kit.h>\n"
                       f"@interface K{number} : Root {{ Real r; }} @end "
                       f"@implementation K{number} @end")
        model = scan("-j1", self.folder / "p", "--", "-I", self.folder / "sdk")
        self.assertEqual([k["ivars"][0]["encoding"] for k in model["classes"]], list("ffffd"))
