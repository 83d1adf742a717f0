"""The language server on rewriter output: outline, hover, definition and folds."""
import subprocess

from lsp.client import ServerCase, line_of, text_of

HEADER = """\
__attribute__((objc_root_class))
@interface NSObject { Class isa; }
+ (instancetype)alloc;
- (instancetype)init;
@end
@interface NSString : NSObject
- (unsigned long)length;
@end
@interface NSString ()
- (void)private;
@end
@interface NSString (NSPaths)
- (NSString *)lastPathComponent;
@end
"""
SOURCE = """\
#import "SDK.h"
@protocol Named
- (NSString *)name;
@end
@interface Person : NSObject <Named> { int _size; }
@property (nonatomic) int size;
- (void)run;
@end
@interface Person ()
@property int age;
- (void)jump:(double)height;
@end
@implementation Person
- (NSString *)name { return @"say \\"hi\\"\\n"; }
- (void)run {
    int step = 1;
    __block int total = 0;
    void (^add)(void) = ^{ total += step; };
    add();
    [self jump:2.5];
}
- (void)jump:(double)height { _size = 1; }
@end
@interface Person (Eat)
- (int)eat:(int)amount;
@end
@implementation Person (Eat)
- (int)eat:(int)amount { [[[Person alloc] init] run]; return amount; }
+ (void)feed {}
@end
"""


class RewrittenCase(ServerCase):
    flags = ["-rewrite-objc"]

    def setUp(self):
        super().setUp()
        self.write("include/SDK.h", HEADER)
        self.write("src/Person.m", SOURCE)
        subprocess.run(["clang-14", "-target", "arm64-apple-ios15", "-w", "-isystem", "include",
                        *self.flags, "src/Person.m", "-o", "src/Person.cpp"],
                       cwd=self.folder, check=True)
        self.path = self.folder / "src" / "Person.cpp"
        self.text = self.path.read_text()
        self.client = self.serve("--", "-isystem", self.folder / "include")
        self.client.open(self.path)

    def hover(self, marked):
        return self.client.hover(self.path, marked)

    def assert_leads(self, marked, *targets):
        self.assertEqual(self.client.places("definition", self.path, marked),
                         [("Person.cpp", line_of(self.text, target)) for target in targets])


