// The tidy rewriting of a file, as a read-only document beside it.

import path from "node:path";
import * as vscode from "vscode";
import { run, userArguments } from "./program";

const SCHEME = "rewrite-scan-tidy";

export class TidyViews implements vscode.TextDocumentContentProvider, vscode.Disposable {
    private readonly changed = new vscode.EventEmitter<vscode.Uri>();
    readonly onDidChange = this.changed.event;
    private readonly registration = vscode.workspace.registerTextDocumentContentProvider(SCHEME, this);

    async show(): Promise<void> {
        const source = vscode.window.activeTextEditor?.document.uri;
        if (source?.scheme !== "file") throw new Error("Open a .m file or the rewriter's output first.");
        const name = `${path.parse(source.fsPath).name} (tidy).cpp`;
        const view = vscode.Uri.from({ scheme: SCHEME, path: name, query: source.fsPath });
        await vscode.window.showTextDocument(
            view, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false });
    }

    /** Any file may be a header of the ones that are shown. */
    refresh(): void {
        for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === SCHEME) this.changed.fire(uri);
    }

    provideTextDocumentContent(view: vscode.Uri): Promise<string> {
        const { options, flags } = userArguments();
        return run(["tidy", ...options.filter((option) => option === "--no-sdk"), view.query, ...flags])
            .catch((error: Error) => error.message.replace(/^/gm, "// "));
    }

    dispose(): void {
        this.registration.dispose();
        this.changed.dispose();
    }
}
