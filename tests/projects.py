"""Small Objective-C projects, for the tests of the analysis."""
import json
import subprocess

from support import SAMPLES, ScratchCase, run

PERSON = [SAMPLES / name for name in ("Person.m", "Person+Eat.m", "Person+Test.m")]
PERSON_REWRITTEN = [path.with_suffix(".cpp") for path in PERSON]
TARGET = ("-target", "arm64-apple-ios15", "-w")

HEADER = """
__attribute__((objc_root_class))
@interface Root { Class isa; }
@end
@interface Base : Root
@end
@interface Derived : Base
@end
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


class CheckCase(ProjectCase):
    def findings(self, *arguments):
        done = run("check", "--format", "json", *arguments)
        findings = json.loads(done.stdout)["findings"]
        self.assertEqual(done.returncode, any(item["severity"] != "note" for item in findings),
                         done.stderr)
        return findings

    def found(self, *texts, options=()):
        return [(item["rule"], item["subject"])
                for item in self.findings(*self.sources(*texts), *options)]

    def rewritten(self, source, target=TARGET):
        path = source.with_suffix(".cpp")
        subprocess.run(["clang-19", *target, "-rewrite-objc", source, "-o", path], check=True)
        return path
