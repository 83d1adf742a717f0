// What `check` found, worded for the reader's language and order of files.

import { classes, entryId, hasCode, methodList, methodName, originOf, ownerAt, ownerLabel, runtime, target, targets } from "../core/data.js";
import { groupBy, h } from "../core/dom.js";
import { plain, t } from "../core/language.js";
import { lookUp } from "../core/order.js";
import { hooksOn, proviso } from "./caveats.js";
import { positionOf } from "./code.js";
import { badge } from "./widgets.js";

/** Notes are shown only on request. */
export const faults = runtime.findings.filter((finding) => finding.severity !== "note");

const classesByName = groupBy(classes, (klass) => klass.name);

/**
 * The class or category that a finding is on.
 * @param {Finding} finding
 */
export function subjectOf({ class: name, category, rivals, location }) {
    if (rivals.length) return ownerAt(rivals[0]);
    const candidates = classesByName.get(name ?? "") ?? [];
    const owners = candidates.flatMap((klass) => klass.owners.filter((owner) => owner.category === category));
    const inFile = owners.find(({ members }) =>
        [members.location?.file, members.declared_at?.file].includes(location?.file));
    return inFile ?? owners.at(0) ?? candidates.at(0)?.own;
}

/** @param {Finding} finding */
export function subjectEntryId({ property, selector, class_side: classSide }) {
    if (property) return entryId(classSide ? "class_properties" : "properties", property);
    return entryId(methodList(classSide), selector);
}

const faultsByClass = groupBy(faults, (finding) => subjectOf(finding)?.klass);
const faultsByEntry = new Map([...faultsByClass].map(([klass, list]) => [klass, groupBy(list, subjectEntryId)]));

/** @param {import("../core/data.js").Klass} klass */
export function faultsOfClass(klass) {
    return faultsByClass.get(klass) ?? [];
}

/**
 * How much there is to see in a class's attach: first by its contested methods, then by its categories.
 * @param {import("../core/data.js").Klass} klass
 */
export function rivalry(klass) {
    if (!hasCode(klass)) return 0;
    return 1 + faultsOfClass(klass).filter(({ rivals }) => rivals.length).length + Math.sign(hooksOn(klass).length) + klass.categories.length / klass.owners.length;
}

/** @param {import("../core/data.js").Entry} entry */
export function faultsOfEntry({ owner, id }) {
    return (faultsByEntry.get(owner.klass)?.get(id) ?? []).filter((finding) =>
        finding.rivals.length || finding.category === owner.category);
}

/** @param {import("../core/data.js").Entry} entry */
export function findingMark(entry) {
    const found = faultsOfEntry(entry);
    const severity = found.some((finding) => finding.severity === "error") ? "error" : "warning";
    const title = found.map((finding) => finding.rule).join(", ");
    return [found.length > 0 && h(`span.mark.${severity}`, { role: "img", title, "aria-label": title }),
        hooksOn(entry.owner.klass, entry.id).length > 0 && h("span.swizzled", { role: "img", title: plain("hook.mark"), "aria-label": plain("hook.mark") }, "⇄")];
}

/** @param {Finding} finding */
function findingText(finding) {
    const klass = subjectOf(finding)?.klass;
    const { selector, class_side: classSide = false } = finding;
    const winner = finding.rivals.length && klass && selector ? lookUp(klass, selector, classSide).found : undefined;
    const text = t(`rule.${finding.rule}`, {
        method: entryId(methodList(classSide), selector),
        place: finding.function ?? methodName(finding, classSide),
        class: finding.class,
        owner: ownerLabel(finding.class ?? "", finding.category),
        winner: winner && originOf(winner),
        property: finding.property,
        key: finding.key,
        file: finding.location && positionOf({ file: finding.location.file }),
        count: finding.others.length,
    });
    const named = winner && ["category-collision", "category-replaces-method"].includes(finding.rule);
    return [text, named && [" ", proviso(winner)], finding.same_body && [" ", t("findings.same-body")]];
}

/**
 * @param {Finding} finding
 * @param {import("../core/dom.js").Child} [details]
 */
export function findingNote(finding, details) {
    return h(`div.finding.${finding.severity}`,
        h("p", badge(plain(`severity.${finding.severity}`), finding.severity), " ", findingText(finding), " ",
            h("span.position", finding.rule, targets.length > 1 && ` · ${target.id}`)),
        details);
}
