// Syntax colours for one line of C or Objective-C.

import { h } from "../core/dom.js";

const KEYWORDS =
    "static|struct|const|void|int|char|short|long|float|double|unsigned|signed|return|if|else|" +
    "for|while|sizeof|extern|typedef|id|SEL|Class|BOOL|instancetype|self|super|nil|" +
    "__block|__weak|__strong|__unsafe_unretained|__attribute__";
const TOKEN_KINDS = ["comment", "string", "keyword", "number"];
const TOKEN = new RegExp(
    String.raw`(//.*|/\*.*?(?:\*/|$))|(@?"(?:\\.|[^"\\])*"?)|(@\w+|\b(?:${KEYWORDS})\b)|(\b\d\w*)`,
    "g",
);

/** @param {string} line */
export function coloured(line) {
    const runs = [];
    let end = 0;
    for (const match of line.matchAll(TOKEN)) {
        const kind = TOKEN_KINDS[match.slice(1).findIndex(Boolean)];
        runs.push(line.slice(end, match.index), h(`span.${kind}`, match[0]));
        end = match.index + match[0].length;
    }
    return [runs, line.slice(end)];
}
