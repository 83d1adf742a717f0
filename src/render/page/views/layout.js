// An instance's bytes. Positions are in bits throughout, for the sake of bit-fields.

import { data, entriesOf, hasLayout, lineage } from "../core/data.js";
import { h, roundedUp } from "../core/dom.js";
import { plain, t } from "../core/language.js";
import { entryLink, memberBadges } from "../parts/entries.js";
import { savable } from "../parts/picture.js";
import { firstOf, panel, table } from "../parts/widgets.js";

/**
 * @typedef {object} Stretch
 * @property {number} start
 * @property {number} end
 * @property {string} label
 * @property {string} kind CSS classes
 * @property {import("../core/data.js").Entry} [entry]
 */

/** @typedef {{ class: string, at: number }} Unseen An ancestor whose ivars, if it has more, push along all from bit `at`. */

const IVAR_TONES = ["tone-class", "tone-0", "tone-1", "tone-2", "tone-3", "tone-4"];
const MALLOC_QUANTUM = 16;
/** The model's offsets are for this pointer size where a file shows none. */
const ASSUMED_WORD = 8;

/**
 * @param {import("../core/data.js").Klass} klass
 * @returns {Stretch[]}
 */
function ivarStretches(klass) {
    return entriesOf(klass.own, "ivars", klass.definition).flatMap((entry, at) => {
        const { offset, size, bit_offset: bits = 0, bit_width: width } = entry.member;
        if (offset === undefined || size === undefined) return [];
        const start = offset * 8 + bits;
        return { start, end: start + (width ?? size * 8), label: entry.label, kind: IVAR_TONES[at % IVAR_TONES.length], entry };
    });
}

/**
 * What the class was compiled to stand on: the ancestors' ivars, as far as the input shows them.
 * @param {import("../core/data.js").Klass} klass
 * @param {number} word
 */
function inheritedStretches(klass, word) {
    const limit = (klass.definition?.inherited_size ?? 0) * 8;
    const known = lineage(klass).slice(1).reverse().flatMap(ivarStretches).filter(({ end }) => end <= limit);
    if (limit >= word && known[0]?.start !== 0) known.unshift({ start: 0, end: word, label: "isa", kind: "" });
    const reached = known.at(-1)?.end ?? 0;
    if (roundedUp(reached, 8) < limit)
        known.push({ start: reached, end: limit, label: plain("layout.inherited", { class: klass.parent?.name }), kind: "" });
    return known.map((stretch) => ({ ...stretch, kind: "tone-plain" }));
}

/**
 * The bits left over in a byte are a stretch of their own.
 * @param {Stretch[]} stretches
 * @param {number} size
 */
function withPadding(stretches, size) {
    /** @type {Stretch[]} */
    const all = [];
    let reached = 0;
    for (const stretch of [...stretches, { start: size, end: size, label: "", kind: "" }]) {
        for (const end of [Math.min(roundedUp(reached, 8), stretch.start), stretch.start]) {
            if (end > reached) all.push({ start: reached, end, label: plain("layout.padding"), kind: "padding" });
            reached = Math.max(reached, end);
        }
        if (stretch.end > stretch.start) all.push(stretch);
        reached = Math.max(reached, stretch.end);
    }
    return all;
}

/**
 * Rows of `width` bits. Rows that lie wholly inside one long stretch are left out.
 * @param {string} key
 * @param {Stretch[]} stretches
 * @param {number} width
 * @param {(start: number) => boolean} wanted
 * @param {Unseen} [unseen]
 */
function memoryRows(key, stretches, width, wanted, unseen) {
    /** @type {Map<number, Stretch[]>} */
    const rows = new Map();
    for (const stretch of stretches) {
        const [first, last] = [Math.floor(stretch.start / width), Math.floor((stretch.end - 1) / width)];
        for (const row of new Set([first, Math.min(first + 1, last), last]))
            if (wanted(row * width)) rows.set(row * width, [...(rows.get(row * width) ?? []), stretch]);
    }
    const cell = (/** @type {Stretch} */ { start, end, label, kind, entry }, /** @type {number} */ base) => {
        const [from, to] = [Math.max(start - base, 0), Math.min(end - base, width)];
        const fits = (to - from) * 8 >= width;
        return h(`div.stretch.${kind}.${(to - from) * 4 < width ? "slim" : ""}`, { "--from": from + 1, "--to": to + 1, title: label },
            fits && [h("b", start < base ? `… ${label}` : label), start >= base && h("small", entry?.member.type)]);
    };
    const bandAt = unseen && ([...rows.keys()].find((base) => base + width > unseen.at) ?? Infinity);
    const band = unseen && h("div.memory-row", h("span.offset", "?"), h("div.stretch.unseen.tone-plain", t("layout.unseen", unseen)));
    return savable(h("div.memory", { "--bits": width },
        h("div.ruler", [0, 1, 2, 3, 4, 5, 6, 7].map((unit) => h("span", unit))),
        firstOf(key, [...rows], 24, ([base, held]) => [base === bandAt && band,
            h(`div.memory-row.${base && width > 8 && !rows.has(base - width) ? "after-gap" : ""}`,
                h("span.offset", `${base >= (bandAt ?? Infinity) ? "≥" : "+"}${base / 8}`), h("div.bytes", held.map((stretch) => cell(stretch, base))))]),
        bandAt === Infinity && band));
}

