"""`explain`, against the rules of objc4."""
import json

from projects import PERSON, PERSON_REWRITTEN, ProjectCase, implementation
from support import ROOT, run


def order(entries, key="selector"):
    return [(entry[key], entry["category"], entry["wins"]) for entry in entries]


class ExplainCase(ProjectCase):
    def explain(self, *arguments):
        explained = self.json_of("explain", "--json", *arguments)
        explained["named"] = {item["name"]: item for item in explained["classes"]}
        return explained


class Attaching(ExplainCase):
    def test_the_last_category_goes_in_front(self):
        for inputs in (PERSON, PERSON_REWRITTEN):
            methods = self.explain(*inputs)["named"]["Person"]["instance_methods"]
            self.assertEqual(order(methods), [
                ("run", "Test", True), ("test", "Test", True),
                ("run", "Eat", False), ("eat", "Eat", True),
                ("run", None, False), ("jump", None, True),
                ("age", None, True), ("setAge:", None, True)])
            self.assertEqual([hidden["category"] for hidden in methods[0]["hides"]], ["Eat", None])
            self.assertEqual(methods[4]["hidden_by"]["category"], "Test")

    def test_a_category_beats_the_class_in_any_order(self):
        methods = self.explain(*reversed(PERSON))["named"]["Person"]["instance_methods"]
        self.assertEqual([row for row in order(methods) if row[0] == "run"],
                         [("run", "Eat", True), ("run", "Test", False), ("run", None, False)])

    def test_properties_and_protocols_follow_the_same_rule(self):
        base = self.explain(*self.sources("""
            @protocol P @end
            @protocol Q @end
            @interface Base () <P>
            @property int x;
            @end
            @implementation Base @end
            """, """
            @protocol Q @end
            @interface Base (A) <Q>
            @property int x;
            @property (class) int x;
            @end
            @implementation Base (A) @end
            """))["named"]["Base"]
        self.assertEqual(order(base["properties"], "name"), [("x", "A", True), ("x", None, False)])
        self.assertEqual(order(base["class_properties"], "name"), [("x", "A", True)])
        self.assertEqual(order(base["protocols"], "name"), [("Q", "A", True), ("P", None, True)])

    def test_declarations_and_direct_methods_are_in_no_list(self):
        explained = self.explain(*self.sources("""
            @interface Base (Promised)
            - (void)promised;
            @end
            @implementation Base (A)
            - (void)fast __attribute__((objc_direct)) {}
            - (void)slow {}
            @end
            """))
        self.assertEqual(list(explained["named"]), ["Base"])
        self.assertFalse(explained["named"]["Base"]["implemented"])
        self.assertEqual(order(explained["named"]["Base"]["instance_methods"]),
                         [("slow", "A", True)])

    def test_a_category_goes_with_the_nearest_class_of_its_name(self):
        head = "__attribute__((objc_root_class)) @interface K @end\n"
        for demo in ("one", "two"):
            self.write(f"{demo}/model/K.m", head + implementation("K", f"-{demo}"))
            self.write(f"{demo}/K+C.m", head + implementation(f"K ({demo})", "-run"))
        self.assertEqual(
            [order(item["instance_methods"]) for item in self.explain(self.folder)["classes"]],
            [[("run", demo, True), (demo, None, True)] for demo in ("one", "two")])

    def test_the_nearest_class_is_the_fewest_folders_down(self):
        head = "__attribute__((objc_root_class)) @interface K @end\n"
        self.write("old/K.m", head + implementation("K", "-old"))
        self.write("K.m", head + implementation("K", "-new"))
        self.write("K+C.m", head + implementation("K (C)", "-run"))
        done = run("explain", "--json", "old/K.m", "K.m", "K+C.m", cwd=self.folder)
        self.assertEqual([len(item["categories"]) for item in json.loads(done.stdout)["classes"]],
                         [0, 1])

    def test_classes_that_inherit_from_each_other_end_the_search(self):
        head = "__attribute__((objc_root_class)) @interface {0} @end\n@interface {1} : {0} @end\n"
        self.write("a.m", head.format("B", "A") + implementation("A"))
        self.write("b.m", head.format("A", "B") + implementation("B"))
        lookup, = self.explain(self.folder, "--class=A", "--selector=-run")["lookups"]
        self.assertEqual(lookup["outcome"], "not_in_input")

    def test_a_category_alone_may_hide_what_the_class_declares(self):
        for path in (PERSON[1], PERSON_REWRITTEN[1]):
            self.assertIn("implements what it declares: -run.", run("explain", path).stdout)

    def test_says_when_the_order_is_assumed(self):
        listed = self.write("App.LinkFileList", "".join(f"{path}\n" for path in PERSON))
        self.assertIn("assumed", run("explain", *PERSON).stdout)
        given = run("explain", *PERSON, "--link-order", listed).stdout
        self.assertNotIn("assumed", given)
        self.assertRegex(given, r"-run +Person \(Test\) +wins; hides Person \(Eat\), Person\n")
        self.assertIn("at compile time", given)


