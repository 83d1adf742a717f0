// One member in all its forms, side by side.

import { entriesOf, fullName, isFromSource } from "../core/data.js";
import { h, wrappable } from "../core/dom.js";
import { t } from "../core/language.js";
import { codePane } from "./code.js";
import { encodingExplained } from "./encoding.js";
import { memberBadges } from "./entries.js";
import { faultsOfEntry, findingNote } from "./findings.js";
import { detailPanel } from "./widgets.js";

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
        { glossed: !source, note: t(member.origin === "synthesized" ? "pane.synthesized" : "pane.no-body") });
}

/** @param {import("../core/data.js").Entry} entry */
function entryPanes(entry) {
    const { member, list, owner } = entry;
    if (list === "protocols")
        return [codePane(t("pane.declaration"), owner.members.declared_at, { note: t("pane.undeclared") })];
    const onlyRow = member.table_row && member.location?.line === member.table_row.line;
    const replaced = entriesOf(owner.klass.own, list, owner.klass.definition).find(({ id }) => id === entry.id)?.member;
    const declared = member.selector ? (member.declared_at ?? replaced?.declared_at) : onlyRow ? undefined : member.location;
    const decoded = member.declaration ?? `${member.type ?? "?"} ${entry.label}`;
    return [
        codePane(t("pane.declaration"), declared, { context: true, decoded, note: t("pane.undeclared") }),
        member.selector && definitionPane(entry),
        tableRowPane(entry),
    ];
}

/**
 * @param {import("../core/data.js").Entry} entry
 * @param {boolean} chosen by the reader
 */
export function inspector(entry, chosen) {
    const { departure, table_attributes: written, attributes } = entry.member;
    return detailPanel(entry.owner.tone, [h("code", wrappable(fullName(entry))), memberBadges(entry.member)], chosen,
        h("div.panes", entryPanes(entry)),
        h("div.beside", encodingExplained(entry.member), h("div.stack.remarks",
            departure && h("p.difference", t(`departure.${departure}.why`, { written, attributes })),
            faultsOfEntry(entry).map((finding) => findingNote(finding)))));
}
