// Everything that `check` found, and what went wrong in reading the inputs.

import { data, entriesOf, fileLabel, fullName, hasCode, libraryOf, links, methodList, ownerAt, runtime, userClasses } from "../core/data.js";
import { groupBy, h } from "../core/dom.js";
import { plain, t } from "../core/language.js";
import { ranked } from "../core/order.js";
import { choose } from "../core/state.js";
import { hookNote, unresolvedHooks } from "../parts/caveats.js";
import { codePane, positionLabel } from "../parts/code.js";
import { faults, findingNote, subjectEntryId, subjectOf } from "../parts/findings.js";
import { definitionPane } from "../parts/inspector.js";
import { badge, emptyNote, firstOf, link, panel, picker } from "../parts/widgets.js";

const FIRST_RIVALS = 6;

const droppedFiles = [...links.values()].filter(({ linkage }) => linkage === "dropped");

/**
 * @param {string | undefined} name
 * @param {string | undefined} library
 */
function partyTitle(name, library) {
    return [name, library && [" ", badge(library)]];
}

/**
 * Errors first, and last those whose rivals do the same.
 * @param {Finding} finding
 */
function mildness({ severity, same_body: same }) {
    return severity === "error" ? 0 : same ? 2 : 1;
}

/** @param {Finding} finding */
function evidence(finding) {
    const id = subjectEntryId(finding);
    const rivals = finding.rivals.flatMap((rival) => entriesOf(ownerAt(rival), methodList(finding.class_side))
        .find((each) => each.id === id && each.member.category === rival.written_in) ?? [])
        .map((entry) => ({ entry, rank: entry.owner.rank }));
    const inLookupOrder = [...groupBy(rivals, ({ entry }) => entry.owner.klass).values()].flatMap(ranked).map(({ entry }) => entry);
    const rival = (/** @type {import("../core/data.js").Entry} */ entry) =>
        h(`div.${entry.owner.tone}`, definitionPane(entry, partyTitle(fullName(entry), libraryOf(entry.owner.members.input))));
    if (rivals.length || finding.others.length) {
        return [
            firstOf(`rivals ${finding.class} ${id}`, inLookupOrder, FIRST_RIVALS, rival, ({ owner }) => !owner.category),
            firstOf(`parties ${finding.class} ${id}`, finding.others, FIRST_RIVALS, ({ name, library, location }) =>
                h("div.tone-plain", codePane(partyTitle(name, library), finding.rule === "duplicate-class" && location ? { ...location, end_line: location.line } : location))),
        ];
    }
    return finding.selector || finding.function ? h("div.tone-plain", codePane(finding.rule, finding.location)) : undefined;
}

/** @param {Finding} finding */
function findingPanel(finding) {
    const klass = subjectOf(finding)?.klass;
    return h("section.panel", findingNote(finding), h("div.panes", evidence(finding)),
        h("p.hint", t(`rule.${finding.rule}.advice`), " ", klass && finding.rivals.length > 0 &&
            link("a", { view: "lookup", class: klass.id, entry: subjectEntryId(finding) }, t("findings.trace"))));
}

/** @param {Diagnostic} diagnostic */
function diagnosticNote({ severity, message, code, location }) {
    return h(`div.finding.${severity}`, h("p", badge(t(`severity.${severity}`), severity), " ",
        h("span", { lang: "en" }, message), " ", positionLabel(location), " ", h("span.position", code)));
}

/** @param {import("../core/state.js").Place} at */
function drawFindings(at) {
    const notes = runtime.findings.filter(({ severity }) => severity === "note");
    const shown = at.list === "notes" ? notes : [...faults].sort((a, b) => mildness(a) - mildness(b));
    const kinds = [
        { id: "faults", label: plain("findings.faults", { count: faults.length }) },
        { id: "notes", label: plain("findings.notes", { count: notes.length }) },
    ];
    const unseen = userClasses.filter((klass) => hasCode(klass) && !klass.implemented);
    return [
        h("div.panel-head", picker("findings.kind", kinds, shown === notes ? "notes" : "faults", (list) => choose({ list }))),
        shown.length ? firstOf(`findings ${at.list}`, shown, 10, findingPanel)
            : h("section.panel", emptyNote(t(data.complete ? "findings.none" : "findings.none-read"))),
        droppedFiles.length > 0 && panel(t("findings.dropped"), h("p.hint", t("findings.dropped.why")),
            h("div.chips.dropped.tone-plain", firstOf("dropped", droppedFiles, 24, ({ input, library }) => h("span.chip", partyTitle(fileLabel(input), library))))),
        unseen.length > 0 && panel(t("findings.unseen"), h("p.hint", t("findings.unseen.why")),
            h("div.chips.tone-plain", firstOf("unseen", unseen, 24, ({ name }) => h("span.chip", name)))),
        unresolvedHooks.length > 0 && panel(t("hook.unresolved"), h("p.hint", t("hook.unresolved.why")), firstOf("unresolved", unresolvedHooks, 8, hookNote)),
        data.diagnostics.length > 0 && panel(t("findings.diagnostics"), firstOf("diagnostics", data.diagnostics, 20, diagnosticNote)),
    ];
}

/** @type {import("../main.js").View} */
export const findingsView = { name: "findings", draw: drawFindings, isEmpty: () => !runtime.findings.length && !unresolvedHooks.length && !droppedFiles.length && !data.diagnostics.length };
