// Runs in the report's panel. The page has a frame of its own, since VS Code takes over the links of
// a panel, and the page keeps its place in the address.

import type { FromPanel, ToPanel } from "./report";

declare function acquireVsCodeApi(): { postMessage(message: FromPanel): void };

const editor = acquireVsCodeApi();
const notice = document.querySelector("pre")!;
let shown: HTMLIFrameElement | undefined;

function reportClicks(page: Document): void {
    page.documentElement.classList.add("in-editor");
    page.addEventListener("click", (event) => {
        const place = (event.target as Element).closest<HTMLElement>("[data-file]")?.dataset;
        if (place?.file) editor.postMessage({ file: place.file, line: Number(place.line) || 1 });
    }, true);
}

/** The new page takes the old one's place only once it is drawn, at the same view and height. */
function show(page: string): void {
    const frame = document.createElement("iframe");
    const address = URL.createObjectURL(new Blob([page], { type: "text/html" }));
    frame.src = address + (shown?.contentWindow?.location.hash ?? "");
    frame.style.visibility = "hidden";
    // The page also loads again by itself, when the reader picks another of its targets.
    frame.addEventListener("load", () => {
        reportClicks(frame.contentDocument!);
        if (frame === shown) return;
        frame.contentWindow!.scrollTo(0, shown?.contentWindow?.scrollY ?? 0);
        frame.style.visibility = "";
        notice.textContent = "";
        discardAllBut(frame);
        shown = frame;
    });
    discardAllBut(shown);
    document.body.append(frame);
}

function discardAllBut(kept: HTMLIFrameElement | undefined): void {
    for (const frame of document.querySelectorAll("iframe")) {
        if (frame === kept) continue;
        URL.revokeObjectURL(frame.src.split("#")[0]);
        frame.remove();
    }
}

addEventListener("message", ({ data }: MessageEvent<ToPanel>) => {
    if ("page" in data) return show(data.page);
    shown = undefined;
    discardAllBut(undefined);
    notice.textContent = data.problem;
});
editor.postMessage({ ready: true });
