"""Swizzles are found alike in source and in the rewriter's output."""
from projects import CheckCase
from support import scan

RUNTIME = """
typedef struct objc_method *Method;
typedef void (*IMP)(void);
@interface Root (Reflecting) + (Class)class; - (Class)class; + (void)load; @end
@interface NSString : Root
+ (NSString *)stringWithFormat:(NSString *)format, ...;
- (NSString *)stringByAppendingString:(NSString *)tail;
@end
@interface NSArray : Root
+ (id)arrayWithObjects:(const id[])objects count:(unsigned long)count;
- (unsigned long)countByEnumeratingWithState:(void *)s objects:(void *)o count:(unsigned long)c;
@end
Class object_getClass(id), objc_getClass(const char *), NSClassFromString(NSString *);
SEL NSSelectorFromString(NSString *);
NSString *NSStringFromSelector(SEL);
Method class_getInstanceMethod(Class, SEL), class_getClassMethod(Class, SEL);
IMP method_getImplementation(Method), method_setImplementation(Method, IMP);
IMP imp_implementationWithBlock(id), class_replaceMethod(Class, SEL, IMP, const char *);
int class_addMethod(Class, SEL, IMP, const char *);
void method_exchangeImplementations(Method, Method);
void once(void (^)(void));
extern Class someClass;
extern int flag;
#define EXCHANGE(c, a, b) \\
    method_exchangeImplementations(class_getInstanceMethod(c, a), class_getInstanceMethod(c, b))
"""
HELPER = """void swizzle(Class c, SEL a, SEL b) {
    Method one = class_getInstanceMethod(c, a);
    Method other = class_getInstanceMethod(c, b);
    if (class_addMethod(c, a, method_getImplementation(other), ""))
        class_replaceMethod(c, b, method_getImplementation(one), "");
    else
        method_exchangeImplementations(one, other);
}
"""
PAIR = "@selector(run), @selector(xy_run)"
EXCHANGED = "exchange -Base run xy_run in load"


def loading(statements, category="Spy"):
    return f"@implementation Base ({category})\n+ (void)load {{\n{statements}\n}}\n@end\n"


def worded(hook):
    return (f"{hook['operation']} {'+' if hook['class_side'] else '-'}{hook['class']} "
            f"{hook['selector']} {hook['other_selector']} "
            f"in {hook['site_selector'] or hook['site_function']}")


