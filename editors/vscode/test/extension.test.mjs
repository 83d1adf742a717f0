// The packed extension in a real VS Code (code-server), driven in Chromium.
// CODE_SERVER, REWRITE_SCAN and VSIX name the editor, the program and the package. SCREENSHOTS
// may name a folder for a picture of each step, and PATIENCE the seconds to wait for each thing.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const { CODE_SERVER, REWRITE_SCAN, VSIX, SCREENSHOTS } = process.env;
const PATIENCE = Number(process.env.PATIENCE ?? 90) * 1000;
const SAMPLES = new URL("../../../samples", import.meta.url).pathname;
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "rewrite-scan-vscode-"));
const workspace = path.join(scratch, "workspace"), marker = path.join(scratch, "was-run");

function write(file, text, mode) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode });
}

for (const name of fs.readdirSync(SAMPLES).filter((found) => /^(Base|Person.*)\.[hm]$/.test(found)))
    write(path.join(workspace, name), fs.readFileSync(path.join(SAMPLES, name)));
// The workspace names a program of its own, which must wait until the workspace is trusted.
write(path.join(workspace, "own"), `#!/bin/sh\n: >${marker}\nexec ${REWRITE_SCAN} "$@"\n`, 0o755);
write(path.join(workspace, ".vscode", "settings.json"), JSON.stringify({ "rewrite-scan.path": "./own" }));
const project = path.join(workspace, "Demo.xcodeproj", "project.pbxproj");
// No installed copy has this name. A remote editor takes a program's path from the machine's settings.
write(path.join(scratch, "data", "Machine", "settings.json"),
    JSON.stringify({ "rewrite-scan.path": "rewrite-scan-under-test" }));
write(path.join(scratch, "data", "User", "settings.json"), JSON.stringify({
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "security.workspace.trust.startupPrompt": "never",
    "workbench.quickOpen.closeOnFocusLost": false,
    "workbench.reduceMotion": "on",
    "files.autoSave": "off",
    "editor.minimap.enabled": false,
    "extensions.autoCheckUpdates": false,
    "extensions.ignoreRecommendations": true,
    "telemetry.telemetryLevel": "off",
    "chat.disableAIFeatures": true,
    "git.enabled": false,
}));

const folders = ["--user-data-dir", path.join(scratch, "data"), "--extensions-dir", path.join(scratch, "extensions"),
    "--config", path.join(scratch, "config.yaml")];
const programs = path.join(scratch, "bin");
const PATH = [programs, path.dirname(CODE_SERVER), "/usr/bin", "/bin"].join(path.delimiter);
write(path.join(scratch, ".profile"), `PATH='${PATH}'\n`); // the editor asks a login shell for its PATH
const env = { ...process.env, PATH, HOME: scratch, SHELL: "/bin/sh", XDG_CACHE_HOME: scratch, XDG_DATA_HOME: scratch,
    EXTENSIONS_GALLERY: "{}" };
