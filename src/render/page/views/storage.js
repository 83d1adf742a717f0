// Where each property keeps its value: in an ivar, in an associated object, or nowhere.

import { entriesOf, fullName } from "../core/data.js";
import { groupBy, h } from "../core/dom.js";
import { isStringKey, t } from "../core/language.js";
import { lookUp, ranked } from "../core/order.js";
import { choose } from "../core/state.js";
import { diagram } from "../parts/arrows.js";
import { codePane } from "../parts/code.js";
import { faultsOfEntry, findingMark, findingNote } from "../parts/findings.js";
import { definitionPane } from "../parts/inspector.js";
import { box, boxRow, button, detailPanel, firstOf } from "../parts/widgets.js";

/**
 * The method's calls, with `_cmd` as a key spelled the way that other methods must spell it.
 * `slot` tells keys apart: two files may each have a static variable of the same name.
 * @param {import("../core/data.js").Entry | undefined} method
 */
function associationsIn(method) {
    return (method?.member.body?.associations ?? []).filter(({ key }) => key).map((call) => {
        const key = call.key === "_cmd" ? `@selector(${method?.member.selector})` : String(call.key);
        return { ...call, key, slot: key.startsWith("@selector(") ? key : `${method?.owner.members.input} ${key}` };
    });
}

/** @param {import("../core/data.js").Entry} property */
function accessorsOf({ owner, member }) {
    return [member.getter, member.setter].filter((selector) => selector !== undefined)
        .map((selector) => ({ selector, method: lookUp(owner.klass, selector, false).found }));
}

/** @param {import("../core/data.js").Entry} property */
function storageOf(property) {
    const accessors = accessorsOf(property);
    const { key, slot } = accessors.flatMap(({ method }) => associationsIn(method)).at(0) ?? {};
    const { ivar, dynamic } = property.member;
    /** @type {"ivar" | "associated" | "computed" | "dynamic" | "none"} */
    const kind = ivar ? "ivar" : key ? "associated" : accessors.some(({ method }) => method) ? "computed" : dynamic ? "dynamic" : "none";
    return { kind, key, slot, ivar, accessors };
}

/** @param {import("../core/data.js").Klass} klass */
function associationsOf(klass) {
    const calls = klass.owners.flatMap((owner) => entriesOf(owner, "instance_methods")).flatMap(associationsIn);
    return groupBy(calls.filter(({ object }) => object === "self"), ({ slot }) => slot);
}

/** @param {Association[]} calls with one key */
function associationRow(calls) {
    const sets = calls.filter(({ operation }) => operation === "set");
    const stored = sets.find(({ value }) => value !== "nil") ?? sets.at(0);
    const policy = `policy.${stored?.policy?.replace("OBJC_ASSOCIATION_", "")}`;
    return h("div.row.association", h("span.name", calls[0].key),
        stored ? h("dl", h("dt", t("storage.value")), h("dd", h("code", stored.value ?? "?")),
            h("dt", t("storage.policy")), h("dd", h("code", stored.policy ?? "?"), isStringKey(policy) && h("p", t(policy))))
            : h("p.hint", t("storage.never-set")));
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {import("../core/data.js").Entry[]} properties
 * @param {import("../core/data.js").Entry | undefined} selected
 */
function storageDiagram(klass, properties, selected) {
    const ivars = new Map(entriesOf(klass.own, "ivars").map(({ label, member }) =>
        [label, boxRow(label, `+${member.offset ?? "?"}`)]));
    const keys = new Map([...associationsOf(klass)].map(([slot, calls]) => [slot, associationRow(calls)]));
    /** @type {import("../parts/arrows.js").Arrow[]} */
    const arrows = [];
    const row = (/** @type {import("../core/data.js").Entry} */ property, /** @type {number} */ at) => {
        const { kind, slot = "", ivar = "" } = storageOf(property);
        const { owner, id } = property;
        const from = button(`property ${owner.id} ${id}`,
            [h("span.name", property.label, findingMark(property)), h("span.aside", t(`storage.${kind}`)), h("small", owner.label)],
            () => choose({ owner: owner.id || "-", entry: id }),
            { class: `row entry property ${owner.tone}`, "aria-pressed": property === selected });
        const to = ivars.get(ivar) ?? keys.get(slot);
        if (to) arrows.push({ from, to, kind: property === selected ? `lit ${owner.tone}` : "", lane: at % 4 });
        return from;
    };
    const least = Math.max(16, selected ? properties.indexOf(selected) + 1 : 0);
    const boxes = [
        box("tone-class", t("lookup.instance", { class: klass.name }), t("storage.fixed"),
            boxRow(klass.root ? "" : "isa …", undefined, "ghost"), firstOf("ivars", [...ivars.values()], 24, (ivar) => ivar),
            !klass.implemented && h("p.code-note", t("list.unknown"))),
        box("tone-plain", t("list.properties"), undefined,
            properties.length ? firstOf("properties", properties, least, row) : h("p.code-note", t("list.none"))),
        box("tone-0", t("storage.table"), t("storage.outside"),
            keys.size ? firstOf("keys", [...keys.values()], 16, (key) => key) : h("p.code-note", t("list.none"))),
    ];
    return diagram(h("div.three-columns.storage", boxes.map(({ element }) => element)), arrows);
}

/**
 * @param {import("../core/data.js").Entry} property
 * @param {boolean} chosen by the reader
 */
function propertyPanel(property, chosen) {
    const { kind, key, ivar, accessors } = storageOf(property);
    const { owner, member } = property;
    const related = [property, ...accessors.flatMap(({ method }) => method ?? [])];
    return detailPanel(owner.tone, h("code", member.declaration ?? property.label), chosen,
        h("p.story", t(`storage.${kind}.why`, { ivar, key })),
        related.flatMap(faultsOfEntry).map((finding) => findingNote(finding)),
        h("div.panes", accessors.map(({ selector, method }) =>
            method ? definitionPane(method, fullName(method)) : codePane(`-${selector}`, undefined, { note: t("storage.no-accessor") }))));
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {import("../core/state.js").Place} at
 */
function drawStorage(klass, at) {
    const properties = ranked(klass.owners).reverse().flatMap((owner) => entriesOf(owner, "properties"))
        .filter(({ member }) => member.origin !== "protocol" || member.ivar);
    const selected = properties.find(({ owner, id }) => id === at.entry && (owner.id || "-") === at.owner)
        ?? properties.find(({ owner }) => owner.category) ?? properties.at(0);
    return [h("section.panel", storageDiagram(klass, properties, selected)), selected && propertyPanel(selected, selected.id === at.entry)];
}

/** @type {import("../main.js").View} */
export const storageView = {
    name: "storage",
    interest: (klass) =>
        associationsOf(klass).size ? 3
        : klass.categories.some(({ properties }) => properties?.length) ? 2
        : Math.sign(klass.own.members.properties?.length ?? 0),
    drawClass: drawStorage,
};
