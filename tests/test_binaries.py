"""The reader of Mach-O, against the compiler, the linkers and the formats."""
import itertools
import json
import os
import struct
from concurrent.futures import ThreadPoolExecutor

import compiler_oracle as oracle
from binaries import IOS, archive, compile_object, link, make, needs_ld64, universal
from projects import HEADER, CheckCase, implementation
from random_programs import write_programs
from support import CASES, model_of, run, scan
from xcode import Project

MACOS = "x86_64-apple-macos11"
CHAINED, OPCODES = "-fixup_chains", "-no_fixup_chains"
APART = "-no_objc_category_merging"
# (linker, target, flags). ld64 writes relative method lists from iOS 14 and macOS 11 on.
LLD_FORMS = [
    ("lld", MACOS, [CHAINED]),  # DYLD_CHAINED_PTR_64
    ("lld", MACOS, [OPCODES]),
    ("lld", IOS, [CHAINED, "-objc_relative_method_lists"]),  # for x86_64, lld 19 crashes on these
    ("lld", IOS, [OPCODES, "-objc_relative_method_lists"]),
    ("lld", IOS, [CHAINED, "-flat_namespace"]),
]
LD64_FORMS = [
    ("ld64", IOS, [APART, CHAINED]),  # DYLD_CHAINED_PTR_64_OFFSET
    ("ld64", IOS, [APART, OPCODES]),
    ("ld64", "arm64-apple-ios12", [APART, CHAINED]),  # DYLD_CHAINED_PTR_64
    ("ld64", "arm64-apple-ios12", [APART, OPCODES]),
    ("ld64", "arm64e-apple-ios14", [APART, CHAINED]),  # DYLD_CHAINED_PTR_ARM64E
    ("ld64", "arm64e-apple-ios15", [APART, CHAINED]),  # DYLD_CHAINED_PTR_ARM64E_USERLAND24
    ("ld64", MACOS, [APART, CHAINED]),
    ("ld64", MACOS, [APART, OPCODES, "-flat_namespace"]),
]
MAIN = "int main(void) { return 0; }\n"


def selectors(owner, side="instance_methods"):
    return [method["selector"] for method in owner[side]]


def named(items, name):
    found, = (item for item in items if item["name"] == name)
    return found


def departures(truth, binary, any_order=False):
    """A binary has no blocks to show. ld64 sorts the methods of a relative list."""
    done = run(binary)
    if done.returncode:
        return [f"{binary.name}: {done.stderr}"]
    model, truth = json.loads(done.stdout), json.loads(json.dumps({**truth, "blocks": {}}))
    for each in (model, truth) if any_order else ():
        for owner in each["classes"] + each["categories"]:
            for side in ("instance_methods", "class_methods"):
                owner[side].sort(key=lambda method: method["selector"])
    return [f"{binary.name}: {line}" for line in oracle.differences(truth, model)]


class BinaryCase(CheckCase):
    def source(self, name, text):
        return self.write(name, HEADER + text)

    def object(self, name, text, *flags, target=IOS):
        """Its source is gone afterwards."""
        source = self.source(name + ".m", text)
        made = compile_object(source, *flags, target=target)
        source.unlink()
        return made

    def linked(self, name, text, *arguments, dylib=True, **options):
        made = self.object("part", text + ("" if dylib else MAIN),
                           target=options.get("target", IOS))
        output = link(self.folder / name, made, *arguments, dylib=dylib, **options)
        made.unlink()
        return output

    def library(self, name, target=IOS, **members):
        objects = [self.object(stem, text, target=target) for stem, text in members.items()]
        output = archive(self.folder / name, *objects)
        for each in objects:
            each.unlink()
        return output

    def rules(self, *arguments):
        return [(item["rule"], item["subject"]) for item in self.findings(*arguments)]


