// Getting about: the keyboard, the history, search, small screens, and saving a diagram.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, ROOT_CLASS, go, open, report, samples, texts, write } from "./support.js";

const demo = report(samples(".cpp"));
const crowd = report([write("crowd.m", `${ROOT_CLASS}@implementation Root - (void)shared {}
    ${Array.from({ length: 40 }, (_, n) => `- (void)own${n} {}`).join("\n")} @end
    ${Array.from({ length: 14 }, (_, n) => `@implementation Root (C${n}) - (void)${n === 3 || n === 12 ? "shared" : `only${n}`} {} @end`).join("\n")}`)]);

const focused = (page) => page.evaluate(() => (document.activeElement.closest("main") ? document.activeElement.textContent : null));

function isInSight(locator) {
    return locator.evaluate((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
}

test("every field of every record has a visible sentence", async (t) => {
    for (const file of [demo, report(samples(".m"))]) {
        const page = await open(t, file);
        for (const owner of ["-", "Eat"]) {
            await go(page, { view: "records", class: "Person", owner });
            assert(await page.locator(".slot").count() >= 8);
            assert.equal(await page.locator(".slot .about:visible").count(), await page.locator(".slot").count());
            assert.deepEqual(await texts(page, ".fields dt"), ["_cmd", "method_type", "_imp"]);
        }
    }
});

test("the focus survives Reset, a link, Close and Escape", async (t) => {
    const page = await open(t, demo, { view: "attach" });
    await page.locator(".file").first().press("End");
    await page.getByRole("button", { name: "Reset" }).press("Enter");
    assert.notEqual(await focused(page), null);
    await page.locator("a.selector").press("Enter");
    await page.locator(".journey").waitFor();
    assert.equal(await focused(page), "Follow a message");

    await go(page, { view: "overview" });
    await page.getByRole("link", { name: "-legs", exact: true }).press("Enter");
    await page.locator(".docked").waitFor();
    assert.match(await focused(page), /^legs/);
    await page.getByRole("button", { name: "Close" }).press("Enter");
    assert.match(await focused(page), /^legs/);
    await page.keyboard.press("Enter");
    await page.locator(".docked").waitFor();
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(".docked").count(), 0);
    assert.match(await focused(page), /^legs/);
});

test("more passes the focus to the first new row, and the focus never hides under the dock", async (t) => {
    const page = await open(t, crowd, { view: "records", owner: "-", entry: "-shared" });
    await page.locator(".list-table .more").press("Enter");
    assert.match(await focused(page), /^own7/);
    for (let count = 0; count < 20; count++) await page.keyboard.press("Tab");
    assert.match(await focused(page), /^own27/);
    assert(await isInSight(page.locator(":focus")));
});

test("Back returns to the same scroll position and link", async (t) => {
    const page = await open(t, demo, {}, PHONE);
    const link = page.getByRole("link", { name: "_reading" });
    await link.scrollIntoViewIfNeeded();
    const top = await page.evaluate(() => scrollY);
    assert(top > 300);
    await link.click();
    await page.locator(".docked").waitFor();
    await page.goBack();
    await link.waitFor();
    assert.deepEqual([await page.evaluate(() => scrollY), await focused(page)], [top, "_reading"]);
});

test("a shared address holds the order of the files, and a damaged one is ignored", async (t) => {
    const page = await open(t, demo, { view: "attach" });
    await page.locator(".file").nth(1).press("End");
    await page.getByRole("link", { name: "Lookup" }).click();
    await page.locator(".journey").waitFor();
    const place = Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));
    for (const [order, winner] of [[place.order, "Eat"], ["1-2.99-0", "Test"]])
        assert.match(await (await open(t, demo, { ...place, order })).locator(".outcome").textContent(), new RegExp(`^-\\[Person\\(${winner}`));
});

