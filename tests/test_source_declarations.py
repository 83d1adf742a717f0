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
