// Every class with its extensions, categories and members, and the search over them.

import { LIST_NAMES, allEntries, data, fileLabel, ownerLabel, userClasses } from "../core/data.js";
import { groupBy, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { ranked, winnersOf } from "../core/order.js";
import { codePane } from "../parts/code.js";
import { entryLink, hiderOf, recordPlace } from "../parts/entries.js";
import { faults, faultsOfClass, findingNote } from "../parts/findings.js";
import { sendList } from "../parts/inspector.js";
import { emptyNote, firstOf, link } from "../parts/widgets.js";

/** @typedef {(text: string | undefined) => boolean} Matcher */

/** @param {import("../core/data.js").Klass} klass */
function namesIn(klass) {
    return klass.owners.flatMap((owner) => [owner.label, ...allEntries(owner).map((entry) => entry.label)]);
}

/** Each class's names, one to a line, made at the first search. @type {string[] | undefined} */
let searchTexts;

/** @param {string} query in lower case */
function classesMatching(query) {
    if (!query) return userClasses;
    const texts = (searchTexts ??= userClasses.map((klass) => namesIn(klass).join("\n").toLowerCase()));
    const found = userClasses.filter((_, at) => texts[at].includes(query));
    return found.sort((a, b) => Number(b.name.toLowerCase() === query) - Number(a.name.toLowerCase() === query));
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
        kind === "declared" || (kind && !owner.klass.implemented)
            ? h(`span.chip.${entry.list}`, h("span.name", entry.label))
            : entryLink("chip", entry, kind ? undefined : hiderOf(entry, winners));
    return h(`div.group.${kind === "declared" ? "tone-plain" : owner.tone}.${kind ? "folded" : ""}`,
        h("div.group-head",
            kind ? h("b", label) : link("a", recordPlace(owner), h("b", label)),
            h("span.position", kind ? t(`overview.${kind}`) : fileLabel(members.input))),
        h("div.chips", firstOf(`chips ${owner.klass.id} ${label}`, entries, 24, chip)));
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {Matcher} matches
 */
function classCard(klass, matches) {
    const winners = winnersOf(ranked(klass.owners), LIST_NAMES);
    const groups = groupsOf(klass).flatMap((group) => {
        const whole = matches(group.label);
        const entries = allEntries(group.owner, group.members).filter((entry) => whole || matches(entry.label));
        return whole || entries.length ? [{ group, entries }] : [];
    });
    return h("article.card",
        h("h2", h("span.title", klass.name, klass.parent && h("span.super", ` : ${klass.parent.name}`)),
            h("span.shortcuts",
                klass.categories.length > 0 && link("a", { view: "attach", class: klass.id }, t("attach.tab")),
                link("a", { view: "lookup", class: klass.id }, t("lookup.tab")))),
        !klass.implemented && h("p.hint", t("overview.unimplemented")),
        firstOf(`groups ${klass.id}`, groups, 8, ({ group, entries }) => groupSection(group, entries, winners)),
        firstOf(`faults ${klass.id}`, faultsOfClass(klass), 2, (finding) => findingNote(finding)));
}

const blocksByFunction = groupBy(data.blocks.entries(), ([, block]) => `${block.input} ${block.function}`);

/** @param {CFunction} code */
function functionCard(code) {
    const blocks = blocksByFunction.get(`${code.location?.file} ${code.name}`) ?? [];
    const key = `${code.location?.file} ${code.name}`;
    return h("article.card.tone-plain",
        h("h2", h("span.title", `${code.name}()`), h("span.position", code.location && fileLabel(code.location.file))),
        blocks.length > 0 && h("div.chips", firstOf(`blocks ${key}`, blocks, 12, ([at, block]) =>
            link("a.chip", { view: "blocks", owner: String(at) }, block.name))),
        sendList(`sends ${key}`, code.body),
        h("details", h("summary", t("overview.code")), codePane(code.name, code.location)));
}

function totals() {
    const sum = (/** @type {"categories" | "extensions"} */ key) =>
        userClasses.reduce((count, klass) => count + klass[key].length, 0);
    /** @type {["classes" | "categories" | "extensions" | "blocks" | "findings", number, string][]} */
    const figures = [
        ["classes", userClasses.length, "layout"],
        ["categories", sum("categories"), "records"],
        ["extensions", sum("extensions"), "extensions"],
        ["blocks", data.blocks.length, "blocks"],
        ["findings", faults.length, "findings"],
    ];
    return h("div.totals", figures.map(([name, count, view]) =>
        link("a", { view }, h("b", count), h("span", t(`total.${name}`)))));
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
    const query = search.trim().toLowerCase();
    /** @type {Matcher} */
    const matches = (text) => Boolean(text?.toLowerCase().includes(query));
    const cards = [
        ...classesMatching(query).map((klass) => () => classCard(klass, matches)),
        ...data.functions.filter((code) => matches(code.name)).map((code) => () => functionCard(code)),
    ];
    return [
        h("div.summary", query ? h("p.matches", t("search.count", { count: cards.length, search })) : totals(),
            userClasses.length > 0 && overviewLegend()),
        cards.length > 0 ? h("div.cards", firstOf(`cards ${query}`, cards, 24, (card) => card()))
            : !query && emptyNote(t("overview.empty")),
    ];
}

/** @type {import("../main.js").View} */
export const overviewView = { name: "overview", draw: drawOverview };
