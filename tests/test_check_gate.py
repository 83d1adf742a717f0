"""`check` as a gate: the SDK's methods, certain winners, silencing, and a report that is short."""
import json
import random
import re
import shutil

import binaries
import xcode
from projects import CheckCase, implementation
from support import ROOT, run

FOUNDATION = "sdk/System/Library/Frameworks/Foundation.framework/Headers/Foundation.h"
SDK = """
@protocol NSObject
- (id)description;
@end
@protocol NSCoding <NSObject>
- (void)encode;
@optional
- (void)decode;
@end
__attribute__((objc_root_class)) @interface NSObject <NSObject> { Class isa; }
+ (void)load;
@end
@interface NSObject (NSFileDelegate)
- (void)fileDidMove;
@end
@interface NSObject (NSKeyValueCoding)
- (id)valueForKey:(id)key;
@end
@interface NSView : NSObject <NSCoding>
@property double alpha;
- (void)layout;
@end
@interface NSTextView : NSView <NSCoding>
@property (readonly) int length;
@end
"""


def valued(name, **values):
    """An @implementation whose methods, one to a line, return those values."""
    methods = "".join(f"- (int){key} {{ return {value}; }}\n" for key, value in values.items())
    return f"@implementation {name}\n{methods}@end\n"


class GateCase(CheckCase):
    def ordered(self, *paths):
        """The arguments that give these files as a link list."""
        return "--link-order", self.write("order", "".join(f"{path}\n" for path in paths))

    def report(self, *arguments):
        return json.loads(run("check", "--format=json", *arguments).stdout)


class TheSdksMethods(GateCase):
    def with_sdk(self, text, *options):
        self.write(FOUNDATION, SDK)
        source = self.write("a.m", "#import <Foundation/Foundation.h>\n" + text)
        return self.findings(source, *options, "--", "-isysroot", self.folder / "sdk")

    def rules(self, text, *options):
        return [(item["rule"], item["selector"]) for item in self.with_sdk(text, *options)]

    def test_an_accessor_a_method_and_a_protocols_are_replaced(self):
        found = self.with_sdk("@implementation NSView (A)\n- (void)setAlpha:(double)x {}\n"
                              "- (void)layout {}\n- (void)encode {}\n@end\n")
        self.assertEqual([(item["rule"], item["selector"]) for item in found],
                         [("category-replaces-sdk-method", name)
                          for name in ("setAlpha:", "layout", "encode")])
        mine, theirs = found[1]["rivals"]
        self.assertEqual((mine["sdk"], theirs["sdk"]), (False, True))
        self.assertEqual(theirs["location"]["line"], SDK.splitlines().index("- (void)layout;") + 1)
        self.assertEqual(found[1]["parties"], ["NSView (A)"])

    def test_explain_names_it_as_contested(self):
        self.with_sdk(implementation("NSView (A)", "-layout", "-fresh"))
        for option, fate in (("--contested", "hidden"), ("--selector=layout", "never reached")):
            text = run("explain", self.folder / "a.m", option,
                       "--", "-isysroot", self.folder / "sdk").stdout
            self.assertRegex(text, rf"the SDK's NSView +{fate} .*Foundation\.h:\d+")
            self.assertNotIn("fresh", text)

    def test_what_is_inherited_optional_or_informal_is_not(self):
        self.assertEqual(self.rules(
            implementation("NSTextView (A)", "-layout", "-encode") +
            implementation("NSView (A)", "-decode", "+layout") +
            "@implementation NSView (B)\n- (id)description { return 0; }\n@end\n" +
            implementation("NSObject (A)", "-fileDidMove", "+load")), [])

    def test_what_nsobject_really_has(self):
        self.assertEqual(
            self.rules("@implementation NSObject (A)\n- (id)valueForKey:(id)x { return 0; }\n"
                       "- (id)description { return 0; }\n@end\n"),
            [("category-replaces-sdk-method", name) for name in ("valueForKey:", "description")])

    def test_types_are_compared(self):
        self.assertEqual(self.rules(valued("NSView (A)", alpha=1)),
                         [("category-replaces-sdk-method", "alpha"),
                          ("signature-mismatch", "alpha")])
        mismatch, = self.with_sdk(valued("NSTextView (A)", alpha=1))
        self.assertIn("'- (double)alpha' in the SDK's NSView", mismatch["message"])

    def test_notes_do_not_say_that_it_is_added(self):
        self.assertEqual(
            self.rules(valued("NSTextView (A)", length=1, fresh=2) +
                       implementation("NSTextView (B)", "-layout"),
                       "--notes", "--disable=needs-objc-flag"),
            [("category-replaces-sdk-method", "length"), ("unprefixed-method", "fresh"),
             ("category-hides-inherited", "layout")])

    def test_an_unprefixed_property_needs_the_sdk_to_be_missed(self):
        text = "@interface {0} (A)\n@property (readonly) int legs;\n@end\n" + valued("{0} (A)")
        self.assertEqual(self.rules(text.format("NSView")), [("missing-accessor", "legs")])
        for owner, options, expected in (("UIView", [], []), ("UIView", ["--notes"], ["note"]),
                                         ("NSObject", [], ["warning"])):
            source = self.write("b.m", "#import <UIKit/UIKit.h>\n" + text.format(owner))
            self.assertEqual([item["severity"] for item in self.findings(source, *options)
                              if item["rule"] == "missing-accessor"], expected)

    def test_a_system_binary_shows_private_methods_and_has_no_findings_of_its_own(self):
        system, mine = self.sources(
            implementation("Root") + implementation("Base", "-secret", "-twice") +
            implementation("Base (Private)", "-twice", "-hidden") + implementation("Derived"),
            implementation("Base (Mine)", "-secret", "-hidden", "-fresh"))
        kit = binaries.link(self.folder / "Kit", binaries.compile_object(system), dylib=True)
        self.assertEqual(
            [(item["rule"], item["selector"], item["winner_certain"])
             for item in self.findings(mine, "--system", kit)],
            [("category-replaces-sdk-method", name, True) for name in ("secret", "hidden")])
        self.assertNotIn("twice", run("explain", "--contested", mine, "--system", kit).stdout)


