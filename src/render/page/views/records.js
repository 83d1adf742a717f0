// A _category_t or a _class_ro_t, slot by slot, with the tables that it points to.

import { allEntries, data, entriesOf, hasCode, isEmptyCategory, isFromBinary, isRewritten } from "../core/data.js";
import { h, wrappable } from "../core/dom.js";
import { isStringKey, t } from "../core/language.js";
import { ranked, runtimeEntries } from "../core/order.js";
import { choose } from "../core/state.js";
import { diagram } from "../parts/arrows.js";
import { codePane } from "../parts/code.js";
import { memberBadges } from "../parts/entries.js";
import { findingMark } from "../parts/findings.js";
import { inspector, rowCells } from "../parts/inspector.js";
import { badge, box, button, disclosure, firstOf, picker } from "../parts/widgets.js";

/**
 * @typedef {object} Slot
 * @property {string} name
 * @property {string | number} [written] by the rewriter
 * @property {string | number} [compiled] the compiler's value, where the model gives it
 * @property {ListName} [list] the table that it points to
 * @property {string} [about] names its sentence, if its list or its name does not
 */
/** @typedef {{ type: string, symbol: string, slots: Slot[], initializer?: Initializer }} Struct */

const LEGACY_SLOTS = new Map([["methods", "baseMethods"], ["protocols", "baseProtocols"], ["instance_properties", "properties"]]);

/** @param {{ input: number } | undefined} entity */
function isLegacy(entity) {
    return data.files[entity?.input ?? -1]?.records === "legacy";
}

/**
 * The compiler's slots, with the values that the rewriter wrote. A record of the legacy ABI has
 * other slots, which are given as written.
 * @param {string} type
 * @param {string} symbol
 * @param {Slot[]} slots
 * @param {Initializer | undefined} initializer
 * @returns {Struct}
 */
function structOf(type, symbol, slots, initializer) {
    if (!initializer?.fields) return { type, symbol, slots };
    const legacy = !initializer.symbol?.includes("_$_");
    const written = initializer.fields.map(({ name, value }) => {
        const slot = slots.find((known) => known.name === name) ?? slots.find((known) => known.name === LEGACY_SLOTS.get(name));
        return { list: slot?.list, about: slot?.about, compiled: legacy ? undefined : slot?.compiled, name, written: value };
    });
    const missing = legacy ? [] : slots.filter((slot) => !written.some(({ name }) => name === slot.name));
    const legacyType = type === "_category_t" ? "_objc_category" : "_objc_class";
    return { type: legacy ? legacyType : type, symbol: initializer.symbol ?? symbol, slots: [...written, ...missing], initializer };
}

/** @param {import("../core/data.js").Owner} owner */
function categoryStructs({ klass, category, members }) {
    /** @type {ListName[]} */
    const lists = ["instance_methods", "class_methods", "protocols", "properties", "class_properties"];
    const slots = [
        { name: "name", compiled: category, about: "category_name" },
        { name: "cls", compiled: `&OBJC_CLASS_$_${klass.name}` },
        ...lists.map((list) => ({ name: list, list })),
        { name: "size", compiled: "sizeof(_category_t)" },
    ];
    return [structOf("_category_t", `_OBJC_$_CATEGORY_${klass.name}_$_${category}`, slots, members.record)];
}

/** @param {import("../core/data.js").Klass} klass */
function classStructs({ name, definition }) {
    /** @type {Slot[]} */
    const slots = [
        { name: "flags" },
        { name: "instanceStart", compiled: definition?.instance_start },
        { name: "instanceSize", compiled: definition?.instance_size },
        { name: "ivarLayout" },
        { name: "name", compiled: definition?.runtime_name ?? name },
        { name: "baseMethods", list: "instance_methods" },
        { name: "baseProtocols", list: "protocols" },
        { name: "ivars", list: "ivars" },
        { name: "weakIvarLayout" },
        { name: "properties", list: "properties" },
    ];
    /** @type {Slot[]} */
    const metaSlots = [{ name: "baseMethods", list: "class_methods" }, { name: "properties", list: "class_properties" }];
    const [record, metaRecord] = isLegacy(definition) ? [definition?.record, definition?.metaclass_record]
        : [definition?.ro_record, definition?.metaclass_ro_record];
    const meta = structOf("_class_ro_t", `_OBJC_METACLASS_RO_$_${name}`, metaSlots, metaRecord);
    return [
        structOf("_class_ro_t", `_OBJC_CLASS_RO_$_${name}`, slots, record),
        { ...meta, slots: meta.slots.filter(({ list }) => list) },
    ];
}

/**
 * @param {Slot} slot
 * @param {string | number | undefined} value
 */
function slotValue({ name }, value) {
    return name.endsWith("name") && typeof value === "string" ? JSON.stringify(value) : (value ?? "?");
}

/**
 * @param {Slot} slot
 * @param {Struct} struct
 * @param {boolean | undefined} points at a table, if that is known
 */
