// An extension beside the categories: in source, in the object file, and after launch.

import { allEntries, entriesOf, entryId, isFromBinary, isRewritten, ownerLabel } from "../core/data.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { ranked } from "../core/order.js";
import { diagram } from "../parts/arrows.js";
import { codePane } from "../parts/code.js";
import { declarationChip, entryLink, notableFirst } from "../parts/entries.js";
import { box, boxRow, firstOf, panel, table } from "../parts/widgets.js";

const MOST_CATEGORIES = 4;
const FIRST_MEMBERS = 10;

/**
 * What the extensions declare, and the accessors and ivars that the compiler makes for it.
 * @param {import("../core/data.js").Klass} klass
 */
function idsFromExtensions(klass) {
    const ids = new Set(klass.extensions.flatMap((extension) => allEntries(klass.own, extension)).map(({ id }) => id));
    for (const { id, member } of entriesOf(klass.own, "properties")) {
        if (!ids.has(id)) continue;
        ids.add(entryId("instance_methods", member.getter)).add(entryId("instance_methods", member.setter));
        ids.add(entryId("ivars", member.ivar));
    }
    return ids;
}

/**
 * @param {string} key
 * @param {import("../core/data.js").Entry[]} entries
 * @param {Set<string>} [folded]
 */
function memberChips(key, entries, folded) {
    return h("div.chips", entries.length === 0 && h("span.hint", t("list.none")),
        firstOf(key, notableFirst(entries, FIRST_MEMBERS, folded && (({ id }) => folded.has(id))), FIRST_MEMBERS,
            (entry) => entryLink(folded?.has(entry.id) ? "chip.tone-extension" : "chip", entry)));
}

/**
 * @param {string} key
 * @param {import("../core/data.js").Klass} klass
 * @param {Container} declarations
 */
function declaredChips(key, klass, declarations) {
    return h("div.chips", firstOf(key, allEntries(klass.own, declarations), FIRST_MEMBERS, declarationChip));
}

/** @param {import("../core/data.js").Entry} entry */
function isOnMetaclass({ list }) {
    return list === "class_methods" || list === "class_properties";
}

/** @param {import("../core/data.js").Klass} klass */
function timeline(klass) {
    const owners = ranked(klass.owners);
    const categories = owners.slice(0, -1).slice(0, MOST_CATEGORIES);
    const folded = idsFromExtensions(klass);
    const own = allEntries(klass.own);
    const ownRecord = box("tone-class", "_class_ro_t", klass.name,
        klass.implemented ? memberChips("record", own.filter((entry) => !isOnMetaclass(entry)), folded) : h("p.code-note", t("list.unknown")));
    const metaRecords = !own.some(isOnMetaclass) ? []
        : [box("tone-class", "_class_ro_t", t("extensions.metaclass", { class: klass.name }), memberChips("meta", own.filter(isOnMetaclass), folded))];
    const classSources = [
        box("tone-class", klass.name, t("kind.class"), klass.implemented &&
            memberChips("class", own.filter(({ id, member }) => !folded.has(id) && member.origin !== "synthesized"))),
        ...klass.extensions.map((extension, at) => box("tone-extension", ownerLabel(klass.name, ""), t("kind.extension"),
            declaredChips(`extension ${at}`, klass, extension))),
    ];
    const declared = klass.declared_categories.slice(0, MOST_CATEGORIES).map((category, at) =>
        box("tone-plain", ownerLabel(klass.name, category.name), t("kind.category"),
            declaredChips(`declared ${at}`, klass, category), h("p.code-note", t("extensions.declared"))));
    const lanes = categories.map((owner) => ({
        owner,
        source: box(owner.tone, owner.label, t("kind.category"), memberChips(`source ${owner.id}`, allEntries(owner))),
        record: box(owner.tone, "_category_t", owner.label, h("p.code-note", t("extensions.apart"))),
        list: boxRow(owner.label, undefined, `${owner.tone}.tinted`),
    }));
    const ownList = boxRow(klass.name, undefined, "tone-class.tinted");
    const running = box("tone-plain", klass.name, t("extensions.lists"),
        lanes.map(({ list }) => list), owners.length - 1 > lanes.length && boxRow("⋯"), ownList);
    /** @type {(title: "source" | "compiled" | "launched", boxes: { element: HTMLElement }[]) => HTMLElement} */
    const stage = (title, boxes) => h("div.stage", h("h2.caption", t(`extensions.${title}`)), h("div.stack", boxes.map(({ element }) => element)));
    return diagram(
        h("div.three-columns",
            stage("source", [...lanes.map(({ source }) => source), ...classSources, ...declared]),
            stage("compiled", [...lanes.map(({ record }) => record), ownRecord, ...metaRecords]),
            stage("launched", [running])),
        [
            ...classSources.map((source, at) =>
                ({ from: source.head, to: ownRecord.head, kind: `lit ${at ? "tone-extension" : "tone-class"}` })),
            ...metaRecords.map(({ head }) => ({ from: classSources[0].head, to: head, kind: "lit tone-class" })),
            ...[ownRecord, ...metaRecords].map(({ element }) => ({ from: element, to: ownList, kind: "lit tone-class" })),
            ...lanes.flatMap(({ owner, source, record, list }, at) => [
                { from: source.head, to: record.head, kind: `lit ${owner.tone}`, lane: at + 1 },
                { from: record.element, to: list, kind: `lit ${owner.tone}`, lane: at + 1 },
            ]),
        ]);
}

function comparison() {
    const questions = /** @type {const} */ (["when", "record", "ivars", "property", "clash", "whose"]);
    return table("facts", ["", t("kind.extension"), t("kind.category")], questions.map((question) =>
        [t(`compare.${question}`), t(`compare.${question}.extension`), t(`compare.${question}.category`)]));
}

/** @param {import("../core/data.js").Klass} klass */
function drawExtensions(klass) {
    return [
        h("section.panel", !klass.extensions.length &&
            h("p.hint", t(isFromBinary(klass.own.members) ? "extensions.binary" : "extensions.none", { class: klass.name })), timeline(klass)),
        h("div.beside",
            panel(t("compare.title"), comparison()),
            klass.extensions.length > 0 && h("section.panel.tone-extension", h("h2", t("extensions.in-input")),
                klass.extensions.map((extension) => codePane(ownerLabel(klass.name, ""), extension.location)),
                klass.extensions.some(isRewritten) && h("p.hint", t("extensions.comment")))),
    ];
}

/** @type {import("../main.js").View} */
export const extensionsView = {
    name: "extensions",
    interest: (klass) => 2 * Math.sign(klass.extensions.length) + Math.sign(klass.categories.length) + Math.sign(klass.declared_categories.length) / 2,
    drawClass: drawExtensions,
};
