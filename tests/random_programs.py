"""Seeded, self-contained Objective-C programs that mix what the readers find hard.

    python3 tests/random_programs.py SEED COUNT DIR

Each program uses some of FEATURES, and names them on its first line. Program SEED + n is the
same whatever COUNT is.
"""
import argparse
import random
from dataclasses import dataclass, field
from pathlib import Path

FEATURES = ("arc", "extensions", "bit-fields", "inheritance", "underscores", "multi-line",
            "same-line", "redeclared", "dynamic", "class-properties", "protocols", "accessors",
            "synthesize", "aggregates", "blocks", "generics", "categories")

ROOT = """typedef signed char BOOL;
typedef long Integer;
typedef unsigned long Size;
typedef double Interval;
__attribute__((objc_root_class))
@interface Root { Class isa; }
@end
@class Other;
typedef Root *RootRef;
"""
AGGREGATES = """struct Point { double x, y; };
typedef struct Point Point;
typedef struct Rect { Point origin; struct Point size; } Rect;
typedef struct { char tag; short values[3]; } Packet;
union Number { int whole; float part; char bytes[6]; };
typedef struct Opaque *Handle;
typedef enum { Off, On } Switch;
typedef enum Level : unsigned char Level;
enum Level : unsigned char { Low, High };
typedef enum : Size { First = 1 << 0, Second = 1 << 1 } Options;
typedef int (*Compare)(const void *, const void *);
"""
BLOCKS = "typedef void (^Handler)(id result, int code);\n"
GENERICS = "@interface Box<__covariant T> : Root\n- (T)item;\n@end\n"

# A type is its declaration, with % in place of the name.
SCALARS = ["char %", "unsigned char %", "short %", "int %", "unsigned %", "long %", "long long %",
           "unsigned long long %", "float %", "double %", "BOOL %", "Integer %", "Size %",
           "Interval %", "SEL %", "const char *%", "void *%", "int *%"]
AGGREGATE_TYPES = ["struct Point %", "Point %", "Rect %", "Packet %", "union Number %", "Handle %",
                   "Point *%", "Switch %", "Level %", "Options %", "Compare %", "int (*%)(int)"]
ARRAYS = ["char %[3]", "int %[2]", "short %[2][3]", "double %[1]"]
OBJECTS = ["id %", "Root *%", "Other *%", "RootRef %"]
BLOCK_TYPES = ["Handler %", "void (^%)(void)", "int (^%)(int count, id item)"]
GENERIC_TYPES = ["Box<Root *> *%", "Box<Box<id> *> *%", "__kindof Root *%", "Box *%"]
BIT_FIELD_TYPES = {"unsigned": 32, "int": 32, "unsigned char": 8, "short": 16,
                   "unsigned long long": 64, "BOOL": 8}
WORDS = ("age", "title", "count", "frame", "owner", "state", "value", "link", "mode", "depth")
NOUNS = ("Cart", "Shelf", "Order", "Route", "Layer", "Token", "Cache", "Panel")


@dataclass
class Method:
    head: str
    returns: str


@dataclass
class Property:
    name: str
    type: str
    attributes: list
    readonly: bool = False
    of_class: bool = False
    getter: str = ""
    setter: str = ""


@dataclass
class Container:
    """What an @implementation has to supply."""
    name: str
    methods: list = field(default_factory=list)
    properties: list = field(default_factory=list)
    protocol_properties: list = field(default_factory=list)


