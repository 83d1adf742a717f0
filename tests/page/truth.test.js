// Places where a picture or a sentence could easily teach something false.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { ROOT, ROOT_CLASS, go, open, report, rewrite, samples, texts, write } from "./support.js";

const demo = report(samples(".cpp"));
const caseFile = (name) => path.join(ROOT, "tests", "cases", `${name}.m`);
const rows = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));

test("a captured object is on the heap throughout, and each struct points at it", async (t) => {
    const page = await open(t, demo);
    for (const [step, structs] of [["stack", 1], ["heap", 2]]) {
        await go(page, { view: "blocks", owner: "1", step });
        assert.deepEqual(await texts(page, ".region:has(.instance) h2"), ["Heap"]);
        assert.deepEqual(await texts(page, ".instance"), ["The object in person"]);
        await page.locator(".arrow.object").first().waitFor({ state: "attached" });
        const tips = await page.locator(".arrow.object .head").evaluateAll((all) => all.map((head) => head.getAttribute("transform")));
        assert.deepEqual(tips, Array(structs).fill(tips[0]));
    }
});

test("a block's copied captures come before its __block ones", async (t) => {
    const source = write("order.m", "void f(void) { __block int shared = 0; int plain = 1; ^{ shared += plain; }(); }\n");
    for (const file of [source, rewrite(source)]) {
        const page = await open(t, report([file]), { view: "blocks" });
        assert.deepEqual(await texts(page, ".box.tone-class .tinted .name"), ["plain", "shared"]);
        assert.match(await page.locator("main").textContent(), /copied captures first, then __block ones/);
    }
});

test(".cxx_destruct has no code of the user's", async (t) => {
    const source = write("destruct.m", `${ROOT_CLASS}@interface K : Root { id _held; }\n@end\n@implementation K\n- (void)other {}\n@end\n`);
    for (const file of [source, rewrite(source, "--", "-fobjc-arc")]) {
        const page = await open(t, report([file]), { view: "records", class: "K", entry: "-.cxx_destruct" });
        assert.deepEqual(await texts(page, ".inspector h2 code"), ["-[K .cxx_destruct]"]);
        assert.equal((await texts(page, ".inspector .pane .code"))[1], "The compiler writes this method.");
    }
});

test("a pasted category points at no table of class properties", async (t) => {
    const page = await open(t, report([path.join(ROOT, "tests", "fragments", "record-only.cpp")]), { view: "records" });
    assert(!(await texts(page, ".list-table .box-head b")).includes("Class properties"));
    assert.equal(await page.locator(".slot:has-text('class_properties') .pointer").count(), 0);
});

test("an ivar from source has the five fields of an _ivar_t", async (t) => {
    const page = await open(t, report(samples(".m")), { view: "records", class: "Sensor", owner: "-", entry: "*_reading" });
    assert.equal((await texts(page, ".inspector .lit")).at(-1), '{&OBJC_IVAR_$_Sensor._reading, "_reading", "d", 3, 8}');
    assert.deepEqual(await texts(page, ".fields dt"), ["offset", "name", "type", "alignment", "size"]);
});

test("below a superclass that may hide ivars, sizes and offsets are only lower bounds", async (t) => {
    const file = write("screen.m", `${ROOT_CLASS}@interface UIViewController : Root @end
        @interface Screen : UIViewController { id _a, _b; } @end @implementation Screen @end`);
    const page = await open(t, report([file]), { view: "layout" });
    assert.deepEqual(await texts(page, ".sizes b"), ["at least 24", "at least 24", "at least 32"]);
    assert.deepEqual(await texts(page, ".memory .offset"), ["+0", "?", "≥8", "≥16"]);
    assert.match(await page.locator(".stretch.unseen").textContent(), /UIViewController/);
});

const storage = write("storage.m", `#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#define KEPT(name, setter) - (id)name { return objc_getAssociatedObject(self, @selector(name)); } \\
    - (void)setter:(id)value { objc_setAssociatedObject(self, @selector(name), value, OBJC_ASSOCIATION_RETAIN); }
static char dirtyKey, titleKey, sharedKey;
@interface K : NSObject { int _stored; }
@property int byHand;
@property (readonly) int doubled;
@property int supplied;
@property (class) id shared;
@end
@implementation K
@dynamic supplied;
- (int)byHand { return _stored; }
- (void)setByHand:(int)value { _stored = value; }
- (int)doubled { return 2 * _stored; }
+ (id)shared { return objc_getAssociatedObject(self, &sharedKey); }
+ (void)setShared:(id)shared { objc_setAssociatedObject(self, &sharedKey, shared, OBJC_ASSOCIATION_RETAIN); }
@end
@interface K (More)
@property id title;
@property id byMacro;
@end
@implementation K (More)
- (id)title { if (objc_getAssociatedObject(self, &dirtyKey)) return 0; return objc_getAssociatedObject(self, &titleKey); }
- (void)setTitle:(id)title {
    objc_setAssociatedObject(self, &dirtyKey, 0, OBJC_ASSOCIATION_RETAIN);
    objc_setAssociatedObject(self, &titleKey, title, OBJC_ASSOCIATION_RETAIN);
}
- (void)keep:(id)value under:(void *)key { objc_setAssociatedObject(self, key, value, OBJC_ASSOCIATION_RETAIN); }
KEPT(byMacro, setByMacro)
@end
`);

