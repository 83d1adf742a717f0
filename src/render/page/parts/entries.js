// Naming owners and members, with a link to their record.

import { entriesOf, originOf } from "../core/data.js";
import { h, wrappable } from "../core/dom.js";
import { plain, t } from "../core/language.js";
import { addressOf } from "../core/state.js";
import { faultsOfEntry, findingMark } from "./findings.js";
import { badge } from "./widgets.js";

/**
 * @param {import("../core/data.js").Owner} owner
 * @param {string} [entry]
 * @returns {import("../core/state.js").Place}
 */
export function recordPlace(owner, entry) {
    return { view: "records", class: owner.klass.id, owner: owner.id || "-", entry };
}

/** @param {import("../core/data.js").Owner} owner */
export function ownerTag(owner, label = owner.label) {
    return h(`span.owner.${owner.tone}`, label);
}

/**
 * No +load is ever hidden: the runtime calls each one directly.
 * @param {import("../core/data.js").Entry} entry
 * @param {Map<string, import("../core/data.js").Entry>} winners
 */
export function hiderOf(entry, winners) {
    const winner = winners.get(entry.id);
    const exempt = entry.id === "+load" || entry.list === "protocols" || entry.member.direct;
    return winner && winner.member !== entry.member && !exempt ? winner : undefined;
}

/**
 * @param {string} kind
 * @param {import("../core/data.js").Entry} entry
 * @param {import("../core/data.js").Entry} [hider]
 */
export function entryLink(kind, entry, hider) {
    const title = hider ? plain("entry.hidden", { owner: originOf(hider) }) : entry.member.declaration;
    return h(`a.${kind}.${entry.list}.${hider ? "hidden" : ""}`,
        { href: addressOf(recordPlace(entry.owner, entry.id)), title },
        h(hider ? "s.name" : "span.name", wrappable(entry.label)), findingMark(entry));
}

/**
 * A member of an interface. It leads to the definition, in the class or a category, if there is one.
 * @param {import("../core/data.js").Entry} entry
 */
export function declarationChip({ owner, list, id, label }) {
    const defined = owner.klass.owners.flatMap((each) => entriesOf(each, list)).findLast((each) => each.id === id);
    return defined ? entryLink("chip", defined)
        : h(`span.chip.unimplemented.${list}`, h("span.name", wrappable(label)), " ", badge(t("overview.declared")));
}

/**
 * Where a list is cut short, those with findings are among the ones shown.
 * @param {import("../core/data.js").Entry[]} entries
 * @param {number} shown
 * @param {(entry: import("../core/data.js").Entry) => boolean} notable
 */
export function notableFirst(entries, shown, notable = (entry) => faultsOfEntry(entry).length > 0) {
    return entries.slice(shown).some(notable) ? [...entries.filter(notable), ...entries.filter((entry) => !notable(entry))] : entries;
}

/** @param {Member} member */
export function memberBadges({ departure, direct, dynamic }) {
    return [
        departure && badge(t(`departure.${departure}`), "differs"),
        direct && badge("objc_direct"),
        dynamic && badge("@dynamic"),
    ];
}