def declare(kind, name=""):
    return kind.replace("%", name).strip()


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        share = self.random.choice((0.3, 0.5, 0.8))
        self.features = [name for name in FEATURES
                         if self.chance(0.8 if name == "extensions" else share)]
        self.serial = 0
        self.protocols = {}
        self.classes = []
        self.values = SCALARS + AGGREGATE_TYPES * self.has("aggregates")
        self.objects = OBJECTS + GENERIC_TYPES * self.has("generics")
        self.blocks = BLOCK_TYPES * self.has("blocks")

    def chance(self, probability):
        return self.random.random() < probability

    def has(self, feature, probability=1):
        return feature in self.features and self.chance(probability)

    def pick(self, choices):
        return self.random.choice(list(choices))

    def some(self, most):
        return range(self.random.randint(0, most))

    def name(self, words=WORDS):
        self.serial += 1
        forms = ("{0}_{1}", "{0}{1}_", "{0}_{2}{1}", "{0}__{1}")
        form = self.pick(forms) if self.has("underscores", 0.6) else "{0}{1}"
        return form.format(self.pick(words), self.serial, self.pick(words))

    def type(self):
        return self.pick(self.pick([self.values, self.values, self.objects, self.blocks])
                         or self.values)

    # ---- White space ----

    def spread(self, *parts):
        """The parts of one declaration, at times on several lines."""
        return ("\n    " if self.has("multi-line", 0.3) else " ").join(filter(None, parts))

    def lines(self, declarations):
        """Declarations, at times several on one line."""
        return "".join(text + (" " if self.has("same-line", 0.3) else "\n")
                       for text in declarations)

    # ---- Members ----

    def bit_field(self):
        kind = self.pick(BIT_FIELD_TYPES)
        width = self.random.randint(1, self.pick((3, 7, BIT_FIELD_TYPES[kind])))
        if self.chance(0.2):
            return f"{kind} : {self.pick((0, width, width))};"
        second = f", _{self.name()} : 2" if self.chance(0.2) else ""
        return f"{kind} _{self.name()} : {width}{second};"

    def ivar(self):
        if self.has("bit-fields", 0.45):
            return self.bit_field()
        if self.chance(0.1):
            return self.spread(f"{self.pick(('int', 'char'))} _{self.name()},", f"_{self.name()};")
        if self.has("aggregates", 0.1):
            return self.spread("struct {", "unsigned seen : 1;", "unsigned kept : 2;",
                               f"}} _{self.name()};")
        kind = self.pick(ARRAYS) if self.has("aggregates", 0.15) else self.type()
        owned = kind in self.objects and self.has("arc", 0.4)
        return self.spread(self.pick(("__weak", "__strong", "__unsafe_unretained")) * owned,
                           declare(kind, self.pick(("_", "")) + self.name()) + ";")

    def ivars(self, probability):
        if not self.chance(probability):
            return ""
        members = [self.pick(("@private ", "@public\n", "@protected ")) * self.chance(0.15)
                   + self.ivar() for _ in self.some(5)]
        if self.has("same-line", 0.5):
            return " { " + " ".join(members) + " }"
        return self.pick((" {\n", "\n{\n")) + "".join(f"    {text}\n" for text in members) + "}"

    def method(self):
        returns = "void %" if self.chance(0.4) else self.type()
        parts = [f"{self.name()}:({declare(self.type())}){self.name()}" for _ in self.some(3)]
        parts = parts or [self.name()]
        sign = self.pick("--+") + self.pick((" ", " ", ""))
        return Method(self.spread(f"{sign}({declare(returns)}){parts[0]}", *parts[1:]), returns)

    def property(self):
        kind = self.type()
        made = Property(self.name(), kind, [self.pick(("", "atomic", "nonatomic", "nonatomic"))],
                        self.chance(0.3), self.has("class-properties", 0.25))
        if kind in self.blocks:
            made.attributes.append("copy")
        elif kind in self.objects:
            under_arc = ["weak", "unsafe_unretained", ""] * self.has("arc")
            made.attributes.append(self.pick(["strong", "retain", "copy", "assign"] + under_arc))
            made.attributes.append("nullable" * self.chance(0.15))
        else:
            made.attributes.append("assign" * self.chance(0.4))
        if self.has("accessors", 0.2):
            made.getter = f"is_{made.name}"
        if self.has("accessors", 0.15) and not made.readonly:
            made.setter = f"put_{made.name}:"
        return made

    def property_text(self, item, access=""):
        attributes = [*item.attributes, access or "readonly" * item.readonly,
                      "class" * item.of_class, item.getter and f"getter={item.getter}",
                      item.setter and f"setter={item.setter}"]
        attributes = list(filter(None, attributes))
        self.random.shuffle(attributes)
        listed = self.spread(*f"({', '.join(attributes)})".split()) if attributes else ""
        keyword = "@property" + self.pick((" ", " ", "") if listed else ("",))
        return self.spread(keyword + listed, declare(item.type, item.name) + ";")

    def members(self, owner):
        """Declarations of new properties and methods, which `owner` takes on."""
        properties = [self.property() for _ in self.some(3)]
        methods = [self.method() for _ in self.some(2)]
        texts = [*map(self.property_text, properties), *(method.head + ";" for method in methods)]
        if self.chance(0.1):
            pair = [Property(self.name(), "int %", ["nonatomic"]) for _ in range(2)]
            texts.append(f"@property (nonatomic) int {pair[0].name}, {pair[1].name};")
            properties += pair
        owner.properties += properties
        owner.methods += methods
        self.random.shuffle(texts)
        return texts

    def adopt(self, owner):
        count = self.random.randint(0, min(2, len(self.protocols)))
        names = self.random.sample(list(self.protocols), count)
        for name in names:
            owner.protocol_properties += [item for item in self.protocols[name].properties
                                          if item not in owner.protocol_properties]
        return f"<{', '.join(names)}>" if names else ""

    # ---- Definitions ----

    def block(self, variables, depth=0):
        statements = [f"(void){name};" for name in variables if self.chance(0.2)]
        if depth < 2 and self.chance(0.25):
            statements.append(self.block(variables, depth + 1))
        name = self.name()
        return f"void (^{name})(void) = ^{{ {' '.join(statements)} }}; {name}();"

    def block_statements(self, variables):
        own = {"copied": "int copied = shared;", "moved": "__block int moved = 1;",
               "kept": "static int kept;", "fixed": "const int fixed = 3;",
               "held": "Root *held = 0;"}
        if self.has("arc"):
            own["watched"] = "__weak Root *watched = 0;"
        names = [name for name in own if self.chance(0.6)]
        return [*(own[name] for name in names),
                *(self.block([*names, *variables, "shared"]) for _ in self.some(2))]

    def definition(self, method):
        statements = self.block_statements(["self"]) if self.has("blocks", 0.3) else []
        if method.returns != "void %":
            zero = "{0}" if method.returns in AGGREGATE_TYPES[:5] else \
                f"({declare(method.returns)})0"
            statements.append(f"{declare(method.returns, 'result')} = {zero}; return result;")
        return f"{method.head} {{\n" + "".join(f"    {text}\n" for text in statements) + "}"

    def accessors(self, item, both):
        sign = "+" if item.of_class else "-"
        setter = item.setter or f"set{item.name[0].upper()}{item.name[1:]}:"
        methods = [Method(f"{sign} ({declare(item.type)}){item.getter or item.name}", item.type)]
        if not item.readonly:
            methods.append(Method(f"{sign} (void){setter}({declare(item.type)})given", "void %"))
        return methods if both else [self.pick(methods)]

    def synthesize(self, item):
        ivar = self.pick(("", f" = _{item.name}", f" = {self.name()}", f"=m_{self.name()}"))
        return item.name + ivar

    def implementation(self, owner, header, is_category):
        directives, synthesized, methods = [], [], list(owner.methods)
        for item in owner.properties:
            if self.has("dynamic", 0.25):
                directives.append(f"@dynamic {'(class) ' * item.of_class}{item.name};")
            elif item.of_class or is_category:
                methods += self.accessors(item, both=True) * self.chance(0.85)
            else:
                if self.has("synthesize", 0.4):
                    synthesized.append(self.synthesize(item))
                if self.has("accessors", 0.4):
                    methods += self.accessors(item, both=self.chance(0.5))
        synthesized += [f"{item.name} = _{self.name()}" for item in owner.protocol_properties
                        if not is_category and not item.of_class and self.chance(0.5)]
        while synthesized:
            count = self.pick((1, 1, 2))
            listed, synthesized = synthesized[:count], synthesized[count:]
            directives.append(f"@synthesize {listed[0]};" if len(listed) == 1 else
                              self.spread(f"@synthesize {listed[0]},", f"{listed[1]};"))
        methods += [self.method() for _ in self.some(1)]
        methods += [Method("+ (void)load", "void %")] * self.chance(0.15)
        self.random.shuffle(methods)
        self.random.shuffle(directives)
        return (f"{header}\n{self.lines(directives)}\n"
                + "".join(self.definition(method) + "\n" for method in methods) + "@end\n")

    # ---- Containers ----

    def interface(self, header, members):
        return self.lines([header, *members]) + "@end\n"

    def protocol(self):
        owner = Container(self.name(NOUNS) + "ing")
        header = self.spread(f"@protocol {owner.name}", self.adopt(owner))
        members = self.members(owner)
        if self.chance(0.4):
            members += ["@optional", *self.members(owner)]
        self.protocols[owner.name] = owner
        self.objects = self.objects + [f"id<{owner.name}> %", f"Root<{owner.name}> *%"]
        return self.interface(header, members)

    def extension(self, owner, public):
        spelling = self.pick((" ()", " ()", "()", " ( )") + ("\n()",) * self.has("multi-line"))
        header = self.spread(f"@interface {owner.name}{spelling}", self.adopt(owner))
        members = []
        for item in public:
            if item.readonly and self.has("redeclared", 0.5):
                members.append(self.property_text(item, "readwrite"))
                item.readonly = False
        return self.interface(header + self.ivars(0.5), members + self.members(owner))

    def category(self, class_name):
        owner = Container(self.name(NOUNS))
        named = f"{class_name}{self.pick((' ', ''))}({owner.name})"
        text = ""
        if self.chance(0.85):
            header = self.spread(f"@interface {named}", self.adopt(owner))
            text = self.interface(header, self.members(owner))
        if self.chance(0.85):
            text += self.implementation(owner, f"@implementation {named}", is_category=True)
        return text

    def class_(self, implemented):
        owner = Container(self.name(NOUNS))
        inherits = self.classes and self.has("inheritance", 0.8)
        superclass = self.pick(self.classes) if inherits else "Root"
        header = self.spread(f"@interface {owner.name} : {superclass}", self.adopt(owner))
        text = self.interface(header + self.ivars(0.7), self.members(owner))
        self.classes.append(owner.name)
        self.objects = self.objects + [f"{owner.name} *%"]
        public = list(owner.properties)
        for _ in self.some(3 * self.has("extensions")):
            text += self.extension(owner, public)
        if implemented:
            header = f"@implementation {owner.name}{self.ivars(0.3)}"
            text += self.implementation(owner, header, is_category=False)
        return text

    def text(self):
        parts = [f"// Features: {' '.join(self.features)}\n",
                 "// flags: -fobjc-arc\n" * self.has("arc"), ROOT,
                 AGGREGATES * self.has("aggregates"), GENERICS * self.has("generics"),
                 (BLOCKS + "int shared;\n") * self.has("blocks")]
        parts += [self.protocol() for _ in self.some(3 * self.has("protocols"))]
        parts += [self.class_(self.chance(0.6)) for _ in self.some(2)] + [self.class_(True)]
        parts += [self.category(self.pick(["Root", *self.classes]))
                  for _ in self.some(3 * self.has("categories"))]
        if self.has("blocks"):
            statements = "\n    ".join(self.block_statements(["given"]))
            parts.append(f"void {self.name()}(int given) {{\n    {statements}\n}}\n")
        return "".join(parts)


def write_programs(seed, count, folder):
    """Writes the programs SEED to SEED + COUNT - 1, and gives their paths."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = {folder / f"random-{number}.m": number for number in range(seed, seed + count)}
    for path, number in paths.items():
        path.write_text(Program(number).text(), encoding="utf-8")
    return list(paths)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("folder", type=Path)
    write_programs(**vars(parser.parse_args()))
