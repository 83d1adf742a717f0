"""`check`: its rules, formats and baselines."""
import json
import random
import re
import shutil
import subprocess
from urllib.parse import unquote

from projects import PERSON, PERSON_REWRITTEN, TARGET, CheckCase, implementation
from support import ROOT, SAMPLES, run


class Rivals(CheckCase):
    def test_names_the_winner_and_every_rival(self):
        for inputs in (PERSON, PERSON_REWRITTEN):
            collision, replacement = self.findings(*inputs)
            self.assertEqual([collision[key] for key in ("rule", "severity", "class", "selector")],
                             ["category-collision", "warning", "Person", "run"])
            self.assertEqual(collision["winner"]["category"], "Test")
            self.assertEqual(collision["location"]["file"], str(inputs[2]))
            self.assertEqual([rival["category"] for rival in collision["rivals"]], ["Test", "Eat"])
            self.assertEqual(replacement["rule"], "category-replaces-method")
            self.assertEqual(replacement["rivals"][-1]["location"]["file"], str(inputs[0]))

    def test_what_never_collides(self):
        direct = "- (void)fast __attribute__((objc_direct)) {}"
        self.assertEqual(self.found(
            implementation("Base", "+load", "-run"),
            implementation("Base (A)", "+load", "+run", "-fast"),
            f"@implementation Base (B)\n{direct}\n+ (void)load {{}}\n@end\n"
            "@interface Base (Declared)\n- (void)run;\n@end\n"), [])

    def test_initialize_and_an_instance_load_do(self):
        self.assertEqual(self.found(implementation("Base (A)", "+initialize", "-load"),
                                    implementation("Base (B)", "+initialize", "-load")),
                         [("category-collision", "+[Base initialize]"),
                          ("category-collision", "-[Base load]")])

    def test_a_synthesized_accessor_is_replaced(self):
        done = run("check", *self.sources(
            "@interface Base ()\n@property int legs;\n@end\n" + implementation("Base"),
            "@implementation Base (A)\n- (int)legs { return 4; }\n@end\n"))
        self.assertRegex(done.stdout, r"\[category-replaces-method\]\n.*0\.m:3:1: note: the synth")

    def test_two_libraries_with_a_category_of_one_name(self):
        texts = [f"@implementation Base (Frame)\n- (int)left {{ return {value}; }}\n@end\n"
                 for value in (1, 2)]
        self.assertEqual(self.found(*texts), [("category-collision", "-[Base left]")])

    def test_a_definition_that_is_reached_twice_has_no_rival(self):
        self.write("Shorthand.h", implementation("Base (Shorthand)", "-run"))
        self.assertEqual(self.found(*['#import "Shorthand.h"\n'] * 2), [])
        self.assertEqual(self.findings(PERSON[1], PERSON_REWRITTEN[1]), [])

    def test_many_rivals_are_one_finding(self):
        many = "".join(implementation(f"Base (C{number})", "-run") for number in range(300))
        finding, = self.findings(*self.sources(many))
        self.assertEqual((finding["winner"]["category"], len(finding["rivals"])), ("C299", 300))

    def mismatches(self, one, other, second="Base (B)"):
        found = self.found(f"@implementation Base (A)\n{one} {{}}\n@end\n",
                           f"@implementation {second}\n{other} {{}}\n@end\n",
                           options=("--", "-Wno-everything"))
        return "signature-mismatch" in dict(found)

    def test_types_that_differ(self):
        self.assertTrue(self.mismatches("- (int)size", "- (double)size"))
        self.assertTrue(self.mismatches("- (void)set:(id)x", "- (void)set:(long)x"))
        self.assertTrue(self.mismatches("- (int)size", "- (id)size", second="Derived (B)"))

    def test_a_subclass_that_redefines_what_a_category_added(self):
        self.assertTrue(self.mismatches("- (double)left", "- (id)left", second="Derived"))
        self.assertFalse(self.mismatches("- (id)left", "- (Base *)left", second="Derived"))
        self.assertEqual(self.found("@implementation Base\n- (int)size { return 0; }\n@end\n",
                                    implementation("Derived", "-size")), [])

    def test_types_that_do_not(self):
        self.assertFalse(self.mismatches("- (id)make:(char *)x", "- (Base *)make:(const char *)y"))
        self.assertFalse(self.mismatches("- (int)size", "- (NotDeclared)size"))

    def test_another_target_is_no_mismatch(self):
        method = "- (BOOL)fits:(long)x in:(BOOL *)y { return 0; }"
        inputs = self.sources(*(
            f"typedef {type} BOOL;\n@implementation Base ({name})\n{method}\n@end"
            for type, name in (("bool", "A"), ("signed char", "B"))))
        findings = self.findings(self.rewritten(inputs[0]),
                                 self.rewritten(inputs[1], ("-target", "armv7-apple-ios10", "-w")))
        self.assertEqual([item["rule"] for item in findings], ["category-collision"])


