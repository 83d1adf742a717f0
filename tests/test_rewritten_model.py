"""What the reader of rewriter output gives beyond the compiler's metadata, which test_compiler.py
covers. The expected values are read off the sources."""
import re

from rewriting import ARC, WEAK, case, mismatch, placeless, rewrite
from support import ROOT_CLASS, SAMPLES, ScratchCase, run, scan

LEGACY = {"action": "-rewrite-legacy-objc"}


def read(source, *flags, options=(), **how):
    return scan("-", *options, stdin=rewrite(source, *flags, **how).encode())


def named(items, name, key="name"):
    found, = (item for item in items if item[key] == name)
    return found


def body_of(model, selector, class_name="K"):
    methods = named(model["classes"], class_name)["instance_methods"]
    return named(methods, selector, "selector")["body"]


def captures(block):
    return [(each["name"], each["type"], each["kind"]) for each in block["captures"]]


class ModelCase(ScratchCase):
    def assert_holds(self, actual, expected):
        self.assertIsNone(mismatch(expected, actual))


class DeclarationTest(ModelCase):
    def test_the_record_is_as_written(self):
        category, = scan(SAMPLES / "Animal+Behavior.cpp")["categories"]
        fields = category["record"]["fields"]
        self.assertEqual([(field["name"], field["value"]) for field in fields], [
            ("name", "Animal"), ("cls", 0),
            ("instance_methods", "_OBJC_$_CATEGORY_INSTANCE_METHODS_Animal_$_Behavior"),
            ("class_methods", 0), ("protocols", 0),
            ("properties", "_OBJC_$_PROP_LIST_Animal_$_Behavior")])

    def test_locations_point_at_the_text(self):
        path = SAMPLES / "Animal+Behavior.cpp"
        eat = scan(path)["categories"][0]["instance_methods"][0]
        lines = path.read_bytes().split(b"\n")
        for key, start in (("location", b"static void _I_Animal_Behavior_eat("),
                           ("declared_at", b"- (void)eat"),
                           ("table_row", b'{(struct objc_selector *)"eat"')):
            self.assertTrue(lines[eat[key]["line"] - 1][eat[key]["column"] - 1:].startswith(start))

    def test_declarations_have_the_authors_spelling(self):
        model = read(ROOT_CLASS + """typedef long Count; typedef void (^Done)(int);
            @interface K : Root
            - (Count)add:(Count)amount then:(void (^)(int))next;
            @end
            @implementation K
            - (Count)add:(Count)amount then:(void (^)(int))next { return 0; }
            - (void)hidden:(const char *)text done:(Done)done, ... {}
            @end""")
        self.assert_holds(named(model["classes"], "K")["instance_methods"], [
            {"declaration": "- (Count)add:(Count)amount then:(void (^)(int))next",
             "origin": "interface"},
            {"declaration": "- (void)hidden:(const char *)text done:(Done)done, ...",
             "origin": "implementation", "variadic": True}])

    def test_type_arguments_are_one_parameter(self):
        model = read(ROOT_CLASS + """@interface Map<K, V> : Root @end
            @implementation Map
            - (void)add:(Map<id, Map<id, id> *> *)other keep:(bool)keep {
                [self add:other keep:__objc_yes];
            }
            @end""")
        self.assert_holds(named(model["classes"], "Map")["instance_methods"], [{
            "declaration": "- (void)add:(Map<id, Map<id, id> *> *)other keep:(bool)keep",
            "body": {"sends": [{"expression": "[self add:other keep:YES]"}]}}])

    def test_departures_are_named(self):
        model = read(ROOT_CLASS + """@interface K : Root { unsigned bit : 1; }
            @property (readonly) int shown;
            @end
            @interface K ()
            @property int shown, secret;
            @end
            @implementation K
            @end""")
        self.assert_holds(named(model["classes"], "K"), {
            "ivars": [{"departure": "ungrouped"}, {"departure": "none"}, {"departure": "none"}],
            "instance_methods": [{"departure": "listed-twice"}] * 4})
        properties = named(model["classes"], "K")["properties"]
        self.assert_holds(named(properties, "shown"), {
            "departure": "corrected", "attributes": "Ti,V_shown", "table_attributes": "Ti,R"})
        self.assertEqual(named(properties, "secret")["departure"], "restored")

    def test_an_extension_lists_what_it_declares(self):
        model = read(ROOT_CLASS + """typedef void (^Done)(int);
            @protocol P @end
            @interface K : Root @end
            @interface K () <P> { int count; }
            @property (nonatomic, copy) Done done;
            @property (class) int total;
            - (void)jump;
            @end
            @implementation K
            @dynamic total;
            - (void)jump {}
            @end""")
        self.assert_holds(model["extensions"], [{
            "class": "K", "protocols": ["P"], "ivars": [{"name": "count", "encoding": "i"}],
            "properties": [{"name": "done", "attributes": "T@?,C,N"}],
            "class_properties": [{"name": "total"}],
            "instance_methods": [{"selector": "jump", "encoding": "v16@0:8"}]}])

    def test_an_authors_strong_does_not_mean_arc(self):
        source = ROOT_CLASS + """@interface K : Root { __strong id held; } @end
            @implementation K
            - (void)m:(__strong id)given { __strong id local = held; ^{ (void)local; }(); }
            @end"""
        for flags, expected in (((), ["m:"]), (ARC, ["m:", ".cxx_destruct"])):
            methods = named(read(source, *flags)["classes"], "K")["instance_methods"]
            self.assertEqual([method["selector"] for method in methods], expected)

    def test_the_sdk_needs_all(self):
        source = """__attribute__((objc_root_class)) @interface NSObject { Class isa; } @end
            @interface NSObject (NSCoding) - (void)code; @end
            @interface NSString : NSObject @end
            @interface NSString () - (void)inner; @end
            @interface NSData : NSObject @end
            @interface Cart : NSObject @end
            @implementation NSString (Trim) - (void)trim {} @end"""
        model = read(source)
        self.assert_holds(model, {"classes": [{"name": "Cart"}], "extensions": [],
                                  "categories": [{"name": "Trim", "on_sdk_class": True}]})
        model = read(source, options=["--all"])
        self.assertEqual({each["name"]: each["sdk"]
                          for each in model["classes"] + model["categories"]},
                         {"NSObject": True, "NSString": True, "NSData": True, "Cart": False,
                          "NSCoding": True, "Trim": False})

    def test_frameworks_whose_prefix_is_not_listed(self):
        def classes(names, versioned):
            mark = "__attribute__((availability(ios, introduced=13)))" * versioned
            return "".join(f"{mark} @interface {name} : NSObject @end\n" for name in names.split())

        model = read("__attribute__((objc_root_class)) @interface NSObject { Class isa; } @end\n"
                     + classes("SKNode", True) + classes("SK3DNode", False)
                     + classes("MXMetric MXCPUMetric MXHistogram", True) + classes("MXUnit", False)
                     + classes("OS_os_log", False) + classes("MXMetricManager", True)
                     + classes("YYWidget YYScene", True)
                     + classes("AFNew AFNewer AFNewest", True) + classes("AFOne AFTwo AFSix", False)
                     + classes("QQOne QQTwo QQSix", True) + "@implementation QQSix @end")
        self.assertCountEqual([each["name"] for each in model["classes"]],
                              "YYWidget YYScene AFNew AFNewer AFNewest AFOne AFTwo AFSix "
                              "QQOne QQTwo QQSix".split())

    def test_the_sdks_hierarchy_getters_and_text(self):
        text = rewrite("""__attribute__((objc_root_class)) @interface NSObject { Class isa; }
            @property (getter=isFree) int free;
            @end
            @interface NSString : NSObject
            - (int)length;
            @end
            @interface NSData : NSObject @end
            void NSSdkCall(void) __attribute__((availability(ios, introduced=9)));
            int mine;
            @interface NSString (Trim)
            @property (readonly) int length, isFree, width;
            @end
            @implementation NSString (Trim) @end""")
        model = scan("-", stdin=text.encode())
        self.assertEqual([each["redeclares_sdk"] for each in model["categories"][0]["properties"]],
                         [True, True, False])
        last = text[:text.index("NSSdkCall")].count("\n") + 1
        self.assert_holds(model["files"], [{
            "sdk_ranges": [{"line": 1, "end_line": last}],
            "sdk_classes": [{"name": "NSString", "superclass": "NSObject"},
                            {"name": "NSObject", "superclass": None}]}])