class Certainty(GateCase):
    def doubt(self, *arguments):
        finding, = self.findings(*arguments)
        self.assertEqual(finding["winner_certain"], finding["depends_on"] is None)
        return finding["depends_on"]

    def test_the_order_has_to_be_known(self):
        inputs = self.sources(valued("Base (A)", run=1), valued("Base (B)", run=2))
        self.assertEqual(self.doubt(*inputs), "order")
        self.assertIsNone(self.doubt(*self.ordered(*inputs)))

    def test_no_order_is_needed_within_a_file_or_against_the_class(self):
        self.assertIsNone(self.doubt(*self.sources(valued("Base (A)", run=1) +
                                                   valued("Base (B)", run=2), "")))
        self.assertIsNone(self.doubt(*self.sources(valued("Base (A)", run=1),
                                                   valued("Base", run=2))))

    def test_a_file_that_the_list_lacks(self):
        inputs = self.sources(valued("Base (A)", run=1), valued("Base (B)", run=2))
        arguments = (*inputs, *self.ordered(inputs[0]))
        self.assertEqual(self.doubt(*arguments), "linkage")
        for command in (["check"], ["check", "--format=sarif"], ["explain"],
                        ["explain", "--selector=run"]):
            self.assertIn("1.m, which the link list lacks", run(*command, *arguments).stdout)

    def test_merging_names_both(self):
        inputs = self.sources(implementation("Base (A)"),
                              implementation("Base (B)", "+load", "-run"),
                              implementation("Base (C)", "-run"))
        self.assertEqual(self.doubt(*self.ordered(*inputs)), "linker")
        text = run("check", *self.ordered(*inputs)).stdout
        self.assertRegex(text, r"Base \(C\) wins unless the linker .* then Base \(B\) wins")
        self.assertNotIn("never runs", text)
        self.assertIsNone(self.doubt(*self.ordered(*inputs[1:])))

    @binaries.needs_ld64
    def test_the_winners_are_those_of_ld64(self):
        """Root is in another image, Base has a +load and Derived has none."""
        doubts = []
        for seed in range(8):
            chance = random.Random(seed)
            texts = [implementation("Base", "+load"), implementation("Derived")] + [
                implementation(f"{chance.choice(['Root', 'Base', 'Derived'])} (C{number})",
                               *chance.sample(["+load", "-a", "-b", "-c"], 2))
                for number in range(12)]
            chance.shuffle(texts)
            sources = self.sources(*("".join(texts[at:at + 4]) for at in range(0, 14, 4)))
            image = binaries.link(self.folder / "Linked", *map(binaries.compile_object, sources),
                                  linker="ld64", dylib=True)
            real = {item["subject"]: item for item in self.findings(image)}
            for item in self.findings(*self.ordered(*sources)):
                linked = real.pop(item["subject"])
                self.assertTrue(linked["winner_certain"])
                self.assertEqual((item["challenger"] or item["winner"])["category"],
                                 linked["winner"]["category"], seed)
                doubts.append(item["depends_on"])
            self.assertEqual(real, {})
        self.assertEqual(set(doubts), {None, "linker"})


