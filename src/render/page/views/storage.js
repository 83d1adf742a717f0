// Where each property keeps its value: in an ivar, in an associated object, or nowhere.

import { entriesOf, entryId, fullName, lineage, methodList } from "../core/data.js";
import { groupBy, h } from "../core/dom.js";
import { isStringKey, t } from "../core/language.js";
import { lookUp, ranked } from "../core/order.js";
import { choose } from "../core/state.js";
import { diagram } from "../parts/arrows.js";
import { codePane, quotedLines } from "../parts/code.js";
import { faultsOfEntry, findingMark, findingNote } from "../parts/findings.js";
import { definitionPane } from "../parts/inspector.js";
import { badge, box, boxRow, button, detailPanel, firstOf } from "../parts/widgets.js";

/** @typedef {import("../core/data.js").Entry} StorageEntry */

/**
 * The method's calls on `self`, with `_cmd` as a key spelled the way that other methods must spell
 * it. `slot` tells keys apart: two files may each have a static variable of the same name. A key
 * that could not be read, or that the caller passes in, names no one slot and is left out.
 * @param {StorageEntry | undefined} method
 */
function associationsIn(method) {
    if (!method) return [];
    const { body, selector, declaration = "" } = method.member;
    const parameters = [...declaration.matchAll(/\)\s*(\w+)(?![\w:])/g)].map(([, name]) => name);
    return (body?.associations ?? []).flatMap((call) => {
        const key = call.key === "_cmd" ? `@selector(${selector})` : call.key;
        if (call.object !== "self" || !key || key.includes("...") || parameters.includes(key)) return [];
        const scope = key.startsWith("@selector(") ? "" : method.owner.members.input;
        const storesArgument = parameters.some((name) => call.value?.split(/\W+/).includes(name));
        return { ...call, key, storesArgument, slot: `${method.list} ${scope} ${key}` };
    });
}

/**
 * What each `return` of a method gives, as written.
 * @param {StorageEntry | undefined} method
 */
function returnedBy(method) {
    const where = method?.member.body?.location;
    const text = where ? quotedLines(where, 0).map((line) => line.text).join("\n") : "";
    return [...text.replace(/\/\/.*|\/\*.*?\*\//g, "").matchAll(/\breturn\b\s*([^;]*?)\s*;/g)].map(([, value]) => value);
}

/**
 * The ivar that a getter always returns: `_x`, `self->_x`, or from the rewriter
 * `(*(int *)((char *)self + OBJC_IVAR_$_K$_x))`.
 * @param {StorageEntry | undefined} getter
 */
function ivarBehind(getter) {
    if (!getter || getter.list !== "instance_methods") return undefined;
    const { klass } = getter.owner;
    if (getter.member.origin === "synthesized")
        return klass.own.members.properties?.find((property) => property.getter === getter.member.selector)?.ivar;
    const names = new Set(returnedBy(getter).map((value) =>
        value.replace(/^self->|^\(\*\([^()]*\)\(\(char \*\)self \+ OBJC_IVAR_\$_[^$]+\$(\w+)\)\)$/, "$1")));
    const ivars = lineage(klass).flatMap(({ definition }) => definition?.ivars ?? []);
    return names.size === 1 ? ivars.find(({ name = "" }) => names.has(name))?.name : undefined;
}

/**
 * The one association that holds the value: what the setter writes, and among several the one that
 * takes its argument and that the getter reads. With no setter, one that the getter fills or returns.
 * @param {StorageEntry | undefined} getter
 * @param {StorageEntry | undefined} setter
 */
function associationBehind(getter, setter) {
    const read = associationsIn(getter).filter(({ operation }) => operation === "get");
    const returned = returnedBy(getter).some((value) => /^(\([^()]*\))?\s*objc_getAssociatedObject\b/.test(value));
    let calls = (setter ? associationsIn(setter) : associationsIn(getter)).filter(({ operation }) => operation === "set");
    if (!calls.length && returned) calls = read;
    /** @type {((call: (typeof calls)[0]) => boolean)[]} */
    const signs = [({ storesArgument }) => storesArgument, ({ slot }) => read.some((call) => call.slot === slot)];
    for (const sign of signs) if (calls.some(sign)) calls = calls.filter(sign);
    return new Set(calls.map(({ slot }) => slot)).size === 1 ? calls[0] : undefined;
}

/** @param {StorageEntry} property */
function storageOf({ owner, list, member }) {
    const classSide = list === "class_properties";
    const accessors = [member.getter, member.setter].filter((selector) => selector !== undefined)
        .map((selector) => ({ id: entryId(methodList(classSide), selector), method: lookUp(owner.klass, selector, classSide).found }));
    const [getter, setter] = accessors.map(({ method }) => method);
    const ivar = member.ivar ?? ivarBehind(getter);
    const { key, slot } = (ivar ? undefined : associationBehind(getter, setter)) ?? {};
    /** @type {"ivar" | "associated" | "unknown" | "dynamic" | "none"} */
    const kind = ivar ? "ivar" : key ? "associated" : member.dynamic ? "dynamic"
        : getter || setter || member.redeclares_sdk || member.in_unknown_macro || !owner.members[methodList(classSide)] ? "unknown" : "none";
    return { kind, key, slot, ivar, accessors };
}

/** @param {import("../core/data.js").Klass} klass */
function associationsOf(klass) {
    const methods = klass.owners.flatMap((owner) => [...entriesOf(owner, "instance_methods"), ...entriesOf(owner, "class_methods")]);
    return groupBy(methods.flatMap(associationsIn), ({ slot }) => slot);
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
    const associations = associationsOf(klass);
    /** In the order of their properties, so that the first arrows have something to point at. */
    const slots = new Set([...properties.flatMap((property) => storageOf(property).slot ?? []), ...associations.keys()]);
    const keys = new Map([...slots].flatMap((slot) => (associations.has(slot) ? [[slot, associationRow(associations.get(slot) ?? [])]] : [])));
    /** @type {import("../parts/arrows.js").Arrow[]} */
    const arrows = [];
    const row = (/** @type {import("../core/data.js").Entry} */ property, /** @type {number} */ at) => {
        const { kind, slot = "", ivar = "" } = storageOf(property);
        const { owner, id } = property;
        const from = button(`property ${owner.id} ${id}`,
            [h("span.name", property.label, findingMark(property), property.list === "class_properties" && [" ", badge("class")]), h("span.aside", t(`storage.${kind}`)), h("small", owner.label)],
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
            keys.size ? firstOf("keys", [...keys.values()], least, (key) => key) : h("p.code-note", t("list.none"))),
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
        h("p.story", t(`storage.${kind}.why`, { ivar, key }), property.list === "class_properties" && [" ", t("storage.class")]),
        related.flatMap(faultsOfEntry).map((finding) => findingNote(finding)),
        h("div.panes", accessors.map(({ id, method }) =>
            method ? definitionPane(method, fullName(method)) : codePane(id, undefined, { note: t("storage.no-accessor") }))));
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {import("../core/state.js").Place} at
 */
function drawStorage(klass, at) {
    const properties = ranked(klass.owners).reverse().flatMap((owner) => [...entriesOf(owner, "properties"), ...entriesOf(owner, "class_properties")])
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
        : klass.categories.some(({ properties, class_properties: shared }) => properties?.length || shared?.length) ? 2
        : Math.sign(klass.own.members.properties?.length || (klass.own.members.class_properties?.length ?? 0)),
    drawClass: drawStorage,
};