execFileSync(CODE_SERVER, [...folders, "--install-extension", VSIX], { env });
const server = spawn(CODE_SERVER, [...folders, "--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry",
    "--disable-update-check"], { env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
const stopServer = () => server.exitCode ?? server.signalCode ?? process.kill(-server.pid, "SIGKILL");
process.on("exit", stopServer);
const address = await new Promise((resolve, reject) => {
    server.on("exit", () => reject(new Error("code-server has ended")));
    readline.createInterface(server.stdout).on("line", (line) => {
        const found = /listening on (http:\S+)/.exec(line);
        if (found) resolve(found[1]);
    });
});

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
        "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
page.setDefaultTimeout(PATIENCE);
after(async () => {
    await browser.close();
    stopServer();
    await once(server, "exit");
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
await page.goto(`${address}?folder=${workspace}`);
await page.locator(".explorer-item", { hasText: "Person+Test.m" }).waitFor();

const seen = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const gone = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor({ state: "hidden" });
const warnings = (count) => seen("[id='status.problems']", new RegExp(`0\\s+${count}\\s*$`));
const report = page.frameLocator("iframe.webview").frameLocator("#active-frame")
    .frameLocator("iframe:not([style*=hidden])");

const pick = (row) => page.locator(".quick-input-list .label-name").getByText(row, { exact: true }).first().click();

/** Types into the quick input, which takes a file, `>command`, `@symbol` or `:line`, and picks a row. */
async function quickly(text, row) {
    await page.locator(".command-center-center, .window-title").first().click();
    await page.locator(".quick-input-box input").fill(text);
    await pick(row);
}

const command = (name) => quickly(`>${name}`, name);

/** The editor drops a hover or a list of fixes if diagnostics arrive meanwhile, so this asks again. */
async function popUp(name, selector, text) {
    for (const end = Date.now() + PATIENCE; ;) {
        await command(name);
        try {
            return await page.locator(selector, { hasText: text }).first().waitFor({ timeout: 4000 });
        } catch (error) {
            if (Date.now() > end) throw error;
        }
    }
}

async function open(name, line, column = 1) {
    await quickly(`${name}:${line}:${column}`, name);
    await seen(".tab.active", name);
    await seen(".statusbar-item", `Ln ${line}, Col ${column}`);
}

/** The steps build on each other, so the first failure ends them. */
let failed = false;
function step(name, body) {
    test(name, async (context) => {
        if (failed) return context.skip("an earlier step failed");
        failed = true;
        try {
            await body();
            failed = false;
        } finally {
            if (SCREENSHOTS) await page.screenshot({ path: path.join(SCREENSHOTS, `${name.slice(0, 12)}.png`) });
        }
    });
}

step("without the program, it says how to install it", async () => {
    await open("Person+Test.m", 10, 10);
    await seen(".notification-list-item-message", /rewrite-scan-under-test was not found.*install/);
    await command("Notifications: Clear All Notifications");
    fs.mkdirSync(programs);
    fs.symlinkSync(REWRITE_SCAN, path.join(programs, "rewrite-scan-under-test"));
    await command("rewrite-scan: Restart the Server");
});

step("a finding and its lens appear", async () => {
    await seen(".codelens-decoration", "replaces Person (Eat), Person");
    await seen(".squiggly-warning");
    await warnings(2);
});

step("outline and hover", async () => {
    await quickly("@run", "-run");
    await popUp("Show or Focus Hover", ".monaco-hover", /-\s\(void\)run/);
    await page.keyboard.press("Escape");
});

step("the quick fix clears the finding, and undoing it brings it back", async () => {
    await open("Person+Test.m", 10, 10);
    for (const left of [1, 0]) { // the method has a finding of each of two rules
        await popUp("Quick Fix...", ".action-widget .monaco-list-row", "Ignore category-");
        await page.keyboard.press("Enter");
        await warnings(left);
    }
    await seen(".view-line", /rewrite-scan:\signore\scategory-[-a-z]+,\scategory-/);
    await gone(".squiggly-warning");
    await command("File: Revert File");
    await warnings(2);
});

step("tidy rewriting beside the source", async () => {
    await command("rewrite-scan: Show the Tidy Rewriting");
    await seen(".view-line", "_I_Person_Test_run");
});

step("report follows a save, and a click leads to the source", async () => {
    await command("rewrite-scan: Open the Report");
    await report.locator("a[href*='view=findings']").first().click();
    await report.getByText("Person (Test)").first().waitFor();

    await page.locator(".tab", { hasText: "Person+Test.m" }).click();
    await open("Person+Test.m", 10, 10);
    await page.keyboard.type("x"); // -run is now -rxun, so Eat wins
    await warnings(1);
    await command("File: Save");
    await report.getByText("Person (Test)").first().waitFor({ state: "hidden" });
    await report.locator("[data-file$='Person+Eat.m']").first().click();
    await seen(".tab.active", "Person+Eat.m");
    await seen(".statusbar-item", "Ln 10,");
});

step("with a project, the report's own menu switches the target", async () => {
    write(project, fs.readFileSync(new URL("project.pbxproj", import.meta.url)));
    await command("rewrite-scan: Restart the Server");
    const menu = report.locator("select[data-key='target']");
    await menu.selectOption("Plain");
    await report.locator("[data-file]").first().waitFor({ state: "hidden" });
    await menu.selectOption("Eating");
    await report.locator("[data-file$='Person.m']").first().click();
    await seen(".tab.active", "Person.m");
});

step("choosing a target changes the winner", async () => {
    await seen(".codelens-decoration", "Eating: replaced by Person (Eat)");
    await command("rewrite-scan: Choose the Target");
    await pick("Plain");
    await seen(".statusbar-item", "Target: Plain");
    await gone(".codelens-decoration", "replaced by Person (Eat)");
    await warnings(0);
    await report.getByText("Person (Eat)").first().waitFor({ state: "hidden" });
});

step("trust: only then is the workspace's own program run", async () => {
    assert(!fs.existsSync(marker));
    await command("Workspaces: Manage Workspace Trust");
    await page.getByRole("button", { name: /^Trust\b/ }).first().click();
    for (const end = Date.now() + PATIENCE; Date.now() < end && !fs.existsSync(marker);) await page.waitForTimeout(100);
    assert(fs.existsSync(marker));
});