class Programs(GateCase):
    OBJC = {"settings": {"OTHER_LDFLAGS": "-ObjC"}}

    def setUp(self):
        super().setUp()
        self.project = xcode.Project(self.folder / "P.xcodeproj")
        self.sources()

    def target(self, name, kind, *texts, links=(), **more):
        paths = [self.write(f"{name}{number}.m", '#import "classes.h"\n' + text).name
                 for number, text in enumerate(texts)]
        return self.project.target(name, kind, paths, links, **more)

    def summary(self, *keys):
        return [[item[key] for key in keys] for item in self.findings(self.project.save())]

    def test_separate_programs_are_never_compared(self):
        for name in ("One", "Two"):
            self.target(name, "app",
                        implementation("Base") + implementation(f"Base ({name})", "-run"))
        self.assertEqual(self.summary(), [])
        explained = self.json_of("explain", "--json", "--selector=run", self.project.path)
        self.assertEqual([(item["target"], item["winner"]["category"], item["winner_certain"])
                          for item in explained["lookups"]],
                         [("One", "One", True), ("Two", "Two", True)])
        self.assertEqual([explained["files"][item["categories"][0]["input"]]["path"][-6:]
                          for item in explained["classes"]], ["One0.m", "Two0.m"])
        self.assertNotIn("hidden", run("explain", self.project.path).stdout)

    def test_a_shared_fault_is_one_finding(self):
        kit = self.target("Kit", "static", valued("Base (A)", run=1), valued("Base (B)", run=2))
        for name in ("One", "Two", "Three"):
            self.target(name, "app", "", links=[kit], **self.OBJC)
        self.assertEqual(self.summary("target", "targets", "library", "winner_certain"),
                         [["One", ["One", "Two", "Three"], "Kit", True]])

    def test_explain_tells_a_shared_contest_once(self):
        kit = self.target("Kit", "framework", valued("Base (A)", run=1, walk=1),
                          valued("Base (B)", run=2, walk=2))
        self.target("One", "app", "", links=[kit])
        self.target("Two", "app", valued("Base (Two)", walk=3), links=[kit])
        text = run("explain", "--contested", self.project.save()).stdout
        self.assertEqual((text.count("-[Base run]"), text.count("-[Base walk]")), (1, 2))
        self.assertIn("1 contested method as above.", text)

    def test_another_targets_entry_in_a_baseline_is_not_stale(self):
        for name in ("One", "Two"):
            self.target(name, "app", valued("Base (A)", **{name: 1}),
                        valued("Base (B)", **{name: 2}))
        path = self.project.save()
        baseline = self.write("accepted.json", run("check", path, "--format=baseline").stdout)
        self.write("One1.m", "int nothing;")
        for options, expected in (([], ["-[Base One]"]), (["--target=One"], ["-[Base One]"]),
                                  (["--target=Two"], [])):
            stale = self.report(path, "--baseline", baseline, *options)["stale"]
            self.assertEqual([item["subject"] for item in stale], expected)

    def test_a_further_rival_in_one_program_does_not_speak_for_the_others(self):
        kit = self.target("Kit", "framework", valued("Base (A)", run=1), valued("Base (B)", run=2))
        self.target("Stubbed", "app", valued("Base (Stub)", run=3), links=[kit])
        self.target("App", "app", "", links=[kit])
        finding, = self.findings(self.project.save())
        self.assertEqual((finding["target"], [item["category"] for item in finding["rivals"]]),
                         ("App", ["B", "A"]))
        self.assertEqual(finding["winners"], {"App": "Base (B)", "Stubbed": "Base (Stub)"})

    def test_a_rival_in_each_program_is_a_finding_each_under_an_old_baseline(self):
        kit = self.target("Kit", "static", valued("Base (Kit)", run=0))
        for name in ("One", "Two"):
            self.target(name, "app", valued(f"Base ({name})", run=1), links=[kit], **self.OBJC)
        self.assertEqual(self.summary("target", "category"), [["One", "Kit"], ["Two", "Kit"]])
        baseline = self.write("old.json", json.dumps({"baseline_version": 1, "findings": [
            {"rule": "category-collision", "subject": "-[Base run]",
             "parties": ["Base (Kit)", "Base (One)", "Base (Two)"]}]}))
        self.assertEqual(self.findings(self.project.path, "--baseline", baseline), [])

    def test_a_framework_attaches_and_loads_first(self):
        kit = self.target("Kit", "framework", implementation("Root (Kit)", "+load", "-run"))
        self.target("App", "app", implementation("Root (App)", "-run"),
                    implementation("Base", "+load"), links=[kit])
        self.assertEqual(self.summary("category", "winner_certain"), [["App", True]])
        loads = self.json_of("explain", "--json", self.project.path)["load_order"]
        self.assertEqual([(item["class"], item["image"]) for item in loads],
                         [("Root", "Kit"), ("Base", "App")])

    def test_what_ld64_folds_into_its_class_loses_to_a_framework(self):
        kit = self.target("Kit", "framework", implementation("Base (Kit)", "-run"))
        self.target("App", "app", implementation("Base"), implementation("Base (App)", "-run"),
                    links=[kit])
        self.assertEqual(self.summary("category", "depends_on"), [["App", "linker"]])

    def test_a_dropped_category_is_named_and_is_no_rival(self):
        kit = self.target("Kit", "static", implementation("Base (Kit)", "-run"))
        self.target("App", "app", implementation("Base (App)", "-run"), links=[kit])
        expected = [["needs-objc-flag", "note", "Kit", "Kit", "App"]]
        keys = ("rule", "severity", "category", "library", "target")
        self.assertEqual(self.summary(*keys), expected)
        self.target("Other", "app", "", links=[kit], **self.OBJC)
        self.assertEqual(self.summary(*keys), expected)

    def test_a_library_in_two_images_is_implemented_in_both(self):
        pod = self.target("Pod", "static", implementation("Base", "+load"),
                          implementation("Derived"))
        kit = self.target("Kit", "framework", "", links=[pod], **self.OBJC)
        self.target("App", "app", "", links=[kit, pod], **self.OBJC)
        self.assertEqual(self.summary("rule", "class"),
                         [["duplicate-class", "Base"], ["duplicate-class", "Derived"]])
        text = run("check", self.project.path).stdout
        self.assertIn("class Base is implemented in both Pod in App and Pod in Kit", text)
        self.assertEqual(text.count(": warning: "), 1)
        loads = self.json_of("explain", "--json", self.project.path)["load_order"]
        self.assertEqual([item["image"] for item in loads], ["Kit", "App"])

    def test_a_source_in_an_app_and_in_its_tests_is_implemented_in_both(self):
        self.write("Both.m", '#import "classes.h"\n' + implementation("Base")
                   + valued("Base (Both)", run=1))
        self.write("Guarded.m", '#import "classes.h"\n#ifndef TESTS\n'
                   + implementation("Derived") + "#endif\n")
        pod = self.target("Pod", "static", valued("Base (Pod)", run=2))
        sources = ["Both.m", "Guarded.m"]
        self.project.target("App", "app", sources, [pod], **self.OBJC)
        self.project.target("Tests", "tests", sources, settings={
            "TEST_HOST": "$(BUILT_PRODUCTS_DIR)/App.app/App",
            "GCC_PREPROCESSOR_DEFINITIONS": "TESTS"})
        self.assertEqual(self.summary("rule", "class", "targets"),
                         [["duplicate-class", "Base", ["Tests"]],
                          ["category-collision", "Base", ["App", "Tests"]]])
        # The tests' copy of the category attaches last, unless ld64 folds it into their class.
        lookups = self.json_of("explain", "--json", "--selector=run", "--class=Base",
                               self.project.path)["lookups"]
        self.assertEqual([(item["target"], item["winner"]["category"]) for item in lookups],
                         [("App", "Pod"), ("Tests", "Both")])

    def test_what_is_not_resolved_is_not_clean(self):
        self.target("App", "app", implementation("Base"), links=["Vendor/libAbsent.a"])
        done = run("check", self.project.save())
        self.assertEqual(done.returncode, 0)
        self.assertIn("The check is partial", done.stdout)
        self.assertEqual(len(re.findall("(?m)^.*Absent", done.stdout + done.stderr)), 1)


