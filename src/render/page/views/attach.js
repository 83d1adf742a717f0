// The categories' lists going in front of the class's, one at a time, and what follows from it.

import { classes, fileLabel, fullName, isFromBinary, libraryOf, lineage, links, methodName, originOf, ownerAt } from "../core/data.js";
import { groupBy, h, wrappable } from "../core/dom.js";
import { plain, t } from "../core/language.js";
import { loadSequence, lookUp, ranked, runtimeEntries, winnersOf } from "../core/order.js";
import { choose } from "../core/state.js";
import { hookNote, hooksOn, proviso } from "../parts/caveats.js";
import { entryLink, hiderOf, notableFirst, ownerTag } from "../parts/entries.js";
import { fileOrderPanel } from "../parts/file-order.js";
import { faultsOfClass, findingNote, rivalry } from "../parts/findings.js";
import { savable } from "../parts/picture.js";
import { box, button, emptyNote, firstOf, link, panel, picker } from "../parts/widgets.js";

/** @type {Exclude<ListName, "ivars">[]} */
const ATTACHED_LISTS = ["instance_methods", "class_methods", "properties", "class_properties", "protocols"];
const FIRST_LISTS = 6;
const FIRST_ROWS = 8;
/** About how many characters fit across the lists when they stand side by side. */
const CHARACTERS_ACROSS = 72;
const NARROWEST_LIST = 18;

/**
 * @param {import("../core/data.js").Owner} owner
 * @param {ListName} list
 * @param {Map<string, import("../core/data.js").Entry>} winners
 * @param {Set<string>} contested
 */
function listCard(owner, list, winners, contested) {
    const entries = runtimeEntries(owner, list);
    const row = (/** @type {import("../core/data.js").Entry} */ entry) => {
        const hider = hiderOf(entry, winners);
        return entryLink(!hider && contested.has(entry.id) ? "row.wins" : "row", entry, hider);
    };
    const { input } = owner.members;
    const { element } = box(`${owner.tone}.moves`, owner.label, input >= 0 && [!isFromBinary({ input }) && libraryOf(input), fileLabel(input)].filter(Boolean).join(" · "),
        firstOf(`attached ${owner.id}`, notableFirst(entries, FIRST_ROWS, ({ id }) => contested.has(id)), FIRST_ROWS, row),
        !entries.length && h("p.code-note", t(owner.members[list] ? "list.none" : "list.unknown")));
    element.dataset.key = `list ${owner.id}`;
    return element;
}

/**
 * @param {import("../core/data.js").Owner[]} attached in lookup order
 * @param {ListName[]} lists
 */
function contestsAmong(attached, lists) {
    const entries = attached.flatMap((owner) => lists.flatMap((list) => runtimeEntries(owner, list)));
    return [...groupBy(entries, ({ id }) => id).values()]
        .filter((rivals) => rivals.length > 1 && hiderOf(rivals[1], new Map([[rivals[0].id, rivals[0]]])));
}

/**
 * @param {import("../core/data.js").Owner[]} owners
 * @param {ListName} list
 */
function fitAcross(owners, list) {
    const room = CHARACTERS_ACROSS / owners.length;
    return room >= NARROWEST_LIST && owners.every((owner) => runtimeEntries(owner, list).every(({ label }) => label.length <= room));
}

/**
 * @param {number} step how many categories have attached
 * @param {number} last
 */
function stepper(step, last) {
    /** @type {(key: "attach.first" | "attach.back" | "attach.next", to: number, primary: boolean) => HTMLElement} */
    const go = (key, to, primary) => button(key, t(key), () => to >= 0 && to <= last && choose({ step: String(to) }),
        { class: primary ? "button primary" : "button", "aria-disabled": to === step || to < 0 || to > last });
    return h("div.controls",
        go("attach.first", 0, step === last), go("attach.back", step - 1, false), go("attach.next", step + 1, step < last),
        h("span.position", t("attach.progress", { step, last })));
}

/**
 * @param {import("../core/data.js").Owner[]} owners in lookup order
 * @param {number} step
 * @param {import("../core/state.js").Place} at
 */
