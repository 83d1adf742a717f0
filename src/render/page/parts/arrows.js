// Arrows between elements. The browser lays the boxes out, and the arrows follow them.

import { h, svg } from "../core/dom.js";
import { savable } from "./picture.js";

/**
 * @typedef {object} Arrow
 * @property {Element} from
 * @property {Element} to
 * @property {string} [kind] CSS classes
 * @property {"vertical" | "around"} [route] by default across, or around if the boxes are stacked
 * @property {number} [lane] how far out an arrow that goes around passes
 * @property {number} [step] its turn in an animation
 */
/** @typedef {{ path: string, x: number, y: number, angle: number }} Route */

const HEAD_LENGTH = 8;

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @returns {Route}
 */
function routeAcross(from, to) {
    const rightward = to.left >= from.right;
    const [x0, x] = rightward ? [from.right, to.left] : [from.left, to.right];
    const [y0, y] = [from.top + from.height / 2, to.top + to.height / 2];
    const end = x + (rightward ? -HEAD_LENGTH : HEAD_LENGTH);
    const middle = (x0 + end) / 2;
    const path = `M${x0} ${y0}C${middle} ${y0} ${middle} ${y} ${end} ${y}`;
    return { path, x, y, angle: rightward ? 0 : 180 };
}

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @returns {Route}
 */
function routeVertically(from, to) {
    const upward = to.top < from.top;
    const [y0, y] = upward ? [from.top, to.bottom] : [from.bottom, to.top];
    const [x0, x] = [from.left + from.width / 2, to.left + to.width / 2];
    const end = y + (upward ? HEAD_LENGTH : -HEAD_LENGTH);
    const middle = (y0 + end) / 2;
    const path = `M${x0} ${y0}C${x0} ${middle} ${x} ${middle} ${x} ${end}`;
    return { path, x, y, angle: upward ? -90 : 90 };
}

/**
 * Out of the right side of one box, and into the right side of the other.
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} lane
 * @returns {Route}
 */
function routeAround(from, to, lane) {
    const [y0, y] = [from.top + from.height / 2, to.top + to.height / 2];
    const far = Math.max(from.right, to.right) + 18 + 6 * lane;
    const bend = Math.sign(y - y0) * Math.min(8, Math.abs(y - y0) / 2);
    const path =
        `M${from.right} ${y0}H${far - 8}Q${far} ${y0} ${far} ${y0 + bend}` +
        `V${y - bend}Q${far} ${y} ${far - 8} ${y}H${to.right + HEAD_LENGTH}`;
    return { path, x: to.right, y, angle: 180 };
}

/** @param {Arrow} arrow */
function drawArrow({ from, to, kind = "", route, lane = 0, step }) {
    const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
    const stacked = end.left < start.right && start.left < end.right;
    const { path, x, y, angle } =
        route === "vertical" ? routeVertically(start, end)
        : route === "around" || stacked ? routeAround(start, end, lane)
        : routeAcross(start, end);
    const head = `M0 0l-${HEAD_LENGTH + 1} -4.5v9z`;
    return svg("g", { class: `arrow ${kind}`, "--step": step },
        svg("path", { class: "shaft", d: path }),
        svg("path", { class: "head", d: head, transform: `translate(${x} ${y}) rotate(${angle})` }));
}

/**
 * @param {HTMLElement} boxes
 * @param {Arrow[]} arrows
 */
export function diagram(boxes, arrows) {
    const layer = svg("svg", { class: "arrows", "aria-hidden": true });
    const frame = h("div.diagram", boxes, layer);
    const observer = new ResizeObserver(() => {
        if (!frame.isConnected) return observer.disconnect();
        const { left, top } = frame.getBoundingClientRect();
        const drawn = arrows.filter(({ from, to }) => from.isConnected && to.isConnected).map(drawArrow);
        layer.replaceChildren(svg("g", { transform: `translate(${-left} ${-top})` }, drawn));
    });
    observer.observe(frame);
    return savable(frame);
}