class DuplicateClasses(GateCase):
    def test_only_where_both_are_known_to_be_linked(self):
        inputs = self.sources(valued("Base", run=1), valued("Base", run=2))
        self.assertEqual(self.findings(self.folder), [])
        self.assertEqual(self.findings(*inputs, *self.ordered(inputs[0])), [])
        finding, = self.findings(*self.ordered(*inputs))
        self.assertEqual((finding["rule"], finding["class"], finding["selector"]),
                         ("duplicate-class", "Base", None))
        self.assertCountEqual([item["location"]["file"] for item in finding["rivals"]],
                              map(str, inputs))


class Swizzles(GateCase):
    HEAD = "#import <objc/runtime.h>\n"

    def spy(self, category, first="run", second=None):
        pair = ", ".join(f"class_getInstanceMethod(self, @selector({name}))"
                         for name in (first, second or f"{category}_run"))
        return (f"{self.HEAD}@implementation Base ({category})\n"
                f"+ (void)load {{ method_exchangeImplementations({pair}); }}\n"
                f"- (void){category}_run {{}}\n@end\n")

    def conflicts(self, *texts):
        return self.found(*texts, options=["--enable=swizzle-conflict"])

    def test_two_hooks_on_one_method_are_one_note(self):
        expected = [("swizzle-conflict", "-[Base run]")]
        self.assertEqual(self.conflicts(self.spy("a"), self.spy("b")), expected)
        self.assertEqual(self.conflicts(self.spy("a"), self.spy("b", "b_run", "run")), expected)
        self.assertEqual(self.conflicts(self.spy("a"), self.spy("b", "run", "a_run")), expected)
        self.assertEqual(self.conflicts(self.spy("a"), self.spy("b", "walk")), [])

    def test_explain_shows_them_on_both_methods(self):
        inputs = self.sources(implementation("Base", "-run"), self.spy("a"))
        hook = "+[Base(a) load] exchanges -[Base run] with -[Base a_run]"
        for options in (["--contested"], ["--selector=run"], ["--selector=a_run"]):
            self.assertIn(hook, run("explain", *inputs, *options).stdout)
        lookup, = self.json_of("explain", "--json", "--class=Base", "--selector=-run",
                               *inputs)["lookups"]
        self.assertEqual([item["other_selector"] for item in lookup["hooks"]], ["a_run"])


