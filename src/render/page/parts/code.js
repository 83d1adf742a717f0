// Excerpts of the inputs, coloured, with one stretch lit.

import { data, fileLabel } from "../core/data.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";

const CONTEXT_LINES = 3;
const MOST_LINES = 60;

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

/**
 * @param {number | undefined} number
 * @param {string} text
 * @param {boolean} lit
 */
function codeLine(number, text, lit) {
    return h(`div.line.${lit ? "lit" : ""}`, { "data-number": number }, h("span", coloured(text)));
}

/**
 * @param {Where} where
 * @param {number} context how many lines to show on either side, where the page has them
 */
function excerptLines({ file, line = 0, end_line: end = line }, context) {
    const excerpt = data.files[file].excerpts.findLast((each) => each.line <= line);
    const lines = excerpt?.text.split("\n") ?? [];
    if (!excerpt || line >= excerpt.line + lines.length) return undefined;
    const from = Math.max(excerpt.line, line - context);
    const wanted = lines.slice(from - excerpt.line, end + context + 1 - excerpt.line);
    const shown = wanted.slice(0, MOST_LINES);
    const indent = Math.min(...shown.filter((text) => text.trim()).map((text) => text.search(/\S/)));
    return [
        shown.map((text, at) => codeLine(from + at, text.slice(indent), from + at >= line && from + at <= end)),
        wanted.length > shown.length && h("p.code-note", t("code.more", { count: wanted.length - shown.length })),
    ];
}

/** @param {Where | undefined} where */
export function positionOf(where) {
    return where && (where.line ? `${fileLabel(where.file)}:${where.line}` : fileLabel(where.file));
}

/**
 * @typedef {object} PaneOptions
 * @property {string} [decoded] shown if the page has no text for the place
 * @property {import("../core/dom.js").Child} [note] why there is no text
 * @property {boolean} [context] also show the lines round it
 */

/**
 * @param {import("../core/dom.js").Child} title
 * @param {Where | undefined} where
 * @param {PaneOptions} options
 */
export function codePane(title, where, { decoded, note, context = false } = {}) {
    const lines = where && excerptLines(where, context ? CONTEXT_LINES : 0);
    return h("figure.pane",
        h("figcaption", h("b", title), h("span.position", positionOf(where))),
        h("div.code", lines ?? [
            decoded && codeLine(undefined, decoded, true),
            h("p.code-note", where ? t("code.unavailable") : note),
        ]));
}
