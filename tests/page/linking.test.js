// What the page says of a program as it is linked and run: targets, libraries, doubts, swizzles and binaries.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { ROOT_CLASS, VIEWS, go, open, report, texts, write } from "./support.js";

const category = (name, more = "") => `${ROOT_CLASS}@implementation Root (${name})\n- (int)run { return '${name[0]}'; }\n${more}\n@end\n`;
const LOAD = "+ (void)load {}";

function compile(name, text) {
    const object = write(`${name}.o`, "");
    execFileSync("clang-19", ["-target", "arm64-apple-ios15", "-w", "-c", write(`${name}.m`, text), "-o", object]);
    return object;
}

/** An Xcode project. `targets` gives each one's product, the texts of its sources, and the products that it links. */
function project(name, targets) {
    const objects = Object.entries(targets).flatMap(([target, { product, sources, links = [] }]) => {
        const files = Object.keys(sources).map((file) => path.basename(write(`${name}/${file}.m`, sources[file]), ".m"));
        const type = { app: "application", framework: "framework", a: "library.static" }[product.split(".")[1]];
        return [
            ...files.map((file) => `F${file} = {isa = PBXFileReference; path = ${file}.m; sourceTree = "<group>"; };
                B${file} = {isa = PBXBuildFile; fileRef = F${file}; };`),
            `P${target} = {isa = PBXFileReference; path = ${product}; sourceTree = BUILT_PRODUCTS_DIR; };
            L${target} = {isa = PBXBuildFile; fileRef = P${target}; };
            S${target} = {isa = PBXSourcesBuildPhase; files = (${files.map((file) => `B${file},`).join("")}); };
            K${target} = {isa = PBXFrameworksBuildPhase; files = (${links.map((link) => `L${link},`).join("")}); };
            T${target} = {isa = PBXNativeTarget; name = ${target}; buildConfigurationList = C; buildPhases = (S${target}, K${target});
                productReference = P${target}; productType = "com.apple.product-type.${type}"; };`,
        ];
    });
    const children = Object.values(targets).flatMap(({ sources }) => Object.keys(sources).map((file) => `F${file},`));
    return path.dirname(write(`${name}/${name}.xcodeproj/project.pbxproj`, `// !$*UTF8*$!
        { archiveVersion = 1; objectVersion = 56; rootObject = R; objects = { ${objects.join("\n")}
        G = {isa = PBXGroup; children = (${children.join("")}); sourceTree = "<group>"; };
        D = {isa = XCBuildConfiguration; name = Debug; buildSettings = { SDKROOT = iphoneos; PRODUCT_NAME = "$(TARGET_NAME)"; }; };
        C = {isa = XCConfigurationList; buildConfigurations = (D); defaultConfigurationName = Debug; };
        R = {isa = PBXProject; mainGroup = G; buildConfigurationList = C; targets = (${Object.keys(targets).map((target) => `T${target}`)}); }; }; }`));
}

test("each target is shown on its own, with its libraries in load order", async (t) => {
    const page = await open(t, report([project("Two", {
        Other: { product: "Other.app", sources: { Alone: category("Alone") }, links: ["Static"] },
        App: { product: "App.app", sources: { Own: category("Own", LOAD), Twin: `${ROOT_CLASS}@implementation Root ${LOAD} @end` }, links: ["Kit"] },
        Kit: { product: "Kit.framework", sources: { Pod: category("Pod", LOAD), Base: `${ROOT_CLASS}@implementation Root @end` } },
        Static: { product: "libStatic.a", sources: { Lost: category("Lost") } },
    })]), { view: "findings" });
    assert.equal(await page.getByLabel("Target").inputValue(), "App");
    assert.match((await texts(page, ".finding")).join(), /Root is implemented 2 times in one program/);
    assert.doesNotMatch(await page.locator("main .panel").first().textContent(), /Alone/);

    await page.getByLabel("Target").selectOption("Other");
    assert.match(await page.locator(".dropped").textContent(), /^Lost.m .*Static/);
    await go(page, { view: "lookup", entry: "-run" });
    assert.deepEqual(await texts(page, ".outcome"), ["-[Root(Alone) run] runs."]);
    assert.match(page.url(), /target=Other/);
});

test("a framework's +load comes first, and its files cannot be linked after the app's", async (t) => {
    const page = await open(t, report([project("Dynamic", {
        App: { product: "App.app", sources: { Own: `${category("Own")}@interface K : Root @end @implementation K ${LOAD} @end` }, links: ["Kit"] },
        Kit: { product: "Kit.framework", sources: { Pod: category("Pod", LOAD) } },
    })]), { view: "attach", class: "Root" });
    await page.locator(".file").first().press("End");
    assert.deepEqual(await texts(page, ".file .name"), ["Pod.mKit", "Own.m"]);
    assert.deepEqual(await texts(page, ".contest .winner, .proviso"), ["Root (Own)"]);
    assert.deepEqual(await texts(page, ".loads code"), ["+[Root(Pod) load]", "+[K load]"]);
});