class AgainstTheLinker(CheckCase):
    CONFLICT = re.compile(r"method '(\S+)' has conflicting definitions:\n" +
                          r">>> defined in (class|category) (\w+) from .*\n" * 2)

    METHODS = ["+ (void)load {}"] + [
        f"{sign} {method}" for sign in "+-" for method in (
            "(void)a {}", "(void)a:(int)x {}", "(void)b_c:(id)x d:(id)y {}", "(void)initialize {}",
            "(int)size { return 0; }", "(void)setSize:(int)x {}")]

    def project(self, seed):
        """One class is in another image, and the others synthesize accessors. Category names start
        with their class's, since lld does not name the class."""
        chance = random.Random(seed)
        classes = ["Root", "Base", "Derived"]
        names = chance.sample(classes, 2) + [
            f"{owner} ({owner}_{number})"
            for number, owner in enumerate(chance.choices(classes, k=9))]
        chance.shuffle(names)
        texts = [""] * 4
        for name in names:
            methods = chance.sample(self.METHODS, chance.randint(1, 5))
            extension = f"@interface {name} ()\n@property (nonatomic) int size;\n@end\n"
            texts[chance.randrange(len(texts))] += "\n".join(
                [extension * (name in classes), f"@implementation {name}", *methods, "@end\n"])
        return self.sources(*filter(None, texts))

    def linker_conflicts(self, sources):
        subprocess.run(["clang-19", *TARGET, "-c", *sources], cwd=self.folder, check=True)
        report = subprocess.run(
            ["ld64.lld-19", "-arch", "arm64", "-platform_version", "ios", "15", "15", "-dylib",
             "-undefined", "dynamic_lookup", "--check-category-conflicts",
             *(source.with_suffix(".o") for source in sources)],
            cwd=self.folder, check=True, capture_output=True, text=True).stderr
        conflicts = self.CONFLICT.findall(report)
        self.assertEqual(len(conflicts), report.count("conflicting definitions"))
        return {(method, name) for method, _, one, _, other in conflicts for name in (one, other)}

    def conflicts(self, inputs):
        return {(item["subject"][0] + item["selector"], rival["category"] or rival["class"])
                for item in self.findings(*inputs) for rival in item["rivals"]}

    def test_the_same_conflicts_on_random_projects(self):
        total = 0
        for seed in range(12):
            with self.subTest(seed=seed):
                sources = self.project(seed)
                expected = self.linker_conflicts(sources)
                total += len(expected)
                self.assertEqual(self.conflicts(sources), expected)
                if seed < 4:
                    self.assertEqual(self.conflicts(map(self.rewritten, sources)), expected)
        self.assertGreater(total, 100)