test("a property's storage is the truth, or not known", async (t) => {
    for (const file of [storage, rewrite(storage)]) {
        const page = await open(t, report([file]), { view: "storage" });
        const kinds = Object.fromEntries((await rows(page, ".property")).map(([name, kind]) => [name, kind]));
        assert.deepEqual([kinds.byHand, kinds.doubled, kinds.supplied, kinds["shared class"]], ["ivar", "not known", "@dynamic", "associated"]);
        await page.getByRole("button", { name: /^title/ }).click();
        assert.match(await page.locator(".story").textContent(), /under the key &titleKey/);
        const keys = await texts(page, ".association > .name");
        assert.deepEqual(keys.filter((key) => key !== "@selector(byMacro)").sort(), ["&dirtyKey", "&sharedKey", "&titleKey"]);
    }
});

test("the rewriter's padded offsets and sizes are among its differences", async (t) => {
    const page = await open(t, report([rewrite(caseFile("ivar-tail-padding"))]), { view: "differences" });
    const shown = (await rows(page, ".both:not(.heads)")).map(([name, written, compiled]) => [name, parseInt(written), parseInt(compiled)]);
    assert.deepEqual(shown, [["Base", 16, 9], ["K", 24, 16], ["Bare", 24, 16], ["K.b", 16, 9], ["K.c", 20, 12]]);
});

test("a string outside any function is among the rewriter's differences", async (t) => {
    const page = await open(t, report([rewrite(caseFile("string-literal"))]), { view: "differences" });
    assert.deepEqual(await rows(page, ".both:not(.heads)"), [['@"été"', "UTF-8", "UTF-16"]]);
});

test("beside rewritten code, the page says what the rewriter leaves out", async (t) => {
    const page = await open(t, demo);
    for (const view of ["code", "differences"]) {
        await go(page, { view });
        assert.match(await page.locator("main").textContent(), /objc_retain.*objc_msgSendSuper2/s);
    }
});

test("two libraries' categories of one name are both shown, told apart by folder", async (t) => {
    const files = ["LibA", "LibB"].map((folder) => write(`${folder}/Sources/NSString+Extension.m`, `#import <Foundation/Foundation.h>
        @implementation NSString (Extension)\n+ (void)load {}\n- (int)x_size { return '${folder.at(-1)}'; }\n@end`));
    const page = await open(t, report(files), { view: "findings" });
    assert.deepEqual(await texts(page, "figcaption b"), ["B", "A"].map((x) => `-[NSString(Extension) x_size] · Lib${x}/Sources`));
    assert.deepEqual((await texts(page, ".pane .lit")).map((line) => line.match(/'(.)'/)[1]), ["B", "A"]);
    await go(page, { view: "attach" });
    assert.deepEqual(await texts(page, ".loads code"), ["A", "B"].map((x) => `+[NSString(Extension) load] · Lib${x}/Sources`));
});

test("with the class's file last, the winner is called the last of the categories", async (t) => {
    const page = await open(t, demo, { view: "attach", class: "Person" });
    await page.locator(".file").first().press("End");
    assert.match(await page.locator(".story").textContent(), /^Person \(Test\) is the last of the categories.*own file stands makes no difference/);
});

test("a winner is not called final before every category has attached", async (t) => {
    const page = await open(t, demo, { view: "attach", class: "Person", step: "0" });
    assert.deepEqual(await texts(page, ".winners > *"), ["Winners so far", "The lists that have attached so far share no method."]);
    await page.getByRole("button", { name: "中文" }).click();
    for (const title of ["目前暂时生效的方法", "最终生效的方法"]) {
        await page.getByRole("button", { name: "下一步" }).click();
        assert.deepEqual(await texts(page, ".winners h2"), [title]);
    }
});

test("+load is drawn in the metaclass's record", async (t) => {
    const page = await open(t, demo, { view: "extensions", class: "Person" });
    assert.deepEqual(await texts(page, ".box:has-text('_class_ro_t'):has-text('+load') small"), ["the metaclass of Person"]);
});

test("a method that is only declared leads to no other method", async (t) => {
    const file = write("promise.m", `${ROOT_CLASS}@interface Root () - (void)promised; - (void)elsewhere; @end
        @implementation Root - (void)kept {} @end @implementation Root (Other) - (void)elsewhere {} @end`);
    const page = await open(t, report([file]));
    for (const view of ["overview", "extensions"]) {
        await go(page, { view });
        assert.deepEqual(await texts(page, ".chip:has-text('promised'):not(a)"), ["-promised declared only"]);
        await page.locator(".tone-extension a", { hasText: "-elsewhere" }).click();
        assert.equal(await page.locator(".inspector h2").textContent(), "-[Root(Other) elsewhere]");
    }
});

test("a category that is only declared is shown, with no record", async (t) => {
    const page = await open(t, report([caseFile("category-declared-only")]));
    assert.deepEqual(await rows(page, ".group-head"), [["Root (Informal)", "declared only"]]);
    await go(page, { view: "extensions" });
    assert.match(await page.locator(".box", { hasText: "Root (Informal)" }).textContent(), /-promised.*emits nothing/);
    assert.equal(await page.getByText("_category_t").and(page.locator(".box-head b")).count(), 0);
});