class Modern(RewrittenCase):
    def setUp(self):
        super().setUp()
        (self.folder / "src" / "Person.m").unlink()
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": [
            {"uri": (self.folder / "src" / "Person.m").as_uri(), "type": 3}]})

    def test_the_outline_holds_only_the_users_declarations(self):
        outline = self.client.outline(self.path)
        members = {symbol["name"]: [child["name"] for child in symbol["children"]]
                   for symbol in outline}
        self.assertEqual(list(members), ["<Named>", "Person ()", "Person",
                                         "__Person__run_block_impl_0", "Person (Eat)"])
        self.assertEqual(members["Person ()"], ["age", "-jump:"])
        self.assertEqual(members["Person (Eat)"], ["-eat:", "+feed"])
        self.assertEqual(members["__Person__run_block_impl_0"], ["step", "total"])
        self.assertEqual([name for name in members["Person"] if name[0] == "-"],
                         ["-name", "-run", "-jump:", "-size", "-setSize:", "-age", "-setAge:"])
        eat = outline[-1]["children"][0]
        self.assertEqual(eat["detail"], "- (int)eat:(int)amount")
        self.assertEqual(text_of(self.text, eat["selectionRange"]), "_I_Person_Eat_eat_")

    def test_hover_on_a_table_entry_gives_the_declaration_and_its_encoding(self):
        for marked in ('"ea|t:", "i20', '"eat:", "i20@|0:8i16"', "(void *)_I_Person_Eat|_eat_}"):
            code, pieces = self.hover(marked).split("\n\n")
            self.assertEqual(code, "```objc\n@interface Person (Eat)\n- (int)eat:(int)amount;\n```")
            self.assertEqual([line.split()[0] for line in pieces.splitlines()[1:-1]],
                             ["i", "20", "@", "0", ":", "8", "i", "16"])
        self.assertIn("@property (nonatomic) int size;", self.hover('"Ti,N|,V_size"'))
        self.assertIn("int _size; // at offset 8", self.hover('"_si|ze", "i"'))

    def test_hover_on_the_second_row_of_an_accessor(self):
        self.assertIn("- (void)setAge:(int)age;",
                      self.hover('"setA|ge:", "v20@0:8i16", (void *)_I_Person_setAge_}}'))

    def test_hover_on_mangled_names(self):
        for marked, expected in {
            "void _I_Person_j|ump_(": "- (void)jump:(double)height;",
            "_C_Person_Eat_feed": "+ (void)feed;",
            "self + OBJC_IVAR_$_Person$_si|ze": "int _size;",
            "struct Person_IM|PL": "@interface Person : NSObject <Named>",
            "_OBJC_CLASS_RO_$_Person": "@interface Person : NSObject <Named>",
            "_OBJC_$_CATEGORY_Person_$_Eat": "@interface Person (Eat)",
            "_OBJC_$_CATEGORY_CLASS_METHODS_Person_$_Eat": "@interface Person (Eat)\n+ (void)feed;",
            "OBJC_CATEGORY_SETUP_$_Person_$_Eat": "@interface Person (Eat)",
            "&_OBJC_PROTOCOL_Na|med": "@protocol Named",
            "__Person__run_block_func_0": "a stack block in -[Person run]",
            "__Person__run_block_desc_0_DATA": "int step; // captured by value",
            "__Block_byref_total_0": "__block int total;",
        }.items():
            with self.subTest(marked):
                self.assertIn(expected, self.hover(marked))
        self.assertIsNone(self.hover("struct objc_sel|ector"))

    def test_hover_on_the_rewriters_own_words(self):
        for marked, expected in {"struct _categ|ory_t {": "in front of its class's",
                                 "L_OBJC_LABEL_CATEGORY_$": "the categories of this file",
                                 "total->__forw|arding": "where a __block variable lives",
                                 "NSObject_IV|ARS": "@class NSObject;"}.items():
            self.assertIn(expected, self.hover(marked))

    def test_a_captured_variable_in_a_blocks_function(self):
        self.assertIn("int step; // captured by value", self.hover("+= st|ep"))
        self.assertIn("__block int total;", self.hover("__forwarding->to|tal"))
        self.assert_leads("+= st|ep", "  int step;")
        self.assertIsNone(self.hover("int st|ep = 1"))

    def test_hover_on_the_symbol_of_an_sdk_class(self):
        self.assertEqual(self.hover("superclass = &OBJC_CLASS_$_NSOb|ject"),
                         "```objc\n@class NSObject;\n```")

    def test_a_cast_or_a_comment_in_a_record_belongs_to_its_field(self):
        self.assertIn("OBJC_CLASS_$_Person.superclass = 0",
                      self.hover("// &OBJC_CLASS_$_NSOb|ject"))
        table = "_OBJC_$_CATEGORY_CLASS_METHODS_Person_$_Eat"
        self.assert_leads(f"(const struct _meth|od_list_t *)&{table}", f"}} {table}")

    def test_a_constant_string_shows_its_text_and_leads_to_its_struct(self):
        use, definition = "&__NSConstantStringImpl_|", "Impl __NSConstantStringImpl_|"
        for marked in (use, definition):
            self.assertEqual(self.hover(marked), '```objc\n@"say \\"hi\\"\\n"\n```')
        self.assert_leads(use, definition.replace("|", ""))
        self.assert_leads(definition, use.replace("|", ""))

    def test_hover_on_an_encoding_outside_any_row(self):
        self.assertIn("NSString *", self.hover('"@\\"NSStr|ing\\"16@0:8"'))

    def test_hover_on_a_send(self):
        self.assertEqual(self.hover('sel_registerName("ju|mp:")'),
                         "```objc\n[self jump:2.5]\n- (void)jump:(double)height; // Person\n```")
        self.assertIn("[[[Person alloc] init] run]\n- (void)run;",
                      self.hover('sel_registerName("r|un")'))
        self.assertIn("objc\n[Person alloc]\n", self.hover('sel_registerName("al|loc")'))

    def test_definition_runs_from_record_to_table_to_function(self):
        table = "_OBJC_$_CATEGORY_INSTANCE_METHODS_Person_$_Eat"
        self.assert_leads("\t&_OBJC_$_CATEGORY_Pers|on_$_Eat,", "_category_t _OBJC_$_CATEGORY_Per")
        self.assert_leads(f"&{table}|", f"}} {table}")
        self.assert_leads(f"}} {table}|", "int _I_Person_Eat_eat_(")
        self.assert_leads('"ea|t:", "i20', "int _I_Person_Eat_eat_(")
        self.assert_leads("int _I_Person_Eat_e|at_(", "// - (int)eat:")

    def test_definition_of_a_class_record_a_send_and_a_blocks_parts(self):
        self.assert_leads("&_OBJC_CLASS_RO_$_Per|son", "_class_ro_t _OBJC_CLASS_RO_$_Person")
        self.assert_leads('sel_registerName("ju|mp:")', "void _I_Person_jump_(")
        self.assert_leads("&__Person__run_block_im|pl_0(", "struct __Person__run_block_impl_0 {")
        self.assert_leads("(void *)__Person__run_block_fu|nc_0", "void __Person__run_block_func_0(")

    def test_the_sdk_folds_away_and_the_users_text_does_not(self):
        folds = self.client.ask("textDocument/foldingRange", self.client.document(self.path))

        def folded(needle):
            line = line_of(self.text, needle) - 1
            return any(fold["startLine"] <= line <= fold["endLine"] for fold in folds)

        for needle in ("struct __rw_objc_super {", "// @interface NSString (NSPaths)"):
            self.assertTrue(folded(needle), needle)
        for needle in ("// @protocol Named", "struct Person_IMPL {", "// @interface Person ()",
                       "_I_Person_run", '"eat:", "i20'):
            self.assertFalse(folded(needle), needle)

    def test_ordinary_cxx_is_left_alone(self):
        path = self.write("plain.cpp", "int PLAIN_IMPL;\nint main() { return 0; }\n")
        self.client.open(path)
        self.assertIsNone(self.client.hover(path, "PLAIN_IMPL"))
        self.assertEqual(self.client.outline(path), [])
        self.assertEqual(self.client.await_diagnostics(path), [])

    def test_a_damaged_table_is_an_error_until_it_is_mended(self):
        self.client.replace(self.path, '"eat:", "i20', '"eat:" ] "i20')
        problems = self.client.await_diagnostics(self.path)
        self.assertIn(1, [problem["severity"] for problem in problems])
        self.client.replace(self.path, '"eat:" ] "i20', '"eat:", "i20')
        self.client.await_diagnostics(self.path, [])


