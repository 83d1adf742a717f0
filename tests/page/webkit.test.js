// The main views in WebKit, the engine of Safari, through WebKitGTK's WebDriver on a virtual screen.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, before, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { VIEWS, report, samples } from "./pages.js";

const address = pathToFileURL(report(samples(".cpp"))).href;
const [END, ENTER, ESCAPE] = ["\uE010", "\uE007", "\uE00C"];
let driver, base;

async function freePort() {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    await once(server.close(), "close");
    return port;
}

async function command(route, body = {}, method = "POST") {
    const response = await fetch(base + route, { method, body: method === "POST" ? JSON.stringify(body) : undefined });
    const { value } = await response.json();
    assert(response.ok, `${route}: ${JSON.stringify(value)}`);
    return value;
}

async function eventually(check) {
    for (let tries = 600; ; tries--) {
        try {
            return await check();
        } catch (error) {
            if (!tries || driver.exitCode !== null) throw error;
            await pause(50);
        }
    }
}

const evaluate = (script, ...args) => command("/execute/sync", { script: `return (${script})(...arguments)`, args });
const texts = (selector) => evaluate((all) => [...document.querySelectorAll(all)].map((element) => element.textContent), selector);
const shows = (selector, expected) => eventually(async () => assert.deepEqual(await texts(selector), expected));
const element = async (value) => `/element/${Object.values(await command("/element", { using: "css selector", value }))[0]}`;
const click = async (selector) => command(`${await element(selector)}/click`);
const type = async (selector, text) => command(`${await element(selector)}/value`, { text });

async function go(place) {
    await command("/url", { url: "about:blank" });
    await command("/url", { url: `${address}#${new URLSearchParams(place)}` });
}

before(async () => {
    const port = await freePort();
    base = `http://127.0.0.1:${port}`;
    driver = spawn("xvfb-run", ["-a", "-s", "-screen 0 1440x1000x24", "WebKitWebDriver", `--port=${port}`], { detached: true, stdio: "ignore" });
    await once(driver, "spawn").catch(() => assert.fail("install webkit2gtk-driver, xvfb and xauth"));
    await eventually(() => command("/status", {}, "GET"));
    base += `/session/${(await command("/session", { capabilities: {} })).sessionId}`;
});

after(async () => {
    if (base.includes("/session/")) await command("", {}, "DELETE");
    if (driver.exitCode === null && driver.pid) process.kill(-driver.pid);
});

test("WebKit draws every view, with its arrows, within the window", async () => {
    for (const width of [1400, 500]) {
        await command("/window/rect", { width, height: 900 });
        await go({});
        await evaluate(() => addEventListener("error", ({ message }) => (document.body.dataset.trouble = message)));
        for (const view of VIEWS) {
            await evaluate((name) => (location.hash = `view=${name}`), view);
            await eventually(async () => assert.deepEqual(await evaluate(() => ({
                tab: document.querySelector("[aria-current=page]").dataset.key,
                fits: document.documentElement.scrollWidth <= innerWidth,
                arrows: [...document.querySelectorAll(".diagram")].every((diagram) => diagram.querySelector(".arrow")),
                trouble: document.body.dataset.trouble ?? /undefined|\[object|NaN/.test(document.querySelector("main").textContent),
            })), { tab: `tab ${view}`, fits: true, arrows: true, trouble: false }));
        }
    }
});

test("in WebKit, reordering changes the winner, and a message can be sent", async () => {
    await command("/window/rect", { width: 1400, height: 900 });
    await go({ view: "attach" });
    await type(".file:nth-child(2)", END);
    await shows(".contest .winner", ["Person (Eat)"]);
    await click("[data-key='tab lookup']");
    await shows("h1", ["Follow a message"]);
    await evaluate(() => (document.querySelector(".send input").value = ""));
    await type(".send input", `-[Person jump]${ENTER}`);
    await shows(".outcome", ["-[Person jump] runs."]);
});

test("in WebKit, a row's details open and close", async () => {
    await go({ view: "records", class: "Animal" });
    await click("[data-key='entry -legs']");
    await shows(".docked h2 code", ["-[Animal(Behavior) legs]"]);
    await type("[data-key='entry -legs']", ESCAPE);
    await shows(".docked", []);
});
