// Making pages with the program that REWRITE_SCAN names, and opening them in headless Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = path.resolve(process.env.REWRITE_SCAN ?? path.join(ROOT, "build", "rewrite-scan"));

export const VIEWS = ["overview", "records", "attach", "lookup", "extensions", "storage", "layout", "blocks",
    "code", "differences", "findings"];

export const samples = (suffix) => ["Person", "Person+Eat", "Person+Test", "Animal", "Animal+Behavior", "Sensor", "Blocks"]
    .map((name) => path.join(ROOT, "samples", name + suffix));

function findChromium() {
    const folders = process.env.PATH.split(path.delimiter);
    const found = process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"]
        .flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
    assert(found, "no chromium on PATH; set CHROMIUM to the browser's path");
    return found;
}

const scratch = mkdtempSync(path.join(tmpdir(), "rewrite-scan-page-"));
const OFFLINE = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync"];
const browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE });
after(async () => {
    await browser.close();
    rmSync(scratch, { recursive: true });
});

export function write(name, content) {
    const file = path.join(scratch, name);
    writeFileSync(file, content);
    return file;
}

export function run(args, { status = 0, input } = {}) {
    const done = spawnSync(PROGRAM, args, { encoding: "utf8", input, maxBuffer: Infinity });
    assert.equal(done.status, status, done.stderr ?? done.error);
    return done.stdout;
}

let pageCount = 0;

export function report(args, options) {
    const file = path.join(scratch, `page-${pageCount++}.html`);
    run(["report", "-o", file, ...args], options);
    return file;
}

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