class VariantTest(ModelCase):
    CASES = ("extension-order", "send-variants", "block-nested", "bitfield-group", "class-property",
             "protocol-property", "category-property", "multiline-declarations")

    @staticmethod
    def facts(model):
        records = ("record", "ro_record", "metaclass_record", "metaclass_ro_record")
        for owner in model["classes"] + model["categories"]:
            for key in records:
                owner.pop(key, None)
        return placeless(model)

    def test_debug_and_microsoft_output_give_the_same_model(self):
        for name in self.CASES:
            for flag in ("-g", "-fms-extensions"):
                with self.subTest(f"{name} {flag}"):
                    self.assert_holds(self.facts(read(case(name), flag)),
                                      self.facts(read(case(name))))

    def test_line_markers_give_the_source_line(self):
        source = ROOT_CLASS + "@implementation Root\n\n- (void)one {}\n\n\n- (void)two {}\n@end\n"
        methods = read(source, "-g")["classes"][0]["instance_methods"]
        self.assertEqual([method["location"]["source_line"] for method in methods], [6, 9])

    def test_a_finding_gives_no_source_line_where_the_markers_do_not(self):
        text = rewrite(ROOT_CLASS + """void objc_setAssociatedObject(id, const void *, id, long);
            void f(id o) { objc_setAssociatedObject(o, 0, ^{}, 0); }""", "-g")
        done = run("check", "-", stdin=text.encode())
        self.assertIn("keep it alive [unsafe-association]", done.stdout)

    def test_the_legacy_abi(self):
        source = ROOT_CLASS + """struct Big { long a[4]; };
            @protocol P
            - (void)ask;
            @end
            @interface K : Root <P> { char flag; double size; }
            @property double size;
            - (struct Big)big;
            @end
            @interface K (Extra_One)
            @end
            @implementation K
            @synthesize size;
            + (void)load {}
            - (void)ask { __block int n; ^{ n++; }(); [self big]; }
            - (struct Big)big { return (struct Big){}; }
            @end
            @implementation K (Extra_One)
            - (int)twice:(int)x { [super init]; return 2 * x; }
            @end"""
        for flags in ((), ("-fms-extensions",)):
            model = read(source, *flags, **LEGACY)
            self.assert_holds(model, {
                "files": [{"format": "legacy", "pointer_size": 8}], "diagnostics": [],
                "categories": [{"class": "K", "name": "Extra_One", "instance_methods": [
                    {"declaration": "- (int)twice:(int)x", "encoding": "i20@0:8i16",
                     "body": {"sends": [{"selector": "init", "to_super": True}]}}]}],
                "protocols": [{"name": "P", "instance_methods": [{"selector": "ask"}]}],
                "blocks": [{"selector": "ask", "captures": [{"name": "n", "kind": "byref"}]}]})
            self.assert_holds(named(model["classes"], "K"), {
                "superclass": "Root", "protocols": ["P"], "has_load": True, "instance_size": 24,
                "ivars": [{"name": "flag", "offset": 8}, {"name": "size", "offset": 16}],
                "properties": [{"name": "size", "attributes": "Td,Vsize"}]})
            self.assert_holds(body_of(model, "ask")["sends"],
                              [{"selector": "big", "returns_struct": True}])


