"""The rewrite and doctor commands, with real compilers and a mock xcrun in a PATH of their own."""
import hashlib
import os
import shutil
import subprocess
import time
import unittest
from pathlib import Path

import compiler_oracle as oracle
from support import CASES, PROGRAM, ROOT_CLASS, SAMPLES, ScratchCase, run, scan

REFUSED = CASES / "refused"
CLASS = ROOT_CLASS + "@interface K : Root\n@property id held;\n@end\n@implementation K\n%s\n@end\n"
HOMEBREW = any(any(Path(prefix).glob("opt/llvm*")) for prefix in ("/opt/homebrew", "/usr/local"))


class ToolchainCase(ScratchCase):
    def setUp(self):
        super().setUp()
        self.bin, self.temporary = self.folder / "bin", self.folder / "tmp"
        self.bin.mkdir()
        self.temporary.mkdir()
        self.environment = os.environ | {"PATH": str(self.bin), "TMPDIR": str(self.temporary)}
        self.environment.pop("SDKROOT", None)

    def tearDown(self):
        self.assertEqual(list(self.temporary.iterdir()), [])

    def provide(self, name, real=None):
        (self.bin / name).symlink_to(shutil.which(real or name))

    def provide_xcrun(self, *names):
        """Each SDK holds a Foundation that declares a class named after it."""
        for name in names:
            self.write(f"{name} sdk/System/Library/Frameworks/Foundation.framework/Headers/"
                       "Foundation.h", f"@class From_{name};\n")
        self.write("bin/xcrun", '#!/bin/sh\n[ "$1 $3" = "--sdk --show-sdk-path" ] && '
                   f'[ -d "{self.folder}/$2 sdk" ] && echo "{self.folder}/$2 sdk"\n').chmod(0o755)

    def call(self, *arguments, status=0):
        done = run(*arguments, cwd=self.folder, env=self.environment)
        self.assertEqual(done.returncode, status, done.stderr)
        return done


