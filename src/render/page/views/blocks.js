// A block as a struct, with what it captures, before and after it is copied to the heap.

import { blockLabel, homeOf, isRewritersOnly } from "../core/bodies.js";
import { data, isRewritten } from "../core/data.js";
import { h } from "../core/dom.js";
import { plain, t } from "../core/language.js";
import { choose } from "../core/state.js";
import { diagram } from "../parts/arrows.js";
import { codePane } from "../parts/code.js";
import { rewritingPane, rewritingsOf } from "../parts/rewriting.js";
import { badge, box, boxRow, emptyNote, panel, picker, table } from "../parts/widgets.js";

const BLOCK_CLASSES = { global: "_NSConcreteGlobalBlock", stack: "_NSConcreteStackBlock", heap: "_NSConcreteMallocBlock" };

/**
 * @param {Capture} capture
 * @param {boolean} stale it has been copied, so its value is no longer the one in use
 */
function byrefBox({ name, type, byref }, stale) {
    const forwarding = boxRow("__forwarding", h("span.pointer"), "tinted");
    const bookkeeping = byref?.has_helpers ? "__flags, __size, copy, dispose" : "__flags, __size";
    const drawn = box("tone-0", byref?.name ?? `__Block_byref_${name}`, undefined,
        boxRow("__isa", 0), forwarding, boxRow(bookkeeping), boxRow(stale ? h("s", name) : name, type, stale ? "ghost" : ""));
    return { ...drawn, forwarding };
}

/**
 * The struct's fields, in the rewriter's order: those that are copied, then the `__block` ones.
 * @param {Block} block
 */
function capturedFields(block) {
    return (block.captures ?? []).filter((capture) => isRewritten(block) || !isRewritersOnly(capture))
        .sort((a, b) => Number(a.kind === "byref") - Number(b.kind === "byref"));
}

/**
 * A captured block is left out, since it may be on the stack or global.
 * @param {Capture} capture
 */
