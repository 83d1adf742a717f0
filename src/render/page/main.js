// Draws the view that the address names, anew after every change.

import { data, fileLabel, userClasses } from "./core/data.js";
import { append, groupBy, h } from "./core/dom.js";
import { language, plain, t } from "./core/language.js";
import { addressOf, onChange, place } from "./core/state.js";
import { drawMasthead, theme } from "./parts/masthead.js";
import { emptyNote, link, picker } from "./parts/widgets.js";
import { attachView } from "./views/attach.js";
import { blocksView } from "./views/blocks.js";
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
 * @property {"overview" | "blocks" | "differences" | "findings"} name
 * @property {(at: ShownPlace) => import("./core/dom.js").Child} draw
 */
/**
 * @typedef {object} ClassView
 * @property {"records" | "attach" | "lookup" | "extensions" | "storage" | "layout"} name
 * @property {(klass: ShownClass) => number} interest 0 leaves the class out; the highest opens first
 * @property {(klass: ShownClass, at: ShownPlace) => import("./core/dom.js").Child} drawClass
 */
/** @typedef {WholeView | ClassView} View */

const VIEWS = [overviewView, recordsView, attachView, lookupView, extensionsView, storageView, layoutView,
    blocksView, differencesView, findingsView];

const stage = /** @type {HTMLElement} */ (document.getElementById("view"));
const namesakes = groupBy(userClasses, ({ name }) => name);

/** @param {ShownClass} klass */
function classOption({ id, name, owners }) {
    const shared = namesakes.get(name)?.length !== 1;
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
    return { choice: picker("class", offered.map((offer) => classOption(offer.klass)), klass.id, pick), body: view.drawClass(klass, at) };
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

/** @param {ReturnType<typeof movingElements>} before */
function redraw(before) {
    const at = place();
    const view = VIEWS.find(({ name }) => name === at.view) ?? overviewView;
    const focused = document.activeElement?.getAttribute("data-key");
    document.documentElement.lang = language.get();
    document.documentElement.dataset.theme = theme.get();
    document.title = `${plain(`${view.name}.tab`)} · rewrite-scan`;
    drawMasthead(VIEWS, view);

    const { choice, body } = "draw" in view ? { choice: undefined, body: view.draw(at) } : classViewParts(view, at);
    const content = h("div.stack");
    append(content, [
        !data.complete && h("p.finding.error", t("incomplete"), " ", link("a", { view: "findings" }, t("findings.diagnostics"))),
        h("div.heading", h("div", h("h1", t(`${view.name}.title`)), h("p", t(`${view.name}.intro`))), choice),
        body,
    ]);
    stage.replaceChildren(content);

    glideFrom(before);
    const successor = focused && document.querySelector(`[data-key="${CSS.escape(focused)}"]`);
    if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

onChange(() => redraw(movingElements()));
addEventListener("hashchange", () => {
    redraw(new Map());
    scrollTo(0, 0);
});
redraw(new Map());
