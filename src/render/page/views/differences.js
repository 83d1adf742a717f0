// Each place where the rewriter's output is not what the compiler emits.

import { isRewritersOnly, routinesByFile } from "../core/bodies.js";
import { allEntries, data, entriesOf, fullName, isEmptyCategory, isRewritten, userClasses } from "../core/data.js";
import { groupBy, h, once, roundedUp } from "../core/dom.js";
import { t } from "../core/language.js";
import { recordPlace } from "../parts/entries.js";
import { emptyNote, firstOf, link, panel } from "../parts/widgets.js";

/**
 * @typedef {object} Difference
 * @property {Departure | "category-name" | "empty-category" | "runtime-name" | "extension-protocol" | "direct"
 *     | "block-kind" | "capture" | "super" | "utf16" | "offset" | "size"} kind
 * @property {string} subject
 * @property {import("../core/state.js").Place} [place]
 * @property {import("../core/language.js").Values} values
 */

/**
 * @param {import("../core/data.js").Entry} entry
 * @returns {Difference[]}
 */
function entryDifferences(entry) {
    const { owner, list, member } = entry;
    const { departure, direct, table_row: row, selector, name = "", table_attributes: written, attributes, encoding } = member;
    const extended = list === "protocols" && !owner.category && owner.klass.extensions.some(({ protocols }) => protocols?.includes(name));
    const kind = direct && row ? "direct" : extended ? "extension-protocol" : departure;
    const subject = selector ? fullName(entry) : `${owner.label}${list === "protocols" ? " " : "."}${entry.label}`;
    return kind ? [{ kind, subject, place: recordPlace(owner, entry.id), values: { written, value: attributes ?? encoding } }] : [];
}

/**
 * Lays out the rewriter's `struct K_IMPL`, which nests the superclass's struct with its padding.
 * It stops at what it cannot follow, such as the struct that the rewriter makes of bit-fields.
 * @param {import("../core/data.js").Klass} klass
 * @param {number} word
 * @returns {{ offsets: number[], size?: number, alignment: number }}
 */
