"""Two colliding methods have the same body only if they are known to do the same."""
from projects import CheckCase

DECLARATIONS = """
typedef double CGFloat;
typedef struct { CGFloat x, y; } CGPoint;
@interface NSString : Root @end
@interface Base (Known)
@property CGPoint origin;
- (CGFloat)a; - (CGFloat)b; - (void)run:(void (^)(void))work;
@end
CGFloat shared(CGFloat);
"""
# What precedes the category, and the method's parameter and statements, in each of two files.
SAME = [
    (("", "x", "CGPoint p = self.origin; p.x = x; self.origin = p;"),
     ("", "left", "\n  // moved\n  CGPoint point=self.origin;\n point.x=left; self.origin=point;")),
    (("#define TWO 2", "v", "shared(v * TWO);"), ("", "v", "shared(v * 2);")),
    (("", "v", '(void)@"a b";'), ("", "v", '(void)@"a b";')),
    (("", "v", ""), ("", "w", "/* nothing */")),
]
DIFFERENT = [
    (("", "x", "CGPoint p = self.origin; p.x = x;"),
     ("", "y", "CGPoint p = self.origin; p.y = y;")),
    (("", "a", "[self a];"), ("", "b", "[self b];")),
    (("", "a", "(void)@selector(a);"), ("", "b", "(void)@selector(b);")),
    (("", "v", "CGFloat w = 1; shared(v - w);"), ("", "v", "CGFloat w = 1; shared(w - v);")),
    (("", "v", '(void)@"a b";'), ("", "v", '(void)@"ab";')),
    (("", "v", "shared(-(-v));"), ("", "v", "shared(--v);")),
    *(((one, "v", text), (other, "v", text)) for one, other, text in [
        ("#define STEP(v) (v + 1)", "#define STEP(v) (v - 1)", "shared(STEP(v));"),
        ("static const int kLimit = 1;", "static const int kLimit = 2;", "shared(kLimit);"),
        ("static int count;", "static int count;", "shared(count);"),
        ("enum { Mode = 1 };", "enum { Mode = 2 };", "shared(Mode);"),
        ("static void own(void) {}", "static void own(void) { shared(1); }", "own();"),
        ("typedef int Unit;", "typedef float Unit;", "shared((Unit)v);"),
        ("#define N 1", "#define N 2", "[self run:^{ shared(N); }];")]),
]


class SameBody(CheckCase):
    maxDiff = None

    def test_source_and_rewriter_output(self):
        pairs = SAME + DIFFERENT
        sources = self.sources(*(
            DECLARATIONS + "".join(
                f"{pair[side][0]}\n@implementation Base (C{number}_{side})\n"
                f"- (void)m{number}:(CGFloat){pair[side][1]} {{ {pair[side][2]} }}\n@end\n"
                for number, pair in enumerate(pairs)) for side in (0, 1)))
        for paths in (sources, [self.rewritten(source) for source in sources]):
            with self.subTest(paths[0].suffix):
                self.assertEqual(
                    {item["selector"]: item["same_body"] for item in self.findings(*paths)
                     if item["rule"] == "category-collision"},
                    {f"m{number}:": pair in SAME for number, pair in enumerate(pairs)})