class Contested(ExplainCase):
    def test_leads_and_can_stand_alone(self):
        whole, alone = (run("explain", *PERSON, *options).stdout
                        for options in ([], ["--contested"]))
        self.assertRegex(whole, r"(?s)^Contested.*-\[Person run\].*\+load.*-jump")
        self.assertRegex(alone, r"(?s)Person \(Test\) +wins.*Person \(Eat\) +hidden.*3\. Person")
        self.assertNotIn("jump", alone)
        person, = self.explain(*PERSON, "--contested")["classes"]
        self.assertEqual({item["selector"] for item in person["instance_methods"]}, {"run"})


class Loading(ExplainCase):
    def loads(self, *texts):
        return [(load["class"], load["category"])
                for load in self.explain(*self.sources(*texts))["load_order"]]

    def test_superclasses_then_classes_then_categories(self):
        self.assertEqual(
            self.loads(implementation("Derived (D)", "+load"), implementation("Derived", "+load"),
                       implementation("Root (R)", "+load"), implementation("Base", "-load"),
                       implementation("Root", "+load")),
            [("Root", None), ("Derived", None), ("Derived", "D"), ("Root", "R")])

    def test_a_nonlazy_class_brings_its_superclass_forward(self):
        self.assertEqual(
            self.loads("__attribute__((objc_nonlazy_class)) @interface Eager : Base @end\n"
                       + implementation("Eager"),
                       "@interface Other : Root @end\n" + implementation("Other", "+load"),
                       implementation("Base", "+load")),
            [("Base", None), ("Other", None)])

    def test_initialize_is_an_ordinary_send(self):
        named = self.explain(*self.sources(
            implementation("Root", "-initialize"), implementation("Base", "+initialize"),
            implementation("Base (A)", "+initialize"), implementation("Derived")))["named"]
        self.assertIsNone(named["Root"]["initialize"])
        for name in ("Base", "Derived"):
            runs = named[name]["initialize"]
            self.assertEqual((runs["class"], runs["category"]), ("Base", "A"))
            self.assertTrue(named[name]["initialize_certain"])


