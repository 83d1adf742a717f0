// Making inputs and pages, with the program that REWRITE_SCAN names.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = path.resolve(process.env.REWRITE_SCAN ?? path.join(ROOT, "build", "rewrite-scan"));

export const VIEWS = ["overview", "records", "attach", "lookup", "extensions", "storage", "layout", "blocks",
    "code", "differences", "findings"];

export const samples = (suffix) => ["Person", "Person+Eat", "Person+Test", "Animal", "Animal+Behavior", "Sensor", "Blocks"]
    .map((name) => path.join(ROOT, "samples", name + suffix));

export const ROOT_CLASS = "__attribute__((objc_root_class)) @interface Root { Class isa; }\n@end\n";

const scratch = mkdtempSync(path.join(tmpdir(), "rewrite-scan-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function write(name, content) {
    const file = path.join(scratch, name);
    mkdirSync(path.dirname(file), { recursive: true });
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

/** The rewriter's output for a source file. */
export function rewrite(source, ...flags) {
    const file = write(`${path.basename(source, ".m")}.cpp`, "");
    run(["rewrite", source, "-o", file, ...flags]);
    return file;
}
