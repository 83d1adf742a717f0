// Inputs that are awkward, partial or large.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, VIEWS, go, open, report, rewrite, texts, write } from "./support.js";

const behavior = readFileSync(path.join(ROOT, "samples", "Animal+Behavior.cpp"), "utf8");

test("markup in a selector, a comment and a file's name stays text", async (t) => {
    const selector = "</script><!--<script><img src=x onerror=alert(1)>`{class}`";
    const edited = behavior.replace('*)"eat"', `*)"${selector}"`).replace("NSLog((NSString *)&", "/* </style><b>x</b> */ $&");
    const page = await open(t, report([write("<img src=x>.cpp", edited)]));
    await page.getByRole("link", { name: `-${selector}` }).click();
    await page.locator(".inspector").waitFor();
    assert.deepEqual(await texts(page, ".inspector h2"), [`-[Animal(Behavior) ${selector}]`]);
    await go(page, { view: "lookup", entry: `-${selector}` });
    assert.deepEqual(await texts(page, ".outcome"), [`-[Animal(Behavior) ${selector}] runs.`]);
    assert.deepEqual(await texts(page, ".file .name"), ["<img src=x>.cpp"]);
    for (const view of VIEWS) {
        await go(page, { view });
        assert.equal(await page.locator("img, script:not([type])").count(), 0);
    }
});

test("names that JavaScript objects also have are ordinary names", async (t) => {
    const file = write("names.m", `
        __attribute__((objc_root_class)) @interface constructor { Class isa; int __proto__; } @end
        @implementation constructor - (void)__proto__ {} - (void)跑 {} @end
        @implementation constructor (toString) - (void)跑 {} @end`);
    const page = await open(t, report([file]), { view: "lookup" });
    assert.deepEqual(await texts(page, ".outcome"), ["-[constructor(toString) 跑] runs."]);
    for (const view of VIEWS) await go(page, { view, class: "__proto__", owner: "length", entry: "valueOf", step: "-1", list: "x" });
});

test("standard input gives a page without quotations", async (t) => {
    const page = await open(t, report(["-"], { input: behavior }), { view: "records" });
    assert.deepEqual(await texts(page, ".inspector .lit .text"), ["- (void)eat", "…", '{"eat", "v16@0:8", _I_Animal_Behavior_eat}']);
    assert.deepEqual(await texts(page, ".gloss p"), ['@"%@ eats"', "[self name]"]);
});

test("a file with no class opens on what it does have", async (t) => {
    const page = await open(t, report([path.join(ROOT, "samples", "Blocks.cpp")]));
    assert.deepEqual(await texts(page, ".tabs [aria-current=page]"), ["Blocks"]);
    assert.deepEqual(await texts(page, ".tabs a:not(.vacant)"), ["Blocks", "Code", "Rewriter"]);
});

test("the rewriter's slips that no table row shows are listed too", async (t) => {
    const slips = write("slips.m", `
        __attribute__((objc_root_class)) @interface Root { Class isa; } - (id)text; @end
        @interface NSConstantString : Root @end
        @protocol P @end
        __attribute__((objc_runtime_name("Other"))) @interface K : Root
        - (void)fast __attribute__((objc_direct));
        @end
        @interface K () <P>
        @end
        @implementation K
        - (void)fast {}
        - (id)text { [super text]; return @"été"; }
        @end
        @implementation K (Empty)
        @end`);
    const page = await open(t, report([rewrite(slips)]), { view: "differences" });
    assert.deepEqual(await texts(page, ".both > a"), ["K", "-[K fast]", "K <P>", "K (Empty)", "[super text]", '@"été"']);
});

test("the legacy ABI's records keep their own names and slots", async (t) => {
    const legacy = ["Person", "Person+Eat"].map((name) => rewrite(path.join(ROOT, "samples", `${name}.m`), "--", "-rewrite-legacy-objc"));
    const page = await open(t, report(legacy), { view: "records" });
    assert.deepEqual(await texts(page, ".box:has(.slot) .box-head b, .correction"), ["struct _objc_category"]);
    await go(page, { view: "records", owner: "-" });
    assert.deepEqual(await texts(page, ".box:has(.slot) .box-head small"), ["_OBJC_CLASS_Person", "_OBJC_METACLASS_Person"]);
    assert.equal(await page.locator(".entry[aria-pressed=true] .name").textContent(), "run");
    for (const owner of ["-", "Eat"]) {
        await go(page, { view: "records", owner });
        assert.deepEqual(await texts(page, ".slot:not(:has(.about))"), []);
    }
});