test("search takes a method's full name and a category's file name", async (t) => {
    const page = await open(t, demo);
    for (const [search, groups, chip] of [
        ["-[Person run]", ["Person", "Person (Eat)", "Person (Test)"], "-run"],
        ["+[Person(Test) load]", ["Person (Test)"], "+load"],
        ["Person+Eat", ["Person (Eat)"], "-run"],
        ["Person+Eat.m", ["Person (Eat)"], "-run"],
    ]) {
        await go(page, { view: "overview", search });
        assert.deepEqual([await texts(page, ".group-head b"), (await texts(page, ".card .chip"))[0]], [groups, chip], search);
    }
    await page.getByRole("searchbox").press("Escape");
    assert.equal(await page.locator(".matches").count(), 0);
});

test("lookup takes the form that explain does, refuses a blank, and explains forwarding", async (t) => {
    const page = await open(t, demo, { view: "lookup", class: "Person" });
    const field = page.getByLabel("Selector", { exact: true });
    const send = async (text) => {
        await field.fill(text);
        await field.press("Enter");
        return page.locator(".outcome").textContent();
    };
    const outcome = await send("-[Animal eat]");
    assert.equal(outcome, "-[Animal(Behavior) eat] runs.");
    for (const text of ["  ", "-", "-[Nobody eat]"]) {
        assert.equal(await send(text), outcome);
        assert.notEqual(await field.evaluate((input) => input.validationMessage), "");
    }
    assert.match(await send("fly"), /unrecognized selector/);
    assert.deepEqual(await texts(page, ".forwarding li > code:last-of-type"),
        ["+resolveInstanceMethod:", "-forwardingTargetForSelector:", "NSInvocation", "-doesNotRecognizeSelector:"]);
});

test("among 14 categories no loser is folded away", async (t) => {
    const page = await open(t, crowd, { view: "lookup", entry: "-shared" });
    assert.deepEqual(await texts(page, ".passed-over .name"), ["(C3)", "own list"]);
    await go(page, { view: "attach" });
    assert.deepEqual(await texts(page, ".attached .box:has(.hidden) b"), ["Root (C3)", "Root"]);
});

test("on a phone, ivars' names and types are whole, and results come into sight", async (t) => {
    const page = await open(t, demo, { view: "layout", class: "Sensor" }, PHONE);
    const cut = await page.locator(".stretch b, .ivars td").evaluateAll((all) => all.filter((element) =>
        element.scrollWidth > element.clientWidth + 1 || element.getBoundingClientRect().right > innerWidth).map((element) => element.textContent));
    assert.deepEqual(cut, []);
    await go(page, { view: "lookup" });
    await page.getByRole("button", { name: "-jump" }).click();
    assert(await isInSight(page.locator(".outcome")));
    await go(page, { view: "attach" });
    await page.getByRole("button", { name: "Link Person+Eat.cpp later" }).click();
    assert(await isInSight(page.locator(".contest .winner")));
});

test("each diagram is saved as SVG of plain shapes and text", async (t) => {
    const page = await open(t, demo);
    for (const [view, word, arrows] of [["records", "struct _category_t", true], ["attach", "Person (Test)"], ["lookup", "NSObject", true],
        ["extensions", "_class_ro_t", true], ["storage", "@selector(legs)", true], ["layout", "_reading"], ["blocks", "__forwarding", true]]) {
        await go(page, { view });
        if (arrows) await page.locator(".arrow").first().waitFor({ state: "attached" });
        const [download] = await Promise.all([page.waitForEvent("download"), page.locator(".save").first().click()]);
        assert.equal(download.suggestedFilename(), `${view}.svg`);
        const text = readFileSync(await download.path(), "utf8");
        const [tags, words] = await page.evaluate((xml) => {
            const all = [...new DOMParser().parseFromString(xml, "image/svg+xml").querySelectorAll("*")];
            return [[...new Set(all.map(({ tagName }) => tagName))], all.filter(({ tagName }) => tagName === "text").map(({ textContent }) => textContent)];
        }, text);
        assert.deepEqual(tags.filter((tag) => !["svg", "g", "rect", "path", "text", "clipPath"].includes(tag)), []);
        assert(words.includes(word), view);
        assert.equal(/rotate\(.*z"|z" transform/.test(text), Boolean(arrows), view);
        assert.doesNotMatch(text, /NaN|var\(|color\(/);
    }
});
