// Applies the reader's order of the files to the ranks and links that page.c worked out.

import { classes, entriesOf, images, links, methodList, runtime } from "./data.js";
import { carry, changed, completeAddress } from "./state.js";

/** @typedef {import("./data.js").Klass} Klass */
/** @typedef {import("./data.js").Owner} Owner */
/** @typedef {import("./data.js").Entry} Entry */

/** Each input's position in the load order, as given and as the reader has it. */
const givenPositions = new Map([...links.keys()].map((input, at) => [input, at]));
let positions = new Map(givenPositions);

/** @param {number} input */
function loadPosition(input) {
    return positions.get(input) ?? -1;
}

function movedInputs() {
    return [...positions].filter(([input, position]) => position !== givenPositions.get(input));
}

let reordered = false;

export function isReordered() {
    return reordered;
}

/** In the address, "1-2.2-1" puts input 1 in place 2 and input 2 in place 1. */
function publishOrder() {
    reordered = movedInputs().length > 0;
    carry({ order: movedInputs().map((pair) => pair.join("-")).join(".") });
    completeAddress();
}

/**
 * Takes the order from an address, unless it is no order of these files. A file stays in its image.
 * @param {string} text
 */
export function adoptOrder(text) {
    const wanted = new Map(givenPositions);
    const imageAt = [...links.values()].map(({ image }) => image);
    for (const [, input, position] of text.matchAll(/(\d+)-(\d+)/g))
        if (links.has(Number(input)) && links.get(Number(input))?.image === imageAt[Number(position)]) wanted.set(Number(input), Number(position));
    if (new Set(wanted.values()).size === wanted.size) positions = wanted;
    publishOrder();
}

export function resetOrder() {
    adoptOrder("");
    changed();
}

/** @param {Iterable<number>} inputs */
export function inLinkOrder(inputs) {
    return [...new Set(inputs)].sort((a, b) => loadPosition(a) - loadPosition(b));
}

/**
 * These inputs take one another's places, and every other stays where it is.
 * @param {number[]} inputs
 */
export function reorder(inputs) {
    const places = inLinkOrder(inputs).map(loadPosition);
    inputs.forEach((input, at) => positions.set(input, places[at]));
    publishOrder();
    changed();
}

/**
 * @template {{ rank: Rank }} T
 * @param {T[]} items
 */
export function ranked(items) {
    return [...items].sort(({ rank: a }, { rank: b }) =>
        a.stage - b.stage || a.direction * (loadPosition(a.input) - loadPosition(b.input)));
}

/**
 * @param {Owner} owner
 * @param {ListName} list
 */
export function runtimeEntries(owner, list) {
    return entriesOf(owner, list).filter((entry) => !entry.member.direct);
}

/**
 * The first entry of each name.
 * @param {Owner[]} owners in lookup order
 * @param {ListName[]} lists
 */
export function winnersOf(owners, lists) {
    /** @type {Map<string, Entry>} */
    const winners = new Map();
    for (const entry of owners.flatMap((owner) => lists.flatMap((list) => runtimeEntries(owner, list))))
        if (!winners.has(entry.id)) winners.set(entry.id, entry);
    return winners;
}

/**
 * @typedef {object} Stop A class or a metaclass that a lookup searches.
 * @property {Klass} klass
 * @property {boolean} classSide
 * @property {Side} side
 */

/**
 * Every stop that a message can reach.
 * @param {Klass} klass
 * @param {boolean} classSide
 */
export function searchPath(klass, classSide) {
    /** @type {Stop[]} */
    const stops = [];
    for (;;) {
        const side = classSide ? klass.class_side : klass.instance_side;
        stops.push({ klass, classSide, side });
        if (side.next === undefined) return stops;
        [klass, classSide] = [classes[side.next], Boolean(side.next_class_side)];
    }
}

/**
 * @param {Klass} klass
 * @param {string} selector
 * @param {boolean} classSide
 * @returns {{ stops: Stop[], found?: Entry, builtIn?: boolean }}
 */
export function lookUp(klass, selector, classSide) {
    const stops = searchPath(klass, classSide);
    for (const [at, stop] of stops.entries()) {
        const found = ranked(stop.klass.owners)
            .flatMap((owner) => runtimeEntries(owner, methodList(stop.classSide)))
            .find((entry) => entry.member.selector === selector);
        const builtIn = stop.side.built_in === selector;
        if (found || builtIn) return { stops: stops.slice(0, at + 1), found, builtIn: !found };
    }
    return { stops };
}

const classLoads = new Map(runtime.loads.filter((load) => load.category === undefined).map((load) => [load.class, load]));

/** An image's calls are all made before the next image's. */
export function loadSequence() {
    const imageOf = (/** @type {Load} */ { rank }) => links.get(rank.input)?.image ?? images[0];
    const turns = [...images].sort((a, b) => a.load_rank - b.load_rank);
    /** @type {Set<Load>} */
    const sequence = new Set();
    for (const load of ranked(runtime.loads).sort((a, b) => turns.indexOf(imageOf(a)) - turns.indexOf(imageOf(b)))) {
        const due = [];
        /** @type {Load | undefined} */
        let next = load;
        for (; next && !sequence.has(next); next = classLoads.get(next.after ?? -1)) due.push(next);
        due.reverse().forEach((call) => sequence.add(call));
    }
    return [...sequence].filter((load) => load.called);
}