function slotRow(slot, struct, points) {
    const { name, written, compiled, list } = slot;
    const onlyCompiler = struct.initializer && written === undefined;
    const differs = written !== undefined && (list ? points && written === 0 : compiled !== undefined && compiled !== written);
    const shown = list && written !== 0 && points !== undefined ? (points ? h("span.pointer") : 0) : slotValue(slot, written ?? compiled);
    const help = `slot.${slot.about ?? list ?? name}`;
    return h(`div.row.slot.${onlyCompiler ? "ghost" : ""}`,
        h("span.name", name),
        h("span.value", onlyCompiler && badge(t("records.only-compiler"), "differs"), shown),
        differs && h("span.correction", badge(t("records.compiler"), "differs"),
            list ? h("span.pointer") : slotValue(slot, compiled)),
        isStringKey(help) && h("p.about", t(help)));
}

/**
 * @param {import("../core/data.js").Owner} owner
 * @param {Slot} slot
 * @param {ListName} list
 * @param {string | undefined} selected
 */
function listTable(owner, slot, list, selected) {
    const entries = entriesOf(owner, list);
    const row = (/** @type {import("../core/data.js").Entry} */ entry) => {
        // In source a method's function has no name but the method's own.
        const [first, ...rest] = rowCells(entry).slice(0, entry.member.selector && !entry.member.imp ? 2 : 3);
        const cells = [h("span.name", wrappable(first), findingMark(entry), memberBadges(entry.member)), rest.map((cell) => h("span.cell", { title: cell }, cell))];
        return button(`entry ${entry.id}`, cells, () => choose({ entry: entry.id }),
            { class: `row entry ${entry.member.direct ? "ghost" : ""}`, "aria-pressed": entry.id === selected });
    };
    const least = Math.max(8, entries.findIndex((entry) => entry.id === selected) + 1);
    return box(`${owner.tone}.list-table`, t(`list.${list}`), slot.written || undefined,
        owner.members[list] ? firstOf(`table ${list}`, entries, least, row) : h("p.code-note", t("list.unknown")));
}

/**
 * @param {import("../core/data.js").Owner} owner
 * @param {Struct[]} structs
 * @param {string | undefined} selected
 */
function recordDiagram(owner, structs, selected) {
    /** @type {import("../parts/arrows.js").Arrow[]} */
    const arrows = [];
    /** @type {HTMLElement[]} */
    const tables = [];
    const boxes = structs.map((struct) => box(owner.tone, `struct ${struct.type}`, struct.symbol, struct.slots.map((slot) => {
        const { list } = slot;
        const size = list && (owner.members[list]?.length ?? slot.written);
        const points = size === undefined ? undefined : size !== 0;
        const row = slotRow(slot, struct, points);
        if (!list || !points) return row;
        const target = listTable(owner, slot, list, selected);
        const lit = entriesOf(owner, list).some((entry) => entry.id === selected);
        const kind = `${lit ? "lit" : ""} ${struct.initializer && !slot.written ? "dashed" : ""}`;
        arrows.push({ from: row, to: target.head, kind, lane: tables.length });
        tables.push(target.element);
        return row;
    })).element);
    const columns = h("div.record-columns", h("div.stack", boxes), h("div.stack", tables));
    return h(`div.${owner.tone}`, diagram(columns, arrows));
}

/** @param {import("../core/data.js").Owner} owner */
function recordNote(owner) {
    if (isEmptyCategory(owner)) return t("records.nothing");
    if (isLegacy(owner.members)) return t("records.legacy");
    if (!owner.category) return [t("records.class"), " ", isRewritten(owner.members) && t("records.flags")];
    return t(isRewritten(owner.members) ? "records.slips" : isFromBinary(owner.members) ? "records.binary" : "records.source");
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {import("../core/state.js").Place} at
 */
function drawRecords(klass, at) {
    const owners = ranked(klass.owners).reverse().filter((owner) => owner.category || klass.implemented);
    const options = owners.map((owner) => ({ ...owner, id: owner.id || "-" }));
    const owner = owners[options.findIndex(({ id }) => id === at.owner)] ?? owners.find(({ category }) => category) ?? owners[0];
    const entries = allEntries(owner);
    const entry = entries.find(({ id }) => id === at.entry) ?? runtimeEntries(owner, "instance_methods")[0] ?? entries[0];
    const structs = owner.category ? categoryStructs(owner) : classStructs(klass);
    const { initializer } = structs[0];
    return [
        h("section.panel",
            h("div.panel-head",
                options.length > 1 && picker("records.owner", options, owner.id || "-", (id) => choose({ owner: id, entry: undefined })),
                h("p.hint", recordNote(owner))),
            recordDiagram(owner, structs, entry?.id),
            initializer && disclosure("record", t("records.as-written"), codePane(initializer.symbol, initializer.location))),
        entry && inspector(entry, entry.id === at.entry),
    ];
}

/** @type {import("../main.js").View} */
export const recordsView = {
    name: "records",
    interest: (klass) => Number(hasCode(klass)) + Math.sign(klass.categories.length),
    drawClass: drawRecords,
};