class OnTheSdk(CheckCase):
    """The model holds none of the SDK's classes, yet their hierarchy and properties count."""

    def assert_found(self, text, expected):
        source = self.write("a.m", "#import <UIKit/UIKit.h>\n" + text)
        self.assertEqual(run("rewrite", source).returncode, 0)
        for path in (source, source.with_suffix(".cpp")):
            self.assertEqual([(item["rule"], item["subject"]) for item in self.findings(path)],
                             expected, path.name)

    def test_categories_on_a_class_and_on_its_superclass(self):
        self.assert_found("@implementation NSArray (A)\n- (id)first { return self; }\n@end\n" +
                          implementation("NSMutableArray (B)", "-first") +
                          implementation("NSString (C)", "-first"),
                          [("signature-mismatch", "-[NSMutableArray first]")])

    def test_an_accessor_counts_only_on_an_ancestor(self):
        self.assert_found("""
            @interface UIImageView (A)
            @property (readonly) int xy_above, xy_beside;
            @end
            @implementation UIImageView (A) @end
            @implementation UIResponder (B) - (int)xy_above { return 0; } @end
            @implementation NSString (C) - (int)xy_beside { return 0; } @end
            """, [("missing-accessor", "-[UIImageView xy_beside]")])

    def test_a_property_that_the_sdk_has_already(self):
        self.assert_found("""
            @interface NSMutableString (A)
            @property (readonly) NSUInteger length;
            @end
            @implementation NSMutableString (A) @end
            """, [])


class Accessors(CheckCase):
    PROPERTY = "@interface Derived (P)\n@property int legs;\n@end\n" + implementation("Derived (P)")
    GETTER, SETTER = "- (int)legs { return 0; }", "- (void)setLegs:(int)x {}"

    def test_each_absent_accessor(self):
        source, = self.sources(self.PROPERTY)
        for path in (source, self.rewritten(source)):
            self.assertEqual([(item["rule"], item["selector"], item["property"])
                              for item in self.findings(path)],
                             [("missing-accessor", "legs", "legs"),
                              ("missing-accessor", "setLegs:", "legs")])

    def test_looks_in_the_class_its_categories_and_superclasses(self):
        for owner in ("Derived", "Derived (Other)", "Base", "Root (Other)"):
            with self.subTest(owner):
                self.assertEqual(
                    self.found(self.PROPERTY, f"@implementation {owner}\n{self.GETTER}\n@end\n"),
                    [("missing-accessor", "-[Derived setLegs:]")])

    def test_not_in_a_sibling_or_on_the_other_side(self):
        self.assertEqual(len(self.found(
            self.PROPERTY, "@implementation Derived\n+ (int)legs { return 0; }\n@end\n",
            f"@interface Other : Base @end\n@implementation Other\n{self.SETTER}\n@end\n")), 2)

    def test_follows_the_attributes(self):
        self.assertEqual(self.found("""
            @interface Base (P)
            @property (readonly, getter=isOn) int on;
            @property (class, readonly) int count;
            @property int later;
            @end
            @implementation Base (P)
            @dynamic later;
            - (int)on { return 0; }
            @end
            """), [("missing-accessor", "-[Base isOn]"), ("missing-accessor", "+[Base count]")])

    DECLARED = "@interface Base (P)\n@property (readonly) int legs;\n@end\n"

    def test_a_category_in_a_header_may_be_implemented_elsewhere(self):
        self.write("P.h", self.DECLARED)
        done = run("check", *self.sources('#import "P.h"\n' + implementation("Base"),
                                          implementation("Root")))
        self.assertEqual(done.returncode, 0)
        self.assertIn("Not seen: an @implementation for Base (P).", done.stdout)

    def test_a_named_category_written_for_an_extension(self):
        root = implementation("Root")
        self.assertEqual(self.found(self.DECLARED + implementation("Base"), root),
                         [("missing-accessor", "-[Base legs]")])
        self.assertEqual(self.found(self.DECLARED + implementation("Base")), [])
        self.assertEqual(self.found(self.DECLARED, root,
                                    f"@implementation Base\n{self.GETTER}\n@end\n"), [])

    def test_trusts_the_interface_of_a_class_that_is_implemented_elsewhere(self):
        self.assertEqual(self.found("""
            @interface Other : Root
            @property int legs;
            @end
            @interface Other (P)
            @property int legs;
            @end
            @implementation Other (P) @end
            """), [])

    def test_a_list_that_is_not_in_the_input_is_not_missing(self):
        text = (SAMPLES / "Animal+Behavior.cpp").read_text()
        cut, count = re.subn(r"static struct /\*_method_list_t\*/ \{.*?\n\};", "", text, flags=re.S)
        self.assertEqual(count, 1)
        done = run("check", "--format=json", self.write("cut.cpp", cut))
        self.assertEqual(json.loads(done.stdout)["findings"], [])