class BodyTest(ModelCase):
    def test_each_send_once_and_without_casts(self):
        sends = body_of(read(case("send-variants")), "m")["sends"]
        self.assertEqual([send["expression"] for send in sends], [
            "[K alloc]", "[[K alloc] init]", "[self real]", "[self longReal]", "[self small]",
            "[self big]", "[self many:1, 2, 3]", "[super init]", "[super big]", "[self p]",
            "[self setP:[self p] + 1]"])
        for key, expected in (("to_class", [0]), ("to_super", [7, 8]),
                              ("returns_struct", [4, 5, 8])):
            self.assertEqual([i for i, send in enumerate(sends) if send[key]], expected)

    def test_a_send_that_is_written_twice_counts_once(self):
        function, = read(case("send-elvis-duplicated"))["functions"]
        self.assertEqual([send["selector"] for send in function["body"]["sends"]], ["o"])

    def test_strings_pools_and_associations(self):
        model = read(ROOT_CLASS + """@interface NSConstantString : Root @end
            void objc_setAssociatedObject(id, const void *, id, unsigned long);
            id objc_getAssociatedObject(id, const void *);
            static char key;
            @interface K : Root + (id)new; @end
            @implementation K
            - (id)m {
                @autoreleasepool { (void)@"a\\"}"; (void)@"猫😀"; }
                objc_setAssociatedObject(self, @selector(m), [K new], 01401);
                objc_setAssociatedObject(self, &key, ^{}, 0);
                return objc_getAssociatedObject(self, _cmd);
            }
            @end""")
        self.assert_holds(body_of(model, "m"), {
            "autorelease_pools": [{}],
            "strings": [{"value": 'a"}', "length": 3, "utf16": False},
                        {"value": "猫😀", "length": 3, "utf16": True}],
            "associations": [
                {"operation": "set", "key": "@selector(m)", "value_kind": "fresh",
                 "policy": "OBJC_ASSOCIATION_RETAIN"},
                {"key": "&key", "value_kind": "block", "policy": "OBJC_ASSOCIATION_ASSIGN"},
                {"operation": "get", "object": "self", "key": "_cmd"}]})

    def test_sends_that_somebody_has_simplified(self):
        model = scan("-", stdin=b"""int main() { __AtAutoreleasePool pool;
            objc_msgSend(p, @selector(setAge:), 1);
            objc_msgSendSuper({self, class_getSuperclass(K)}, sel_registerName("run")); }""")
        self.assert_holds(model["functions"][0]["body"]["sends"], [
            {"expression": "[p setAge:1]"}, {"expression": "[super run]", "to_super": True}])

    def test_a_factory_on_a_variable_of_type_class_makes_an_object(self):
        model = read(ROOT_CLASS + """void objc_setAssociatedObject(id, const void *, id, long);
            @implementation Root
            + (id)rootWithSize:(Class)given {
                Class local = given;
                objc_setAssociatedObject(self, 0, [self rootWithSize:0], 0);
                objc_setAssociatedObject(self, 0, [local rootWithSize:0], 0);
            }
            @end""")
        self.assert_holds(model["classes"][0]["class_methods"][0]["body"]["associations"],
                          [{"value_kind": "fresh"}] * 2)

    def test_namesake_functions_go_to_their_own_methods(self):
        model = read(ROOT_CLASS + """@interface A : Root @end @interface A_B : Root @end
            @implementation A
            - (void)B_c { [self one]; }
            - (void)x_ { [self two]; }
            - (void)x:(int)a { [self three]; }
            @end
            @implementation A_B
            - (void)c { [self four]; }
            @end""")
        for owner, selector, sent in (("A", "B_c", "one"), ("A", "x_", "two"), ("A", "x:", "three"),
                                      ("A_B", "c", "four")):
            self.assert_holds(body_of(model, selector, owner)["sends"], [{"selector": sent}])


