// The code in the inputs: every method, C function and block that has a body.

import { classes, data, entriesOf, fullName, isRewritten, methodName } from "./data.js";
import { groupBy, once } from "./dom.js";

/**
 * @typedef {object} Routine
 * @property {string} label
 * @property {string} home as homeOf() gives it
 * @property {Where} where
 * @property {Statements} body
 * @property {boolean} source it was read from Objective-C, not from the rewriter's C++
 * @property {import("./data.js").Owner} [owner]
 * @property {boolean} [classSide]
 * @property {Block} [block]
 */

/** The method or function that the code is in: "-[Person run]", "main". @param {Block | Rewriting} code */
export function homeOf(code) {
    return code.selector ? methodName(code, code.class_method) : (code.function ?? "?");
}

/** "main #0" @param {Block} block */
export function blockLabel(block) {
    return `${homeOf(block)} #${block.name.replace(/.*_/, "")}`;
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
            return body && where ? { label: fullName(entry), home: fullName(entry).replace(owner.suffix, ""), where, body, source: !isRewritten(owner.members), owner, classSide } : [];
        }));
}

/** @returns {Routine[]} */
function functionRoutines() {
    return data.functions.flatMap(({ name = "", body, location: where }) =>
        (body && where ? { label: `${name}()`, home: name, where, body, source: !isRewritten({ input: where.file }) } : []));
}

/** @returns {Routine[]} */
function blockRoutines() {
    return data.blocks.flatMap((block) => {
        const { body } = block;
        return body?.location ? { label: `^ ${blockLabel(block)}`, home: homeOf(block), where: body.location, body, source: !isRewritten(block), block } : [];
    });
}

/** By the index of their file, and within it by line. */
export const routinesByFile = once(() => {
    const all = [...methodRoutines(), ...functionRoutines(), ...blockRoutines()];
    all.sort(({ where: a }, { where: b }) => a.file - b.file || (a.line ?? 0) - (b.line ?? 0));
    return groupBy(all, ({ where }) => where.file);
});
