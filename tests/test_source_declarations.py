"""Declarations that only source shows in full, against the real compiler."""
from support import CASES, ROOT_CLASS, ScratchCase
from test_compiler import COMPILERS, TARGETS, faults_of


class DeclarationsTest(ScratchCase):
    def test_cases(self):
        sources = sorted(CASES.glob("source/*.m"))
        self.assertTrue(sources)
        jobs = [(source, *pair) for source in sources for pair in zip(COMPILERS, TARGETS)]
        self.assertEqual([line for lines in faults_of(jobs, ["m"]) for line in lines], [])

    def test_where_compilers_disagree_on_the_order_of_ivars(self):
        source = self.write("k.m", ROOT_CLASS + """
            @interface K : Root @property (readonly) int a; @property int b, z; @end
            @interface K () @property int c; @property int a; @end
            @interface K () @property int d; @end
            @implementation K @synthesize z; - (int)a { return _a; } @end""")
        self.assertEqual(list(faults_of([(source, "clang-14", TARGETS[0])], ["m"])), [[]])

    def test_where_the_nullability_of_a_const_typedef_is_written(self):
        source = self.write("k.m", ROOT_CLASS + """
            typedef const struct Thing *ThingRef;
            @interface K : Root
            @property (nullable) ThingRef held;
            - (nullable ThingRef)result;
            - (void)inherited:(nonnull ThingRef)thing;
            - (void)written:(nonnull ThingRef)thing;
            @end
            @implementation K
            - (ThingRef)result { return 0; }
            - (void)inherited:(ThingRef)thing {}
            - (void)written:(nonnull ThingRef)thing {}
            #define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
            #define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
            NS_ASSUME_NONNULL_BEGIN
            - (void)assumed:(ThingRef)thing {}
            NS_ASSUME_NONNULL_END
            @end""")
        self.assertEqual(list(faults_of([(source, "clang-14", TARGETS[0])], ["m"])), [[]])