function pointsAtObject({ kind = "value", type = "" }) {
    return ["strong", "weak", "unretained"].includes(kind) && !/\(\s*\^|__block_impl|[bB]lock(_t)?\b/.test(type);
}

/**
 * One copy of the block's struct, and of its `__block` variables'.
 * @param {Block} block
 * @param {keyof typeof BLOCK_CLASSES | undefined} place
 * @param {boolean} stale
 * @param {Map<Capture, HTMLElement>} objects
 */
function blockFrame(block, place, stale, objects) {
    const written = place !== "heap" && block.written_kind !== place ? block.written_kind : undefined;
    /** @type {import("../parts/arrows.js").Arrow[]} */
    const arrows = [];
    /** @type {ReturnType<typeof byrefBox>[]} */
    const byrefs = [];
    const rows = capturedFields(block).map((capture, at) => {
        const { name, type, kind = "unknown" } = capture;
        const onlyRewriter = isRewritersOnly(capture);
        const from = boxRow(name, [badge(t(`capture.${kind}`), onlyRewriter ? "differs" : ""), kind === "byref" ? h("span.pointer") : type],
            onlyRewriter ? "ghost" : "tinted");
        const object = objects.get(capture);
        if (object) arrows.push({ from, to: object, kind: `object ${kind === "strong" ? "lit tone-class" : "dashed"}`, lane: at % 3 });
        if (kind === "byref") {
            const byref = byrefBox(capture, stale);
            byrefs.push(byref);
            arrows.push({ from, to: byref.head, kind: "lit tone-0", lane: 2 });
        }
        return from;
    });
    const struct = box("tone-class", `struct ${block.name}`, block.signature,
        h("div.row", h("span.name", "isa"), h("span.value", place ? `&${BLOCK_CLASSES[place]}` : "?"),
            written && h("span.correction", badge(t("blocks.rewriter"), "differs"), `&${BLOCK_CLASSES[written]}`)),
        boxRow("Flags, Reserved"), boxRow("FuncPtr", block.invoke ?? t("blocks.code")),
        boxRow("Desc", block.copy_helper ? "size, copy, dispose" : isRewritten(block) ? "size" : "size, …"), rows);
    return { struct: struct.element, arrows, byrefs };
}

/**
 * @param {keyof typeof BLOCK_CLASSES | undefined} place
 * @param {ReturnType<typeof blockFrame> | undefined} frame
 * @param {HTMLElement[]} objects
 */
function region(place, frame, objects) {
    return h("div.region", h("h2.caption", t(`blocks.region.${place ?? "unknown"}`)),
        h("div.record-columns", frame?.struct ?? h("span"), h("div.stack", objects, frame?.byrefs.map(({ element }) => element))));
}

/**
 * A captured object is on the heap from the start, and a copy of the block only points at it too.
 * @param {Block} block
 * @param {boolean} copied
 */
function blockDiagram(block, copied) {
    const objects = new Map(capturedFields(block).filter(pointsAtObject).map((capture) =>
        [capture, h("div.instance", t("blocks.object", { name: capture.name }))]));
    const original = blockFrame(block, block.kind, copied, objects);
    const copy = copied ? blockFrame(block, "heap", false, objects) : undefined;
    const frames = copy ? [original, copy] : [original];
    const live = (copy ?? original).byrefs;
    /** @type {import("../parts/arrows.js").Arrow[]} */
    const forwardings = frames.flatMap(({ byrefs }) => byrefs.map(({ forwarding }, at) =>
        ({ from: forwarding, to: live[at].head, route: "around", kind: "lit tone-0", lane: byrefs === live ? 0 : 1 + at })));
    return diagram(h("div.stack", region(block.kind, original, []), (copy || objects.size > 0) && region("heap", copy, [...objects.values()])),
        [...frames.flatMap(({ arrows }) => arrows), ...forwardings]);
}

/** @param {boolean | undefined} hasByref */
function blockFieldsExplained(hasByref) {
    const fields = /** @type {const} */ (["isa", "Flags", "FuncPtr", "Desc", "__isa", "__forwarding", "__flags"]).slice(0, hasByref ? undefined : 4);
    return h("div.fields", h("dl", fields.map((name) => [h("dt", h("code", name)), h("dd", t(`blocks.field.${name}`))])));
}

/** @param {Block} block */
function capturePanel({ captures, parent, kind: home }) {
    const rows = (captures ?? []).map(({ name, kind, departure }) =>
        [h("code", name), [t(`capture.${kind ?? "unknown"}.why`), departure && [" ", badge(t(`departure.${departure}`), "differs")]]]);
    return panel(t("blocks.captures"),
        rows.length ? table("facts.headless", [t("blocks.variable"), t("blocks.how")], rows)
            : emptyNote(t(captures && home ? "blocks.no-captures" : "blocks.unknown-captures")),
        rows.length > 1 && h("p.hint", t("blocks.order")),
        parent && h("p.hint", t("blocks.nested", { parent })));
}

/** @param {Block} block */
function blockCodePanel(block) {
    const rewriting = rewritingsOf(homeOf(block), block.input).find((each) => each.block === block.name);
    const body = rewriting && rewritingPane(t("blocks.function"), rewriting);
    return h("section.panel.tone-class", !isRewritten(block) ? [codePane(t("blocks.literal"), block.location), body] : [
        body ?? codePane(t("blocks.function"), undefined, { note: t("pane.no-body") }),
        codePane(t("blocks.literal"), block.literal, { note: t("list.unknown") }),
    ]);
}

/** @param {Block} block */
function blockStructsPanel({ location, captures = [] }) {
    return panel(t("blocks.structs"), h("div.panes", codePane(t("blocks.struct"), location, { note: t("list.unknown") }),
        captures.map(({ name, byref }) => byref?.location && h("div.tone-0", codePane(h("code", `__block ${name}`), byref.location)))));
}

/** @param {import("../core/state.js").Place} at */
function drawBlocks(at) {
    const index = data.blocks[Number(at.owner)] ? Number(at.owner) : 0;
    const block = data.blocks.at(index);
    if (!block) return h("section.panel", emptyNote(t("blocks.empty")));
    const copied = block.kind === "stack" && at.step === "heap";
    const hasByref = block.captures?.some(({ kind }) => kind === "byref");
    const options = data.blocks.map((each, position) => ({ id: String(position), label: blockLabel(each) }));
    const moments = [{ id: "stack", label: plain("blocks.before") }, { id: "heap", label: plain("blocks.after") }];
    const story = block.kind === "global" ? "global" : `${copied ? "heap" : "stack"}${hasByref ? "-byref" : ""}`;
    return [
        h("div.beside.blocks",
            h("section.panel",
                h("div.panel-head", picker("blocks.pick", options, String(index), (id) => choose({ owner: id })),
                    block.kind === "stack" && picker("blocks.moment", moments, copied ? "heap" : "stack", (step) => choose({ step }))),
                block.kind && h("p.story", t(`blocks.story.${/** @type {"global" | "heap" | "stack" | "heap-byref" | "stack-byref"} */ (story)}`)),
                blockDiagram(block, copied), blockFieldsExplained(hasByref)),
            h("div.stack", capturePanel(block), blockCodePanel(block))),
        isRewritten(block) && blockStructsPanel(block),
    ];
}

/** @type {import("../main.js").View} */
export const blocksView = { name: "blocks", draw: drawBlocks, isEmpty: () => !data.blocks.length };
