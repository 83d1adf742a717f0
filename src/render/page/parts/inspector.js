// One member in all its forms, side by side.

import { fullName, isFromSource } from "../core/data.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { codePane, coloured } from "./code.js";
import { encodingExplained } from "./encoding.js";
import { memberBadges } from "./entries.js";
import { faultsOfEntry, findingNote } from "./findings.js";
import { firstOf } from "./widgets.js";

/**
 * What a table holds for the entry.
 * @param {import("../core/data.js").Entry} entry
 */
export function rowCells(entry) {
    const { selector, name, encoding, attributes, imp, offset } = entry.member;
    if (entry.list === "protocols") return [name ?? ""];
    if (entry.list === "ivars") return [entry.label, encoding ?? "?", `+${offset ?? "?"}`];
    if (selector) return [selector, encoding ?? "?", imp ?? fullName(entry)];
    return [entry.label, attributes ?? "?"];
}

/** @param {import("../core/data.js").Entry} entry */
function tableRowPane(entry) {
    const cells = rowCells(entry).map((cell, at) => (at < 2 ? JSON.stringify(cell) : cell));
    const { direct, table_row: row } = entry.member;
    return codePane(t("pane.row"), row, {
        context: true,
        decoded: direct ? undefined : `{${cells.join(", ")}}`,
        note: t(direct ? "pane.row.direct" : "pane.row.compiler"),
    });
}

/**
 * @param {import("../core/data.js").Entry} entry a method
 * @param {import("../core/dom.js").Child} [title]
 */
export function definitionPane({ owner, member }, title) {
    const source = isFromSource(owner.members);
    const written = member.body || (!source && member.location?.line !== member.table_row?.line);
    return codePane(title ?? t(source ? "pane.source" : "pane.rewritten"), written ? member.location : undefined,
        { note: t(member.origin === "synthesized" ? "pane.synthesized" : "pane.no-body") });
}

/** @param {import("../core/data.js").Entry} entry */
function entryPanes(entry) {
    const { member, list, owner } = entry;
    if (list === "protocols")
        return [codePane(t("pane.declaration"), owner.members.declared_at, { note: t("pane.undeclared") })];
    const onlyRow = member.table_row && member.location?.line === member.table_row.line;
    const declared = member.selector ? member.declared_at : onlyRow ? undefined : member.location;
    const decoded = member.declaration ?? `${member.type ?? "?"} ${entry.label}`;
    return [
        codePane(t("pane.declaration"), declared, { context: true, decoded, note: t("pane.undeclared") }),
        member.selector && definitionPane(entry),
        tableRowPane(entry),
    ];
}

/**
 * The body's sends as they were written, without the rewriter's casts.
 * @param {string} key
 * @param {Statements | undefined} body
 */
export function sendList(key, body) {
    const sends = body?.sends ?? [];
    return sends.length > 0 && h("div.sends", h("h3", t("sends.title")),
        firstOf(key, sends, 8, (send) => h("p.code", coloured(send.expression ?? send.selector ?? "?"))));
}

/** @param {import("../core/data.js").Entry} entry */
export function inspector(entry) {
    const { departure, table_attributes: written, attributes, body } = entry.member;
    return h(`section.panel.inspector.${entry.owner.tone}`,
        h("h2", h("code", fullName(entry)), memberBadges(entry.member)),
        faultsOfEntry(entry).map((finding) => findingNote(finding)),
        departure && h("p.difference", t(`departure.${departure}.why`, { written, attributes })),
        h("div.panes", entryPanes(entry)),
        h("div.beside", encodingExplained(entry.member), sendList("sends", body)));
}