class RewriteTest(ToolchainCase):
    def setUp(self):
        super().setUp()
        self.provide("clang-14")

    def rewritten(self, text, *flags, name="K.m"):
        self.write(name, text)
        return self.call("rewrite", f"./{name}", "-o", "-", "--", *flags).stdout

    def properties(self, text, *flags):
        model = scan("-", stdin=self.rewritten(text, *flags).encode())
        [implemented] = [item for item in model["classes"] if item["implemented"]]
        return [item["attributes"] for item in implemented["properties"]]

    def test_it_reproduces_the_committed_samples(self):
        shutil.copytree(SAMPLES, self.folder / "copy", ignore=shutil.ignore_patterns("*.cpp"))
        sources = sorted((self.folder / "copy").glob("*.m"))
        self.assertIn("Person.cpp", self.call("rewrite", *sources).stderr)
        for made in (source.with_suffix(".cpp") for source in sources):
            *lines, stamp = made.read_text().splitlines(keepends=True)
            self.assertEqual("".join(lines), (SAMPLES / made.name).read_text())
            self.assertIn(hashlib.sha256("".join(lines).encode()).hexdigest(), stamp)

    def test_notes_in_an_earlier_output_are_kept(self):
        output, annotated = self.folder / "K.cpp", []
        for number, note in enumerate(["", "", "// 笔记\n", "", "// more\n"]):
            if note:
                annotated.append(output.read_text().replace("struct K_I", note + "struct K_I"))
                output.write_text(annotated[-1])
            self.write("K.m", CLASS % f"- (void)m{number} {{}}")
            done = self.call("rewrite", "K.m", *["-o", "K.cpp"] * (number > 2))
            self.assertEqual(".bak" in done.stderr, bool(note))
            self.assertIn(f"_I_K_m{number}", output.read_text())
        self.assertEqual([kept.read_text() for kept in sorted(self.folder.glob("*.bak"))],
                         annotated)

    def test_arc_is_on_unless_the_source_or_the_flags_rule_it_out(self):
        self.assertEqual(self.properties(CLASS % ""), ["T@,&,V_held"])
        self.assertEqual(self.properties(CLASS % "", "-fno-objc-arc"), ["T@,V_held"])
        manual = "- (void)release {}\n- (void)m { __weak id w = self; ^{ [w release]; }(); }"
        self.assertEqual(self.properties(CLASS % manual), ["T@,V_held"])

    def test_the_target_flag_is_followed(self):
        for target, frame in (("armv7-apple-ios10", "v8@0:4"), ("x86_64-linux-gnu", "v16@0:8")):
            self.assertIn(frame, self.rewritten(CLASS % "- (void)m { ^{}(); }", "-target", target))

    def test_line_markers_come_only_with_g(self):
        self.assertNotIn('K.m"', self.rewritten(CLASS % "- (void)m {}"))
        self.assertIn('#line 8 "./K.m"', self.rewritten(CLASS % "- (void)m {}", "-g"))

    def test_the_legacy_abi_comes_only_on_request(self):
        self.assertNotIn("_OBJC_MODULES", self.rewritten(CLASS % ""))
        self.assertIn("_OBJC_MODULES", self.rewritten(CLASS % "", "-rewrite-legacy-objc"))
        self.assertFalse((self.folder / "K.cpp").exists())

    def test_objective_cxx(self):
        text = "template <class T> struct Pair { T a, b; };\n" + CLASS % "- (void)m:(Pair<int>)p {}"
        self.assertIn("{Pair<int>=ii}", self.rewritten(text, name="K.mm"))

    def test_names_that_look_like_flags(self):
        for name in ("-o.m", "@x.m", "动物 a+b.m"):
            self.assertIn("OBJC_CLASS_$_K", self.rewritten(CLASS % "", name=name))

    def test_c_that_is_not_cxx(self):
        source = REFUSED / "ivar-cxx-keyword.m"
        self.assertIn("as C", self.call("rewrite", source, "-o", "K.cpp").stderr)
        truth = oracle.compiled("clang-14", source, oracle.flags_for(source, "arm64-apple-ios15"))
        self.assertEqual(list(oracle.differences(truth, scan(self.folder / "K.cpp"))), [])

    def test_the_stand_in_headers_serve_without_an_sdk(self):
        text = ("#import <Foundation/Foundation.h>\n#import <objc/runtime.h>\n"
                "@interface K : NSObject\n@property (weak) NSString *name;\n@end\n"
                "@implementation K\n- (void)m {\n"
                '    NSLog(@"%@", @[@1, objc_getAssociatedObject(self, _cmd)]);\n}\n@end\n')
        self.assertEqual(self.properties(text), ['T@"NSString",W,V_name'])

    def test_the_sdk_comes_from_xcrun(self):
        text = "#import <Foundation/Foundation.h>\n"
        self.provide_xcrun("macosx")
        self.assertIn("From_macosx", self.rewritten(text))
        self.provide_xcrun("iphoneos")
        self.assertIn("From_iphoneos", self.rewritten(text))
        self.assertIn("From_macosx", self.rewritten(text, "-target", "x86_64-apple-macos11"))
        self.assertIn("From_macosx", self.rewritten(text, "-isysroot", "macosx sdk"))

    def test_sdkroot_is_honoured_unless_the_source_needs_another_platform(self):
        self.provide_xcrun("macosx", "iphoneos")
        self.write("iphoneos sdk/System/Library/Frameworks/UIKit.framework/Headers/UIKit.h", "")
        self.environment["SDKROOT"] = str(self.folder / "macosx sdk")
        text = "#import <Foundation/Foundation.h>\n"
        self.assertIn("From_macosx", self.rewritten(text))
        self.assertIn("From_iphoneos", self.rewritten(text + "#import <UIKit/UIKit.h>\n"))
        self.environment["SDKROOT"] = "/nowhere/Gone.sdk"
        self.assertIn("SDK /nowhere/Gone.sdk, which SDKROOT names, does not exist",
                      self.call("rewrite", "K.m", status=2).stderr)

    def test_the_sdks_cxx_library_is_found(self):
        self.write("sdk/usr/include/c++/v1/vector", "struct from_the_sdk;\n")
        self.assertIn("from_the_sdk",
                      self.rewritten("#include <vector>\n", "-isysroot", "sdk", name="K.mm"))

    def test_modules_are_imported_as_headers(self):
        self.write("K.h", "@import Foundation; // @import Nothing;\n")
        text = ('#import "K.h"\n@import ObjectiveC.runtime;\n@interface K : NSObject\n'
                "@property Method m;\n@end\n@implementation K\n@end\nint line = __LINE__;\n")
        self.assertEqual(self.properties(text, "-fmodules"), ["T^{objc_method=},V_m"])
        self.assertIn("int line = 8;", self.rewritten(text))

    def test_what_crashes_the_rewriter_is_worded_otherwise(self):
        bodies = {"k.n++;": 'sel_registerName("n")) + 1)', "return --k.n;": '"n")) - 1)',
                  "return k.n--;": '"n")) - 1)) - -1)',
                  "__block int x = k.n;": "(x.__forwarding->x) = ((int (*)(id, SEL))",
                  "__block void (^b)(void) = ^{ ; };": "(b.__forwarding->b) = ((void (*)())&",
                  "__block SEL s = @selector(m);": '(s.__forwarding->s) = sel_registerName("m")',
                  "__block id o;": "__Block_byref_o_",
                  "return !(k.k.k ?: k);": 'sel_registerName("k"));}) ?: k',
                  "k.n = ({ __typeof__(k.n) a = (k.n); a; });": '"setN:"'}
        self.write("K.m", ROOT_CLASS + "@interface K : Root @property int n; @property K *k; @end\n"
                   "int sound(void) { struct { int n; } s; return s.n++; }\n" +
                   "".join(f"int f{i}(K *k) {{ {body} }}\n" for i, body in enumerate(bodies)))
        done = self.call("rewrite", "K.m", "-o", "-")
        for number, wanted in enumerate(bodies.values()):
            self.assertIn(f"K.m:{number + 6}: note: `int f{number}(K *k)` crashes", done.stderr)
            self.assertIn(wanted, done.stdout.split(f"int f{number}(K *k) {{")[1].split("\n")[0])
        self.assertIn("return s.n++;", done.stdout)
        self.assertNotIn("warning", done.stderr)

    def test_a_body_that_still_crashes_is_left_out_and_named(self):
        self.write("K.m", CLASS % "- (id)before { return self.held; }\n"
                   "- (void)bad:(int)x\n{ __block const id fixed = self.held; }\n"
                   "- (void)after { [self before]; }")
        done = self.call("rewrite", "K.m")
        self.assertRegex(done.stderr, r"K.m:9: warning: .*`- \(void\)bad:\(int\)x`.*left out")
        self.assertRegex((self.folder / "K.cpp").read_text(), r"_I_K_bad_.*left this body out")
        methods = scan(self.folder / "K.cpp")["classes"][-1]["instance_methods"]
        sends = {method["selector"]: [send["selector"] for send in method["body"]["sends"]]
                 for method in methods if method["selector"] in ("before", "after")}
        self.assertEqual(sends, {"before": ["held"], "after": ["before"]})

    def hanging_clang(self):
        """Waits for ever when it is to rewrite a text that holds `endless`."""
        self.write("bin/slow", f"""#!/bin/sh
            for word; do case $word in *.mi\\;*)
                if {shutil.which("grep")} -q endless "${{word#*;}}"; then
                    : >"{self.folder}/hanging"; exec {shutil.which("sleep")} 100
                fi
            esac; done
            exec {shutil.which("clang-14")} "$@"
            """).chmod(0o755)
        self.write("K.m", CLASS % "- (void)bad { int endless; }")
        return "rewrite", "K.m", "--clang", "slow", "--timeout", "1"

    def test_a_body_that_hangs_the_rewriter_is_left_out(self):
        self.assertIn("`- (void)bad`, so that body", self.call(*self.hanging_clang()).stderr)

    def test_nothing_is_left_behind_when_it_is_killed(self):
        with subprocess.Popen([PROGRAM, *self.hanging_clang()], cwd=self.folder,
                              env=self.environment) as process:
            while not (self.folder / "hanging").exists():
                self.assertIsNone(process.poll())
                time.sleep(0.01)
            process.kill()
        self.assertFalse((self.folder / "K.cpp").exists())

    def test_refusals_name_the_cause(self):
        self.write("Empty.m", "")
        self.write("Wide.m", (CLASS % "").encode("utf-16"))
        self.write("Lost.m", '#import "Lost.h"\n')
        self.write("Wrong.m", CLASS % "- (void)m { __weak id w = (__bridge id)(void *)0; oops; }")
        for source, words in ((REFUSED / "module-import.m", ("import.m:", "'Nothing/Nothing.h'")),
                              ("Lost.m", ("'Lost.h' file not found", "-I DIR")),
                              ("Wrong.m", ("Wrong.m:8:", "oops")),
                              ("Empty.m", ("is empty",)), ("Wide.m", ("as UTF-8",)),
                              ("Absent.m", ("no such file",)), ("K.cpp", (".m or .mm",))):
            errors = self.call("rewrite", source, "-o", "out.cpp", status=2).stderr
            for word in words:
                self.assertIn(word, errors)

    def test_one_bad_source_costs_only_itself(self):
        self.write("Good.m", CLASS % "")
        self.call("rewrite", "Absent.m", "Good.m", status=2)
        self.assertTrue((self.folder / "Good.cpp").exists())

    def test_no_input_and_no_hand_written_file_is_replaced(self):
        texts = {"K.m": '#import "K.h"\n', "K.h": CLASS % "", "K.cpp": "int mine;\n",
                 "Other.m": "int other;\n"}
        for name, text in texts.items():
            self.write(name, text)
        (self.folder / "link.cpp").symlink_to("K.m")
        for options in ([], *(["-o", name] for name in (*texts, "link.cpp"))):
            self.assertIn("left as it is", self.call("rewrite", "K.m", *options, status=2).stderr)
        self.assertEqual({name: (self.folder / name).read_text() for name in texts}, texts)

    def test_an_earlier_output_is_replaced_whole_or_not_at_all(self):
        for body, status, kept in (("- (void)first {}", 0, "first"), ("- (void)next {}", 0, "next"),
                                   ("- (void)broken {", 2, "next")):
            self.write("K.m", CLASS % body)
            self.call("rewrite", "K.m", status=status)
            self.assertIn(f"_I_K_{kept}", (self.folder / "K.cpp").read_text())


