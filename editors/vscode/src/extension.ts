// Starts the language server, and offers the commands.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { explainMissingProgram, findProgram, run, userArguments, workspaceFolders } from "./program";
import { Report } from "./report";
import { TidyViews } from "./tidy";

const LANGUAGES = ["objective-c", "objective-cpp", "cpp", "c"];

let client: LanguageClient | undefined;

async function stopServer(): Promise<void> {
    const running = client;
    client = undefined;
    await running?.dispose().catch(() => undefined); // it may have crashed
}

/** Ordinary C++ is no reason to start, nor to complain that the program is missing. */
function isOurs(document: vscode.TextDocument): boolean {
    return document.languageId.startsWith("objective-c") || (document.languageId === "cpp" &&
        /__OBJC_RW_DLLIMPORT|sel_registerName|_block_impl_|_OBJC_\$_|_IMPL\s*\{/.test(document.getText()));
}

async function startServer(options: string[]): Promise<void> {
    await stopServer();
    const command = findProgram();
    if (!command) return void explainMissingProgram();
    client = new LanguageClient(
        "rewrite-scan",
        { command, args: ["lsp", ...options, ...userArguments().flags], options: { cwd: workspaceFolders()[0] } },
        { documentSelector: LANGUAGES.map((language) => ({ scheme: "file", language })) });
    await client.start();
}

/** The name, "" for all of them, or undefined if the user chose none. */
async function pickTarget(): Promise<string | undefined> {
    const listing = await run(["targets", "--json", ...workspaceFolders()]);
    const targets: { name: string; kind: string | null }[] = JSON.parse(listing).targets;
    const items = targets.map(({ name, kind }) => ({ label: name, description: kind ?? "", name }));
    const chosen = await vscode.window.showQuickPick(
        [{ label: "All targets", description: "each program on its own", name: "" }, ...items],
        { placeHolder: "The target whose link order decides which method wins" });
    return chosen?.name;
}

export function activate(context: vscode.ExtensionContext): void {
    const target = () => context.workspaceState.get<string>("target");
    const options = () => [...userArguments().options, ...(target() ? [`--target=${target()}`] : [])];
    const report = new Report(context.extensionUri, options);
    const tidy = new TidyViews();

    const status = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Right);
    status.command = "rewrite-scan.chooseTarget";
    status.tooltip = "rewrite-scan reads only this target. Click to choose another.";

    let starting: Promise<void> | undefined;
    const restart = () => {
        status.text = `Target: ${target()}`;
        if (target()) status.show();
        else status.hide();
        report.refresh();
        starting = (starting ?? Promise.resolve()).then(() => startServer(options())).catch(() => undefined);
    };
    const startFor = (document: vscode.TextDocument) => !starting && isOurs(document) && restart();
    const restartIfStarted = () => starting && restart();
    const command = (name: string, action: () => unknown) =>
        vscode.commands.registerCommand(`rewrite-scan.${name}`, async () => {
            try {
                await action();
            } catch (error) {
                void vscode.window.showErrorMessage((error as Error).message);
            }
        });

    const settingsFile = vscode.workspace.createFileSystemWatcher("**/.rewrite-scan");
    context.subscriptions.push(
        report, tidy, status, settingsFile,
        command("tidy", () => tidy.show()),
        command("report", () => report.show()),
        command("restart", restart),
        command("chooseTarget", async () => {
            const chosen = await pickTarget();
            if (chosen === undefined) return;
            await context.workspaceState.update("target", chosen);
            restart();
        }),
        settingsFile.onDidChange(restartIfStarted),
        settingsFile.onDidCreate(restartIfStarted),
        settingsFile.onDidDelete(restartIfStarted),
        vscode.workspace.onDidGrantWorkspaceTrust(restartIfStarted),
        vscode.workspace.onDidChangeConfiguration(
            (change) => change.affectsConfiguration("rewrite-scan") && restartIfStarted()),
        vscode.workspace.onDidOpenTextDocument(startFor),
        vscode.workspace.onDidSaveTextDocument((document) => {
            if (!LANGUAGES.includes(document.languageId)) return;
            report.refresh();
            tidy.refresh();
        }));
    vscode.workspace.textDocuments.forEach(startFor);
}

export const deactivate = stopServer;