class Silencing(GateCase):
    IGNORE = "// rewrite-scan: ignore category-collision\n"
    PRAGMA = '#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"\n'
    RIVAL = implementation("Base (A)", "-run", "-walk")

    def left(self, text, rival=RIVAL):
        return [subject[7:-1] for _, subject in self.found(rival, text)]

    def test_a_comment_covers_the_definition_below_or_beside_it(self):
        head, first, second, end = implementation("Base (B)", "-run", "-walk").splitlines(True)
        for text, expected in (
                (head + self.IGNORE + first + second + end, ["walk"]),
                (head + first.rstrip() + self.IGNORE + second + end, ["walk"]),
                (head + first + self.IGNORE + "/** Doc. */\n\n" + second + end, ["run"]),
                (head + "/* rewrite-scan: ignore missing-accessor, category-collision (old) */" +
                 first + second + end, ["walk"]),
                (self.IGNORE + head + first + second + end, []),
                (head + "// rewrite-scan: ignore missing-accessor\n" + first + second + end,
                 ["run", "walk"]),
                (f'char *text = "{self.IGNORE.strip()}"; ' + head + first + second + end,
                 ["run", "walk"])):
            with self.subTest(text):
                self.assertEqual(self.left(text), expected)

    def test_the_loser_can_silence_it_too(self):
        self.assertEqual(self.left(implementation("Base (B)", "-run"), self.IGNORE + self.RIVAL),
                         [])

    def test_as_files_are_saved(self):
        first, second = self.sources(self.RIVAL, "")
        text = '#import "classes.h"\n@implementation Base (B)\n- (void)walk {}\n' + \
            self.IGNORE + "- (void)run {}\n@end\n"
        for ending in ("\r\n", "\r"):
            self.write(second.name, "\ufeff" + text.replace("\n", ending))
            self.assertEqual([item["selector"] for item in self.findings(first, second)], ["walk"])

    def test_the_pragma_lasts_as_in_clang(self):
        own = implementation("Base", "-run", "-walk")
        run_, walk = implementation("Base (A)", "-run"), implementation("Base (B)", "-walk")
        push, pop = (f"#pragma clang diagnostic {verb}\n" for verb in ("push", "pop"))
        inline = '_Pragma("clang diagnostic ignored \\"-Wobjc-protocol-method-implementation\\"")\n'
        for text, expected in ((push + self.PRAGMA + run_ + pop + walk, ["walk"]),
                               (self.PRAGMA + push + run_ + pop + walk, []),
                               (run_ + inline + walk, ["run"]),
                               (self.PRAGMA + run_ + self.PRAGMA.replace("ignored", "warning") +
                                walk, ["walk"]),
                               ("// " + self.PRAGMA + "#define X " + inline + run_, ["run"])):
            with self.subTest(text):
                self.assertEqual(self.left(text, own), expected)
        self.assertEqual(self.left(run_, self.PRAGMA + own), ["run"])

    def test_in_a_header_and_round_a_call(self):
        self.write("P.h", "@interface Base (P)\n// rewrite-scan: ignore missing-accessor\n"
                          "@property (readonly) int legs;\n@property (readonly) int arms;\n@end\n")
        inputs = self.sources("""#import "P.h"
            #import <objc/runtime.h>
            @implementation Base (P)
            // rewrite-scan: ignore unsafe-association
            - (void)keep {
                objc_setAssociatedObject(self, _cmd, ^{ (void)self; }, 0);
            }
            @end
            """)
        report = self.report(*inputs)
        self.assertEqual(([item["selector"] for item in report["findings"]], report["silenced"]),
                         (["arms"], 2))
        self.assertIn("1 warning in 1 file; 2 silenced.", run("check", *inputs).stdout)

    def test_only_keeps_findings_with_a_party_there(self):
        head = '#import "../classes.h"\n'
        self.sources()
        self.write("App/A.m", head + implementation("Base (A)", "-mine"))
        self.write("Pods/B.m", head + implementation("Base (B)", "-mine", "-theirs"))
        self.write("Pods/C.m", head + implementation("Base (C)", "-theirs"))
        for pattern in ("App/*", "App", "./App/", "*/A.m"):
            done = run("check", ".", "--only", pattern, "--format=json", cwd=self.folder)
            report = json.loads(done.stdout)
            self.assertEqual(([item["selector"] for item in report["findings"]],
                              report["elsewhere"]), (["mine"], 1))
        self.write(".rewrite-scan", "[rewrite-scan]\nonly=App/*\n")
        self.assertIn("1 warning in 3 files; 1 outside --only.",
                      run("check", "..", cwd=self.folder / "Pods").stdout)
        (self.folder / ".rewrite-scan").unlink()
        self.assertIn("any input that --only matches",
                      run("check", ".", "--only=Ap", cwd=self.folder).stdout)


