// Finding the program and running it, never through a shell.

import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import path from "node:path";
import * as vscode from "vscode";

const HOMEBREW = ["/opt/homebrew/bin", "/usr/local/bin"];

/** VS Code leaves the workspace's values out of these until the workspace is trusted. */
const settings = () => vscode.workspace.getConfiguration("rewrite-scan");

const programName = () => settings().get<string>("path") || "rewrite-scan";

export const workspaceFolders = (): string[] =>
    (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);

function isProgram(file: string): boolean {
    try {
        accessSync(file, constants.X_OK);
        return statSync(file).isFile();
    } catch {
        return false;
    }
}

/** A relative path, in the setting or in PATH, would lead into the workspace. */
export function findProgram(): string | undefined {
    const name = programName();
    const places = name.includes("/")
        ? (vscode.workspace.isTrusted ? workspaceFolders() : [])
        : [...(process.env.PATH ?? "").split(path.delimiter), ...HOMEBREW];
    const candidates = path.isAbsolute(name) ? [name] : places.map((place) => path.join(place, name));
    return candidates.find((candidate) => path.isAbsolute(candidate) && isProgram(candidate));
}

export async function explainMissingProgram(): Promise<void> {
    const choice = await vscode.window.showErrorMessage(
        `The program ${programName()} was not found. To install it, go to its source folder and run ` +
        '"scripts/brew-install" (macOS) or "meson setup build && meson install -C build". Or set rewrite-scan.path.',
        "Open the Setting");
    if (choice) await vscode.commands.executeCommand("workbench.action.openSettings", "rewrite-scan.path");
}

/** The user's arguments, as options and as the `--` with clang's flags. */
export function userArguments(): { options: string[]; flags: string[] } {
    const words = settings().get<string[]>("arguments") ?? [];
    const dashes = words.includes("--") ? words.indexOf("--") : words.length;
    return { options: words.slice(0, dashes), flags: words.slice(dashes) };
}

/** What it printed. An input that was not read whole still gives output, so only none is a failure. */
export function run(words: string[], signal?: AbortSignal): Promise<string> {
    const program = findProgram();
    if (!program) return Promise.reject(new Error(`the program ${programName()} was not found; set rewrite-scan.path`));
    const options = { cwd: workspaceFolders()[0], maxBuffer: 1 << 29, signal };
    return new Promise((resolve, reject) => {
        execFile(program, words, options, (error, output, errors) => {
            if (output && !signal?.aborted) resolve(output);
            else reject(new Error(errors.trim() || error?.message));
        });
    });
}
