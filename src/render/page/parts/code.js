// Excerpts of the inputs, with one stretch lit.

import { data, fileLabel } from "../core/data.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { coloured } from "./colours.js";
import { glossesIn } from "./glosses.js";
import { firstOf } from "./widgets.js";

const CONTEXT_LINES = 2;
const FIRST_LINES = 60;
const FIRST_GLOSSES = 8;
const DEEPEST_HANG = 10;

/**
 * @typedef {object} PaneOptions
 * @property {string} [decoded] shown if the page has no text for the place
 * @property {import("../core/dom.js").Child} [note] why there is no text
 * @property {string} [text] shown in place of the input's own
 * @property {import("../core/dom.js").Child} [choice] a control for the caption
 * @property {boolean} [context] also show the lines round it
 * @property {boolean} [glossed] say beside each line what it does
 */

/**
 * @param {number | undefined} number
 * @param {string} text
 * @param {string} kind
 * @param {import("../core/dom.js").Child} [gloss]
 */
function codeLine(number, text, kind, gloss) {
    const hang = Math.min(text.search(/\S|$/) + 2, DEEPEST_HANG);
    return h(`div.line.${kind}`, { "data-number": number }, h("span.text", { "--hang": hang }, coloured(text)), gloss);
}

/**
 * @param {number} file
 * @param {number} line
 */
function glossOf(file, line) {
    const glosses = glossesIn(file).get(line);
    return glosses && h("div.gloss", firstOf(`gloss ${file} ${line}`, glosses, FIRST_GLOSSES, ({ draw }) => draw()));
}

/**
 * @param {Where} where
 * @param {number} context how many lines to add on either side, where the page has them
 * @returns {{ number: number, text: string }[]}
 */
export function quotedLines({ file, line = 0, end_line: end = line }, context) {
    const excerpt = data.files[file].excerpts.findLast((each) => each.line <= line);
    if (!excerpt) return [];
    const lines = excerpt.text.split("\n", end + context + 1 - excerpt.line);
    if (line >= excerpt.line + lines.length) return [];
    const from = Math.max(excerpt.line, line - context);
    const wanted = lines.slice(from - excerpt.line);
    const indent = wanted.reduce((least, text) => (text.trim() ? Math.min(least, text.search(/\S/)) : least), Infinity);
    return wanted.map((text, at) => ({ number: from + at, text: text.slice(indent) }));
}

/**
 * @param {Where} where
 * @param {PaneOptions} options
 */
function paneLines(where, { context, glossed, text: given }) {
    const { file, line: first = 0, end_line: last = first } = where;
    if (given) return firstOf(`given ${file} ${first}`, given.trimEnd().split("\n"), FIRST_LINES, (text) => codeLine(undefined, text, "lit"));
    const quoted = quotedLines(where, context ? CONTEXT_LINES : 0);
    const lines = quoted.length || !glossed ? quoted
        : [...glossesIn(file).keys()].flatMap((number = 0) => (number >= first && number <= last ? { number, text: "…" } : []))
            .sort((a, b) => a.number - b.number);
    return lines.length > 0 && firstOf(`lines ${file} ${first}`, lines, FIRST_LINES, ({ number, text }) =>
        codeLine(number, text, number >= first && number <= last ? "lit" : "", glossed && glossOf(file, number)));
}

/** @param {Where | undefined} where */
export function positionOf(where) {
    return where && (where.line ? `${fileLabel(where.file)}:${where.line}` : fileLabel(where.file));
}

/**
 * An editor that shows the page opens `data-file` at `data-line` on a click.
 * @param {Where | undefined} where
 */
export function positionLabel(where, text = positionOf(where)) {
    return h("span.position", where?.line ? { "data-file": data.files[where.file].path, "data-line": where.line } : {}, text);
}

/**
 * @param {import("../core/dom.js").Child} title
 * @param {Where | undefined} where
 * @param {PaneOptions} options
 */
export function codePane(title, where, options = {}) {
    const { decoded, note, glossed, choice } = options;
    return h(`figure.pane.${glossed ? "glossed" : ""}`,
        h("figcaption", h("b", title), positionLabel(where), choice),
        h("div.code", (where && paneLines(where, options)) || [
            decoded && codeLine(undefined, decoded, "lit"),
            h("p.code-note", !where ? note
                : t(data.files[where.file].binary ? "code.binary" : where.file < data.input_count ? "code.unavailable" : "code.sdk")),
        ]));
}