@unittest.skipIf(HOMEBREW, "Homebrew's LLVM is found whatever PATH holds")
class CompilerChoiceTest(ToolchainCase):
    """Debian builds clang 22 without the rewriter. The names here give false versions."""

    def test_the_capability_decides(self):
        self.provide("clang-9", "clang-22")
        self.provide("clang-8", "clang-19")
        self.write("K.m", CLASS % "")
        self.assertIn("clang-8 ", self.call("rewrite", "K.m").stderr)
        self.assertIn("built without the rewriter",
                      self.call("rewrite", "K.m", "--clang", "clang-9", status=2).stderr)
        report = self.call("doctor").stdout
        self.assertIn("clang-9: built without the rewriter", report)
        self.assertIn(f"works, with {self.bin}/clang-8", report)

    def test_with_no_rewriter_both_commands_say_what_to_do(self):
        self.provide("clang", "clang-22")
        self.provide("clang-22")
        self.write("K.m", CLASS % "")
        self.assertIn("doctor", self.call("rewrite", "K.m", status=2).stderr)
        report = self.call("doctor").stdout
        self.assertEqual(report.count("built without"), 1)
        self.assertIn("apt-get install clang-19", report)

    def test_doctor_names_the_sdks(self):
        self.assertIn("stand in for Foundation", self.call("doctor").stdout)
        self.provide_xcrun("macosx")
        report = self.call("doctor").stdout
        self.assertIn(f"iOS SDK: none found\nmacOS SDK: {self.folder}/macosx sdk\n", report)
        self.assertNotIn("stand in", report)

    def test_doctor_shows_what_xcrun_says_and_checks_a_named_sdk(self):
        self.write("bin/xcrun", "#!/bin/sh\necho 'xcrun: error: no developer folder' >&2; exit 1\n"
                   ).chmod(0o755)
        self.assertRegex(self.call("doctor").stdout,
                         "(?s)xcrun: error: no developer folder.*xcode-select --switch")
        self.assertIn("A.sdk, which does not exist",
                      self.call("doctor", "--", "-isysroot", "A.sdk").stdout)
        self.write("A.sdk/usr/include/stdio.h", "")
        report = self.call("doctor", "--", "-isysroot", "A.sdk").stdout
        self.assertIn("Named SDK: A.sdk\n", report)
        self.assertNotIn("stand in", report)