function ivarHeads() {
    return [t("layout.offset"), t("layout.size"), t("layout.ivar"), t("layout.type")];
}

/**
 * @param {Stretch[]} stretches
 * @param {Unseen} [unseen]
 */
function ivarTable(stretches, unseen) {
    const amount = (/** @type {number} */ bits) => (bits % 8 ? t("layout.bits", { count: bits }) : bits / 8);
    const rows = stretches.map(({ start, end, label, kind, entry }) => [
        [unseen && start >= unseen.at && "≥ ", start % 8 ? t("layout.at-bit", { byte: Math.floor(start / 8), bit: start % 8 }) : start / 8],
        amount(end - start),
        entry?.owner.klass.implemented ? h(`span.${kind}`, entryLink("chip", entry), memberBadges(entry.member))
            : h("span.hint", label),
        entry && h("code", entry.member.type ?? "?"),
    ]);
    return table("ivars", ivarHeads(), rows);
}

/**
 * @param {number} size
 * @param {number} word in bytes
 * @param {boolean} least the object may be larger
 */
function sizeFigures(size, word, least) {
    /** @type {["used" | "runtime" | "malloc", number][]} */
    const figures = [["used", size], ["runtime", roundedUp(size, word)], ["malloc", roundedUp(Math.max(size, 1), MALLOC_QUANTUM)]];
    return h("div.sizes", figures.map(([name, bytes]) =>
        h("div", h("b", least ? t("layout.at-least", { bytes }) : name === "malloc" ? `≈ ${bytes}` : bytes), h("span", t(`layout.${name}`)))));
}

/**
 * One ivar of unknown size leaves every later offset unknown.
 * @param {import("../core/data.js").Klass} klass
 */
function partialLayout(klass) {
    const rows = entriesOf(klass.own, "ivars", klass.definition).map((entry) =>
        [entry.member.offset ?? "?", entry.member.size ?? "?", entryLink("chip", entry), h("code", entry.member.type ?? "?")]);
    return panel(t("list.ivars"), h("p.hint", t("layout.unknown", { class: klass.name })),
        rows.length > 0 && table("ivars", ivarHeads(), rows));
}

/** @param {import("../core/data.js").Klass} klass */
function drawLayout(klass) {
    const { instance_size: size, layout_rests_on: restsOn, input } = /** @type {Definition} */ (klass.definition);
    const word = data.files[input].pointer_size ?? ASSUMED_WORD;
    if (size === undefined) return partialLayout(klass);
    const stretches = withPadding([...inheritedStretches(klass, word * 8), ...ivarStretches(klass)], roundedUp(size, word) * 8);
    const bitFields = stretches.filter(({ entry }) => entry?.member.bit_width);
    const sharedBytes = new Set(bitFields.flatMap(({ start, end }) => [start - (start % 8), roundedUp(end, 8) - 8]));
    const ancestor = lineage(klass).find(({ name }) => name === restsOn)?.definition;
    const unseen = restsOn ? { class: restsOn, at: 8 * (ancestor?.instance_size ?? klass.definition?.inherited_size ?? word) } : undefined;
    return h("div.beside.layout",
        h("section.panel", sizeFigures(size, word, Boolean(unseen)), memoryRows("bytes", stretches, 64, () => true, unseen),
            sharedBytes.size > 0 && [h("h2.caption", t("layout.zoom")), memoryRows("bits", stretches, 8, (start) => sharedBytes.has(start))],
            !data.files[input].pointer_size && h("p.hint", t("layout.assumed")),
            restsOn && h("p.hint", t("layout.rests-on", { class: restsOn }))),
        panel(t("list.ivars"), ivarTable(stretches, unseen), klass.categories.length > 0 && h("p.hint", t("layout.categories"))));
}

/** @type {import("../main.js").View} */
export const layoutView = {
    name: "layout",
    interest: (klass) =>
        !hasLayout(klass) ? 0 : klass.definition?.instance_size === undefined ? 1 : 2 + (klass.definition.ivars?.length ?? 0),
    drawClass: drawLayout,
};
