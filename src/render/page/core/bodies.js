// The code in the inputs: every method, C function and block that has a body.

import { classes, data, entriesOf, fullName, isRewritten, methodName } from "./data.js";
import { groupBy, once } from "./dom.js";

/**
 * @typedef {object} Routine
 * @property {string} label
 * @property {Where} where
 * @property {Statements} body
 * @property {boolean} source it was read from Objective-C, not from the rewriter's C++
 * @property {import("./data.js").Owner} [owner]
 * @property {boolean} [classSide]
 * @property {Block} [block]
 */

/** "main #0" @param {Block} block */
export function blockLabel(block) {
    const home = block.selector ? methodName(block, block.class_method) : (block.function ?? "?");
    return `${home} #${block.name.replace(/.*_/, "")}`;
}

/** @param {Capture} capture */
export function isRewritersOnly({ kind }) {
    return kind === "static" || kind === "constant";
}

/** @returns {Routine[]} */
function methodRoutines() {
    return classes.flatMap(({ owners }) => owners).flatMap((owner) =>
        [...entriesOf(owner, "instance_methods"), ...entriesOf(owner, "class_methods")].flatMap((entry) => {
            const { body, location: where } = entry.member;
            const classSide = entry.list === "class_methods";
            return body && where ? { label: fullName(entry), where, body, source: !isRewritten(owner.members), owner, classSide } : [];
        }));
}

/** @returns {Routine[]} */
function functionRoutines() {
    return data.functions.flatMap(({ name = "", body, location: where }) =>
        (body && where ? { label: `${name}()`, where, body, source: !isRewritten({ input: where.file }) } : []));
}

/** @returns {Routine[]} */
function blockRoutines() {
    return data.blocks.flatMap((block) => {
        const { body } = block;
        return body?.location ? { label: `^ ${blockLabel(block)}`, where: body.location, body, source: !isRewritten(block), block } : [];
    });
}

/** By the index of their file, and within it by line. */
export const routinesByFile = once(() => {
    const all = [...methodRoutines(), ...functionRoutines(), ...blockRoutines()];
    all.sort(({ where: a }, { where: b }) => a.file - b.file || (a.line ?? 0) - (b.line ?? 0));
    return groupBy(all, ({ where }) => where.file);
});
