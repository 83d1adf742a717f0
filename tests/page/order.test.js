// The page holds no rules of its own: for any order of the files it agrees with `explain --json`.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { go, open, report, run, texts, write } from "./support.js";

const header = write("Family.h", `
__attribute__((objc_root_class)) @interface Root { Class isa; } @end
@interface Middle : Root @end
__attribute__((objc_nonlazy_class)) @interface Eager : Middle @end
@interface Leaf : Middle @end
@interface Leaf (Direct) - (void)direct __attribute__((objc_direct)); @end
`);
const files = Object.entries({
    Leaf: "@implementation Leaf + (void)load {} - (void)a {} + (void)c {} @end",
    Eager: "@implementation Eager @end",
    Middle: "@implementation Middle + (void)load {} - (void)a {} - (void)b {} @end",
    Root: "@implementation Root + (void)load {} - (void)d {} @end @implementation Middle (R) - (void)b {} @end",
    Two: `@implementation Leaf (One) + (void)load {} - (void)a {} @end
          @implementation Leaf (Two) + (void)load {} - (void)a {} + (void)c {} @end`,
    Three: `@implementation Root (Three) + (void)load {} - (void)d {} @end
            @implementation Leaf (Three) - (void)a {} + (void)c {} @end
            @implementation Middle (Three) - (void)b {} @end`,
    Direct: "@implementation Leaf (Direct) - (void)direct {} @end @implementation Root (Four) - (void)d {} @end",
}).map(([name, text]) => write(`${name}.m`, `#import "${path.basename(header)}"\n${text}\n`));

const ORDERS = [[0, 1, 2, 3, 4, 5, 6], [6, 5, 4, 3, 2, 1, 0], [1, 5, 0, 6, 4, 3, 2], [4, 3, 6, 1, 5, 2, 0]];
const MESSAGES = ["-a", "-b", "+c", "+d", "-c", "-direct", "+initialize"];

const fullName = (sign, { class: name, category }, selector) => `${sign}[${name}${category ? `(${category})` : ""} ${selector}]`;

async function assertListsAgree(page, { name, ...lists }) {
    for (const [list, sign] of [["instance_methods", "-"], ["class_methods", "+"]]) {
        await go(page, { view: "attach", class: name, list });
        const shown = await page.locator(".attached .row").evaluateAll((rows) => rows.map((row) =>
            [row.closest(".box").querySelector("b").textContent, row.textContent, !row.matches(".hidden")]));
        assert.deepEqual(shown, lists[list].map(({ selector, category, wins }) =>
            [category ? `${name} (${category})` : name, sign + selector, wins || selector === "load"]));
    }
}

async function assertLookupAgrees(page, inputs, message) {
    const [lookup] = JSON.parse(run(["explain", "--json", "--class", "Leaf", `--selector=${message}`, ...inputs])).lookups;
    await go(page, { view: "lookup", class: "Leaf", entry: message });
    const visited = lookup.steps.map((step) => step.class + (step.metaclass ? "metaclass" : "class"));
    assert.deepEqual((await texts(page, ".node.visited .box-head")).sort(), visited.sort(), message);
    const [outcome] = await texts(page, ".outcome");
    const sign = lookup.steps.at(-1).metaclass ? "+" : "-";
    if (lookup.winner) assert.equal(outcome.split(/ runs| is the first/)[0], fullName(sign, lookup.winner, lookup.selector));
    else assert.match(outcome, { unrecognized: /unrecognized selector/, built_in: /empty \+initialize/ }[lookup.outcome]);
}

test("lists, winners, lookups and +load agree with explain for each order", async (t) => {
    const page = await open(t, report(files), { view: "attach", class: "Leaf" });
    await page.getByRole("button", { name: /^Other files/ }).click();
    for (const order of ORDERS) {
        const inputs = order.map((at) => files[at]);
        for (const input of inputs) await page.getByTitle(input).press("End");
        assert.deepEqual(await texts(page, ".file .name"), inputs.map((input) => path.basename(input)));

        const expected = JSON.parse(run(["explain", "--json", ...inputs]));
        assert.equal(expected.load_order.length, 6);
        for (const klass of expected.classes) await assertListsAgree(page, klass);
        assert.deepEqual(await texts(page, ".loads code"), expected.load_order.map((load) => fullName("+", load, "load")));
        for (const message of MESSAGES) await assertLookupAgrees(page, inputs, message);
    }
});
