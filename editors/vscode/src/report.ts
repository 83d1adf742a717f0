// The report in a side panel. panel.ts is the script inside it.

import path from "node:path";
import * as vscode from "vscode";
import { run, userArguments, workspaceFolders } from "./program";

export type ToPanel = { page: string } | { problem: string };
export type FromPanel = { ready: true } | { file: string; line: number };

export class Report implements vscode.Disposable {
    private panel?: vscode.WebviewPanel;
    private inputs: string[] = [];
    private running?: AbortController;

    constructor(private readonly extension: vscode.Uri, private readonly options: () => string[]) {}

    show(): void {
        const open = vscode.window.activeTextEditor?.document.uri;
        if (this.panel) return this.panel.reveal(undefined, true);
        this.inputs = workspaceFolders().length || !open ? workspaceFolders() : [open.fsPath];
        if (!this.inputs.length) throw new Error("Open a folder or a file first.");

        const panel = this.panel = vscode.window.createWebviewPanel(
            "rewrite-scan.report", "rewrite-scan", { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
            { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [this.extension] });
        panel.onDidDispose(() => this.panel = undefined);
        panel.webview.onDidReceiveMessage((message: FromPanel) =>
            "ready" in message ? this.refresh() : this.jump(message.file, message.line));
        // The page inherits this policy, and its own allows only its one script and style.
        const script = panel.webview.asWebviewUri(vscode.Uri.joinPath(this.extension, "out", "panel.js"));
        panel.webview.html = `<!doctype html>
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; frame-src blob:;
                style-src 'unsafe-inline'; script-src 'unsafe-inline' ${panel.webview.cspSource}">
            <style>
                iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0 }
                body.vscode-light iframe { color-scheme: light }
                body.vscode-dark iframe { color-scheme: dark }
                pre { white-space: pre-wrap }
            </style>
            <pre>Reading…</pre>
            <script src="${script}"></script>`;
    }

    refresh(): void {
        if (!this.panel) return;
        this.running?.abort();
        const { signal } = this.running = new AbortController();
        const post = (message: ToPanel): void => {
            if (!signal.aborted) void this.panel?.webview.postMessage(message);
        };
        run(["report", ...this.options(), "-o", "-", ...this.inputs, ...userArguments().flags], signal)
            .then((page) => post({ page }), (error: Error) => post({ problem: error.message }));
    }

    private async jump(file: string, line: number): Promise<void> {
        const place = new vscode.Position(Math.max(line - 1, 0), 0);
        await vscode.window.showTextDocument(
            vscode.Uri.file(path.resolve(this.inputs[0], file)),
            { viewColumn: vscode.ViewColumn.One, selection: new vscode.Range(place, place) });
    }

    dispose(): void {
        this.running?.abort();
        this.panel?.dispose();
    }
}
