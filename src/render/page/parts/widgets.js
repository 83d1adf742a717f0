// Small parts that most views use. A `data-key` lets an element keep the focus across a redraw.

import { h } from "../core/dom.js";
import { giveFocus, stage } from "../core/focus.js";
import { plain, t } from "../core/language.js";
import { addressOf, changed, choose } from "../core/state.js";

/** @typedef {import("../core/dom.js").Child} Content */

const MOST_CHIPS = 8;

/**
 * @param {Content} title
 * @param {Content[]} content
 */
export function panel(title, ...content) {
    return h("section.panel", h("h2", title), content);
}

export function selectedRow() {
    return stage.querySelector(".docked") && stage.querySelector(".entry[aria-pressed=true]");
}

/** The focus goes back to the row whose details they were. */
export function closeDetails() {
    const key = selectedRow()?.getAttribute("data-key");
    choose({ entry: undefined });
    giveFocus(stage.querySelector(`[data-key="${CSS.escape(key ?? "")}"]`));
}

/**
 * The details of a selection. Docked, they stay at the foot of the window while the rest scrolls.
 * @param {string} tone
 * @param {Content} title
 * @param {boolean} docked
 * @param {Content[]} content
 */
export function detailPanel(tone, title, docked, ...content) {
    const close = button("close", "×", closeDetails, { class: "close", "aria-label": plain("close") });
    return h(`section.panel.inspector.${tone}.${docked ? "docked" : ""}`, h("div.panel-head", h("h2", title), docked && close), content);
}

/**
 * @param {Content} text
 * @param {string} kind
 */
export function badge(text, kind = "") {
    return h(`span.badge.${kind}`, text);
}

/** @param {Content} text */
export function emptyNote(text) {
    return h("p.empty", text);
}

/**
 * @param {string} key
 * @param {Content} label
 * @param {() => void} click
 * @param {import("../core/dom.js").Props} props
 */
export function button(key, label, click, props = {}) {
    return h("button", { type: "button", class: "button", "data-key": key, click, ...props }, label);
}

/**
 * One of several: buttons side by side, or a menu if there are many.
 * @param {import("../core/language.js").StringKey} name
 * @param {{ id: string, label: string, tone?: string }[]} options
 * @param {string} current
 * @param {(id: string) => void} pick
 * @param {string} key tells it from others of its name
 */
export function picker(name, options, current, pick, key = name) {
    const label = plain(name);
    if (options.length > MOST_CHIPS) {
        const change = (/** @type {{ target: HTMLSelectElement }} */ event) => pick(event.target.value);
        return h("select.menu", { "aria-label": label, "data-key": key, change },
            options.map((option) => h("option", { value: option.id, selected: option.id === current }, option.label)));
    }
    return h("div.picker", { role: "group", "aria-label": label },
        options.map((option) => button(`${key} ${option.id}`, option.label, () => pick(option.id),
            { class: option.tone, "aria-pressed": option.id === current })));
}

/**
 * @param {string} selector as for h()
 * @param {import("../core/state.js").Place} target
 * @param {Content[]} content
 */
export function link(selector, target, ...content) {
    return h(selector, { href: addressOf(target) }, content);
}

/** @type {Set<string>} */
const disclosed = new Set();

/**
 * Hidden until asked for, and then open through every redraw.
 * @param {string} key
 * @param {Content} title
 * @param {Content} content
 */
export function disclosure(key, title, content) {
    const toggle = (/** @type {{ target: HTMLDetailsElement }} */ { target }) => (target.open ? disclosed.add(key) : disclosed.delete(key));
    return h("details", { open: disclosed.has(key), toggle }, h("summary", title), content);
}

/** How many items of a long list the reader has asked for. @type {Map<string, number>} */
const shownCounts = new Map();
/** The first item of a list that the last drawing added to it. @type {{ key: string, at: number, drawn?: Content }} */
let newcomer = { key: "", at: 0 };

/**
 * The first items, and a button for more, so that a large project draws as fast as a small one.
 * @template T
 * @param {string} key
 * @param {T[]} items
 * @param {number} least
 * @param {(item: T, at: number) => Content} draw
 * @param {(item: T) => boolean} [vital] these are shown too, up to `least` of them, with a button in each gap
 * @returns {[Content[], Content]}
 */
export function firstOf(key, items, least, draw, vital) {
    const count = Math.max(least, shownCounts.get(key) ?? 0);
    /** @type {(from: number, to: number) => Content} */
    const gap = (from, to) => to > from && button(`more ${key} ${from}`, t("more", { count: to - from }), () => {
        shownCounts.set(key, Math.max(count, from) * 4);
        newcomer = { key, at: from };
        changed();
        giveFocus([newcomer.drawn].flat().find((part) => part instanceof Element));
    }, { class: "more" });
    const shown = items.slice(0, count).map(draw);
    if (newcomer.key === key) newcomer.drawn = shown[newcomer.at];
    const later = vital ? items.flatMap((item, at) => (at >= count && vital(item) ? at : [])) : [];
    let next = count;
    for (const at of later.length > least ? [...later.slice(0, least - 1), ...later.slice(-1)] : later) {
        shown.push([gap(next, at), draw(items[at], at)]);
        next = at + 1;
    }
    return [shown, gap(next, items.length)];
}

/**
 * A box with a coloured head, for a struct, a list or an object.
 * @param {string} tone
 * @param {Content} title
 * @param {Content} caption
 * @param {Content[]} rows
 */
export function box(tone, title, caption, ...rows) {
    const head = h("div.box-head", h("b", title), caption && h("small", caption));
    return { head, element: h(`div.box.${tone}`, head, rows) };
}

/**
 * A line of a box.
 * @param {Content} name
 * @param {Content} [value]
 * @param {string} kind
 */
export function boxRow(name, value, kind = "") {
    return h(`div.row.${kind}`, h("span.name", name), h("span.value", value));
}

/**
 * @param {string} kind
 * @param {Content[]} heads
 * @param {Content[][]} rows
 */
export function table(kind, heads, rows) {
    return h(`table.${kind}`,
        h("thead", h("tr", heads.map((head) => (head ? h("th", { scope: "col" }, head) : h("td"))))),
        h("tbody", rows.map((cells) => h("tr", cells.map((cell) => h("td", cell))))));
}