class Hooks(CheckCase):
    def assert_hooks(self, texts, expected):
        sources = self.sources(*(RUNTIME + text for text in texts))
        for paths in (sources, [self.rewritten(source) for source in sources]):
            with self.subTest(paths[0].suffix):
                self.assertEqual(list(map(worded, scan(*paths).get("hooks", []))), expected)

    def test_each_function_of_the_runtime(self):
        self.assert_hooks([loading("""
            EXCHANGE(self, @selector(run), @selector(xy_run));
            method_exchangeImplementations(class_getClassMethod([Root class], @selector(a)),
                                           class_getClassMethod([Root class], @selector(b)));
            class_addMethod(object_getClass(self), @selector(c:), (IMP)once, "");
            class_replaceMethod(NSClassFromString(@"Hidden"), NSSelectorFromString(@"d"),
                method_getImplementation(class_getInstanceMethod(self, @selector(e))), "");
            IMP imp = imp_implementationWithBlock(^{});
            if (!class_addMethod(objc_getClass("Far"), _cmd, imp, ""))
                method_setImplementation(class_getInstanceMethod(objc_getClass("Far"), _cmd), imp);
            """)], [EXCHANGED, "exchange +Root a b in load", "add +Base c: None in load",
                    "replace -Hidden d e in load", "replace -Far load None in load"])

    def test_locals_scopes_and_blocks(self):
        self.assert_hooks([loading("""
            Class c = [self class];
            SEL a = @selector(run);
            { SEL a = @selector(walk); (void)a; }
            once(^{ SEL b; b = @selector(xy_run); EXCHANGE(c, a, b); });""")], [EXCHANGED])

    def test_what_cannot_be_read_is_null(self):
        self.assert_hooks([loading("""
            EXCHANGE(someClass, @selector(a), @selector(b));
            SEL s = @selector(c);
            if (flag) s = @selector(d);
            EXCHANGE(self, s, @selector(e));
            EXCHANGE(flag ? self : [Root class], @selector(f), @selector(g));
            """)], ["exchange -None a b in load", "exchange -Base None e in load",
                    "exchange -None f g in load"])

    def test_a_helper_function_in_another_file(self):
        wrapper = "void swizzle(Class, SEL, SEL);\n" \
            "static void onMeta(id c, SEL a, SEL b) { swizzle(object_getClass(c), a, b); }\n"
        self.assert_hooks(
            [HELPER, wrapper + loading(f"swizzle(self, {PAIR});\nonMeta([Root class], {PAIR});")],
            [EXCHANGED, "exchange +Root run xy_run in load"])

    def test_a_helper_that_nothing_calls_is_unresolved(self):
        self.assert_hooks([HELPER], ["exchange -None None None in swizzle"])

    def test_each_file_calls_its_own_static_helper(self):
        adding = 'static void swizzle(Class c, SEL a, SEL b) { class_addMethod(c, b, 0, ""); }\n'
        call = f"swizzle(self, {PAIR});"
        self.assert_hooks(["static " + HELPER + loading(call), adding + loading(call, "Other")],
                          [EXCHANGED, "add -Base xy_run None in load"])

    def test_a_helper_method_and_a_helper_block(self):
        declared = "@interface Root (Swap) + (void)swap:(SEL)a with:(SEL)b; @end\n"
        self.assert_hooks([declared + """@implementation Root (Swap)
            + (void)swap:(SEL)a with:(SEL)b { EXCHANGE(self, a, b); }
            @end""", declared + loading("""
            [self swap:@selector(run) with:@selector(xy_run)];
            void (^swap)(SEL, SEL) = ^(SEL a, SEL b) { EXCHANGE(self, a, b); };
            swap(@selector(c), @selector(d));""")], [EXCHANGED, "exchange -Base c d in load"])

    def test_loops_over_lists_of_names(self):
        self.assert_hooks([HELPER + loading("""
            SEL all[] = {@selector(a), @selector(b:)};
            for (int i = 0; i < 2; i++)
                swizzle(self, all[i], NSSelectorFromString(
                    [@"xy_" stringByAppendingString:NSStringFromSelector(all[i])]));
            for (NSString *name in @[@"c", @"d"]) {
                NSString *other = [NSString stringWithFormat:@"%@_xy", name];
                swizzle(self, NSSelectorFromString(name), NSSelectorFromString(other));
            }""")], [f"exchange -Base {pair} in load"
                     for pair in ("a xy_a", "b: xy_b:", "c c_xy", "d d_xy")])

    def test_a_macro_that_makes_the_selectors(self):
        self.assert_hooks([HELPER + "#define HOOK(name) \\\n swizzle(self, @selector(name), "
                           "@selector(xy_##name))\n" + loading("once(^{ HOOK(run); });")],
                          [EXCHANGED])

    def test_a_helper_that_tries_both_sides(self):
        self.assert_hooks(["""void either(Class c, SEL a, SEL b) {
                Method one = class_getInstanceMethod(c, a), other = 0;
                if (!one) {
                    one = class_getClassMethod(c, a);
                    other = class_getClassMethod(c, b);
                } else {
                    other = class_getInstanceMethod(c, b);
                }
                method_exchangeImplementations(one, other);
            }
            @implementation Base (Own) - (void)xy_run {} + (void)b {} @end
            """ + loading(f"""either(self, {PAIR});
            either(self, @selector(a), @selector(b));
            either(self, @selector(c), @selector(d));""")],
            [EXCHANGED, "exchange +Base a b in load", "exchange -None c d in load"])

    def test_a_helper_that_calls_itself(self):
        self.assert_hooks(["void again(Class c, SEL a) { EXCHANGE(c, a, a); again(c, a); }\n" +
                           loading("again(self, @selector(run));")],
                          ["exchange -Base run run in load"])