class AgainstTheCompiler(BinaryCase):
    def faults(self, number, source, form):
        linker, target, flags = form
        own = oracle.flags_for(source, IOS)[4:]
        truth = oracle.compiled("clang-19", source, ["-target", target, "-w", *own])
        stem = self.folder / f"{number}-{source.stem}-{target}"
        made = compile_object(source, "-femit-all-decls", *own, target=target, output=f"{stem}.o")
        image = link(f"{stem}{''.join(flags)}.{linker}", made, *flags, linker=linker, target=target,
                     dylib=True)
        found = departures(truth, image, any_order=linker == "ld64")
        if linker == "lld":
            found += departures(truth, archive(f"{stem}.a", made) if number % 2 else made)
        return found

    def hold(self, forms):
        """Each source meets one of the forms, taken in turn; with ALL_FORMS set, all of them."""
        sources = [*sorted(CASES.glob("*.m")), *write_programs(1, 24, self.folder)]
        jobs = list(itertools.product(sources, forms) if os.environ.get("ALL_FORMS")
                    else zip(sources, itertools.cycle(forms)))
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            found = sum(pool.map(self.faults, itertools.count(), *zip(*jobs)), [])
        self.assertFalse(found, "\n" + "\n".join(found))

    def test_objects_archives_and_lld(self):
        self.hold(LLD_FORMS)

    @needs_ld64
    def test_ld64(self):
        self.hold(LD64_FORMS)


class Metadata(BinaryCase):
    def test_a_location_is_the_file_the_member_and_an_offset(self):
        library = self.library("libK.a", first=implementation("Base (A)", "-a"), plain="int f;",
                               second=implementation("Derived", "-b"))
        model = scan(library)
        self.assertEqual([(file["format"], file["member"], file["arch"], file["platform"])
                          for file in model["files"]],
                         [("mach-o", f"{stem}.o", "arm64", "ios") for stem in ("first", "second")])
        self.assertEqual(model["classes"][0]["input"], 1)
        method = model["classes"][0]["instance_methods"][0]
        self.assertEqual((method["location"]["member"], method["body"], method["origin"]),
                         ("second.o", None, None))
        # Just before a list's first entry stand the size of an entry and the count.
        self.assertEqual(struct.unpack_from("<II", library.read_bytes(),
                                            method["location"]["offset"] - 8), (24, 1))

    def test_gnu_archives_and_long_names(self):
        name = "Base+ANameLongerThanSixteenLetters"
        made = self.object(name, implementation("Base (A)", "-a"))
        for kind in ("gnu", "darwin"):
            model = scan(archive(self.folder / f"{kind}.a", made, kind=kind))
            self.assertEqual([file["member"] for file in model["files"]], [name + ".o"])

    def test_protocols_have_their_optional_methods_and_class_names(self):
        model = scan(self.object("p", """
            @protocol Q @end
            @protocol P <Q> - (Base *)a:(Derived *)x; + (int)b; @optional - (void)c; + (void)d;
            @property (class, readonly) int e; @end
            @interface Base (A) <P> @end @implementation Base (A) @end"""))
        protocol = named(model["protocols"], "P")
        self.assertEqual(protocol["protocols"], ["Q"])
        self.assertEqual([(method["declaration"], method["optional"]) for method in
                          protocol["instance_methods"] + protocol["class_methods"]],
                         [("- (Base *)a:(Derived *)arg1", False), ("- (void)c", True),
                          ("+ (int)b", False), ("+ (void)d", True), ("+ (int)e", True)])
        self.assertEqual(protocol["instance_methods"][0]["encoding"], "@24@0:8@16")
        self.assertEqual([item["name"] for item in protocol["class_properties"]], ["e"])

    def test_ownership_and_what_the_layout_rests_on(self):
        model = scan(self.object("k", """
            @implementation Root @end
            @interface K : Root { char c; id a; __weak id b; __unsafe_unretained id u; long gap[20];
                                  id late; unsigned bits : 3; } @end
            @implementation K @end
            @implementation Derived { int x; } @end""", "-fobjc-arc"))
        k = named(model["classes"], "K")
        self.assertEqual([ivar["ownership"] for ivar in k["ivars"]],
                         ["none", "strong", "weak", "unretained", "none", "strong", "none"])
        self.assertEqual([k["ivars"][-1][key] for key in ("bit_width", "bit_offset", "type")],
                         [3, None, None])
        self.assertEqual([(c["inherited_size"], c["layout_rests_on"]) for c in model["classes"]],
                         [(0, None), (8, None), (None, "Base")])
        self.assertIs(model["files"][0]["arc"], True)

    def test_a_stripped_executable(self):
        text = implementation("Derived", "-a", "+load") + implementation("Base (A)", "-b")
        for form in (CHAINED, OPCODES):
            tool = self.linked("tool", text, form, dylib=False)
            model = scan(make(tool, "llvm-strip-19", tool))
            derived, = model["classes"]
            self.assertEqual((derived["superclass"], selectors(derived), derived["has_load"]),
                             ("Base", ["a"], True))
            self.assertEqual(model["categories"][0]["class"], "Base")

    def test_what_swift_emits(self):
        """The records as swiftc lays them out: flag bits in the data pointer, ivars without a
        type, its own symbols for classes, and here also a relative list in an object file."""
        classes = self.write("classes.s", """
            .section __TEXT,__objc_methname,cstring_literals
            name: .asciz "Custom"
            field: .asciz "count"
            none: .asciz ""
            .section __DATA,__objc_const
            .p2align 3
            offset: .quad 16
            ivars: .long 32, 1
                .quad offset, field, none
                .long 3, 8
            ro: .long 0x80, 16, 24, 0
                .quad 0, name, 0, 0, ivars, 0, 0
            meta_ro: .long 0x81, 40, 40, 0
                .quad 0, name, 0, 0, 0, 0, 0
            .section __DATA,__objc_data
            meta: .quad _OBJC_METACLASS_$_NSObject, _OBJC_METACLASS_$_Parent, 0, 0, meta_ro
            .globl _$s3App3FooCN
            _$s3App3FooCN: .quad meta, _$s3Kit4BaseCN, 0, 0, ro + 2
            .section __DATA,__objc_classlist,regular,no_dead_strip
            .quad _$s3App3FooCN
            """)
        extensions = self.write("extensions.s", """
            .section __TEXT,__objc_methname,cstring_literals
            module: .asciz "App"
            selector: .asciz "run"
            types: .asciz "v16@0:8"
            .section __DATA,__objc_selrefs
            reference: .quad selector
            .section __TEXT,__const
            methods: .long 0x8000000c, 1
                .long reference - methods - 8, types - methods - 12, 0
            .section __DATA,__objc_const
            own: .quad module, _$s3App3FooCN, methods, 0, 0, 0
            other: .quad module, _$s5MyKit0aB4ViewCN, methods, 0, 0, 0
            .section __DATA,__objc_catlist,regular,no_dead_strip
            .quad own, other
            """)
        for target in (IOS, MACOS):
            objects = [compile_object(each, target=target) for each in (extensions, classes)]
            model = scan(archive(self.folder / f"{target}.a", *objects))
            swift, = model["classes"]
            self.assertEqual((swift["name"], swift["superclass"], swift["swift"]),
                             ("Custom", "Parent", True))
            self.assertEqual([swift["ivars"][0][key] for key in ("offset", "encoding", "type")],
                             [16, None, None])
            self.assertEqual([(each["class"], each["name"], selectors(each))
                              for each in model["categories"]],
                             [("Custom", "App", ["run"]),
                              ("_TtC5MyKit9MyKitView", "App", ["run"])])


