// Saves a diagram as an SVG file of plain shapes and text, which slide and drawing programs can open.
// It is traced from the page as the browser has laid it out.

import { h, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { place } from "../core/state.js";
import { button } from "./widgets.js";

const MARGIN = 12;
const SIDES = /** @type {const} */ (["Top", "Right", "Bottom", "Left"]);

const swatch = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d", { willReadFrequently: true }));

/**
 * As "#rrggbb" on the page's surface, or "none". Few programs know `color(srgb ...)` or alpha.
 * @param {string} colour
 */
function plainColour(colour) {
    if (colour === "none" || colour === "rgba(0, 0, 0, 0)") return "none";
    for (swatch.fillStyle of [getComputedStyle(document.body).getPropertyValue("--surface"), colour]) swatch.fillRect(0, 0, 1, 1);
    return `#${[...swatch.getImageData(0, 0, 1, 1).data.slice(0, 3)].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * One `text` for each line that the node runs over. Each keeps its width whatever font is at hand.
 * @param {Text} node
 * @param {CSSStyleDeclaration} style
 */
function tracedText(node, style) {
    const vertical = style.writingMode.startsWith("vertical");
    /** @type {{ text: string, first: DOMRect, last: DOMRect }[]} */
    const lines = [];
    const range = document.createRange();
    for (const { 0: spaced, 1: character, index = 0 } of node.data.matchAll(/\s*(\S)/gu)) {
        range.setStart(node, index + spaced.length - character.length);
        range.setEnd(node, index + spaced.length);
        const rect = [...range.getClientRects()].findLast(({ width }) => width);
        if (!rect) continue;
        const line = lines.at(-1);
        if (line && (vertical || rect.top < line.last.top + line.last.height / 2)) Object.assign(line, { text: line.text + spaced, last: rect });
        else lines.push({ text: character, first: rect, last: rect });
    }
    const size = parseFloat(style.fontSize);
    return lines.map(({ text, first, last }) => svg("text", {
        "transform": vertical ? `translate(${first.left + first.width / 2} ${first.top}) rotate(90)` : `translate(${first.left} ${first.top + first.height / 2})`,
        "y": 0.35 * size, "textLength": vertical ? last.bottom - first.top : last.right - first.left, "lengthAdjust": "spacingAndGlyphs",
        "fill": plainColour(style.color), "font-family": style.fontFamily, "font-size": size, "font-weight": style.fontWeight,
        "text-decoration": style.textDecorationLine === "line-through" && "line-through",
    }, text));
}

/**
 * @param {Element} layer as arrows.js draws it
 * @returns {Element}
 */
function tracedArrows(layer) {
    const { left, top } = layer.getBoundingClientRect();
    return svg("g", { transform: `translate(${left} ${top}) ${layer.firstElementChild?.getAttribute("transform") ?? ""}` },
        [...layer.querySelectorAll("path")].map((path) => {
            const { fill, stroke, color, strokeWidth, strokeDasharray } = getComputedStyle(path);
            return svg("path", { "d": path.getAttribute("d") ?? "", "transform": path.getAttribute("transform") ?? undefined,
                "fill": fill === "none" ? fill : plainColour(color), "stroke": stroke === "none" ? stroke : plainColour(color),
                "stroke-width": strokeWidth, "stroke-dasharray": strokeDasharray });
        }));
}

let clipCount = 0;

/**
 * @param {Element} element
 * @returns {import("../core/dom.js").Child}
 */
function traced(element) {
    if (element instanceof SVGElement) return tracedArrows(element);
    const style = getComputedStyle(element);
    if (style.display === "none" || element.matches(".mark")) return undefined;
    const { x, y, width, height, right, bottom } = element.getBoundingClientRect();
    const shape = { x, y, width, height, rx: Math.min(parseFloat(style.borderTopLeftRadius), height / 2) };
    const fill = plainColour(style.backgroundColor);
    const edges = SIDES.filter((side) => parseFloat(style[`border${side}Width`]));
    const stroke = edges.length ? plainColour(style[`border${edges[0]}Color`]) : "none";
    const pen = { "stroke": stroke, "fill": "none", "stroke-dasharray": edges.length > 0 && style[`border${edges[0]}Style`] === "dashed" && "4 3" };
    const lines = { Top: `M${x} ${y}H${right}`, Right: `M${right} ${y}V${bottom}`, Bottom: `M${x} ${bottom}H${right}`, Left: `M${x} ${y}V${bottom}` };
    const content = [...element.childNodes].map((child) => (child instanceof Text ? tracedText(child, style) : traced(/** @type {Element} */ (child))));
    const id = `clip${clipCount++}`;
    return [
        fill !== "none" && svg("rect", { ...shape, fill }),
        style.overflowX === "hidden" ? [svg("clipPath", { id }, svg("rect", shape)), svg("g", { "clip-path": `url(#${id})` }, content)] : content,
        stroke !== "none" && (edges.length === 4 ? svg("rect", { ...shape, ...pen }) : svg("path", { d: edges.map((side) => lines[side]).join(""), ...pen })),
    ];
}

/** @param {Element} element */
function savePicture(element) {
    element.getAnimations({ subtree: true }).forEach((animation) => animation.finish());
    const { x, y, width, height } = element.getBoundingClientRect();
    const frame = { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
    const picture = svg("svg", { viewBox: Object.values(frame).join(" "), width: frame.width, height: frame.height },
        svg("rect", { ...frame, fill: plainColour("transparent") }), traced(element));
    const href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" }));
    const { view, class: name } = place();
    h("a", { href, download: `${[name, view || "diagram"].filter(Boolean).join("-")}.svg` }).click();
}

/**
 * A diagram with a button that saves it.
 * @param {HTMLElement} element
 */
export function savable(element) {
    return h("div.savable", element, button("save", t("save"), () => savePicture(element), { "class": "more save", "data-key": undefined }));
}
