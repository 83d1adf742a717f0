"""Sends, strings, associations and blocks, read from source."""
from support import ScratchCase, scan

HEADER = """#import <UIKit/UIKit.h>
#import <objc/runtime.h>
typedef NS_ENUM(NSInteger, Mode) { Plain };
struct Pair { int a, b; };
@interface K : UIView { id kept; }
@property int n;
@property (getter=isOn) BOOL on;
@property struct Pair pair;
@property Mode mode;
@property NSMutableArray<NSString *> *items;
@property NSMutableDictionary *table;
@property (copy) void (^done)(int);
@property (class) int shared;
- (void)log:(id)what level:(int)level;
@end
"""
# It makes the bodies come from a second, repaired parse.
UNDECLARED = "void undeclared(void) { [Absent make]; }\n"


class BodiesCase(ScratchCase):
    def model(self, statements, before="", name="k.m"):
        text = f"{HEADER}{before}\n@implementation K\n- (void)m:(id)x {{\n{statements}\n}}\n@end\n"
        return scan(self.write(name, text))

    def body(self, statements, before=""):
        [k] = self.model(statements, before)["classes"]
        return k["instance_methods"][0]["body"]


class SendsTest(BodiesCase):
    def assert_sends(self, cases, before=""):
        """Each statement stands on a line of its own."""
        body = self.body("\n".join(cases), before)
        for line, (statement, expected) in enumerate(cases.items(), body["location"]["line"] + 1):
            with self.subTest(statement):
                self.assertEqual([send["expression"] for send in body["sends"]
                                  if send["location"]["line"] == line], expected)

    def test_brackets(self):
        self.assert_sends({
            "[[K alloc] init];": ["[K alloc]", "[[K alloc] init]"],
            "[NSNumber numberWithInt:2];": ["[NSNumber numberWithInt:2]"],
            "[NSArray<NSString *> array];": ["[NSArray array]"],
            "[(K *)x log:(id)x /* why */ level:1  +  2];": ["[x log:x level:1 + 2]"],
            '[NSString stringWithFormat:@"%d", 1];': ['[NSString stringWithFormat:@"%d", 1]'],
            "[super.layer addSublayer:nil];": ["[super layer]", "[[super layer] addSublayer:nil]"],
            "(void)sizeof([self n]); __typeof__([self n]) unused;": [],
            "x = [self items] ?: x;": ["[self items]"],
        })

    def test_dot_syntax_subscripts_and_enumeration(self):
        self.assert_sends({
            "self.n = 1;": ["[self setN:1]"],
            "(self.n) = 2;": ["[self setN:2]"],
            "(void)(self.n == -self.n);": ["[self n]", "[self n]"],
            "self.n <<= 2;": ["[self n]", "[self setN:[self n] << 2]"],
            "self.n++;": ["[self n]", "[self setN:[self n] + 1]"],
            "--K.shared;": ["[K shared]", "[K setShared:[K shared] - 1]"],
            "self.on = !self.on;": ["[self isOn]", "[self setOn:![self isOn]]"],
            "self.items[0] = x;": ["[self items]",
                                   "[[self items] setObject:x atIndexedSubscript:0]"],
            "x = self.table[x];": ["[self table]", "[[self table] objectForKeyedSubscript:x]"],
            "for (id item in x) {}":
                ["[x countByEnumeratingWithState:&state objects:buffer count:16]"],
        })

    def test_sends_in_macros(self):
        self.assert_sends({
            "SET(n, 4);": ["[self setN:4]"],
            "LOG([x copy]);": ["[x copy]", "[self log:[x copy] level:3]"],
            "LOG(nil);": ["[self log:nil level:3]"],
        }, "#define SET(p, v) self.p = v\n#define LOG(what) [self log:what level:3]")

    def test_methods_and_classes_that_nothing_declares(self):
        self.assert_sends({
            "[self absent];": ["[self absent]"],
            "[self absent:1 :2 with:x];": ["[self absent:1 :2 with:x]"],
            "Absent *thing = [Absent thingWithKey:AbsentKey];": ["[Absent thingWithKey:AbsentKey]"],
            "thing.delegate = self;": ["[thing setDelegate:self]"],
            "/* a comment */ AbsentRef ref = AbsentCreate([thing name]);": ["[thing name]"],
            "[self later:^{}];": ["[self later:^{...}]"],
        }, "@interface K () - (void)later:(AbsentHandler)handler; @end")

    def test_literals_call_the_compilers_factories(self):
        factories = {
            "@1": "numberWithInt:", "@'c'": "numberWithChar:", "@YES": "numberWithBool:",
            "@1.5f": "numberWithFloat:", "@2ull": "numberWithUnsignedLongLong:",
            "@((Mode)1)": "numberWithInteger:", "@(getenv(0))": "stringWithUTF8String:",
            "@(CGSizeZero)": "valueWithBytes:objCType:",
            "@[]": "arrayWithObjects:count:", "@{x: x}": "dictionaryWithObjects:forKeys:count:"}
        sends = self.body("".join(f"x = {literal};" for literal in factories),
                          "char *getenv(const char *);")["sends"]
        self.assertEqual([send["selector"] for send in sends], list(factories.values()))
        self.assertTrue(all(send["to_class"] for send in sends))

    def test_what_a_send_says_of_its_receiver_and_result(self):
        sends = self.body("[K new]; [super setFrame:super.frame]; (void)self.pair; [x copy];")
        self.assertEqual(
            [(s["receiver"], s["receiver_class"], s["to_class"], s["to_super"], s["returns_struct"])
             for s in sends["sends"]],
            [("K", None, True, False, False), ("super", None, False, True, True),
             ("super", None, False, True, False), ("self", "K", False, False, True),
             ("x", None, False, False, False)])

    def test_strings_and_pools(self):
        body = self.body(r'@autoreleasepool { x = @"a\a\\a" @"b"; x = @"é😀"; }')
        self.assertEqual([(s["value"], s["length"], s["utf16"]) for s in body["strings"]],
                         [("a\a\\ab", 5, False), ("é😀", 3, True)])
        self.assertEqual(len(body["autorelease_pools"]), 1)

    def test_code_that_asks_for_arc_is_read_as_with_it(self):
        body = self.body("#if __has_feature(objc_arc) && __has_feature(blocks)\n[x with];\n"
                         "#else\n[x without];\n#endif", UNDECLARED)
        self.assertEqual([send["selector"] for send in body["sends"]], ["with"])

    def test_only_functions_that_hold_objective_c_are_listed(self):
        model = self.model("", """
            int plain(void) { return 1; }
            namespace n { struct S { void member(K *k) { k.n = 1; } }; }
            extern "C" { void pool(void) { @autoreleasepool {} } }""", "k.mm")
        self.assertEqual([function["name"] for function in model["functions"]], ["member", "pool"])