class MergedCategories(BinaryCase):
    TEXT = implementation("Base (A)", "-run") + implementation("Base (B)", "-run")

    def winner(self, image):
        finding, = (item for item in self.findings(image) if item["rule"] == "category-collision")
        self.assertTrue(finding["winner_certain"])
        return finding["category"]

    def test_lld_puts_the_first_category_first(self):
        self.assertEqual(self.winner(self.linked("apart", self.TEXT)), "B")
        self.assertEqual(self.winner(self.linked("one", self.TEXT, "-objc_category_merging")), "A")

    @needs_ld64
    def test_ld64_keeps_the_winner(self):
        image = self.linked("one", self.TEXT, linker="ld64")
        category, = scan(image)["categories"]
        self.assertEqual((category["name"], [m["category"] for m in category["instance_methods"]]),
                         ("A", ["B", "A"]))
        self.assertEqual(self.winner(image), "B")

    @needs_ld64
    def test_a_category_that_is_folded_into_its_class(self):
        text = implementation("Base", "-run") + implementation("Base (A)", "-run")
        image = self.linked("one", text, linker="ld64")
        self.assertEqual(self.rules(image), [("category-replaces-method", "-[Base run]")])
        self.assertRegex(run("show", image).stdout,
                         r"run; +// merged from \(A\)\n- \(void\)run; +// replaced by Base \(A\)")
        stripped = self.linked("stripped", text, "-x", linker="ld64")
        self.assertEqual([subject for _, subject in self.rules(stripped)], ["-[Base run]"])

    def test_loads_run_in_the_order_of_their_own_list(self):
        text = ("__attribute__((objc_root_class)) @interface Other @end\n"
                + implementation("Root", "+load") + implementation("Other", "+load"))
        data = bytearray(self.linked("one", text, OPCODES).read_bytes())
        at, = struct.unpack_from("<I", data, data.index(b"__objc_nlclslist") + 48)
        data[at:at + 16] = data[at + 8:at + 16] + data[at:at + 8]
        loads = self.json_of("explain", "--json", self.write("two", data))["load_order"]
        self.assertEqual([load["class"] for load in loads], ["Other", "Root"])


