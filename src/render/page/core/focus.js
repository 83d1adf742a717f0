// Keeps the reader's place, though every change draws the view anew: the keyboard's focus, and how
// far the page is scrolled. An element is known again by its `data-key`, or else by its turn in the
// tab order.

/** @typedef {{ key: string | undefined, turn: number }} FocusMark */

export const stage = /** @type {HTMLElement} */ (document.getElementById("view"));

/** @returns {HTMLElement[]} */
function tabStops() {
    return [.../** @type {NodeListOf<HTMLElement>} */ (stage.querySelectorAll("a, button, input, select, summary, [tabindex]"))]
        .filter((element) => element.tabIndex >= 0);
}

/** @returns {FocusMark} */
export function markFocus() {
    const element = /** @type {HTMLElement} */ (document.activeElement);
    return { key: element.dataset.key, turn: tabStops().indexOf(element) };
}

/** @param {Element | null | undefined} element */
export function giveFocus(element) {
    if (!(element instanceof HTMLElement)) return;
    if (element.tabIndex < 0) element.tabIndex = -1;
    element.focus({ preventScroll: true });
}

/** @param {FocusMark} mark */
export function restoreFocus({ key, turn }) {
    const stops = turn < 0 ? [] : tabStops();
    giveFocus((key && document.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`)) || (stops[turn] ?? stops.at(-1)));
}

/**
 * Scrolls an element into the window, and out from under the docked details.
 * @param {Element | null} element
 */
export function reveal(element) {
    if (!(element instanceof HTMLElement)) return;
    const dock = stage.querySelector(".docked");
    const covered = dock && !dock.contains(element) ? dock.clientHeight : 0;
    const { top, bottom } = element.getBoundingClientRect();
    const below = bottom + 8 - (innerHeight - covered);
    scrollBy(0, top < 0 ? top - 8 : Math.max(0, Math.min(below, top - 8)));
}

stage.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(":focus-visible") && stage.querySelector(".docked")) reveal(target);
});

// ---- Back and Forward ----

/** Where the reader left each entry of the history. @type {Map<number, { top: number, focus: FocusMark }>} */
const visits = new Map();
let currentVisit = 0;

history.scrollRestoration = "manual";

/** Call when the address has changed. Gives what was left at the new one, if the reader has been there. */
export function switchVisit() {
    visits.set(currentVisit, { top: scrollY, focus: markFocus() });
    if (history.state === null) history.replaceState(Math.random(), "");
    currentVisit = history.state;
    return visits.get(currentVisit);
}
