"""One model from several inputs."""
import shutil

from support import ROOT_CLASS, SAMPLES, ScratchCase, run, scan

LISTS = ("classes", "categories", "extensions", "protocols", "blocks", "functions")
HEADER = ROOT_CLASS + """
@protocol P - (void)p; @end
@interface K : Root <P> @end
@interface K () - (void)hidden; @end
@interface K (Extra) - (void)extra; @end
static inline void helper(K *k) { ^{ [k p]; }(); }
"""


def titles(model):
    return {key: sorted(f"{entry.get('class')} {entry.get('name')}" for entry in model[key])
            for key in LISTS}


def named(model, key, name):
    return [entry for entry in model[key] if entry["name"] == name]


class Merge(ScratchCase):
    def sources(self, *texts):
        self.write("K.h", HEADER)
        return [self.write(f"{number}.m", '#import "K.h"\n' + text + "\n")
                for number, text in enumerate(texts)]

    def test_a_header_reached_twice_counts_once(self):
        files = self.sources("", "@implementation K - (void)p {} @end", "")
        model = scan(*files)
        self.assertEqual(titles(model), titles(scan(files[1])))
        self.assertEqual((len(model["extensions"]), model["diagnostics"]), (1, []))

    def test_a_declaration_gives_way_to_the_implementation(self):
        model = scan(*self.sources("", "@implementation K (Extra) - (void)extra {} @end",
                                   "@implementation K - (void)p {} @end"))
        self.assertEqual([(k["implemented"], k["input"]) for k in named(model, "classes", "K")],
                         [(True, 2)])
        self.assertEqual([(c["implemented"], c["input"]) for c in model["categories"]], [(True, 1)])

    def test_identical_definitions_collapse_with_their_blocks(self):
        text = "@implementation K - (void)p { ^{ [self p]; }(); } @end void f(K *k) { ^{}(); }"
        files = self.sources(text, "\n\n" + text)
        model = scan(*files)
        self.assertEqual((titles(model), model["diagnostics"]), (titles(scan(files[0])), []))

    def test_different_definitions_are_all_kept(self):
        for first, second, key, name in [
                ("@implementation K @end", "@implementation K - (void)p {} @end", "classes", "K"),
                ("@implementation K { int a; } @end", "@implementation K { char a; } @end",
                 "classes", "K"),
                ("@implementation K (C) - (int)c { return 0; } @end",
                 "@implementation K (C) - (void)c {} @end", "categories", "C"),
                ("@implementation K (C) - (void)c { [self p]; } @end",
                 "@implementation K (C) - (void)c { [self extra]; } @end", "categories", "C"),
                ("@protocol Q - (void)a; @end", "@protocol Q - (void)b; @end", "protocols", "Q")]:
            with self.subTest(second):
                files = self.sources(first, second, first)
                model, kept = scan(*files), [0, 1, 2] if key == "categories" else [0, 1]
                self.assertEqual([entry["input"] for entry in named(model, key, name)], kept)
                (warning,) = model["diagnostics"]
                self.assertEqual((warning["severity"], warning["code"]),
                                 ("warning", "duplicate-definition"))
                self.assertEqual(warning["location"]["file"], str(files[kept[1]]))
                self.assertIn(str(files[kept[0]]), warning["message"])

    def test_a_difference_in_plain_c_is_a_difference(self):
        files = self.sources(*(f'@implementation K - (int)c {{ (void)@"s"; {body} }} @end'
                               for body in ("return 1;", "return  1 ;", "return 2;")))
        self.assertEqual(run("rewrite", *files).returncode, 0)
        for inputs in (files, [path.with_suffix(".cpp") for path in files]):
            with self.subTest(inputs[0].suffix):
                model = scan(*inputs)
                self.assertEqual([c["input"] for c in named(model, "classes", "K")], [0, 2])

    def test_a_category_differs_by_what_stands_beside_it(self):
        files = self.sources(*(f"static int salt = {number};\n"
                               "@implementation K (C) - (int)salt { return salt; } @end"
                               for number in (1, 2)))
        self.assertIn("[category-collision]", run("check", *files).stdout)

    def test_a_category_in_two_files_is_two_definitions(self):
        files = self.sources(*(f"@implementation K ({name}) - (void)m {{}} @end" for name in "ABA"))
        self.assertEqual([c["name"] for c in scan(*files)["categories"] if c["implemented"]],
                         ["A", "B", "A"])

    def test_each_main_keeps_its_blocks(self):
        model = scan(*self.sources("int main() { ^{}(); }", "int main() { ^{}(); [K p]; }"))
        self.assertEqual(len(named(model, "functions", "main")), 2)
        self.assertEqual([b["input"] for b in model["blocks"] if b["function"] == "main"], [0, 1])
        self.assertEqual(model["diagnostics"], [])

    def test_private_declarations_of_one_name_are_each_kept(self):
        model = scan(*self.sources("@interface K (Private) - (void)a; @end",
                                   "@interface K (Private) - (void)b; @end"))
        self.assertEqual(len(named(model, "categories", "Private")), 2)

    def test_source_and_its_rewritten_form_count_once(self):
        for source in SAMPLES.glob("*.m"):
            rewritten, alone = source.with_suffix(".cpp"), scan(source)
            elsewhere = shutil.copy(rewritten, self.folder / f"{source.stem}-arm64.cpp")
            for files in ([source, rewritten], [rewritten, source], [elsewhere, source]):
                with self.subTest(files):
                    model = scan(*files)
                    self.assertEqual(titles(model), titles(alone))
                    self.assertEqual([found for found in model["diagnostics"]
                                      if found["severity"] != "note"], [])

    def test_source_wins_over_an_outdated_rewritten_form(self):
        self.write("Eat.cpp", (SAMPLES / "Person+Eat.cpp").read_bytes())
        self.write("Eat.m", ROOT_CLASS + "@interface Person : Root @end\n"
                   "@implementation Person (Eat) - (void)dine {} @end\n")
        model = scan(self.folder)
        (eat,) = model["categories"]
        self.assertEqual([method["selector"] for method in eat["instance_methods"]], ["dine"])
        self.assertEqual([(found["severity"], found["code"]) for found in model["diagnostics"]],
                         [("note", "stale-output")])

    def test_a_class_named_like_apples_is_the_users_once_implemented(self):
        def renamed(name):
            return self.write(name, (SAMPLES / name).read_text().replace("Person", "UIPerson"))

        category, implementation = renamed("Person+Eat.cpp"), renamed("Person.cpp")
        self.assertTrue(scan(category)["categories"][0]["on_sdk_class"])
        self.assertFalse(scan(category, implementation)["categories"][0]["on_sdk_class"])

    def test_declarations_on_such_a_class_are_the_users_too(self):
        implementation = self.write("a.m", ROOT_CLASS + "@interface UIPerson : Root @end\n"
                                    "@implementation UIPerson @end\n")
        self.write("b.m", ROOT_CLASS + "@interface UIPerson : Root @end\n"
                   "@interface UIPerson (Declared)\n- (void)d;\n@end\n")
        self.assertEqual(run("rewrite", self.folder / "b.m").returncode, 0)
        user = self.folder / "b.cpp"
        self.assertEqual(named(scan(user), "categories", "Declared"), [])
        self.assertEqual(len(named(scan(user, implementation), "categories", "Declared")), 1)
