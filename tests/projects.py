"""Small Objective-C projects, for the tests of the analysis."""
import json

from support import SAMPLES, ScratchCase, run

PERSON = [SAMPLES / name for name in ("Person.m", "Person+Eat.m", "Person+Test.m")]
PERSON_REWRITTEN = [path.with_suffix(".cpp") for path in PERSON]

HEADER = """
__attribute__((objc_root_class))
@interface Root { Class isa; }
+ (instancetype)new;
+ (instancetype)sharedRoot;
@end
@interface Base : Root
@end
@interface Derived : Base
@end
enum { OBJC_ASSOCIATION_ASSIGN = 0, OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1 };
void objc_setAssociatedObject(id, const void *, id, unsigned long);
"""


def implementation(name, *methods):
    """("Base (A)", "-run", "+load") gives an @implementation with those methods, one to a line."""
    bodies = "".join(f"{method[0]} (void){method[1:]} {{}}\n" for method in methods)
    return f"@implementation {name}\n{bodies}@end\n"


class ProjectCase(ScratchCase):
    def sources(self, *texts):
        """One file for each text, in link order. The text starts on line 2."""
        self.write("classes.h", HEADER)
        return [self.write(f"{number}.m", '#import "classes.h"\n' + text)
                for number, text in enumerate(texts)]

    def json_of(self, *arguments, status=0):
        done = run(*arguments)
        self.assertEqual(done.returncode, status, done.stderr + done.stdout)
        return json.loads(done.stdout)