class AssociationsTest(BodiesCase):
    def test_operations_keys_and_policies(self):
        calls = self.body("""
            objc_setAssociatedObject(self, @selector(m:), (id)x, OBJC_ASSOCIATION_COPY);
            objc_setAssociatedObject(self, &key, nil, 01401);
            objc_setAssociatedObject(self, &key, x, (objc_AssociationPolicy)self.n);
            objc_getAssociatedObject(x, _cmd);
            objc_removeAssociatedObjects(x);""", "static char key;")["associations"]
        self.assertEqual(
            [tuple(call[k] for k in ("operation", "object", "key", "value", "policy"))
             for call in calls],
            [("set", "self", "@selector(m:)", "x", "OBJC_ASSOCIATION_COPY"),
             ("set", "self", "&key", "nil", "OBJC_ASSOCIATION_RETAIN"),
             ("set", "self", "&key", "x", None), ("get", "x", "_cmd", None, None),
             ("remove", "x", None, None, None)])

    def test_what_is_stored(self):
        cases = {
            "PUT(@(1));": "fresh", "PUT([K new]);": "fresh", "PUT(K.new);": "fresh",
            "PUT([[self class] thingWithName:x]);": "fresh", "PUT(x ? @[] : nil);": "fresh",
            "id a = nil; if (!a) a = [[K alloc] init]; NSLog(@\"%@\", a); PUT(a);": "fresh",
            'PUT((@{@"a": kAbsent}));': "fresh",
            # Either may be a BOOL.
            "PUT(@(self.absent.size));": "other", "PUT(@([self absentCount]));": "other",
            "PUT(^{});": "block", "PUT(self.done);": "block",
            "PUT(x);": "other", 'PUT(@"constant");': "other", "PUT(self.items);": "other",
            "PUT([NSNotificationCenter defaultCenter]);": "other",
            "id b = [K new]; PUT(b); [self addSubview:b];": "other",
            "id c = [K new]; kept = c; PUT(c);": "other",
            "static id d; d = [K new]; PUT(d);": "other",
        }
        calls = self.body("\n".join(cases), "#define PUT(value) objc_setAssociatedObject("
                          "self, _cmd, value, OBJC_ASSOCIATION_ASSIGN)")["associations"]
        self.assertEqual(dict(zip(cases, (call["value_kind"] for call in calls))), cases)


