// What a line of code does in Objective-C's terms: its strings, sends, blocks and pools.

import { blockLabel, routinesByFile } from "../core/bodies.js";
import { data, entryId, methodList, userClassesByName } from "../core/data.js";
import { groupBy, h } from "../core/dom.js";
import { plain, t } from "../core/language.js";
import { addressOf } from "../core/state.js";
import { coloured } from "./colours.js";
import { link } from "./widgets.js";

/** @typedef {{ where: Where | undefined, draw: () => HTMLElement }} Gloss */

/**
 * The lookup that a send starts, where the code alone tells the receiver's class.
 * @param {Send} send
 * @param {import("../core/bodies.js").Routine} routine
 */
function lookupPlace({ receiver = "", selector, to_class: toClass, to_super: toSuper }, { owner, classSide }) {
    const named = toClass ? userClassesByName.get(receiver) : undefined;
    const klass = named?.length === 1 ? named[0] : toSuper ? owner?.klass.parent : receiver === "self" ? owner?.klass : undefined;
    if (!selector || !klass || !userClassesByName.has(klass.name)) return undefined;
    return { view: "lookup", class: klass.id, entry: entryId(methodList(toClass || classSide), selector) };
}

/**
 * @param {Send} send
 * @param {import("../core/bodies.js").Routine} routine
 */
function sendGloss(send, routine) {
    const { receiver, selector, expression } = send;
    const text = !expression ? t("gloss.send", { receiver, selector }) : h("code", coloured(expression));
    const target = lookupPlace(send, routine);
    return h("p", target ? h("a", { href: addressOf(target), title: plain("findings.trace") }, text) : text,
        send.to_super && h("small", t("gloss.super")));
}

/**
 * @param {import("../core/bodies.js").Routine} routine
 * @returns {Gloss[]}
 */
function routineGlosses(routine) {
    const { autorelease_pools: pools = [], strings = [], sends = [] } = routine.body;
    return [
        ...pools.map((where) => ({ where, draw: () => h("p", h("code", coloured("@autoreleasepool")), h("small", t("gloss.pool"))) })),
        ...strings.map(({ value, location: where }) =>
            ({ where, draw: () => h("p", h("code.string", value === undefined ? t("gloss.string") : `@${JSON.stringify(value)}`)) })),
        ...sends.map((send) => ({ where: { file: routine.where.file, line: send.line }, draw: () => sendGloss(send, routine) })),
    ];
}

const literalsByFile = groupBy(data.blocks.map((block, at) => ({
    where: block.literal ?? block.location,
    draw: () => h("p", link("a", { view: "blocks", owner: String(at) }, t("gloss.block", { block: blockLabel(block) }))),
})), ({ where }) => where?.file);

/** @type {Map<number, Map<number | undefined, Gloss[]>>} */
const glossesByFile = new Map();

/**
 * By line.
 * @param {number} file
 */
export function glossesIn(file) {
    const byLine = glossesByFile.get(file) ?? groupBy(
        [...(literalsByFile.get(file) ?? []), ...(routinesByFile().get(file) ?? []).flatMap(routineGlosses)],
        ({ where }) => where?.line);
    glossesByFile.set(file, byLine);
    return byLine;
}