function attachPanel(owners, step, at) {
    const lists = ATTACHED_LISTS.filter((list, index) => index < 2 || owners.some((owner) => owner.members[list]?.length));
    const list = lists.find((name) => name === at.list) ?? lists[0];
    const attached = owners.slice(-1 - step);
    const waiting = owners.slice(0, -1 - step).reverse();
    const winners = winnersOf(attached, [list]);
    const contested = new Set(contestsAmong(attached, [list]).map(([winner]) => winner.id));
    const story = !step ? "attach.start" : waiting.length ? "attach.step" : "attach.done";
    const options = lists.map((id) => ({ id, label: plain(`list.${id}`) }));
    return h("section.panel",
        h("div.panel-head", stepper(step, owners.length - 1), picker("attach.list", options, list, (id) => choose({ list: id }))),
        h("p.story", { "aria-live": "polite" }, t(story, { owner: attached[0].label })),
        savable(h(`div.lists.${fitAcross(owners, list) ? "across" : ""}`,
            h("p.search-direction", h("span", t("attach.searched-first")), h("span", t("attach.searched-last"))),
            h("div.attached", { "--lists": Math.max(owners.length, 2) },
                firstOf("attached", attached, FIRST_LISTS, (owner) => listCard(owner, list, winners, contested),
                    (owner) => !owner.category || runtimeEntries(owner, list).some(({ id }) => contested.has(id)))))),
        waiting.length > 0 && h("p.waiting", t("attach.waiting"), firstOf("waiting", waiting, 12, (owner) => ownerTag(owner))));
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {import("../core/data.js").Owner[]} attached
 * @param {boolean} finished
 */
function winnersPanel(klass, attached, finished) {
    const contests = contestsAmong(attached, ["instance_methods", "class_methods"]);
    const contest = (/** @type {import("../core/data.js").Entry[]} */ [winner, ...losers]) =>
        h("div.contest",
            link("a.selector", { view: "lookup", class: klass.id, entry: winner.id }, wrappable(winner.label)),
            h("span.winner", ownerTag(winner.owner, originOf(winner))),
            h("span.losers", t("attach.hides"), firstOf(`losers ${winner.id}`, losers, 6, (loser) => h("s", originOf(loser)), ({ owner }) => !owner.category)),
            finished && proviso(winner));
    return h("section.panel.winners", h("h2", t(finished ? "attach.winners" : "attach.winners-so-far")),
        contests.length ? firstOf("contests", contests, 8, contest) : emptyNote(t(finished ? "attach.no-contest" : "attach.no-contest-yet")),
        finished && firstOf("attach faults", faultsOfClass(klass), 3, (finding) => findingNote(finding)));
}

/** @param {import("../core/data.js").Klass} klass */
function loadPanel(klass) {
    const family = new Set(lineage(klass));
    const sequence = [...loadSequence().entries()];
    const shown = sequence.length > 12 ? sequence.filter(([, load]) => family.has(classes[load.class])) : sequence;
    const initializer = lookUp(klass, "initialize", true).found;
    const call = (/** @type {[number, Load]} */ [at, load]) => {
        const owner = ownerAt(load);
        const name = methodName({ class: owner.klass.name, category: owner.category, selector: "load" }, true) + owner.suffix;
        return h(`li.moves.${family.has(owner.klass) ? owner.tone : "tone-plain"}`,
            { "data-key": `load ${load.class} ${load.category} ${load.rank.input}` }, h("span.turn", at + 1), h("code", name),
            h("span.position", libraryOf(load.rank.input)));
    };
    return panel(t("load.title"),
        sequence.length ? h("ol.loads", firstOf("loads", shown, 12, call)) : emptyNote(t("load.none")),
        shown.length < sequence.length && h("p.hint", t("load.others", { count: sequence.length - shown.length })),
        sequence.length > 0 && h("p.hint", t("load.rule")),
        new Set(sequence.map(([, { rank }]) => links.get(rank.input)?.image)).size > 1 && h("p.hint", t("load.images")),
        shown.some(([, load]) => load.may_fold) && h("p.hint", t("load.may-fold")),
        initializer && h("p.hint", link("a", { view: "lookup", class: klass.id, entry: "+initialize" }, h("code", "+initialize")), " ",
            t("load.initialize", { class: klass.name, method: fullName(initializer) }), " ", proviso(initializer)));
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {import("../core/state.js").Place} at
 */
function drawAttach(klass, at) {
    const owners = ranked(klass.owners);
    const hooks = hooksOn(klass);
    const step = Math.min(/^\d+$/.test(at.step ?? "") ? Number(at.step) : Infinity, owners.length - 1);
    return h("div.with-sidebar",
        fileOrderPanel(klass),
        h("div.stack.attach",
            attachPanel(owners, step, at),
            h("div.beside", winnersPanel(klass, owners.slice(-1 - step), step === owners.length - 1), loadPanel(klass)),
            hooks.length > 0 && panel(t("hook.title"), h("p.hint", t("hook.why")), firstOf("hooks", hooks, 8, hookNote))));
}

/** @type {import("../main.js").View} */
export const attachView = {
    name: "attach",
    interest: rivalry,
    drawClass: drawAttach,
};
