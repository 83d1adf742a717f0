// Draws the view that the address names, anew after every change.

import { data, fileLabel, target, targets, userClasses, userClassesByName } from "./core/data.js";
import { append, h } from "./core/dom.js";
import { giveFocus, markFocus, restoreFocus, reveal, stage, switchVisit } from "./core/focus.js";
import { language, plain, t } from "./core/language.js";
import { adoptOrder, isReordered, resetOrder } from "./core/order.js";
import { addressOf, completeAddress, onChange, place } from "./core/state.js";
import { faults } from "./parts/findings.js";
import { drawMasthead, theme } from "./parts/masthead.js";
import { button, closeDetails, emptyNote, link, picker, selectedRow } from "./parts/widgets.js";
import { attachView } from "./views/attach.js";
import { blocksView } from "./views/blocks.js";
import { codeView } from "./views/code.js";
import { differencesView } from "./views/differences.js";
import { extensionsView } from "./views/extensions.js";
import { findingsView } from "./views/findings.js";
import { layoutView } from "./views/layout.js";
import { lookupView } from "./views/lookup.js";
import { overviewView } from "./views/overview.js";
import { recordsView } from "./views/records.js";
import { storageView } from "./views/storage.js";

/** @typedef {import("./core/data.js").Klass} ShownClass */
/** @typedef {import("./core/state.js").Place} ShownPlace */
/**
 * @typedef {object} WholeView
 * @property {"overview" | "code" | "blocks" | "differences" | "findings"} name
 * @property {(at: ShownPlace) => import("./core/dom.js").Child} draw
 * @property {() => boolean} isEmpty
 */
/**
 * @typedef {object} ClassView
 * @property {"records" | "attach" | "lookup" | "extensions" | "storage" | "layout"} name
 * @property {(klass: ShownClass) => number} interest 0 leaves the class out; the highest opens first
 * @property {(klass: ShownClass, at: ShownPlace) => import("./core/dom.js").Child} drawClass
 */
/** @typedef {WholeView | ClassView} View */

const VIEWS = [overviewView, recordsView, attachView, lookupView, extensionsView, storageView, layoutView,
    blocksView, codeView, differencesView, findingsView];
const EMPTY_VIEWS = new Set(VIEWS.filter((view) => ("draw" in view ? view.isEmpty() : !userClasses.some(view.interest))));
const MANY_CLASSES = 30;
/** Nobody browses an app class by class. A learner's file often holds only a `main` with blocks or sends. */
const FIRST_VIEW = userClasses.length >= MANY_CLASSES && faults.length ? findingsView
    : VIEWS.find((view) => !EMPTY_VIEWS.has(view)) ?? overviewView;

const ALPHABET = new Intl.Collator("en", { numeric: true });

/** @param {ShownClass} klass */
function classOption({ id, name, owners }) {
    const shared = userClassesByName.get(name)?.length !== 1;
    return { id, label: shared ? `${name} · ${fileLabel(Math.max(...owners.map(({ members }) => members.input)))}` : name };
}

/**
 * @param {ClassView} view
 * @param {ShownPlace} at
 */
function classViewParts(view, at) {
    const offered = userClasses.map((klass) => ({ klass, interest: view.interest(klass) })).filter(({ interest }) => interest);
    if (!offered.length) return { body: h("section.panel", emptyNote(t(`${view.name}.empty`))) };
    const { klass } = offered.find((offer) => offer.klass.id === at.class)
        ?? offered.reduce((best, offer) => (offer.interest > best.interest ? offer : best));
    const pick = (/** @type {string} */ id) => void (location.hash = addressOf({ view: view.name, class: id }));
    const options = offered.map((offer) => classOption(offer.klass)).sort((a, b) => ALPHABET.compare(a.label, b.label));
    return { choice: picker("class", options, klass.id, pick), body: view.drawClass(klass, at) };
}

/** @param {View} view */
function targetMenu(view) {
    const change = (/** @type {{ target: HTMLSelectElement }} */ event) =>
        void (location.hash = String(new URLSearchParams({ view: view.name, target: event.target.value })));
    return targets.length > 1 && h("label.controls.hint", t("target"), h("select.menu", { "data-key": "target", change },
        targets.map(({ id, faults: count }) => h("option", { value: id, selected: id === target.id }, count ? `${id} (${count})` : id))));
}

/** Where each element that glides to its new place now stands. */
function movingElements() {
    const elements = /** @type {NodeListOf<HTMLElement>} */ (stage.querySelectorAll(".moves"));
    return new Map([...elements].map((element) => [element.dataset.key, { element, rect: element.getBoundingClientRect() }]));
}

/** @param {ReturnType<typeof movingElements>} before */
function glideFrom(before) {
    if (!before.size || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const [key, { element, rect }] of movingElements()) {
        const old = before.get(key)?.rect;
        const start = old ? { translate: `${old.left - rect.left}px ${old.top - rect.top}px` } : { translate: "0 -1.5rem", opacity: 0 };
        element.animate([start, { translate: "0 0", opacity: 1 }], { duration: 320, easing: "ease-out" });
    }
}

function scrollers() {
    return [...stage.querySelectorAll(".inspector, .inspector .code")];
}

let drawnHash = "";

function redraw() {
    const at = place();
    const view = VIEWS.find(({ name }) => name === at.view) ?? FIRST_VIEW;
    document.documentElement.lang = language.get();
    document.documentElement.dataset.theme = theme.get();
    document.title = `${plain(`${view.name}.tab`)} · rewrite-scan`;
    drawMasthead(VIEWS, view, EMPTY_VIEWS);

    const { choice, body } = "draw" in view ? { choice: undefined, body: view.draw(at) } : classViewParts(view, at);
    const content = h("div.stack");
    append(content, [
        !data.complete && h("p.finding.error", t("incomplete"), " ", link("a", { view: "findings" }, t("findings.diagnostics"))),
        h("div.heading", h("div", h("h1", t(`${view.name}.title`)), h("p", t(`${view.name}.intro`))), targetMenu(view), choice),
        isReordered() && view !== attachView && view !== lookupView &&
            h("p.finding.note", t("order.changed"), " ", button("reset", t("order.reset"), resetOrder, { class: "more" })),
        body,
    ]);
    const scrolled = location.hash === drawnHash ? scrollers().map(({ scrollTop }) => scrollTop) : undefined;
    stage.replaceChildren(content);
    if (scrolled) scrollers().forEach((element, index) => (element.scrollTop = scrolled[index] ?? 0));
    else reveal(selectedRow());
    drawnHash = location.hash;
}

function update() {
    const [before, focus] = [movingElements(), markFocus()];
    redraw();
    glideFrom(before);
    restoreFocus(focus);
}

/** A new address starts at its heading or its selection. One that the reader comes back to is as it was left. */
function arrive() {
    const { order, target: wanted } = place();
    if (wanted !== target.id && targets.some(({ id }) => id === wanted)) return location.reload();
    const left = switchVisit();
    const focus = markFocus();
    const outside = document.activeElement?.closest("#masthead");
    if (order && !left) adoptOrder(order);
    else completeAddress();
    scrollTo(0, 0);
    redraw();
    if (outside) restoreFocus(focus);
    else if (left && left.focus.turn >= 0) restoreFocus(left.focus);
    else giveFocus(selectedRow() ?? stage.querySelector("h1"));
    if (left) scrollTo(0, left.top);
}

onChange(update);
addEventListener("hashchange", arrive);
addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !(event.target instanceof HTMLInputElement) && stage.querySelector(".docked")) closeDetails();
});
switchVisit();
adoptOrder(place().order ?? "");
redraw();