class Switches(CheckCase):
    TEXTS = (implementation("Base", "-run") + implementation("Derived (A)", "-run"),
             "#import <Foundation/Foundation.h>\n" +
             implementation("NSString (B)", "-trim", "-xy_trim", "+load"))

    def test_notes_are_shown_on_request_and_do_not_fail(self):
        self.assertEqual(self.found(*self.TEXTS), [])
        self.assertEqual(self.found(*self.TEXTS, options=["--notes"]),
                         [("category-hides-inherited", "-[Derived run]"),
                          ("needs-objc-flag", "NSString"),
                          ("unprefixed-method", "-[NSString trim]")])

    def test_single_rules(self):
        for options in (["--enable=needs-objc-flag"],
                        ["--disable=unprefixed-method,category-hides-inherited", "--notes"]):
            self.assertEqual(self.found(*self.TEXTS, options=options),
                             [("needs-objc-flag", "NSString")])
        self.assertEqual([item["rule"] for item in
                          self.findings(*PERSON, "--disable", "category-collision")],
                         ["category-replaces-method"])

    def test_mistakes_are_refused(self):
        for option, hint in (("--disable=collision", "category-collision"),
                             ("--format=xml", "sarif")):
            done = run("check", *PERSON, option)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(hint, done.stderr)


class Output(CheckCase):
    def test_compiler_style_lines(self):
        first, second = self.sources(implementation("Base (A)", "-run"),
                                     implementation("Base (B)", "-walk", "-run"))
        warning, note = run("check", first, second).stdout.splitlines()[:2]
        self.assertRegex(warning, re.escape(str(second)) +
                         r":4:1: warning: -\[Base run\].*Base \(B\) wins.* \[category-collision\]$")
        self.assertRegex(note, re.escape(str(first)) + r":3:1: note: .*Base \(A\)")

    def test_a_clean_result_says_what_it_could_not_see(self):
        done = run("check", SAMPLES / "Animal+Behavior.m")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stdout, r"No findings in 1 file\.\nNot seen: .*Animal")
        arguments = ("check", SAMPLES / "Animal+Behavior.m", "--disable=missing-accessor")
        spots = run(*arguments, "--verbose").stdout.splitlines()[1:]
        self.assertEqual(spots[-1], "Turned off: missing-accessor.")
        self.assertEqual(self.json_of(*arguments, "--format=json")["blind_spots"], spots)
        invocation, = self.json_of(*arguments, "--format=sarif")["runs"][0]["invocations"]
        self.assertEqual([note["message"]["text"]
                          for note in invocation["toolExecutionNotifications"]], spots)

    def test_empty_or_unreadable_input_is_never_clean(self):
        (self.folder / "empty").mkdir()
        for inputs in ([self.folder / "empty"], [self.write("blank.m", "// nothing\n")],
                       [PERSON[0], self.folder / "absent.m"]):
            done = run("check", *inputs)
            self.assertEqual(done.returncode, 2)
            self.assertNotIn("No findings", done.stdout)

    def test_a_missing_header_is_a_blind_spot(self):
        inputs = self.sources('#import "Absent.h"\n' + implementation("Base"))
        done = run("check", *inputs)
        self.assertEqual(done.returncode, 0)
        self.assertIn("Not seen: some headers.", done.stdout)
        self.assertIn("reported: unknown-names.", run("check", *inputs, "--verbose").stdout)

    def test_declarations_alone_are_no_evidence(self):
        self.assertIn("Not seen: any @implementation", run("check", *self.sources("")).stdout)

    def test_sarif(self):
        text = "typedef struct { int x; } S;\n@implementation Base (A)\n- (S)size {}\n@end\n"
        source, = self.sources("@implementation Base (B)\n- (void)size {}\n@end\n")
        other = self.write("汉 #1+A.m", '#import "classes.h"\n' + text)
        done = run("check", "--format=sarif", source, other.name, "absent.m", cwd=self.folder)
        log = json.loads(done.stdout)
        sarif_run, = log["runs"]
        self.assertEqual(log["version"], "2.1.0")
        self.assertFalse(sarif_run["invocations"][0]["executionSuccessful"])
        self.assertEqual([(item["ruleId"], item["level"]) for item in sarif_run["results"]],
                         [("category-collision", "warning"), ("signature-mismatch", "error")])
        for result in sarif_run["results"]:
            self.assertEqual(sarif_run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"],
                             result["ruleId"])
            here, there = (item["physicalLocation"]
                           for item in result["locations"] + result["relatedLocations"])
            self.assertEqual(here, {"artifactLocation": {"uri": "%E6%B1%89%20%231%2BA.m"},
                                    "region": {"startLine": 4}})
            self.assertEqual(unquote(there["artifactLocation"]["uri"]), f"file://{source}")