class BlocksTest(BodiesCase):
    def test_captures_are_the_same_with_and_without_repairs(self):
        for before in ("", UNDECLARED):
            [block] = self.model("""
                __block int count; __weak __typeof__(self) weak = self;
                __unsafe_unretained id bare; static int calls; const int three = 3; float f;
                ^{ count++; (void)weak; (void)bare; calls += three + f; kept = x; }();
                """, before)["blocks"]
            self.assertEqual(
                [(c["name"], c["type"].removesuffix("const"), c["kind"], c["ownership"])
                 for c in block["captures"]],
                [("weak", "K *", "weak", "weak"), ("bare", "id", "unretained", "unretained"),
                 ("calls", "int", "static", "none"), ("three", "const int", "constant", "none"),
                 ("f", "float", "value", "none"), ("self", "K *", "strong", "strong"),
                 ("x", "id", "strong", "strong"), ("count", "int", "byref", "none")])

    def test_typeof_self_captures_nothing(self):
        [block] = self.model("__weak K *weak = self;"
                             "^{ __strong __typeof__(self) self = weak; self.n = 1; }();")["blocks"]
        self.assertEqual([capture["name"] for capture in block["captures"]], ["weak"])

    def test_nesting_names_and_signatures(self):
        inner, outer = self.model("""
            ^NSString *(int (^each)(void), ...) { ^(int i) { return each() + !![x hash]; }(1);
                                                  return nil; }(0);""")["blocks"]
        self.assertEqual(
            [(b["name"], b["parent"], b["signature"], [c["name"] for c in b["captures"]],
              len(b["body"]["sends"]), b["class"], b["selector"]) for b in (inner, outer)],
            [("__K__m__block_impl_0", outer["name"], "int (^)(int i)", ["each", "x"], 1,
              "K", "m:"),
             ("__K__m__block_impl_1", None, "NSString *(^)(int (^each)(void), ...)", ["x"], 0,
              "K", "m:")])

    def test_a_kind_that_rests_on_an_undeclared_name_is_null(self):
        [block] = self.model("const double width = kAbsent; ^{ (void)width; }();")["blocks"]
        self.assertIsNone(block["kind"])

    def test_what_an_undeclared_name_may_capture_is_null(self):
        blocks = self.model('^{ [_inherited hash]; }(); ^{ ABLog(@"x"); }(); ^{ [Absent m]; }();')
        self.assertEqual([(block["kind"], block["captures"]) for block in blocks["blocks"]],
                         [(None, None), (None, None), ("global", [])])

    def test_a_signature_is_as_written_or_null(self):
        signatures = {"^(ABMaker *make, int i) {}": "void (^)(ABMaker *make, int i)",
                      "^(ABStatus status) {}": "void (^)(ABStatus status)",
                      "^ABDegrees { return 1; }": "ABDegrees (^)(void)",
                      "^{ return [Absent count]; }": None, "^{ return kAbsent + 1; }": None,
                      "^{ return absent(); }": None, "^{ return self.absent; }": None,
                      "^int { return absent(); }": "int (^)(void)"}
        blocks = self.model("".join(f"x = {literal};\n" for literal in signatures))["blocks"]
        self.assertEqual([block["signature"] for block in blocks], list(signatures.values()))
