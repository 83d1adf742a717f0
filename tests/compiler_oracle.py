"""The metadata that the real compiler emits, read from its assembly, and how a model departs
from it. Nothing here depends on the rewriter or on rewrite-scan; keys follow the JSON model.
"""
import codecs
import re
import subprocess
from collections import defaultdict
from pathlib import Path

RUNTIMES = {
    "arm64-apple-ios15": "ios-15.0",
    "x86_64-apple-macos11": "macosx-11.0",
    "armv7-apple-ios10": "ios-10.0",
    "i386-apple-ios10-simulator": "ios-10.0",
}
MEMBERS = ("instance_methods", "class_methods", "protocols", "properties", "class_properties")
FILE_SCOPE = "(file scope)"


def flags_for(source, target):
    """The target's flags, and those on the file's own `// flags:` line."""
    own = re.search(r"^// flags: (.*)", Path(source).read_text(encoding="utf-8"), re.M)
    return ["-target", target, f"-fobjc-runtime={RUNTIMES[target]}", "-w",
            *(own[1].split() if own else [])]


def clang(compiler, *arguments):
    """Standard output, or None where clang refuses the input or crashes on it."""
    done = subprocess.run([compiler, "-fno-crash-diagnostics", *map(str, arguments)],
                          capture_output=True)
    return done.stdout if done.returncode == 0 else None


def compiled(compiler, source, flags):
    """The compiler's metadata for a source, or None if it does not compile."""
    # Clang 19 crashes on @try with armv7's default kind of exceptions.
    assembly = clang(compiler, *flags, "-femit-all-decls", "-fdwarf-exceptions", "-S", source,
                     "-o", "-")
    return assembly and Assembly(assembly.decode()).model()


class Assembly:
    """Mach-O assembly, as a list of words for each label. The layouts are objc4's."""

    def __init__(self, assembly):
        self.data, words = {}, []
        for line in assembly.splitlines():
            if label := re.match(r'("[^"]+"|[^\s":;#@]+):', line):
                words = self.data[label[1].strip('"')] = []
            elif text := re.match(r'\s+\.asciz\s+"(.*)"', line):
                words.append(codecs.escape_decode(text[1].encode())[0].decode(errors="replace"))
            elif word := re.match(r'\s+\.(?:quad|long)\s+("[^"]+"|\S+)', line):
                words.append(int(word[1]) if word[1].isdigit() else word[1].strip('"'))

    def text(self, symbol):
        return (self.data[symbol] or [""])[0]

    def rows(self, symbol, width):
        cells = self.data[symbol][2:] if symbol else []
        return [cells[i:i + width] for i in range(0, len(cells), width)]

    def methods(self, symbol):
        return [{"selector": self.text(name), "encoding": self.text(types)}
                for name, types, _ in self.rows(symbol, 3)]

    def properties(self, symbol):
        return [{"name": self.text(name), "attributes": self.text(attributes)}
                for name, attributes in self.rows(symbol, 2)]

    def protocols(self, symbol):
        return [named(protocol) for protocol in self.data[symbol][1:] if protocol] if symbol else []

    def ivars(self, symbol):
        return [{"name": self.text(name), "encoding": self.text(kind),
                 "offset": (self.data.get(offset) or [0])[0], "size": size, "alignment": 1 << log2}
                for offset, name, kind, log2, size in self.rows(symbol, 5)]

    def listed(self, kind):
        """The records in one of the runtime's lists, such as NONLAZY_CLASS."""
        return self.data.get(f"l_OBJC_LABEL_{kind}_$", [])

    def class_at(self, symbol):
        metaclass, superclass, _, _, ro = self.data[symbol]
        _, start, size, _, name, methods, protocols, ivars, _, properties = self.data[ro]
        meta_ro = self.data[self.data[metaclass][4]]
        return {"name": self.text(name), "superclass": named(superclass) if superclass else None,
                "instance_start": start, "instance_size": size, "ivars": self.ivars(ivars),
                "instance_methods": self.methods(methods),
                "class_methods": self.methods(meta_ro[5]),
                "protocols": self.protocols(protocols), "properties": self.properties(properties),
                "class_properties": self.properties(meta_ro[9]),
                "nonlazy": symbol in self.listed("NONLAZY_CLASS")}

    def category_at(self, symbol):
        name, owner, methods, class_methods, protocols, properties, class_properties, _ = \
            self.data[symbol]
        return {"class": named(owner), "name": self.text(name),
                "instance_methods": self.methods(methods),
                "class_methods": self.methods(class_methods),
                "protocols": self.protocols(protocols), "properties": self.properties(properties),
                "class_properties": self.properties(class_properties)}

    def protocol_at(self, symbol):
        words = self.data[symbol]
        return {"name": self.text(words[1]), "protocols": self.protocols(words[2]),
                "properties": self.properties(words[7]) + self.properties(words[12])}

    def blocks(self):
        """For each function or method, the kinds of its blocks: an outer one before its inner."""
        constant = {words[3] for words in self.data.values()
                    if words[:1] == ["__NSConcreteGlobalBlock"]}
        kinds = defaultdict(list)
        for symbol in self.data:
            # ___7-[K m:]_block_invoke_2, ___f_block_invoke.1, _global_block_invoke
            if invoke := re.fullmatch(r"(___\d*)?(.*)_block_invoke[_.\d]*", symbol):
                owner = invoke[2] if invoke[1] else FILE_SCOPE
                kinds[owner].append("global" if symbol in constant else "stack")
        return dict(kinds)

    def model(self):
        return {"classes": [self.class_at(symbol) for symbol in self.listed("CLASS")],
                "categories": [self.category_at(symbol) for symbol in self.listed("CATEGORY")],
                "protocols": [self.protocol_at(symbol) for symbol in self.data
                              if symbol.startswith("__OBJC_PROTOCOL_$_")],
                "blocks": self.blocks()}


