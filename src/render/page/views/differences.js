// Each place where the rewriter's output is not what the compiler emits.

import { allEntries, data, fullName, userClasses } from "../core/data.js";
import { groupBy, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { recordPlace } from "../parts/entries.js";
import { emptyNote, firstOf, link } from "../parts/widgets.js";

/**
 * @typedef {object} Difference
 * @property {Departure | "category-name" | "block-kind" | "capture"} kind
 * @property {string} subject
 * @property {import("../core/state.js").Place} place
 * @property {import("../core/language.js").Values} values
 */

/**
 * @param {import("../core/data.js").Owner} owner
 * @returns {Difference[]}
 */
function ownerDifferences(owner) {
    const found = allEntries(owner).flatMap((entry) => {
        const { departure: kind, selector, table_attributes: written, attributes, encoding } = entry.member;
        const subject = selector ? fullName(entry) : `${owner.label}.${entry.label}`;
        return kind ? { kind, subject, place: recordPlace(owner, entry.id), values: { written, value: attributes ?? encoding } } : [];
    });
    const written = owner.category && owner.members.record?.fields?.find(({ name }) => name === "name")?.value;
    if (!written || written === owner.category) return found;
    return [{ kind: "category-name", subject: owner.label, place: recordPlace(owner), values: { written, value: owner.category } }, ...found];
}

/**
 * @param {Block} block
 * @param {number} at
 * @returns {Difference[]}
 */
function blockDifferences({ name, kind, written_kind: written, captures = [] }, at) {
    const place = { view: "blocks", owner: String(at) };
    /** @type {Difference[]} */
    const found = captures.flatMap((capture) => {
        const departure = capture.kind === "static" || capture.kind === "constant" ? "capture" : capture.departure;
        return departure ? { kind: departure, subject: `${name}.${capture.name}`, place, values: { value: capture.type } } : [];
    });
    return kind && written && kind !== written ? [{ kind: "block-kind", subject: name, place, values: {} }, ...found] : found;
}

/** @param {[Difference["kind"], Difference[]]} group */
function differenceGroup([kind, differences]) {
    const row = (/** @type {Difference} */ { subject, place, values }) =>
        h("div.both", link("a", place, h("code", subject)),
            h("span.written", t(`differs.${kind}.rewriter`, values)), h("span.compiled", t(`differs.${kind}.compiler`, values)));
    return h("section.panel",
        h("div.both.heads", h("h2", t(`differs.${kind}`)), h("span", t("differences.rewriter")), h("span", t("differences.compiler"))),
        firstOf(`differences ${kind}`, differences, 8, row));
}

function drawDifferences() {
    const all = [...userClasses.flatMap(({ owners }) => [...owners].reverse().flatMap(ownerDifferences)), ...data.blocks.flatMap(blockDifferences)];
    if (all.length) return [...groupBy(all, ({ kind }) => kind)].map(differenceGroup);
    const rewritten = data.files.some(({ format }) => format === "modern" || format === "legacy");
    return h("section.panel", emptyNote(t(rewritten ? "differences.none" : "differences.source")));
}

/** @type {import("../main.js").View} */
export const differencesView = { name: "differences", draw: drawDifferences };