function nestedLayout({ parent, definition }, word) {
    const inherited = definition?.inherited_size;
    const base = parent?.definition?.instance_size === inherited && parent ? nestedLayout(parent, word)
        : { size: inherited && roundedUp(inherited, word), alignment: word };
    let { size: end, alignment: widest } = base;
    const offsets = [];
    for (const { size, alignment, bit_width: bits } of definition?.ivars ?? [{}]) {
        if (end === undefined || size === undefined || !alignment || bits !== undefined) return { offsets, alignment: widest };
        offsets.push(roundedUp(end, alignment));
        [end, widest] = [roundedUp(end, alignment) + size, Math.max(widest, alignment)];
    }
    return { offsets, size: end && roundedUp(end, widest), alignment: widest };
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @returns {Difference[]}
 */
function layoutDifferences(klass) {
    const { records, pointer_size: word = 8 } = data.files[klass.own.members.input];
    if (records !== "modern") return [];
    const { offsets, size } = nestedLayout(klass, word);
    /** @type {(kind: Difference["kind"], subject: string, written?: number, value?: number) => Difference[]} */
    const differing = (kind, subject, written, value) => (written === undefined || value === undefined || written === value ? []
        : [{ kind, subject, place: { view: "layout", class: klass.id }, values: { written, value } }]);
    return [
        ...entriesOf(klass.own, "ivars").flatMap(({ label, member }, at) => differing("offset", `${klass.name}.${label}`, offsets[at], member.offset)),
        ...differing("size", klass.name, size, klass.definition?.instance_size),
    ];
}

/**
 * @param {import("../core/data.js").Owner} owner
 * @returns {Difference[]}
 */
function ownerDifferences(owner) {
    const { klass, category, label: subject, members } = owner;
    if (!isRewritten(members)) return [];
    const found = [...allEntries(owner).flatMap(entryDifferences), ...(category ? [] : layoutDifferences(klass))];
    const record = category ? members.record : klass.definition?.ro_record;
    const written = record?.fields?.find(({ name }) => name === "name")?.value;
    const value = category ?? klass.definition?.runtime_name;
    const kind = isEmptyCategory(owner) ? "empty-category"
        : written && value && written !== value ? (category ? "category-name" : "runtime-name") : undefined;
    return kind ? [{ kind, subject, place: recordPlace(owner), values: { written, value } }, ...found] : found;
}

/**
 * @param {import("../core/bodies.js").Routine} routine
 * @returns {Difference[]}
 */
function routineDifferences({ label, where, source, body: { sends = [], strings = [] } }) {
    if (source) return [];
    const place = { view: "code", owner: String(where.file), entry: label };
    /** @type {(kind: Difference["kind"], subject: string) => Difference} */
    const difference = (kind, subject) => ({ kind, subject, place, values: {} });
    const modern = data.files[where.file].records === "modern";
    return [
        ...sends.filter((send) => modern && send.to_super).map(({ selector }) => difference("super", `[super ${selector}]`)),
        ...strings.filter(({ utf16 }) => utf16).map(({ value }) => difference("utf16", `@${JSON.stringify(value)}`)),
    ];
}

/**
 * @param {Block} block
 * @param {number} at
 * @returns {Difference[]}
 */
function blockDifferences({ name, kind, written_kind: written, captures = [], input }, at) {
    if (!isRewritten({ input })) return [];
    const place = { view: "blocks", owner: String(at) };
    /** @type {Difference[]} */
    const found = captures.flatMap((capture) => {
        const departure = isRewritersOnly(capture) ? "capture" : capture.departure;
        return departure ? { kind: departure, subject: `${name}.${capture.name}`, place, values: { value: capture.type } } : [];
    });
    return kind && written && kind !== written ? [{ kind: "block-kind", subject: name, place, values: {} }, ...found] : found;
}

/** @param {[Difference["kind"], Difference[]]} group */
function differenceGroup([kind, differences]) {
    const row = (/** @type {Difference} */ { subject, place, values }) =>
        h("div.both", place ? link("a", place, h("code", subject)) : h("code", subject),
            h("span.written", t(`differs.${kind}.rewriter`, values)), h("span.compiled", t(`differs.${kind}.compiler`, values)));
    return h("section.panel",
        h("div.both.heads", h("h2", t(`differs.${kind}`)), h("span", t("differences.rewriter")), h("span", t("differences.compiler"))),
        firstOf(`differences ${kind}`, differences, 8, row));
}

/**
 * The strings that no body holds, such as a global variable's.
 * @param {Difference[]} listed
 * @returns {Difference[]}
 */
function looseStringDifferences(listed) {
    const subjects = new Set(listed.map(({ subject }) => subject));
    return data.utf16_strings.filter(({ location }) => location && !data.files[location.file].derived)
        .map(({ value }) => `@${JSON.stringify(value)}`).filter((subject) => !subjects.has(subject))
        .map((subject) => ({ kind: "utf16", subject, values: {} }));
}

const allDifferences = once(() => {
    const inCode = [...routinesByFile().values()].flat().flatMap(routineDifferences);
    return [
        ...userClasses.flatMap(({ owners }) => [...owners].reverse().flatMap(ownerDifferences)),
        ...data.blocks.flatMap(blockDifferences),
        ...inCode,
        ...looseStringDifferences(inCode),
    ];
});

function isAnyRewritten() {
    return data.files.some(({ records, derived }) => records && !derived);
}

function drawDifferences() {
    const all = allDifferences();
    const omissions = /** @type {const} */ (["arc", "super", "flags"]);
    return [
        all.length ? [...groupBy(all, ({ kind }) => kind)].map(differenceGroup)
            : h("section.panel", emptyNote(t(isAnyRewritten() ? "differences.none" : "differences.source"))),
        panel(t("omitted.title"), omissions.map((name) => h("p.omitted", t(`omitted.${name}`)))),
    ];
}

/** @type {import("../main.js").View} */
export const differencesView = { name: "differences", draw: drawDifferences, isEmpty: () => !isAnyRewritten() };