class BlockTest(ModelCase):
    def test_ownership_comes_from_the_qualifier(self):
        first, second = read(case("block-weak-capture"), *ARC)["blocks"]
        self.assertCountEqual([(name, kind) for name, _, kind in captures(first)],
                              [("w", "weak"), ("u", "unretained"), ("bw", "byref"), ("t", "weak")])
        self.assertEqual(named(first["captures"], "bw")["ownership"], "weak")
        self.assert_holds(second, {"class": "K", "selector": "m", "class_method": False,
                                   "captures": [{"name": "self", "kind": "strong"}]})

    def test_weak_without_arc(self):
        source = "void f(id o) { __weak id w = o; ^{ (void)w; (void)o; }(); }"
        block, = read(source, *WEAK)["blocks"]
        self.assertEqual(captures(block), [("w", "id", "weak"), ("o", "id", "strong")])

    def test_nesting_byrefs_and_helpers(self):
        inner, outer, last, other = read(case("block-nested"))["blocks"]
        self.assertEqual([block["parent"] for block in (inner, outer, last, other)],
                         [outer["name"], None, None, None])
        self.assertCountEqual(captures(inner), [
            ("n", "int", "byref"), ("d", "double", "value"), ("held", "id", "byref"),
            ("o", "id", "strong"), ("again", "void (^)(void)", "byref")])
        self.assertEqual([named(inner["captures"], name)["byref"]["has_helpers"]
                          for name in ("n", "held", "again")], [False, True, True])
        self.assertEqual(captures(last), [("outer", "void (^)(void)", "strong")])
        self.assert_holds(other, {"function": "g", "invoke": "__g_block_func_0",
                                  "copy_helper": "__g_block_copy_0",
                                  "dispose_helper": "__g_block_dispose_0"})

    def test_both_kinds(self):
        blocks = read(case("block-global"))["blocks"]
        self.assertEqual([(block["function"], block["written_kind"], block["kind"])
                          for block in blocks],
                         [("top", "global", "global"), ("second", "global", "global")] +
                         [("f", "stack", "global")] * 3)
        self.assertEqual(blocks[1]["signature"], "int (^)(int x)")
        self.assertEqual(captures(blocks[3]) + captures(blocks[4]),
                         [("counter", "int", "static"), ("fixed", "const int", "constant")])

    def test_a_look_alike_is_no_block(self):
        model = read(ROOT_CLASS + """struct __f_block_impl_7 { void *isa; int flags; int age; };
            struct Person_IMPL { Class isa; int age; };
            void f(int age) { (void)(struct __f_block_impl_7 *)^{ (void)age; }; }""")
        self.assert_holds(model, {"blocks": [{"name": "__f_block_impl_0"}],
                                  "classes": [{"name": "Root"}]})

    def test_a_block_without_its_functions(self):
        text = re.search(r"(?s)struct __g_block_impl_0 \{.*?\n};", rewrite(case("block-nested")))[0]
        self.assert_holds(scan("-", stdin=text.encode())["blocks"], [
            {"invoke": None, "signature": None,
             "captures": [{"name": "n", "type": None, "kind": "byref"}]}])