class Refusals(BinaryCase):
    TEXT = implementation("Base (A)", "-a")

    def refused(self, path, reason, *options):
        """It is an error if it is named, and a warning in a folder."""
        problem, = scan(path, *options, status=2)["diagnostics"]
        self.assertEqual(problem["code"], "binary-not-read")
        self.assertRegex(problem["message"], reason)
        self.source("beside.m", implementation("Derived"))
        problem, = scan(self.folder, *options)["diagnostics"]
        self.assertEqual((problem["severity"], problem["location"]["file"]), ("warning", str(path)))
        self.assertIn(path.name, json.dumps(self.json_of("check", "--format", "json", self.folder,
                                                         *options)["blind_spots"]))
        path.unlink()

    def test_slices(self):
        targets = ("armv7-apple-ios10", MACOS, IOS)
        thin = [self.library(f"{number}.a", target, k=implementation(f"Base (S{number})", "-a"))
                for number, target in enumerate(targets)]
        fat = universal(self.folder / "fat.a", *thin)
        self.assertEqual([each["name"] for each in scan(fat)["categories"]], ["S2"])
        self.assertEqual([each["name"] for each in scan(fat, "--arch", "x86_64")["categories"]],
                         ["S1"])
        thin[1].unlink()
        thin[2].unlink()
        only_32_bit = thin[0].read_bytes()
        thin[0].unlink()
        self.refused(fat, "no arm64e slice, only .*armv7", "--arch", "arm64e")
        self.refused(self.write("old.a", only_32_bit), "armv7.*32-bit")

    def test_bitcode_members(self):
        objects = [self.object("lto", self.TEXT, "-flto"), self.object("plain", self.TEXT)]
        library = archive(self.folder / "lib.a", *objects)
        self.assertEqual(len(scan(library, status=2)["categories"]), 1)
        for each in objects:
            each.unlink()
        self.refused(library, r"lto\.o.*bitcode")

    def test_an_encrypted_image(self):
        image = self.linked("libE.dylib", self.TEXT, "-encryptable")
        data = bytearray(image.read_bytes())
        data[data.index(struct.pack("<II", 0x2C, 24)) + 16] = 1  # cryptid
        self.refused(self.write(image.name, data), "encrypted")

    def test_what_stands_in_for_a_binary(self):
        self.refused(self.write("App.ipa", b"PK\3\4\0\0"), "unzip")
        self.refused(self.write("dyld_shared_cache_arm64e", b"dyld_v1  arm64e\0"), "shared cache")
        self.refused(self.write("lib.a", "version https://git-lfs.github.com/spec/v1\n"), "LFS")

    def test_another_systems_library_is_passed_over(self):
        made = compile_object(self.write("c.c", "int f;"), target="aarch64-linux-android")
        library = archive(self.folder / "libc.a", made, kind="gnu")
        self.source("beside.m", implementation("Derived"))
        self.assertEqual(scan(self.folder)["diagnostics"], [])
        self.assertIn("not Mach-O", run(library).stderr)

    def test_a_damaged_file_gives_what_can_be_read(self):
        library = self.library("lib.a", first=self.TEXT, second=implementation("Derived", "-b"))
        model = scan(self.write("cut.a", library.read_bytes()[:-900]), status=2)
        self.assertEqual(selectors(model["categories"][0]), ["a"])
        self.assertEqual({each["code"] for each in model["diagnostics"]}, {"damaged-binary"})

        data = bytearray(library.read_bytes())
        method = scan(library)["classes"][0]["instance_methods"][0]
        struct.pack_into("<I", data, method["location"]["offset"] - 4, 0xFFFFFFFF)
        model = scan(self.write("count.a", data), status=2)
        self.assertIsNone(model["classes"][0]["instance_methods"])

    def test_every_cut_is_an_error(self):
        data = self.linked("lib.dylib", self.TEXT).read_bytes()
        for length in (4, 31, 100, 1000, len(data) // 2, len(data) - 1):
            done = run(self.write("cut", data[:length]))
            self.assertEqual((done.returncode, model_of(done)["diagnostics"][0]["code"]),
                             (2, "damaged-binary"), length)


class Programs(BinaryCase):
    COLLISION = [("category-collision", "-[Base run]")]

    def test_a_collision_between_a_source_and_an_archive(self):
        library = self.library("Vendor/libV.a", v=implementation("Base (Vendor)", "-run"))
        source = self.source("App.m", implementation("Base (App)", "-run"))
        self.assertEqual(self.rules(source, library), self.COLLISION)
        self.assertEqual(self.rules(self.folder), self.COLLISION)
        self.assertIn("libV.a(v.o)", run("check", source, library).stdout)

    def test_a_dynamic_framework_attaches_before_the_sources(self):
        self.linked("V.framework/V", implementation("Base (Vendor)", "-run"))
        source = self.source("App.m", implementation("Base (App)", "-run"))
        finding, = self.findings(source, self.folder / "V.framework")
        self.assertEqual(finding["category"], "App")

    def test_an_umbrella_framework(self):
        inner = self.linked("V.framework/Frameworks/W.framework/W",
                            implementation("Base (W)", "-run"))
        self.linked("V.framework/V", implementation("Base (V)", "-run"), inner)
        finding, = self.findings(self.folder / "V.framework")
        self.assertEqual((finding["category"], finding["winner_certain"]), ("V", True))

    def test_a_class_in_a_source_and_in_a_closed_library(self):
        text = implementation("Base", "-run")
        library = self.library("libV.a", vendor=text)
        self.assertEqual([rule for rule, _ in self.rules(self.source("Base.m", text), library)],
                         ["duplicate-class"])

    def test_an_xcframework_gives_one_library(self):
        for variant, target in (("ios-arm64", IOS), ("a-simulator", IOS + "-simulator"),
                                ("macos-x86_64", MACOS)):
            self.linked(f"V.xcframework/{variant}/V.framework/V", implementation("Base", "-run"),
                        target=target)
        for options, platform in (((), "ios"), (("--arch", "x86_64"), "macos")):
            self.assertEqual([file["platform"] for file in scan(self.folder, *options)["files"]],
                             [platform])

    def test_nothing_is_compared_with_what_it_was_built_from(self):
        sources = [self.source("Sources/Base.m", implementation("Base", "-a", "-b")),
                   self.source("Sources/Base+A.m", implementation("Base (A)", "-run"))]
        main = self.object("build/main", MAIN)
        for name, target in (("device", IOS), ("simulator", "x86_64-apple-ios15-simulator")):
            build = self.folder / "build" / name
            objects = [compile_object(each, target=target, output=build / f"{each.stem}.o")
                       for each in sources]
            archive(build / f"lib{name}.a", *objects)
            link(build / "Kit.framework/Kit", *objects, target=target, dylib=True)
            if target == IOS:
                link(build / "App.app/App", *objects, main)
        sources[0].write_text(HEADER + implementation("Base", "-a", "-b", "-added"))
        self.assertEqual(self.rules(self.folder), [])
        self.assertEqual([each["location"]["file"] for each in scan(self.folder)["classes"]
                          if each["implemented"]], [str(sources[0])])
        self.assertEqual(self.rules(self.folder / "build"), [])
        self.assertEqual(self.rules(*self.folder.glob("build/*/*.a")), [])
        self.assertEqual(self.rules(sources[1], self.folder / "build/device/libdevice.a"), [])
        self.source("Sources/Base+B.m", implementation("Base (B)", "-run"))
        finding, = self.findings(self.folder)
        self.assertEqual(len(finding["rivals"]), 2)

    def test_two_vendors_with_the_same_category(self):
        shared = implementation("Base (Base64)", "-run")
        for name in "AB":
            self.library(f"lib{name}.a", base64=shared,
                         own=implementation(f"Root ({name})", "+" + name))
        self.assertEqual(self.rules(self.folder), self.COLLISION)

    def test_a_vendors_own_version_of_a_file(self):
        source = self.source("Sources/frame.m", implementation("Base (Frame)", "-run"))
        others = {name: implementation(f"Root ({name})", "+" + name) for name in "AB"}
        library = self.library("libV.a", frame=implementation("Base (Frame)", "-run", "-walk"),
                               **others)
        self.assertEqual(self.rules(source, library), self.COLLISION)
        # With the same methods it may be a build of that source, and the doubt is named.
        source.write_text(HEADER + implementation("Base (Frame)", "-run", "-walk"))
        done = run("check", source, library)
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, "warning: 1 of its 3 members")

    def test_what_a_target_links(self):
        """The library has a copy of the app's own file, and the target really links both."""
        text = implementation("Base (Util)", "-run")
        self.source("Util.m", text)
        for variant, target in (("device", IOS), ("mac", MACOS)):
            objects = [self.object(f"{variant}/Util", text, target=target)]
            archive(self.folder / f"V.xcframework/{variant}/libV.a", *objects)
            objects[0].unlink()
        for sdk, arch, flags, found in (("iphoneos", "arm64", "-ObjC", "category-collision"),
                                        ("macosx", "x86_64", "-ObjC", "category-collision"),
                                        ("iphoneos", "arm64", "", "needs-objc-flag")):
            project = Project(self.folder / "App.xcodeproj")
            project.target("App", "app", ["Util.m"], ["V.xcframework"],
                           settings={"SDKROOT": sdk, "OTHER_LDFLAGS": flags})
            project.save()
            self.assertEqual([rule for rule, _ in self.rules(self.folder)], [found])
            self.assertEqual([file["arch"] for file in scan(self.folder)["files"]], [None, arch])

    def app(self, text_of):
        """App links A and then B, and B links C."""
        def framework(name, *needs):
            return self.linked(f"App.app/Frameworks/{name}.framework/{name}", text_of(name), *needs)
        needs = [framework("A"), framework("B", framework("C"))]
        self.linked("App.app/App", text_of("App"), *needs, "-rpath", "@executable_path/Frameworks",
                    dylib=False)
        return self.folder / "App.app"

    def test_an_app_has_dylds_orders(self):
        """dyld lists App, A, B, C. The runtime attaches from the end of that list, and dyld runs
        initializers from the bottom up."""
        app = self.app(lambda name: implementation(f"Base ({name})", "+load",
                                                   *["-run"] * (name != "App")))
        finding, = self.findings(app)
        self.assertEqual([rival["category"] for rival in finding["rivals"]], ["A", "B", "C"])
        self.assertTrue(finding["winner_certain"])
        loads = self.json_of("explain", "--json", app)["load_order"]
        self.assertEqual([load["category"] for load in loads], ["A", "C", "B", "App"])

    def test_implemented_in_both(self):
        app = self.app(lambda name: implementation("Base", "-run") * (name in ("App", "C")))
        finding, = self.findings(app)
        self.assertEqual((finding["rule"], finding["selector"]), ("duplicate-class", None))

    def test_part_of_an_app(self):
        app = self.app(lambda name: "")
        self.linked("App.app/PlugIns/Widget.appex/Widget", "", dylib=False)
        for options, expected in (([], {"App": "C B A App", "Widget": "Widget"}),
                                  (["--target=Widget"], {"Widget": "Widget"}),
                                  (["--target=App", f"--exclude={app}/Frameworks/C.framework"],
                                   {"App": "B A App"}),
                                  ([f"--exclude={app}/PlugIns"], {"App": "C B A App"})):
            self.assertEqual({program["name"]: " ".join(each["name"] for each in program["images"])
                              for program in scan(app, *options)["programs"]}, expected)

    def test_a_missing_framework_is_named(self):
        app = self.app(lambda name: "")
        (app / "Frameworks/C.framework/C").unlink()
        problem, = scan(app)["diagnostics"]
        self.assertIn("C.framework/C", problem["message"])

    def test_system_binaries(self):
        self.linked("Runtime/System/Kit.framework/Kit",
                    implementation("Base", "-_private", "-other")
                    + implementation("Base (Kit)", "-other"))
        source = self.source("App.m", implementation("Base (App)", "-_private"))
        self.assertEqual(self.rules(source), [])
        self.assertEqual(self.rules(source, "--system", self.folder / "Runtime"),
                         [("category-replaces-sdk-method", "-[Base _private]")])
        self.assertEqual(run("check", source, "--system", self.folder / "none").returncode, 2)

    def test_every_command_takes_a_binary(self):
        library = self.library("libV.a", k="""
            @interface Derived () @property (copy) Base *name; @end
            @implementation Derived - (int)add:(int)a to:(char *)b { return 0; } @end""")
        text = run("show", library).stdout
        for line in (r"libV\.a: arm64, ios", r"@interface Derived : Base \{ +// .*libV\.a\(k\.o\)",
                     r"Base \*_name; +// +8 +8", "at least 16 bytes",
                     r"@property \(copy\) Base \*name;",
                     r"- \(int\)add:\(int\)arg1 to:\(char \*\)arg2;"):
            self.assertRegex(text, line)
        for command in (["explain"], ["report", "-o", "-"]):
            done = run(*command, library)
            self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("add:to:", run("explain", library).stdout)
