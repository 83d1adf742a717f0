// One file's methods, functions and blocks, each line beside what it does.

import { routinesByFile } from "../core/bodies.js";
import { fileLabel, isRewritten } from "../core/data.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { choose } from "../core/state.js";
import { codePane } from "../parts/code.js";
import { rewritingPane, rewritingsOf } from "../parts/rewriting.js";
import { emptyNote, firstOf, picker } from "../parts/widgets.js";

/**
 * In source, a block's lines are those of the routine round it.
 * @param {import("../core/bodies.js").Routine[]} routines by line
 */
function outermost(routines) {
    let reached = 0;
    return routines.filter(({ where: { line = 0, end_line: end = line }, block, source }) => {
        const inside = block && source && end <= reached;
        reached = Math.max(reached, end);
        return !inside;
    });
}

/**
 * The rewriter writes a block's function before the code that makes the block. It reads better after.
 * @param {import("../core/bodies.js").Routine} routine
 */
function lineOfUse({ where, block }) {
    return (block?.literal ?? where).line ?? 0;
}

/**
 * Source stands beside its rewriting, where that is an input too, and the functions of its blocks follow.
 * @param {import("../core/bodies.js").Routine} routine
 */
function routinePanes({ label, home, where, owner, block, source }) {
    const rewritings = rewritingsOf(home, where.file);
    const own = rewritings.find((rewriting) => rewriting.block === block?.name);
    const pane = !source && own ? rewritingPane(h("code", label), own) : codePane(h("code", label), where, { glossed: true });
    const beside = source && own && [own, ...rewritings.filter((rewriting) => !block && rewriting.block)];
    return h(`div.panes.${owner?.tone ?? "tone-class"}`, pane, beside && h("div.stack.rewritten",
        beside.map((rewriting) => rewritingPane(rewriting.block && h("code", rewriting.block.replace("_impl_", "_func_")), rewriting))));
}

/** @param {import("../core/state.js").Place} at */
function drawCode(at) {
    const files = [...routinesByFile().keys()];
    const file = files.find((index) => String(index) === at.owner) ?? files.at(0);
    if (file === undefined) return h("section.panel", emptyNote(t("code.empty")));
    const routines = outermost(routinesByFile().get(file) ?? [])
        .sort((a, b) => Number(b.label === at.entry) - Number(a.label === at.entry) || lineOfUse(a) - lineOfUse(b));
    const options = files.map((index) => ({ id: String(index), label: fileLabel(index) }));
    return h("section.panel.listing",
        picker("code.file", options, String(file), (owner) => choose({ owner, entry: undefined })),
        (isRewritten({ input: file }) || routines.some(({ home }) => rewritingsOf(home, file).length)) && h("p.hint", t("code.omitted")),
        firstOf(`code ${file}`, routines, 12, routinePanes));
}

/** @type {import("../main.js").View} */
export const codeView = { name: "code", draw: drawCode, isEmpty: () => !routinesByFile().size };