test("like-named static keys in two files are two associations", async (t) => {
    const files = ["One", "Two"].map((name) => write(`${name}.m`, `
        #import <Foundation/Foundation.h>
        #import <objc/runtime.h>
        static char key;
        @implementation NSObject (${name})
        - (void)set${name}:(id)value${name} { objc_setAssociatedObject(self, &key, value${name}, OBJC_ASSOCIATION_RETAIN); }
        @end`));
    const page = await open(t, report(files), { view: "storage" });
    assert.deepEqual((await texts(page, ".association dd:first-of-type")).sort(), ["valueOne", "valueTwo"]);
});

test("a class that cannot be laid out still lists its ivars", async (t) => {
    const file = write("vague.m", `
        __attribute__((objc_root_class)) @interface Root { Class isa; Mystery _what; int _after; } @end
        @implementation Root @end`);
    const page = await open(t, report([file]), { view: "layout" });
    assert.deepEqual(await texts(page, ".ivars tbody tr"), ["08isaClass", "??_whatMystery", "?4_afterint"]);
});

test("among many files and methods, the contested ones are in sight", async (t) => {
    const header = write("Crowd.h", "__attribute__((objc_root_class)) @interface Crowd { Class isa; } @end");
    const files = Array.from({ length: 20 }, (_, n) => write(`Crowd+C${n}.m`, `#import "${header}"
        @implementation Crowd (C${n})
        ${Array.from({ length: 20 }, (__, m) => `- (void)only${n}x${m} {}`).join("\n")}
        ${n >= 18 ? "- (void)shared {}" : ""}
        @end`));
    const page = await open(t, report(files), { view: "attach" });
    assert.deepEqual(await texts(page, ".file .name"), ["Crowd+C18.m", "Crowd+C19.m"]);
    assert.deepEqual(await texts(page, ".attached .wins, .attached .hidden"), ["-shared", "-shared"]);
    await page.getByRole("button", { name: /^Other files/ }).click();
    await page.locator(".file").first().press("End");
    assert.deepEqual(await texts(page, ".file:focus .name"), ["Crowd+C0.m"]);
});

test("a record whose lists are absent says so", async (t) => {
    const page = await open(t, report([path.join(ROOT, "tests", "fragments", "record-only.cpp")]), { view: "records" });
    assert.match((await texts(page, ".list-table"))[0], /Not in the inputs/);
    for (const view of VIEWS) await go(page, { view });
});

test("pasted K_IMPL structs alone open on their layout", async (t) => {
    const page = await open(t, report([write("structs.txt", `struct NSObject_IMPL { Class isa; };
struct Student_IMPL { struct NSObject_IMPL NSObject_IVARS; int _no; int _age; };`)]));
    assert.deepEqual(await texts(page, ".stretch b"), ["isa", "_no", "_age"]);
    assert.deepEqual(await texts(page, ".sizes b"), ["16", "16", "≈ 16"]);
});

test("a page of input that was not read whole warns on every view", async (t) => {
    const page = await open(t, report([write("whole.cpp", behavior), write("empty.cpp", "")], { status: 2 }));
    for (const view of VIEWS) {
        await go(page, { view });
        assert.match((await texts(page, ".finding.error"))[0], /could not be read whole/);
    }
});

test("every class and block of the cases can be drawn in every view", async (t) => {
    const folder = path.join(ROOT, "tests", "cases");
    const cases = readdirSync(folder).filter((name) => name.endsWith(".m")).map((name) => path.join(folder, name));
    const page = await open(t, report(cases));
    for (const view of VIEWS) {
        await go(page, { view });
        const choices = await page.locator(".menu").first().locator("option").evaluateAll((all) => all.map(({ value }) => value));
        for (const choice of choices) {
            await go(page, ["blocks", "code"].includes(view) ? { view, owner: choice, step: "heap" } : { view, class: choice });
            assert.doesNotMatch(await page.locator("main").textContent(), /undefined|\[object|NaN|does not hold this text/, `${view} ${choice}`);
        }
    }
});

test("with 1,000 classes it opens on the findings, no view draws more than a few screens, and search reaches the last", async (t) => {
    const classes = Array.from({ length: 1000 }, (_, n) => `
        @interface K${n} : Root @property int value${n}; @end
        @implementation K${n} + (void)load {} - (void)run {} @end
        @implementation K${n} (Extra) - (void)run {} - (void)only${n} {} @end
        @implementation Root (From${n}) - (void)shared {} @end`);
    const root = "__attribute__((objc_root_class)) @interface Root { Class isa; } @end @implementation Root @end";
    const page = await open(t, report([write("many.m", root + classes.join(""))]));
    assert.deepEqual(await texts(page, ".tabs [aria-current=page]"), ["Findings1001"]);
    for (const view of VIEWS) {
        await go(page, { view });
        assert(await page.locator("main :not(option)").count() < 3000, view);
    }
    await page.getByRole("searchbox").fill("only999");
    await page.locator(".matches").waitFor();
    assert.deepEqual(await texts(page, ".card .title"), ["K999 : Root"]);
});
