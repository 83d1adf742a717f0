// The link order, as a list to rearrange by dragging, by arrow keys or by buttons.

import { data, fileLabel, isFromBinary, libraryOf, lineage, links } from "../core/data.js";
import { groupBy, h } from "../core/dom.js";
import { plain, t } from "../core/language.js";
import { inLinkOrder, isReordered, reorder, resetOrder, runtimeEntries } from "../core/order.js";
import { changed } from "../core/state.js";
import { button, firstOf, panel } from "./widgets.js";

const FIRST_FILES = 12;

let everyFileShown = false;
let lastMoved = -1;

/**
 * The nearest place to `to` that the file can take: it cannot leave its image.
 * @param {number[]} inputs
 * @param {number} from
 * @param {number} to
 */
function reachable(inputs, from, to) {
    const alike = (/** @type {number} */ input) => links.get(input)?.image === links.get(inputs[from])?.image;
    return Math.min(Math.max(to, inputs.findIndex(alike)), inputs.findLastIndex(alike));
}

/**
 * @param {number[]} inputs
 * @param {number} from
 * @param {number} wanted
 */
function moveFile(inputs, from, wanted) {
    const to = reachable(inputs, from, wanted);
    if (to === from) return changed();
    const moved = [...inputs];
    moved.splice(to, 0, ...moved.splice(from, 1));
    const news = plain("order.moved", { file: fileLabel(inputs[from]), place: to + 1, count: inputs.length });
    document.getElementById("announcement")?.replaceChildren(news);
    lastMoved = inputs[from];
    reorder(moved);
}

/**
 * A finger drags only by the grip, so that it can still scroll the page.
 * @param {PointerEvent & { target: Element, currentTarget: HTMLElement }} event
 * @param {number} from
 * @param {(to: number) => void} drop
 */
function dragFile(event, from, drop) {
    const { target, currentTarget: item } = event;
    if (event.button || target.closest("button") || (event.pointerType === "touch" && !target.closest(".grip"))) return;
    const items = [...(item.parentElement?.querySelectorAll("li") ?? [])];
    const pitch = items.length > 1 ? items[1].offsetTop - items[0].offsetTop : 1;
    let to = from;
    item.setPointerCapture(event.pointerId);
    item.classList.add("dragged");
    item.onpointermove = ({ pageY }) => {
        const shift = Math.min(Math.max(pageY - event.pageY, -from * pitch), (items.length - 1 - from) * pitch);
        to = from + Math.round(shift / pitch);
        items.forEach((other, at) => {
            const room = at > from && at <= to ? -pitch : at < from && at >= to ? pitch : 0;
            other.style.translate = `0 ${other === item ? shift : room}px`;
        });
    };
    item.onpointerup = item.onpointercancel = ({ type }) => {
        item.onpointermove = item.onpointerup = item.onpointercancel = null;
        if (type === "pointerup" && to !== from) drop(to);
        else changed();
    };
}

/**
 * @param {number[]} inputs
 * @param {number} at
 * @param {string} tone
 */
function fileItem(inputs, at, tone) {
    const input = inputs[at];
    const [file, library] = [fileLabel(input), !isFromBinary({ input }) && libraryOf(input)];
    const move = (/** @type {number} */ to) => moveFile(inputs, at, to);
    const keydown = (/** @type {KeyboardEvent} */ event) => {
        const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: inputs.length - 1 }[event.key];
        if (to === undefined) return;
        event.preventDefault();
        move(to);
    };
    /** @type {(key: "order.up" | "order.down", sign: string, to: number) => HTMLElement} */
    const nudge = (key, sign, to) => button(`${key} ${input}`, sign, () => move(to),
        { class: "nudge", tabindex: -1, "aria-label": plain(key, { file }), disabled: reachable(inputs, at, to) === at });
    return h(`li.file.moves.${tone}`,
        { tabindex: 0, "data-key": `file ${input}`, title: data.files[input].path, keydown,
          pointerdown: (event) => dragFile(event, at, move) },
        h("span.grip"), h("span.name", h("bdi", file), library && h("small", h("bdi", library))), nudge("order.up", "↑", at - 1), nudge("order.down", "↓", at + 1));
}

/**
 * Those whose place decides something: they have a +load, or a method that another has too.
 * @param {import("../core/data.js").Klass} klass
 */
function contenders({ owners }) {
    const methods = owners.flatMap((owner) => [...runtimeEntries(owner, "instance_methods"), ...runtimeEntries(owner, "class_methods")]);
    const decisive = [...groupBy(methods, ({ id }) => id)].flatMap(([id, rivals]) => (rivals.length > 1 || id === "+load" ? rivals : []));
    return [...new Set(decisive.map(({ owner }) => owner))];
}

/**
 * Lists the files of the class and its ancestors; if those are many, only the contenders'.
 * @param {import("../core/data.js").Klass} klass
 */
export function fileOrderPanel(klass) {
    const all = lineage(klass).flatMap(({ owners }) => owners);
    const few = all.length > FIRST_FILES ? lineage(klass).flatMap(contenders) : [];
    const owners = few.length ? few : all;
    const ownersByInput = groupBy(owners.filter(({ members }) => members.input >= 0), ({ members }) => members.input);
    const linked = [...links.values()].filter(({ linkage }) => linkage !== "dropped").map(({ input }) => input);
    const others = linked.length - ownersByInput.size;
    const inputs = inLinkOrder(everyFileShown ? linked : ownersByInput.keys());
    const toggle = () => {
        everyFileShown = !everyFileShown;
        changed();
    };
    return panel(t("order.title"),
        h("p.hint", t(inputs.length > 1 ? "order.hint" : "order.single")),
        h("ol.files", firstOf("files", inputs, Math.max(FIRST_FILES, inputs.indexOf(lastMoved) + 1), (input, at) =>
            fileItem(inputs, at, ownersByInput.get(input)?.[0].tone ?? "tone-plain"))),
        h("div.controls",
            others > 0 && button("every file", t(everyFileShown ? "order.fewer" : "order.others", { count: others }), toggle),
            isReordered() && button("reset", t("order.reset"), resetOrder)),
        new Set(inputs.map((input) => links.get(input)?.image)).size > 1 && h("p.hint", t("order.images")),
        inputs.some((input) => links.get(input)?.unordered || links.get(input)?.image.order === "assumed") && h("p.hint", t("order.assumed")));
}