class Report(GateCase):
    def pair(self):
        same = {f"side{number}": number for number in range(23)}
        return self.sources(valued("Base (A)", **same, left=1), valued("Base (B)", **same, left=2))

    def test_a_pair_of_categories_is_one_entry_and_the_difference_leads(self):
        inputs = self.pair()
        warning, rival, others, total = run("check", *inputs).stdout.splitlines()[:4]
        self.assertIn("warning: -[Base left]", warning)
        self.assertIn("Base (A) never runs", rival)
        self.assertIn("23 more, whose bodies are the same", others)
        self.assertEqual(total, "24 warnings in 2 files.")
        self.assertEqual([item["same_body"] for item in self.findings(*inputs)],
                         [True] * 23 + [False])
        self.assertEqual(run("check", "--verbose", *inputs).stdout.count(": warning: "), 24)

    def test_an_error_comes_before_a_warning(self):
        text = run("check", *self.sources(valued("Base (A)", run=1),
                                          implementation("Base (B)", "-run"))).stdout
        self.assertEqual(re.findall(r"\[([a-z-]+)\]$", text, re.M),
                         ["signature-mismatch", "category-collision"])

    def test_a_gate_that_passes_is_short(self):
        inputs = self.sources(*(f'#import "Absent{name}.h"\n' + implementation(f"Base ({name})")
                                for name in "ABCDE"))
        done = run("check", *inputs)
        self.assertEqual((done.returncode, (done.stdout + done.stderr).count("\n")), (0, 2))
        done = run("check", "--quiet", *inputs)
        self.assertEqual(done.stdout + done.stderr, "")

    def test_sarif_links_each_rival(self):
        done = run("check", "--format=sarif", *self.sources(
            *(valued(f"Base ({name})", run=1) for name in "ABC")))
        result, = json.loads(done.stdout)["runs"][0]["results"]
        self.assertEqual(re.findall(r"\[[^][]*Base \((\w)\)[^][]*\]\((\d)\)",
                                    result["message"]["text"]), [("B", "1"), ("A", "2")])
        self.assertEqual([item["id"] for item in result["relatedLocations"]], [1, 2])

    def test_a_place_in_a_binary_is_a_member_and_an_offset(self):
        theirs, mine = self.sources(valued("Base (A)", run=1), valued("Base (B)", run=2))
        library = binaries.archive(self.folder / "libKit.a", binaries.compile_object(theirs))
        finding, = self.findings(library, mine)
        at, = (item["location"] for item in finding["rivals"] if item["category"] == "A")
        for command in ("check", "explain"):
            self.assertIn(f"libKit.a(0.o)+{at['offset']:#x}", run(command, library, mine).stdout)
        self.assertIn(f"{mine}:3:1: warning", run("check", mine, library).stdout)
        log = json.loads(run("check", "--format=sarif", library, mine).stdout)
        result, = log["runs"][0]["results"]
        self.assertIn({"byteOffset": at["offset"]},
                      [item["physicalLocation"]["region"]
                       for item in result["locations"] + result["relatedLocations"]])


