// What each view shows for the samples, and what a reader can do there.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { PHONE, VIEWS, go, open, report, samples, texts } from "./support.js";

const rewritten = report(samples(".cpp"));
const source = report(samples(".m"));

test("the samples' page is under 300 KB", () => {
    for (const file of [rewritten, source]) assert(statSync(file).size < 300_000);
});

test("it opens on the classes, their categories and their methods", async (t) => {
    const page = await open(t, rewritten);
    const person = page.locator(".card", { hasText: "Person (Eat)" });
    assert.deepEqual(await texts(person, ".group-head b"), ["Person", "Person ()", "Person (Eat)", "Person (Test)"]);
    assert.deepEqual(await texts(person, ".group:has(.hidden) .group-head b"), ["Person", "Person (Eat)"]);
    assert.deepEqual(await texts(person, ".hidden"), ["-run", "-run"]);
    assert.match((await texts(person, ".finding")).join(), /category-collision/);
});

test("selecting an entry lights its declaration, its code and its table row", async (t) => {
    const page = await open(t, rewritten);
    await page.getByRole("link", { name: "-legs", exact: true }).click();
    await page.getByRole("button", { name: /^eat/ }).click();
    const lit = await Promise.all([0, 1, 2].map((at) => texts(page.locator(".inspector .pane").nth(at), ".lit .text")));
    assert.deepEqual(lit[0], ["// - (void)eat;"]);
    assert.match(lit[1][0], /^static void _I_Animal_Behavior_eat\(/);
    assert.equal(lit[1].at(-1), "}");
    assert.deepEqual(lit[2].map((line) => line.trim()), ['{{(struct objc_selector *)"eat", "v16@0:8", (void *)_I_Animal_Behavior_eat},']);
    assert.deepEqual(await texts(page, ".piece .text"), ["v", "16", "@", "0", ":", "8"]);
    assert.deepEqual(await texts(page, ".piece .meaning"),
        ["returns void", "bytes of arguments", "id self", "at byte 0", "SEL _cmd", "at byte 8"]);
    await page.goBack();
    await page.locator(".card").first().waitFor();
});

for (const [name, options] of [["a small window", { viewport: { width: 1280, height: 600 } }], ["a phone", PHONE]]) {
    test(`on ${name} the selected row and its details are both in sight`, async (t) => {
        const page = await open(t, rewritten, {}, options);
        await page.getByRole("link", { name: "_age", exact: true }).click();
        const [details, row] = [await page.locator(".docked").boundingBox(), await page.getByRole("button", { name: /^_age/ }).boundingBox()];
        assert(row.y >= 0 && row.y + row.height <= details.y && details.y + details.height <= options.viewport.height + 1);
        await page.getByRole("button", { name: "Close" }).click();
        assert.equal(await page.locator(".docked").count(), 0);
    });
}

test("a rewritten line stands beside its strings and sends, and a send leads to its lookup", async (t) => {
    const page = await open(t, rewritten, { view: "code" });
    assert.deepEqual(await texts(page, ".line:has-text('objc_msgSend') .gloss p"), ['@"Person -jump at %d"', "[self age]"]);
    await page.getByRole("link", { name: "[self age]" }).click();
    assert.equal(await page.locator(".outcome").textContent(), "-[Person age] runs.");
});

test("given both forms, a method stands beside its tidy rewriting, and the raw one is a click away", async (t) => {
    const page = await open(t, report([...samples(".m"), ...samples(".cpp")]), { view: "code" });
    const pair = page.locator(".panes", { hasText: "-[Person jump]" });
    const code = async () => (await texts(pair, ".rewritten .text")).join(" ");
    assert.match((await texts(pair, ".text"))[0], /^- \(void\)jump/);
    assert.match(await code(), /_I_Person_jump\(.*@"Person -jump at %d".*objc_msgSend\(self, sel_registerName\("age"\)\)/);
    await pair.getByRole("button", { name: "Raw" }).click();
    assert.match(await code(), /__NSConstantStringImpl_.*\(void \*\)objc_msgSend\)/);
    await go(page, { view: "records", class: "Person", owner: "Test", entry: "-run" });
    assert.match((await texts(page, ".inspector .pane"))[2], /^Rewritten code.*_I_Person_Test_run/);
    await go(page, { view: "attach" });
    assert.deepEqual(await texts(page, ".file .name"), ["Person.m", "Person+Eat.m", "Person+Test.m"]);
});

test("a place carries its path and line, for an editor to open", async (t) => {
    const page = await open(t, source, { view: "records", class: "Animal", entry: "-eat" });
    const place = await page.getByText("Animal+Behavior.m:5").evaluate(({ dataset }) => ({ ...dataset }));
    assert.deepEqual(place, { file: samples(".m")[4], line: "5" });
});

test("dot syntax in source is shown as the send that it is", async (t) => {
    const page = await open(t, source, { view: "code" });
    assert.deepEqual(await texts(page, ".line:has-text('self.age') .gloss p"), ["sends age to self"]);
});

test("a category's record shows the rewriter's name beside the compiler's", async (t) => {
    const page = await open(t, rewritten, { view: "records", class: "Animal" });
    assert.match((await texts(page, ".slot"))[0], /^name"Animal"compiler"Behavior"/);
    await page.locator(".arrow").first().waitFor();
    assert.equal(await page.locator(".arrow").count(), 2);
});

test("source input gets the record that the compiler would emit", async (t) => {
    const page = await open(t, source, { view: "records", class: "Animal" });
    assert.deepEqual(await texts(page, ".slot .name"),
        ["name", "cls", "instance_methods", "class_methods", "protocols", "properties", "class_properties", "size"]);
    assert.equal((await texts(page, ".slot .value"))[0], '"Behavior"');
    assert.deepEqual(await texts(page, ".inspector .lit"),
        ["- (void)eat;", "- (void)eat {", '    NSLog(@"%@ eats", self.name);', "}", '{"eat", "v16@0:8", -[Animal(Behavior) eat]}']);
});

test("each step of the attach puts one list in front", async (t) => {
    const page = await open(t, rewritten, { view: "attach" });
    const lists = () => texts(page, ".attached .box-head b");
    await page.getByRole("button", { name: "From the start" }).click();
    assert.deepEqual(await lists(), ["Person"]);
    await page.getByRole("button", { name: "Next" }).click();
    assert.deepEqual(await lists(), ["Person (Eat)", "Person"]);
    await page.keyboard.press("Enter");
    assert.deepEqual(await lists(), ["Person (Test)", "Person (Eat)", "Person"]);
});

async function assertEatIsLinkedLast(page) {
    assert.deepEqual(await texts(page, ".file .name"), ["Person.cpp", "Person+Test.cpp", "Person+Eat.cpp"]);
    assert.deepEqual(await texts(page, ".contest .winner"), ["Person (Eat)"]);
    assert.deepEqual(await texts(page, ".loads code"), ["+[Person load]", "+[Person(Test) load]", "+[Person(Eat) load]"]);
    assert.match((await texts(page, ".finding")).join(), /Person \(Eat\) wins/);
}

async function centreOf(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
}

test("dragging a file changes the winner and the +load sequence", async (t) => {
    const page = await open(t, rewritten, { view: "attach" }, { reducedMotion: "no-preference" });
    assert.deepEqual(await texts(page, ".contest .winner"), ["Person (Test)"]);
    await page.locator(".file").nth(1).dragTo(page.locator(".file").nth(2));
    await assertEatIsLinkedLast(page);
    await page.getByRole("button", { name: "Reset" }).click();
    assert.deepEqual(await texts(page, ".contest .winner"), ["Person (Test)"]);
});

test("a finger drags a file by its grip", async (t) => {
    const page = await open(t, rewritten, { view: "attach" }, PHONE);
    const [from, to] = await Promise.all([2, 1].map((at) => centreOf(page.locator(".grip").nth(at))));
    const screen = await page.context().newCDPSession(page);
    for (const [type, touchPoints] of [["touchStart", [from]], ["touchMove", [to]], ["touchEnd", []]])
        await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await page.getByRole("button", { name: "Reset" }).waitFor();
    await assertEatIsLinkedLast(page);
});

test("the arrow keys move a file, which keeps the focus", async (t) => {
    const page = await open(t, rewritten, { view: "attach" });
    await page.locator(".file").last().focus();
    for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
    await assertEatIsLinkedLast(page);
    assert.deepEqual(await texts(page, "#announcement"), ["Person+Test.cpp is now 2 of 3."]);
});

test("a new order holds in the other views, which say so", async (t) => {
    const page = await open(t, rewritten, { view: "attach" });
    await page.getByRole("button", { name: "Link Person+Eat.cpp later" }).click();
    await go(page, { view: "findings" });
    const firstRival = async () => (await texts(page, "figcaption b"))[0];
    assert.equal(await firstRival(), "-[Person(Eat) run]");
    await page.getByRole("button", { name: "Reset" }).click();
    assert.equal(await firstRival(), "-[Person(Test) run]");
});

test("a message climbs from the class to its superclass", async (t) => {
    const page = await open(t, rewritten, { view: "lookup" });
    assert.match((await texts(page, ".outcome"))[0], /^-\[Person\(Test\) run\] is the first match/);
    await page.getByLabel("Selector", { exact: true }).fill("jump");
    await page.keyboard.press("Enter");
    assert.deepEqual(await texts(page, ".node.visited .verdict"), ["not here", "not here", "✓ found"]);
    assert.deepEqual(await texts(page, ".outcome"), ["-[Person jump] runs."]);
    await page.getByRole("button", { name: "To the class" }).click();
    assert.deepEqual((await texts(page, ".node.visited .box-head")).slice(-1), ["Personmetaclass"]);
    assert.match((await texts(page, ".outcome"))[0], /hold no jump .* NSObject/);
});

test("an extension's members are drawn inside the class's record", async (t) => {
    const page = await open(t, rewritten, { view: "extensions" });
    assert.deepEqual((await texts(page, ".chip.tone-extension")).sort(), ["-age", "-jump", "-setAge:", "_age", "age"]);
});

test("a category's property leads to its associated object", async (t) => {
    const page = await open(t, rewritten, { view: "storage" });
    assert.deepEqual(await texts(page, ".property .aside"), ["ivar", "associated"]);
    assert.match((await texts(page, ".association"))[0], /^@selector\(legs\).*OBJC_ASSOCIATION_RETAIN_NONATOMIC/);
});

test("the layout accounts for every bit", async (t) => {
    const page = await open(t, rewritten, { view: "layout", class: "Sensor" });
    const rows = await page.locator(".ivars tbody tr").evaluateAll((all) =>
        all.map((row) => [0, 1, 2].map((at) => row.cells[at].textContent.replace("ungrouped", "")).join(" ")));
    assert.deepEqual(rows, ["0 8 isa", "8 1 _channel", "9 1 bit _enabled", "9, bit 1 3 bits _mode", "9, bit 4 4 bits padding",
        "10 6 padding", "16 8 _reading", "24 2 _errors", "26 6 padding"]);
    assert.deepEqual(await texts(page, ".sizes b"), ["26", "32", "≈ 32"]);
});

test("a copied block has a __block struct in each region, and a global one has two classes", async (t) => {
    const page = await open(t, rewritten, { view: "blocks" });
    assert.match((await texts(page, ".pane")).join(), /\(total->__forwarding->total\) \+= step;/);
    await page.getByRole("button", { name: "After a copy" }).click();
    assert.deepEqual(await texts(page, ".region:has(.box:has-text('__forwarding')) h2"), ["Stack", "Heap"]);
    await page.getByRole("button", { name: "main #4" }).click();
    assert.deepEqual(await texts(page, ".row:has(.correction)"), ["isa&_NSConcreteGlobalBlockrewriter&_NSConcreteStackBlock"]);
});

test("source has no rewriter, so a static is neither a field of its block nor a difference", async (t) => {
    const page = await open(t, source, { view: "blocks", owner: "3" });
    assert.deepEqual(await texts(page, ".region .row .name"), ["isa", "Flags, Reserved", "FuncPtr", "Desc"]);
    await go(page, { view: "differences" });
    assert.match(await page.locator(".empty").textContent(), /No input is the rewriter’s output alone/);
});

test("search narrows the overview from any view", async (t) => {
    const page = await open(t, rewritten, { view: "layout" });
    await page.keyboard.press("/");
    await page.keyboard.type("SETLEG");
    await page.getByText("Found for “SETLEG”: 1").waitFor();
    assert.deepEqual(await texts(page, ".card .chip"), ["-setLegs:"]);
});

test("language and theme follow the browser, and a choice outlasts the page", async (t) => {
    const page = await open(t, rewritten, {}, { locale: "zh-CN", colorScheme: "dark" });
    const state = () => page.evaluate(() => [document.documentElement.lang, getComputedStyle(document.body).colorScheme]);
    assert.deepEqual(await texts(page, "h1"), ["类与分类"]);
    assert.deepEqual(await state(), ["zh-Hans", "dark"]);
    await page.getByRole("button", { name: "English" }).click();
    await page.getByRole("button", { name: "Light or dark" }).click();
    await page.reload();
    assert.deepEqual(await texts(page, "h1"), ["Classes and their categories"]);
    assert.deepEqual(await state(), ["en", "light"]);
});

for (const [name, file, options] of [
    ["wide, in English", rewritten, {}],
    ["on a phone, in English", rewritten, PHONE],
    ["on a phone, in Chinese, from source", source, { ...PHONE, locale: "zh-CN" }],
]) {
    test(`every view fits the screen ${name}`, async (t) => {
        const page = await open(t, file, {}, options);
        for (const view of VIEWS) {
            await go(page, { view });
            assert.doesNotMatch(await page.locator("main").textContent(), /undefined|\[object|NaN/, view);
            assert(await page.evaluate(() => document.documentElement.scrollWidth) <= page.viewportSize().width, view);
        }
    });
}