class Baselines(CheckCase):
    VERSION_1 = ROOT / "tests" / "baselines" / "version-1.json"
    DIET = """#import "Person.h"
        @interface Person (Diet)
        @property (readonly) int weight;
        @end
        @implementation Person (Diet) @end
        void tag(id x) { objc_setAssociatedObject(x, "key", [NSObject alloc], 0); }
        """

    def setUp(self):
        super().setUp()
        for path in [*SAMPLES.glob("Person*.[mh]"), SAMPLES / "Base.h"]:
            shutil.copy(path, self.folder)
        self.write("Diet.m", self.DIET)

    def new(self, baseline=VERSION_1):
        return [item["rule"] for item in self.findings(self.folder, "--baseline", baseline)]

    def test_version_1_is_written_and_read(self):
        written = self.json_of("check", self.folder, "--format=baseline")
        self.assertEqual(written, json.loads(self.VERSION_1.read_text()))
        self.assertEqual(self.new(), [])

    def test_the_json_report_serves_as_one(self):
        report = run("check", self.folder, "--format=json").stdout
        self.assertEqual(self.new(self.write("report.json", "\ufeff" + report)), [])

    def test_survives_moved_code_and_a_fixed_rival(self):
        (self.folder / "Person+Eat.m").unlink()
        (self.folder / "Person+Test.m").rename(self.folder / "Renamed.m")
        self.write("Diet.m", "\n\n" + self.DIET)
        self.assertEqual(self.new(), [])

    def test_survives_another_link_order(self):
        inputs = self.sources("@implementation Base (A)\n- (int)size { return 0; }\n@end\n",
                              implementation("Base (B)", "-size"),
                              implementation("Base (C)", "-size"))
        baseline = self.write("accepted.json", run("check", *inputs, "--format=baseline").stdout)
        self.assertIn("signature-mismatch", baseline.read_text())
        self.assertEqual(self.findings(*reversed(inputs), "--baseline", baseline), [])

    def test_a_further_rival_is_new(self):
        self.write("Extra.m", '#import "Person.h"\n' + implementation("Person (Extra)", "-run"))
        self.assertEqual(self.new(), ["category-collision", "category-replaces-method"])

    def test_a_second_fault_in_one_function_is_new(self):
        self.write("Diet.m", self.DIET.replace("0); }", "0); objc_setAssociatedObject("
                                                        'x, "other", [NSObject alloc], 0); }'))
        self.assertEqual(self.new(), ["unsafe-association"])

    def test_a_bad_one_is_refused(self):
        for text, cause in (("", "not JSON"), ('{"findings": []} x', "not JSON"), ("[]", "lacks"),
                            ('{"baseline_version": 2}', "newer"),
                            ('{"baseline_version": 1, "findings": [1]}', "lacks")):
            done = run("check", self.folder, "--baseline", self.write("bad.json", text))
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)

    def test_is_not_lost(self):
        path = self.write("accepted.json", self.VERSION_1.read_text())
        for arguments in (["absent.m", "--format=baseline"], ["--baseline", path]):
            self.assertEqual(run("check", self.folder, *arguments, "-o", path).returncode, 2)
            self.assertEqual(path.read_text(), self.VERSION_1.read_text())