class Winners(GateCase):
    def changed(self, before, after):
        baseline = self.write("accepted.json",
                              run("check", *self.ordered(*before), "--format=baseline").stdout)
        self.assertEqual(self.findings(*self.ordered(*before), "--baseline", baseline), [])
        return [(item["selector"], item["former_winner"])
                for item in self.findings(*self.ordered(*after), "--baseline", baseline)]

    def test_a_changed_winner_is_reported_where_it_matters(self):
        inputs = self.sources(valued("Base (A)", run=1, same=0), valued("Base (B)", run=2, same=0))
        self.assertEqual(self.changed(inputs, inputs[::-1]), [("run", "Base (B)")])
        self.assertEqual(self.findings(*inputs[::-1], "--baseline", self.folder / "accepted.json"),
                         [])

    def test_not_if_the_new_winner_does_the_same(self):
        first, second, third = self.sources(*(valued(f"Base ({name})", run=value)
                                              for name, value in zip("ABC", (1, 2, 2))))
        self.assertEqual(self.changed([first, second, third], [first, third, second]), [])
        self.assertEqual(self.changed([first, second, third], [second, third, first]),
                         [("run", "Base (C)")])

    def test_between_categories_of_one_name(self):
        self.sources()
        inputs = [self.write(f"{folder}/Frame.m",
                             '#import "../classes.h"\n' + valued("Base (Frame)", left=value))
                  for value, folder in enumerate(("One", "Two"))]
        self.assertEqual(self.changed(inputs, inputs[::-1]),
                         [("left", "Base (Frame) in Two/Frame.m")])

    def test_a_stale_entry_is_named_and_does_not_fail(self):
        inputs = self.sources(valued("Base (A)", run=1, walk=1), valued("Base (B)", run=2, walk=2))
        baseline = self.write("accepted.json", run("check", *inputs, "--format=baseline").stdout)
        self.sources(valued("Base (A)", run=1))
        done = run("check", *inputs, "--baseline", baseline)
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stdout, r"Stale.*: -\[Base walk\]\.\n")
        for options, expected in (([], ["-[Base walk]"]), (["--only=absent"], ["-[Base walk]"]),
                                  (["--disable=category-collision"], []), (["--class=Base"], [])):
            stale = self.report(*inputs, "--baseline", baseline, *options)["stale"]
            self.assertEqual([item["subject"] for item in stale], expected)


class ReleasedBaselines(GateCase):
    """Both files in tests/baselines/0.1 were written by version 0.1, from A.m B.m C.m there."""

    def test_they_accept_what_they_did_and_no_more(self):
        shutil.copytree(ROOT / "tests/baselines/0.1", self.folder, dirs_exist_ok=True)
        inputs = [self.folder / f"{name}.m" for name in "ABC"]
        extra = self.write("D.m", '#import "K.h"\n' + valued("K (D)", run=4))
        for name in ("baseline.json", "report.json"):
            baseline = ("--baseline", self.folder / name)
            count = len(json.loads(baseline[1].read_text())["findings"])
            for order in (inputs, inputs[::-1]):
                report = self.report(*self.ordered(*order), *baseline)
                self.assertEqual((report["findings"], report["accepted"], report["stale"]),
                                 ([], count, []))
            new = self.findings(*inputs, extra, *baseline)
            self.assertEqual({item["selector"] for item in new}, {"run"})
