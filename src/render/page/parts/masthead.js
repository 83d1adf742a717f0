// The bar above every view: tabs, search, language and theme.

import { h, svg } from "../core/dom.js";
import { language, plain, t } from "../core/language.js";
import { addressOf, choose, place, preference } from "../core/state.js";
import { faults } from "./findings.js";
import { button } from "./widgets.js";

export const theme = preference("theme", matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

/** Made once, so that a redraw never interrupts typing or an input method. */
const searchField = /** @type {HTMLInputElement} */ (h("input.search", {
    type: "search", spellcheck: "false", autocapitalize: "off",
    input: () => {
        if (place().view === "overview") choose({ search: searchField.value });
        else location.hash = addressOf({ view: "overview", search: searchField.value });
    },
    keydown: (event) => {
        if (event.key !== "Escape" || event.isComposing) return;
        searchField.value = "";
        choose({ search: undefined });
    },
}));
const switches = h("div.switches");
const tabs = h("nav.tabs");

document.getElementById("masthead")?.append(
    h("div.bar", h("a.brand", { href: "#view=" }, h("span.logo", h("i"), h("i"), h("i")), "rewrite-scan"), searchField, switches),
    tabs);

document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    searchField.select();
});

function themeIcon() {
    return svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true },
        svg("circle", { cx: 8, cy: 8, r: 6.5, fill: "none", stroke: "currentColor", "stroke-width": 1.5 }),
        svg("path", { d: "M8 1.5a6.5 6.5 0 0 1 0 13z", fill: "currentColor" }));
}

/**
 * @param {import("../main.js").View[]} views
 * @param {import("../main.js").View} current
 * @param {Set<import("../main.js").View>} empty
 */
export function drawMasthead(views, current, empty) {
    const at = place();
    if (document.activeElement !== searchField) searchField.value = at.search ?? "";
    searchField.placeholder = plain("search.placeholder");
    searchField.title = searchField.ariaLabel = plain("search.label");
    const other = language.get() === "zh-Hans" ? "en" : "zh-Hans";
    switches.replaceChildren(
        button("language", other === "en" ? "English" : "中文", () => language.set(other), { lang: other }),
        button("theme", themeIcon(), () => theme.set(theme.get() === "dark" ? "light" : "dark"), { "aria-label": plain("theme") }));
    const anchors = views.map((view) => h(empty.has(view) ? "a.vacant" : "a",
        { href: addressOf({ view: view.name, class: at.class }), "aria-current": view === current && "page", "data-key": `tab ${view.name}` },
        t(`${view.name}.tab`), view.name === "findings" && faults.length > 0 && h("span.count", faults.length)));
    tabs.replaceChildren(...anchors);
    const tab = anchors[views.indexOf(current)];
    tabs.scrollLeft = tab.offsetLeft - (tabs.clientWidth - tab.offsetWidth) / 2;
}
