// Every class with its extensions, categories and members, and the search over them.

import { blockLabel } from "../core/bodies.js";
import { LIST_NAMES, allEntries, data, fileLabel, hasCode, hasLayout, ownerLabel, userClasses } from "../core/data.js";
import { groupBy, h, once } from "../core/dom.js";
import { t } from "../core/language.js";
import { ranked, winnersOf } from "../core/order.js";
import { positionLabel } from "../parts/code.js";
import { declarationChip, entryLink, hiderOf, notableFirst, recordPlace } from "../parts/entries.js";
import { faults, faultsOfClass, findingNote } from "../parts/findings.js";
import { emptyNote, firstOf, link } from "../parts/widgets.js";

const CARDS_TO_A_BAND = 12;
const FIRST_CHIPS = userClasses.length > 6 ? 8 : 24;

/** @typedef {(text: string) => boolean} Matcher */

/**
 * The words of a search, which must all occur. "-[Person(Eat) run]" gives "person", "(eat)" and
 * "-run"; "Person+Eat.m" gives "person" and "(eat".
 * @param {string} search
 */
function wordsOf(search) {
    return search.trim().toLowerCase()
        .replace(/^([-+]?)\s*\[\s*([^\s(\]]*\s*(?:\([^)]*\))?)\s*([^\]]*)\]?$/, (_, sign, owner, selector) => `${owner} ${selector && sign}${selector}`)
        .replace(/\.(m|mm|h|cpp)$/, "").replace(/(?<=[^\s+])\+/, "(").replace("(", " (").split(/\s+/).filter(Boolean);
}

/** @param {Group} group */
function headingOf({ label, members }) {
    return `${label} ${fileLabel(members.input).replace(/.*\/|\.\w+$/g, "").replace("+", " (")}`;
}

/** Each class's names, one to a line. */
const searchTexts = once(() => userClasses.map((klass) => [klass.name, ...groupsOf(klass).flatMap((group) =>
    [headingOf(group), ...allEntries(group.owner, group.members).map(({ label }) => label)])].join("\n")));

/**
 * @param {Matcher} matches
 * @param {string | undefined} name a class of this name comes first
 */
function classesMatching(matches, name) {
    if (!name) return userClasses;
    const found = userClasses.filter((klass, at) => matches(searchTexts()[at]) && groupsMatching(klass, matches).length);
    return found.sort((a, b) => Number(b.name.toLowerCase() === name) - Number(a.name.toLowerCase() === name));
}

/**
 * @typedef {object} Group A class, an extension or a category on a card.
 * @property {import("../core/data.js").Owner} owner
 * @property {Container} members
 * @property {string} label
 * @property {"extension" | "declared"} [kind] if it has no record of its own
 */

/**
 * @param {import("../core/data.js").Klass} klass
 * @returns {Group[]}
 */
function groupsOf(klass) {
    const [own, ...categories] = ranked(klass.owners).reverse();
    /** @type {(kind: Group["kind"], members: Container, name: string) => Group} */
    const declared = (kind, members, name) => ({ owner: own, members, label: ownerLabel(klass.name, name), kind });
    return [
        ...(klass.implemented ? [{ owner: own, members: own.members, label: own.label }] : []),
        ...klass.extensions.map((extension) => declared("extension", extension, "")),
        ...categories.map((owner) => ({ owner, members: owner.members, label: owner.label })),
        ...klass.declared_categories.map((category) => declared("declared", category, category.name)),
    ];
}

/**
 * @param {Group} group
 * @param {import("../core/data.js").Entry[]} entries
 * @param {Map<string, import("../core/data.js").Entry>} winners
 */