class Lookup(ExplainCase):
    def trace(self, inputs, selector):
        lookup, = self.explain(*inputs, "--class", "Derived", "--selector", selector)["lookups"]
        lookup["path"] = " ".join(step["class"] + "'" * step["metaclass"]
                                  for step in lookup["steps"])
        return lookup

    def whole(self):
        return self.sources(implementation("Root") + implementation("Root (R)", "-root", "-both"),
                            implementation("Base", "-base", "+both"),
                            implementation("Base (A)", "-base", "-mine") +
                            implementation("Base (B)", "-other"),
                            implementation("Derived", "-mine"))

    def test_a_superclass_is_searched_categories_first(self):
        lookup = self.trace(self.whole(), "base")
        self.assertEqual((lookup["path"], lookup["winner"]["category"]), ("Derived Base", "A"))
        self.assertEqual(lookup["steps"][1]["categories_missed"], 1)

    def test_a_subclass_beats_a_category_on_its_superclass(self):
        self.assertEqual(self.trace(self.whole(), "mine")["winner"]["class"], "Derived")

    def test_a_class_message_falls_back_on_the_root_class_last(self):
        inputs = self.whole()
        lookup = self.trace(inputs, "+root")
        self.assertEqual(lookup["path"], "Derived' Base' Root' Root")
        self.assertEqual(lookup["winner"]["category"], "R")
        self.assertEqual(self.trace(inputs, "+both")["path"], "Derived' Base'")
        self.assertEqual(self.trace(inputs, "+base")["outcome"], "unrecognized")
        self.assertEqual(self.trace(inputs, "+initialize")["outcome"], "built_in")

    def test_a_failed_lookup_names_the_forwarding_methods(self):
        inputs = self.sources(
            implementation("Root") + implementation("Derived", "-mine") +
            "@implementation Base\n- (void)forwardInvocation:(id)x {}\n"
            "+ (char)resolveInstanceMethod:(SEL)x { return 0; }\n@end\n")
        for selector, expected in (("-absent", ["resolveInstanceMethod:", "forwardInvocation:"]),
                                   ("+absent", []), ("-mine", [])):
            self.assertEqual([item["selector"]
                              for item in self.trace(inputs, selector)["forwarders"]], expected)
        text = run("explain", *inputs, "--selector", "-[Derived absent]").stdout
        self.assertIn("-forwardInvocation: in Base may still answer it", text)
        self.assertNotIn("unrecognized", text)

    def test_admits_what_the_input_lacks(self):
        inputs = self.sources(implementation("Derived"), implementation("Root (R)", "-root"))
        found, missed = self.trace(inputs, "-root"), self.trace(inputs, "-absent")
        self.assertEqual((found["outcome"], found["unseen"]), ("found", "Base"))
        self.assertEqual((missed["outcome"], missed["unseen"]), ("not_in_input", "Base"))

    def test_passes_through_the_classes_of_the_sdk(self):
        lookup = self.trace([self.write(
            "a.m", "#import <UIKit/UIKit.h>\n@interface Derived : UIView @end\n" +
            implementation("Derived") + implementation("NSObject (A)", "-run"))], "run")
        self.assertEqual((lookup["path"], lookup["winner"]["category"], lookup["unseen"]),
                         ("Derived UIView UIResponder NSObject", "A", "UIView"))

    def test_a_list_that_is_not_in_the_input_is_not_empty(self):
        item, = self.explain(ROOT / "tests/fragments/record-only.cpp")["classes"]
        self.assertFalse(item["complete"])

    def test_a_method_can_be_named_as_in_a_crash_log(self):
        inputs = self.whole()
        for name in ("-[Derived base]", "-[Derived(Any) base]"):
            lookup, = self.explain(*inputs, "--selector", name)["lookups"]
            self.assertEqual((lookup["class"], lookup["winner"]["category"]), ("Derived", "A"))
        self.assertEqual(run("explain", *inputs, "--selector", "-[Absent base]").returncode, 2)

    def test_suggests_the_colon(self):
        self.assertIn("Did you mean -setAge:?", run("explain", *PERSON, "-s", "setAge").stdout)

    def test_no_load_is_said_to_lose(self):
        self.assertRegex(run("explain", *PERSON, "-s", "+load").stdout,
                         r"(?s)calls every \+load.*1\. Person .*2\. Person \(Eat\)")

    def test_text_names_each_list(self):
        text = run("explain", *self.whole(), "--class=Derived", "--selector=base").stdout
        self.assertRegex(text, r"(?s)^-\[Derived base\].*Derived +not here.*Base \(B\) +not here"
                               r".*Base \(A\) +found.*Base +never reached.*Base \(A\) wins\.")