class LineMarkers(RewrittenCase):
    flags = ["-rewrite-objc", "-g"]

    def test_definition_goes_on_to_the_source(self):
        for marked, target in {"int _I_Person_Eat_e|at_(": "amount { [[",
                               "void _I_Person_r|un(": "- (void)run {"}.items():
            self.assertEqual(self.client.places("definition", self.path, marked),
                             [("Person.m", line_of(SOURCE, target))])

    def test_a_source_from_another_machine_is_found_by_its_name(self):
        self.client.edit(self.path, (0, len(self.text), self.text.replace(
            '"src/Person.m"', '"/Users/someone/App/Person.m"')))
        self.assertEqual(self.client.places("definition", self.path, "void _I_Person_r|un("),
                         [("Person.m", line_of(SOURCE, "- (void)run {"))])

    def test_a_send_leads_to_the_function_in_this_file_though_the_source_is_there_too(self):
        self.assert_leads('sel_registerName("ju|mp:")', "void _I_Person_jump_(")


class Legacy(RewrittenCase):
    flags = ["-rewrite-legacy-objc"]

    def test_hover_and_definition(self):
        self.assertIn("- (int)eat:(int)amount;", self.hover('"ea|t:", "i20'))
        self.assert_leads('"ea|t:", "i20', "int _I_Person_Eat_eat_(")
        self.assert_leads("&_OBJC_CATEGORY_INSTANCE_METH|ODS_Person_Eat",
                          "} _OBJC_CATEGORY_INSTANCE_METHODS_Person_Eat")
