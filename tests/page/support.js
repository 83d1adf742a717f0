// Opening pages in headless Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export * from "./pages.js";

export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

function findChromium() {
    const folders = process.env.PATH.split(path.delimiter);
    const found = process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"]
        .flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
    assert(found, "no chromium on PATH; set CHROMIUM to the browser's path");
    return found;
}

const OFFLINE = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync"];
const browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE });
after(() => browser.close());

/** The test fails if the page logs an error, opens a dialog, or asks for anything but itself. */
export async function open(test, file, place = {}, options = {}) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce", ...options });
    const page = await context.newPage();
    const address = pathToFileURL(file).href;
    const trouble = [];
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.stack));
    page.on("dialog", (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => request.url().split("#")[0] === address || trouble.push(request.url()));
    test.after(async () => {
        await context.close();
        assert.deepEqual(trouble, []);
    });
    await page.goto(`${address}#${new URLSearchParams(place)}`);
    return page;
}

/** Follows an address within the page, and waits until it is drawn. */
export function go(page, place) {
    return page.evaluate((hash) => location.hash === hash || new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(true), { once: true });
        location.hash = hash;
    }), `#${new URLSearchParams(place)}`);
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