test("a winner that the inputs do not decide is never called certain", async (t) => {
    const sources = { A: category("A"), B: category("B", LOAD), C: category("C") };
    const merged = project("Merged", { App: { product: "App.app", sources } });
    const loose = ["A", "C"].map((name) => path.join(merged, "..", `${name}.m`));
    for (const [inputs, proviso] of [[[merged], /as ld64 does, Root \(B\) wins/], [loose, /only assumed, so Root \(A\) may win/]]) {
        const page = await open(t, report(inputs));
        for (const [view, holder] of [["attach", ".contest"], ["lookup", ".outcome"], ["findings", ".finding"]]) {
            await go(page, { view });
            assert.match(await page.locator(holder).first().textContent(), proviso);
        }
        await go(page, { view: "attach" });
        await page.locator(".file").first().press("End");
        assert.match((await texts(page, ".contest .proviso"))[0], /the order that you have set/);
    }
});

test("swizzles are shown where a winner is named, and so are their conflicts, in both languages", async (t) => {
    const exchange = (name) => `@implementation K (${name})
        + (void)load { method_exchangeImplementations(class_getInstanceMethod(self, @selector(run)), class_getInstanceMethod(self, @selector(${name}_run))); }
        - (void)${name}_run { [self ${name}_run]; }
        @end`;
    const file = report([write("swizzle.m", `#import <Foundation/Foundation.h>\n#import <objc/runtime.h>
        @interface K : NSObject @end
        @implementation K
        - (void)run {}
        - (void)patch:(SEL)name with:(IMP)code { class_replaceMethod([K class], name, code, ""); }
        @end
        ${exchange("one")}\n${exchange("two")}`)]);
    const page = await open(t, file, { view: "lookup", class: "K", entry: "-run" });
    assert.match(await page.locator(".outcome").textContent(), /finds -\[K run\], but the method is swizzled/);
    assert.match((await texts(page, ".hook"))[0], /^\+\[K\(one\) load\] exchanges the implementations of -\[K run\] and -\[K one_run\]/);
    await go(page, { view: "overview" });
    assert.deepEqual(await texts(page, ".chip:has(.swizzled) .name"), ["-run", "-one_run", "-two_run"]);
    await go(page, { view: "findings", list: "notes" });
    assert.match((await texts(page, ".finding")).join(), /2 places swizzle -run of K/);
    assert.match((await texts(page, ".hook")).join(), /-\[K patch:with:\] replaces the implementation of -\[K \?\]/);
    await page.getByRole("button", { name: "中文" }).click();
    assert.match((await texts(page, ".finding")).join(), /有 2 处代码 swizzle 了 K 的 -run/);
});

test("a binary is drawn without lines or bodies, and collides with source", async (t) => {
    const object = compile("Closed", `${ROOT_CLASS}@interface Root () @property int size; @end @implementation Root @end
        @implementation Root (Closed) - (int)run { return 1; } @end`);
    const page = await open(t, report([object, write("Open.m", category("Open"))]), { view: "findings" });
    assert.deepEqual(await texts(page, "figcaption b"), ["-[Root(Open) run]", "-[Root(Closed) run]"]);
    assert.deepEqual(await texts(page, ".pane .code-note"), ["It is in a binary, which holds no source."]);
    await go(page, { view: "storage" });
    assert.deepEqual(await texts(page, ".property .aside"), ["ivar"]);
    for (const view of VIEWS) {
        await go(page, { view, owner: "Closed" });
        assert.doesNotMatch(await page.locator("main").textContent(), /undefined|\[object|NaN|does not hold this text|Read from source/, view);
    }
});

test("categories that a linker has merged into one list still compete", async (t) => {
    const objects = Object.entries({ A: category("A"), B: category("B"), Base: `${ROOT_CLASS}@implementation Root @end` }).map(([name, text]) => compile(name, text));
    const library = write("libMerged.dylib", "");
    execFileSync("ld64.lld-19", ["-arch", "arm64", "-platform_version", "ios", "15.0", "15.0", "-dylib", "-undefined", "dynamic_lookup",
        "-objc_category_merging", ...objects, "-o", library]);
    const page = await open(t, report([library]), { view: "attach" });
    // When lld merges, the first category wins.
    assert.deepEqual(await texts(page, ".contest .winner, .losers s, .proviso"), ["Root (A)", "Root (B)"]);
    await go(page, { view: "findings" });
    assert.deepEqual(await texts(page, "figcaption b"), ["-[Root(A) run] libMerged.dylib", "-[Root(B) run] libMerged.dylib"]);
});

test("a category that replaces the SDK's method comes before rivals that do the same", async (t) => {
    const sdk = path.dirname(write("sdk/Kit/Kit.h", `${ROOT_CLASS}@interface UIThing : Root\n- (int)size;\n@end\n`));
    const twins = ["A", "B"].map((name) => `@implementation UIThing (${name})\n- (int)x_same { return 1; }\n@end\n`).join("");
    const file = write("Thing.m", `#import <Kit/Kit.h>\n${twins}@implementation UIThing (C)\n- (int)size { return 0; }\n@end\n`);
    const page = await open(t, report([file, "--", "-isystem", path.dirname(sdk)]), { view: "findings" });
    const [first, second] = await texts(page, ".finding");
    assert.match(first, /UIThing \(C\) replaces the SDK’s own -size/);
    assert.match(second, /define -x_same.*Their bodies are the same/);
    assert.deepEqual(await texts(page, ".code-note"), ["The page does not quote the SDK’s headers."]);
});
