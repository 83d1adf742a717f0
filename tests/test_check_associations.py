"""`unsafe-association` gives the same findings from source and from the rewriter's output."""
from projects import CheckCase

DECLARATIONS = """
typedef void (^Done)(int);
@interface Root (Making)
+ (id)alloc; + (id)new; + (Class)class; + (id)rootWithName:(id)name;
+ (id)sharedRoot; + (id)sharedRootWithName:(id)name; + (id)defaultRoot; + (id)root;
- (id)init; - (id)copy; - (id)mutableCopy;
- (id)newsFeed; - (id)copyright; - (id)initial; - (id)viewWithTag:(int)tag;
- (void)prepare; - (void)addChild:(id)child;
@property (assign) id delegate;
@end
@interface NSString : Root - (id)stringByAppendingString:(id)tail; @end
@interface NSNumber : Root
+ (NSNumber *)numberWithInt:(int)value; + (NSNumber *)numberWithBool:(signed char)value;
@end
@interface NSArray : Root
+ (id)array;
+ (id)arrayWithObjects:(const id[])objects count:(unsigned long)count;
@end
@interface NSDictionary : Root
+ (id)dictionaryWithObjects:(const id[])objects forKeys:(const id[])keys count:(unsigned long)count;
@end
enum { OBJC_ASSOCIATION_ASSIGN = 0, OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1 };
void objc_setAssociatedObject(id, const void *, id, unsigned long);
void NSLog(NSString *, ...);
#define WEAK OBJC_ASSOCIATION_ASSIGN
static id global;
"""
RETAIN = "OBJC_ASSOCIATION_RETAIN_NONATOMIC"


def store(value, policy="OBJC_ASSOCIATION_ASSIGN"):
    return f'objc_setAssociatedObject(x, "key", {value}, {policy});'


class Associations(CheckCase):
    maxDiff = None

    def in_both_forms(self, text):
        source, = self.sources(DECLARATIONS + text)
        return {path.suffix: self.findings(path) for path in (source, self.rewritten(source))}

    def assert_flagged(self, bodies, flagged):
        methods = "".join(
            f"- (void)m{number}:(Root *)x n:(int)n b:(void (^)(void))b d:(Done)d {{ {body} }}\n"
            for number, body in enumerate(bodies))
        wrong = {}
        for form, findings in self.in_both_forms(f"@implementation Base\n{methods}@end\n").items():
            found = {bodies[int(item["selector"].split(":")[0][1:])] for item in findings}
            wrong[form] = [body for body in bodies if (body in found) != flagged]
        self.assertEqual(wrong, {".m": [], ".cpp": []})

    def test_new_objects_and_blocks(self):
        self.assert_flagged([store(value) for value in (
            "[Root new]", "[[Root alloc] init]", "[x copy]", "[x mutableCopy]", "(id)([Root new])",
            "[Root rootWithName:x]", "[[self class] rootWithName:x]", "[NSNumber numberWithInt:n]",
            "@(n)", "@1", "@[x]", "@{x: x}", "n ? [Root new] : x", "x ?: [Root new]",
            "[NSArray array]", "NSArray.array", '[@"a" stringByAppendingString:x]',
            "^{ (void)n; }", "b", "d", "(id)b", "[b copy]")], True)

    def test_what_has_another_owner(self):
        self.assert_flagged([store(value) for value in (
            "x", "(id)0", "self", "global", '@"constant"', "x.delegate", "[Root class]",
            "[Root sharedRoot]", "[Root sharedRootWithName:x]", "Root.defaultRoot", "[x newsFeed]",
            "[x copyright]", "[x initial]", "[x viewWithTag:1]", "[[Root new] delegate]",
            "global = [Root new]", "[Root root]", "[NSNumber numberWithBool:n]", "@__objc_yes",
            "x ?: global")], False)

    def test_policies(self):
        self.assert_flagged([store("@(n)", policy) for policy in ("0", "WEAK", "(int)0")], True)
        self.assert_flagged([store("@(n)", policy) for policy in (RETAIN, "3", "n")], False)

    def test_a_local_that_nothing_else_keeps(self):
        self.assert_flagged([
            "Root *v = [Root new]; [v prepare];" + store("v") + 'NSLog(@"%@", v);',
            "id v = x.delegate; if (!v) { v = [Root new];" + store("v") + "}",
            "id v = x; if (n) v = [Root new];" + store("v"),
            "id u = x, v = [Root new], w = v;" + store("w"),
            "__block id v = [Root new];" + store("v"),
            "void (^v)(void) = ^{ (void)n; };" + store("v")], True)

    def test_a_local_that_is_handed_on(self):
        new = "id v = [Root new];"
        self.assert_flagged([
            new + "v = x;" + store("v"), new + "global = v;" + store("v"),
            new + "[x addChild:v];" + store("v"), new + store("v") + "[x addChild:v];",
            new + "x.delegate = v;" + store("v"), new + store("v", RETAIN) + store("v"),
            "id v; global = v = [Root new];" + store("v"),
            new + "id w = v; [x addChild:w];" + store("v"),
            new + "[x addChild:^{ [v prepare]; }];" + store("v"),
            "static id v; v = [Root new];" + store("v")], False)

    def test_without_arc_a_new_object_lives_until_it_is_released(self):
        source, = self.sources(DECLARATIONS + f"""@implementation Base
            - (void)leaks:(id)x {{ {store("[Root new]")} }}
            - (void)pooled:(id)x {{ {store("[[Root new] autorelease]")} }}
            - (void)released:(id)x {{ id v = [Root new]; {store("v")} [v release]; }}
            - (void)made:(id)x {{ {store("[NSArray array]")} }}
            @end""")
        self.assertEqual(
            [item["selector"] for item in self.findings(source, "--", "-fno-objc-arc")],
            ["pooled:", "released:", "made:"])

    def test_a_setter_is_held_to_its_property(self):
        def setter(name, value="v", before=""):
            return f"- (void)set{name}:(id)v {{ id x = v; {before} " \
                f'objc_setAssociatedObject(self, "{name}", {value}, WEAK); }}\n'
        for findings in self.in_both_forms("""
                @interface Base (Declared) @property (copy) id elsewhere; @end
                @interface Base (A)
                @property (copy) id copied, other, twice, child;
                @property (retain, setter=setHeld:) id strong;
                @property (assign) id assigned;
                @end
                @implementation Base (A)
                """ + setter("Copied") + setter("Held", "x ?: global") + setter("Elsewhere") +
                setter("Assigned") + setter("Other", "self") + setter("Undeclared") +
                setter("Child", before="[self addChild:v];") +
                setter("Twice", before=store("v", RETAIN)) + "@end\n").values():
            self.assertEqual(
                [(item["selector"], item["message"].split(" of a ")[1].split()[0])
                 for item in findings if item["rule"] == "unsafe-association"],
                [("setCopied:", "copy"), ("setHeld:", "strong"), ("setElsewhere:", "copy")])

    def test_names_what_encloses_it(self):
        fault = store("[Root new]")
        for findings in self.in_both_forms(f"""
                @implementation Base (A)
                + (void)direct:(id)x {{ {fault} }}
                - (void)nested:(id)x {{ ^{{ {fault} }}(); }}
                @end
                void tag(id x) {{ {fault} }}
                """).values():
            self.assertEqual(
                [(item["rule"], item["subject"], item["category"]) for item in findings],
                [("unsafe-association", "+[Base direct:]", "A"),
                 ("unsafe-association", "-[Base nested:]", "A"),
                 ("unsafe-association", "tag", None)])
