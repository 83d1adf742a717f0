"""The platform and the SDK that sources are read for, with a mock xcrun in a PATH of its own."""
import os
from pathlib import Path

from support import ScratchCase, scan

UIKIT, COCOA = "#import <UIKit/UIKit.h>\n", "#import <Cocoa/Cocoa.h>\n"
PORTABLE = f"#import <TargetConditionals.h>\n#if TARGET_OS_IOS\n{UIKIT}#else\n{COCOA}#endif\n"
PROBE = "#import <Foundation/Foundation.h>\n#ifdef SDK\n@interface SDK @end\n#endif\n"


class PlatformTest(ScratchCase):
    def setUp(self):
        super().setUp()
        self.environment = os.environ | {"PATH": str(self.folder / "bin")}
        self.environment.pop("SDKROOT", None)
        self.write("bin/xcrun", f'#!/bin/sh\n[ -d "{self.folder}/$2.sdk" ] && '
                   f'echo "{self.folder}/$2.sdk"\n').chmod(0o755)

    def install(self, name):
        """An SDK whose Foundation makes PROBE declare a class of its name."""
        self.write(f"{name}.sdk/System/Library/Frameworks/Foundation.framework/Headers/"
                   "Foundation.h", f"#define SDK {name}\n")
        return self.folder / f"{name}.sdk"

    def read(self, files, *arguments):
        """Each source's platform, the SDKs that were read, and the notes on the choice."""
        self.runs = getattr(self, "runs", 0) + 1
        for name, text in files.items():
            self.write(f"{self.runs}/{name}", text)
        model = scan(self.folder / str(self.runs), *arguments, env=self.environment)
        return ({Path(file["path"]).stem: file["platform"] for file in model["files"]},
                [item["name"] for item in model["classes"]],
                [item["message"] for item in model["diagnostics"]
                 if item["code"] in ("platform-chosen", "sdk-not-found")])

    def test_a_header_or_a_prefix_header_decides_for_all(self):
        for files in ({"A.m": '#import "V.h"\n', "Views/V.h": "#ifndef V_h\n#define V_h\n"
                       "@import AppKit;\n#endif\n"},
                      {"A.m": "int a;", "App.pch": f"#ifdef __OBJC__\n{COCOA}#endif\n"}):
            platforms, _, [note] = self.read(files | {"B.m": "// " + UIKIT})
            self.assertEqual(platforms, {"A": "macos", "B": "macos"})
            self.assertIn("read for macOS", note)

    def test_portable_code_is_read_for_ios_with_no_note(self):
        self.assertEqual(self.read({"A.m": PORTABLE}), ({"A": "ios"}, [], []))

    def test_a_source_that_needs_the_other_kit_gets_it(self):
        platforms, _, [note] = self.read({"A.m": UIKIT, "B.m": UIKIT, "C.m": COCOA, "D.m": PROBE})
        self.assertEqual(platforms, {"A": "ios", "B": "ios", "C": "macos", "D": "ios"})
        self.assertIn("read for iOS", note)

    def test_the_command_line_tools_do_not_turn_ios_code_off(self):
        self.install("macosx")
        platforms, sdks, [note] = self.read({"A.m": PORTABLE, "B.m": PROBE})
        self.assertEqual((platforms, sdks), ({"A": "ios", "B": "ios"}, []))
        self.assertIn("stand-in", note)
        self.assertEqual(self.read({"B.m": PROBE})[:2], ({"B": "macos"}, ["macosx"]))

    def test_a_target_gets_its_own_sdk(self):
        for name in ("iphoneos", "iphonesimulator", "appletvos"):
            self.install(name)
        for target, expected in (("x86_64-apple-ios14-simulator", ("ios", "iphonesimulator")),
                                 ("arm64-apple-tvos14", ("tvos", "appletvos"))):
            self.assertEqual(self.read({"A.m": PROBE}, "--", "-target", target),
                             ({"A": expected[0]}, [expected[1]], []))

    def test_sdkroot(self):
        self.install("iphoneos")
        self.environment["SDKROOT"] = str(self.install("MacOSX14"))
        self.assertEqual(self.read({"A.m": PROBE})[:2], ({"A": "macos"}, ["MacOSX14"]))
        self.assertEqual(self.read({"A.m": PROBE + UIKIT})[0], {"A": "ios"})
        self.environment["SDKROOT"] = "/absent/iPhoneOS.sdk"
        _, sdks, [note] = self.read({"A.m": PROBE})
        self.assertEqual(sdks, ["iphoneos"])
        self.assertIn("/absent/iPhoneOS.sdk does not exist", note)

    def test_no_sdk_drops_the_sdk_and_keeps_its_platform(self):
        sdk = self.environment["SDKROOT"] = str(self.install("MacOSX14"))
        self.assertEqual(self.read({"A.m": PROBE}, "--no-sdk", "--", "-isysroot", sdk),
                         ({"A": "macos"}, [], []))