def named(symbol):
    return symbol.split("_$_", 1)[1]


def block_kinds(blocks, functions):
    """The model's blocks in the shape of Assembly.blocks()."""
    owners = defaultdict(list)
    for block in blocks:
        if block.get("selector"):
            category = f"({block['category']})" if block.get("category") else ""
            sign = "+" if block.get("class_method") else "-"
            owner = f"{sign}[{block.get('class')}{category} {block['selector']}]"
        else:
            owner = block.get("function") if block.get("function") in functions else FILE_SCOPE
        owners[owner].append(block)

    def outer_first(family, parent):
        for block in family:
            if block.get("parent") == parent:
                yield block.get("kind")
                yield from outer_first(family, block["name"])

    return {owner: list(outer_first(family, None)) for owner, family in owners.items()}


def comparable(owner, key, optional, widest):
    """A member list as plain tuples, in order. `optional` names properties to leave out."""
    items = owner.get(key)
    if key == "protocols" or not isinstance(items, list):
        return items
    if key == "ivars":
        # A 32-bit table has the alignment that a double prefers, not the one that it gets.
        return [(*map(ivar.get, ("name", "encoding", "offset", "size")),
                 min(ivar.get("alignment") or 0, widest)) for ivar in items]
    items = [item for item in items if not item.get("direct")]
    if key.endswith("methods"):
        # Where BOOL is a char, `BOOL *` is ^c to clang 14 and * to clang 19.
        return [(method["selector"], (method.get("encoding") or "").replace("^c", "*") or None)
                for method in items]
    # Only newer compilers mark an @optional property with `,?`.
    pairs = [(item["name"], (item.get("attributes") or "").replace(",?", "")) for item in items]
    return [(name, text) for name, text in pairs if name not in optional or ",V" in text]


def over_aligned(ivar):
    """With an `aligned` attribute, the table keeps the type's alignment and the model does not."""
    *_, size, alignment = ivar
    return alignment > (size or alignment)


def undecidable(item, ours):
    """The rewriter makes a block's typedef a function pointer's. Where no table or ivar tells the
    two apart, the model may say that it does not know."""
    name, attributes = item
    return (name, "") in ours and attributes.startswith(("T^?", "T@?")) and ",V" not in attributes


def contrast(want, got):
    if not isinstance(want, list) or not isinstance(got, list):
        return f"compiler {want}, model {got}"
    missing = [item for item in want if item not in got]
    extra = [item for item in got if item not in want]
    if missing or extra:
        return f"only compiler {missing}, only model {extra}"
    return f"order: compiler {want}, model {got}"


def implemented(model):
    """The classes and categories that the compiler emits something for, by their runtime names."""
    renamed = {c["name"]: c["runtime_name"] for c in model["classes"] if c.get("runtime_name")}

    def real(name):
        return renamed.get(name, name)

    classes = {real(c["name"]): {**c, "superclass": real(c.get("superclass"))}
               for c in model["classes"] if c.get("implemented", True)}
    categories = {f"{real(c['class'])}({c['name']})": c for c in model["categories"]
                  if c.get("implemented", True) and any(c.get(key) for key in MEMBERS)}
    return classes, categories


def differences(want, got):
    """Each way in which rewrite-scan's model `got` departs from the compiler's `want`."""
    (classes, categories), (my_classes, my_categories) = implemented(want), implemented(got)
    if sorted(classes) != sorted(my_classes):
        yield f"classes: {contrast(sorted(classes), sorted(my_classes))}"
    if list(categories) != list(my_categories):
        yield f"categories: {contrast(list(categories), list(my_categories))}"

    # The compiler copies in the properties of adopted protocols. The model may leave out those
    # that have no storage.
    adopted = {item["name"] for protocol in want["protocols"] for item in protocol["properties"]}
    mine = my_classes | my_categories
    widest = 4 if any(file["pointer_size"] == 4 for file in got.get("files", [])) else 1 << 30
    for name, owner in (classes | categories).items():
        for key in (key for key in owner if name in mine and key not in ("name", "class")):
            listed = mine[name].get(key) or [] if key.endswith("properties") else []
            optional = adopted - {item["name"] for item in listed}
            theirs, ours = (comparable(each, key, optional, widest) for each in (owner, mine[name]))
            if key == "ivars" and ours and len(ours) == len(theirs):
                ours = [(*one[:-1], other[-1]) if over_aligned(one) else one
                        for one, other in zip(ours, theirs)]
            if key.endswith("properties") and ours and theirs:
                theirs = [(item[0], "") if undecidable(item, ours) else item for item in theirs]
            if theirs != ours:
                yield f"{name}.{key}: {contrast(theirs, ours)}"

    kinds = block_kinds(got["blocks"], want["blocks"])
    for owner in sorted(want["blocks"].keys() | kinds.keys()):
        if want["blocks"].get(owner) != kinds.get(owner):
            yield (f"blocks in {owner}: compiler {want['blocks'].get(owner)}, "
                   f"model {kinds.get(owner)}")
