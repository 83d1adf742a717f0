// One member in all its forms, side by side.

import { data, entriesOf, fullName, isFromBinary, isRewritten, methodName } from "../core/data.js";
import { h, wrappable } from "../core/dom.js";
import { t } from "../core/language.js";
import { hookNote, hooksOn } from "./caveats.js";
import { codePane } from "./code.js";
import { encodingExplained } from "./encoding.js";
import { memberBadges } from "./entries.js";
import { faultsOfEntry, findingNote } from "./findings.js";
import { rewritingPane, rewritingsOf } from "./rewriting.js";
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

/**
 * The struct that a row is, and each field's name and value.
 * @param {import("../core/data.js").Entry} entry
 * @returns {{ type: string, fields: ["offset" | "name" | "type" | "alignment" | "size" | "_cmd" | "method_type" | "_imp" | "attributes", string | number][] }}
 */
function rowStruct(entry) {
    const { selector, name, encoding, attributes, imp, alignment, size } = entry.member;
    const quoted = (/** @type {string | undefined} */ text) => JSON.stringify(text) ?? "?";
    const { klass } = entry.owner;
    const category = entry.member.category ?? entry.owner.category;
    if (selector) {
        const method = methodName({ class: klass.name, category, selector }, entry.list === "class_methods");
        return { type: "_objc_method", fields: [["_cmd", quoted(selector)], ["method_type", quoted(encoding)], ["_imp", imp ?? method]] };
    }
    if (entry.list !== "ivars") return { type: "_prop_t", fields: [["name", quoted(name)], ["attributes", quoted(attributes)]] };
    return { type: "_ivar_t", fields: [
        ["offset", `&OBJC_IVAR_$_${klass.definition?.runtime_name ?? klass.name}.${name}`], ["name", quoted(name)], ["type", quoted(encoding)],
        ["alignment", alignment ? Math.log2(alignment) : "?"], ["size", size ?? "?"]] };
}

/** @param {import("../core/data.js").Entry} entry */
function hasRow({ list, member }) {
    return list !== "protocols" && !member.direct && (member.selector ?? member.name) !== undefined;
}

/** @param {import("../core/data.js").Entry} entry */
function tableRowPane(entry) {
    const { direct, table_row: row } = entry.member;
    return codePane(t("pane.row"), row, {
        context: true,
        decoded: hasRow(entry) ? `{${rowStruct(entry).fields.map(([, value]) => value).join(", ")}}` : undefined,
        note: t(direct ? "pane.row.direct" : !hasRow(entry) ? "pane.row.unnamed" : isFromBinary(entry.owner.members) ? "pane.row.binary" : "pane.row.compiler"),
    });
}

/** @param {import("../core/data.js").Entry} entry */
function rowExplained(entry) {
    if (!hasRow(entry) || data.files[entry.owner.members.input]?.records === "legacy") return undefined;
    const { type, fields } = rowStruct(entry);
    return h("div.fields", h("h3", t("row.title", { type })),
        h("dl", fields.map(([name]) => [h("dt", h("code", name)), h("dd", t(`row.${name}`))])));
}

/** @param {import("../core/data.js").Entry} entry a method */
function rewritingOf(entry) {
    return rewritingsOf(fullName(entry).replace(entry.owner.suffix, ""), entry.owner.members.input).find(({ block }) => !block);
}

/**
 * @param {import("../core/data.js").Entry} entry a method
 * @param {import("../core/dom.js").Child} [title]
 */
export function definitionPane(entry, title) {
    const { owner, member } = entry;
    const rewritten = isRewritten(owner.members);
    const written = member.body || (rewritten && member.departure !== "added" && member.location?.line !== member.table_row?.line);
    const why = member.origin === "synthesized" ? "pane.synthesized" : isFromBinary(owner.members) ? "code.binary" : "pane.no-body";
    const rewriting = rewritten && written && rewritingOf(entry);
    if (rewriting) return rewritingPane(title, rewriting);
    return codePane(title ?? t(rewritten && written ? "pane.rewritten" : "pane.source"), written ? member.location : undefined,
        { glossed: rewritten, note: t(why) });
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
    const rewriting = member.selector && !isRewritten(owner.members) && rewritingOf(entry);
    return [
        codePane(t("pane.declaration"), declared, { context: true, decoded, note: t(isFromBinary(owner.members) ? "pane.row.binary" : "pane.undeclared") }),
        member.selector && definitionPane(entry),
        rewriting && rewritingPane(undefined, rewriting),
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
        h("div.beside", rowExplained(entry), encodingExplained(entry.member), h("div.stack.remarks",
            departure && h("p.difference", t(`departure.${departure}.why`, { written, attributes })),
            hooksOn(entry.owner.klass, entry.id).map(hookNote),
            faultsOfEntry(entry).map((finding) => findingNote(finding)))));
}