function groupSection({ owner, members, label, kind }, entries, winners) {
    const chip = (/** @type {import("../core/data.js").Entry} */ entry) =>
        (kind ? declarationChip(entry) : entryLink("chip", entry, hiderOf(entry, winners)));
    return h(`div.group.${kind === "declared" ? "tone-plain" : kind ? "tone-extension" : owner.tone}.${kind ? "folded" : ""}`,
        h("div.group-head",
            kind ? h("b", label) : link("a", recordPlace(owner), h("b", label)),
            kind ? h("span.position", t(`overview.${kind}`)) : positionLabel(members.location, fileLabel(members.input))),
        h("div.chips", firstOf(`chips ${owner.klass.id} ${label}`, notableFirst(entries, FIRST_CHIPS), FIRST_CHIPS, chip)));
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {Matcher} matches
 */
function groupsMatching(klass, matches) {
    return groupsOf(klass).flatMap((group) => {
        const heading = headingOf(group);
        const entries = allEntries(group.owner, group.members).filter(({ label }) => matches(`${heading} ${label}`));
        return entries.length || matches(heading) ? [{ group, entries }] : [];
    });
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {Matcher} matches
 */
function classCard(klass, matches) {
    const winners = winnersOf(ranked(klass.owners), LIST_NAMES);
    const groups = groupsMatching(klass, matches);
    return h("article.card",
        h("h2", h("span.title", klass.name, klass.parent && [" ", h("span.super", `: ${klass.parent.name}`)]),
            h("span.shortcuts",
                klass.categories.length > 0 && link("a", { view: "attach", class: klass.id }, t("attach.tab")),
                hasCode(klass) && link("a", { view: "lookup", class: klass.id }, t("lookup.tab")),
                hasLayout(klass) && link("a", { view: "layout", class: klass.id }, t("layout.tab")))),
        !klass.implemented && h("p.hint", t("overview.unimplemented")),
        firstOf(`groups ${klass.id}`, groups, 8, ({ group, entries }) => groupSection(group, entries, winners)),
        firstOf(`faults ${klass.id}`, faultsOfClass(klass), 2, (finding) => findingNote(finding)));
}

/** The C functions and the blocks outside methods, as links, by file. */
const looseCode = groupBy([
    ...data.functions.map(({ name, location }) =>
        ({ file: location?.file, label: `${name}()`, target: { view: "code", owner: String(location?.file), entry: `${name}()` } })),
    ...data.blocks.flatMap((block, at) => (block.selector ? []
        : { file: block.location?.file, label: `^ ${blockLabel(block)}`, target: { view: "blocks", owner: String(at) } })),
], ({ file }) => file);

/** @param {Matcher} matches */
function looseCodeCards(matches) {
    return [...looseCode].flatMap(([file, all]) => {
        const found = all.filter(({ label }) => matches(label));
        return file === undefined || !found.length ? [] : () => h("article.card.tone-plain",
            h("h2", h("span.title", fileLabel(file)), h("span.position", t("overview.functions"))),
            h("div.chips", firstOf(`functions ${file}`, found, 24, ({ label, target }) => link("a.chip", target, label))));
    });
}

/**
 * Cards flow down columns, a screenful at a time, so that asking for more moves none of them.
 * @param {string} key
 * @param {(() => HTMLElement)[]} cards
 */
function cardColumns(key, cards) {
    const [shown, more] = firstOf(key, cards, 2 * CARDS_TO_A_BAND, (card) => card());
    const bands = groupBy(shown.entries(), ([at]) => Math.floor(at / CARDS_TO_A_BAND));
    return h("div.bands", [...bands.values()].map((band) =>
        h("div.cards", { "--columns": cards.length > 5 ? 3 : Math.min(cards.length, 2) }, band.map(([, card]) => card))), more);
}

function totals() {
    const sum = (/** @type {"categories" | "extensions"} */ key) =>
        userClasses.reduce((count, klass) => count + klass[key].length, 0);
    /** @type {["classes" | "categories" | "extensions" | "blocks" | "functions" | "findings", number, string][]} */
    const figures = [
        ["classes", userClasses.length, "layout"],
        ["categories", sum("categories"), "records"],
        ["extensions", sum("extensions"), "extensions"],
        ["blocks", data.blocks.length, "blocks"],
        ["functions", data.functions.length, "code"],
        ["findings", faults.length, "findings"],
    ];
    return h("div.totals", figures.map(([name, count, view]) =>
        count > 0 && link("a", { view }, h("b", count), h("span", t(`total.${name}`, { count })))));
}

function overviewLegend() {
    /** @type {[string, string, import("../core/language.js").StringKey][]} */
    const samples = [
        ["instance_methods", "-m", "legend.method"],
        ["hidden", "-m", "legend.hidden"],
        ["properties", "p", "legend.property"],
        ["ivars", "_v", "legend.ivar"],
    ];
    return h("p.legend.tone-class", samples.map(([kind, text, meaning]) =>
        h("span", h(`span.chip.${kind}`, h(kind === "hidden" ? "s.name" : "span.name", text)), t(meaning))));
}

/** @param {import("../core/state.js").Place} at */
function drawOverview({ search = "" }) {
    const words = wordsOf(search);
    const query = words.join(" ");
    /** @type {Matcher} */
    const matches = (text) => words.every((word) => text.toLowerCase().includes(word));
    const cards = [
        ...classesMatching(matches, words[0]).map((klass) => () => classCard(klass, matches)),
        ...looseCodeCards(matches),
    ];
    return [
        h("div.summary", query ? h("p.matches", t("search.count", { count: cards.length, search })) : totals(),
            userClasses.length > 0 && overviewLegend()),
        cards.length > 0 ? cardColumns(`cards ${query}`, cards)
            : !query && emptyNote(t("overview.empty")),
    ];
}

/** @type {import("../main.js").View} */
export const overviewView = { name: "overview", draw: drawOverview, isEmpty: () => !userClasses.some((klass) => hasCode(klass) || klass.declared_categories.length) };
