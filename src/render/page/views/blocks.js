// A block as a struct, with what it captures, before and after it is copied to the heap.

import { blockLabel, isRewritersOnly } from "../core/bodies.js";
import { data, isFromSource } from "../core/data.js";
import { h } from "../core/dom.js";
import { plain, t } from "../core/language.js";
import { choose } from "../core/state.js";
import { diagram } from "../parts/arrows.js";
import { codePane } from "../parts/code.js";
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
 * @param {Block} block
 * @param {keyof typeof BLOCK_CLASSES | undefined} place
 * @param {boolean} stale
 */
function blockFrame(block, place, stale) {
    const captures = (block.captures ?? []).filter((capture) => !isFromSource(block) || !isRewritersOnly(capture));
    const written = place !== "heap" && block.written_kind !== place ? block.written_kind : undefined;
    /** @type {import("../parts/arrows.js").Arrow[]} */
    const arrows = [];
    /** @type {ReturnType<typeof byrefBox>[]} */
    const byrefs = [];
    /** @type {HTMLElement[]} */
    const targets = [];
    const rows = captures.map((capture) => {
        const { name, type, kind } = capture;
        const onlyRewriter = isRewritersOnly(capture);
        const from = boxRow(name, [badge(t(`capture.${kind}`), onlyRewriter ? "differs" : ""), kind === "byref" ? h("span.pointer") : type],
            onlyRewriter ? "ghost" : "tinted");
        if (kind === "byref") {
            const byref = byrefBox(capture, stale);
            byrefs.push(byref);
            targets.push(byref.element);
            arrows.push({ from, to: byref.head, kind: "lit tone-0", lane: 2 });
        } else if (!stale && (kind === "strong" || kind === "weak" || kind === "unretained")) {
            const object = h("div.instance", t("blocks.object", { name }));
            targets.push(object);
            arrows.push({ from, to: object, kind: kind === "strong" ? "lit tone-class" : "dashed", lane: 2 });
        }
        return from;
    });
    const struct = box("tone-class", `struct ${block.name}`, block.signature,
        h("div.row", h("span.name", "isa"), h("span.value", place ? `&${BLOCK_CLASSES[place]}` : "?"),
            written && h("span.correction", badge(t("blocks.rewriter"), "differs"), `&${BLOCK_CLASSES[written]}`)),
        boxRow("Flags, Reserved"), boxRow("FuncPtr", block.invoke ?? t("blocks.code")),
        boxRow("Desc", block.copy_helper ? "size, copy, dispose" : isFromSource(block) ? "size, …" : "size"), rows);
    const element = h(`div.region.${stale ? "stale" : ""}`, h("h2.caption", t(`blocks.region.${place ?? "unknown"}`)),
        h("div.record-columns", struct.element, h("div.stack", targets)));
    return { element, arrows, byrefs };
}

/**
 * @param {Block} block
 * @param {boolean} copied
 */
function blockDiagram(block, copied) {
    const original = blockFrame(block, block.kind, copied);
    const frames = copied ? [original, blockFrame(block, "heap", false)] : [original];
    const live = frames[frames.length - 1].byrefs;
    /** @type {import("../parts/arrows.js").Arrow[]} */
    const forwardings = frames.flatMap(({ byrefs }) => byrefs.map(({ forwarding }, at) =>
        ({ from: forwarding, to: live[at].head, route: "around", kind: "lit tone-0", lane: byrefs === live ? 0 : 1 + at })));
    return diagram(h("div.stack", frames.map(({ element }) => element)), [...frames.flatMap(({ arrows }) => arrows), ...forwardings]);
}

/** @param {Block} block */
function capturePanel({ captures, parent, kind: home }) {
    const rows = (captures ?? []).map(({ name, kind, departure }) =>
        [h("code", name), [t(`capture.${kind}.why`), departure && [" ", badge(t(`departure.${departure}`), "differs")]]]);
    return panel(t("blocks.captures"),
        rows.length ? table("facts.headless", [t("blocks.variable"), t("blocks.how")], rows)
            : emptyNote(t(captures && home ? "blocks.no-captures" : "blocks.unknown-captures")),
        rows.length > 1 && h("p.hint", t("blocks.order")),
        parent && h("p.hint", t("blocks.nested", { parent })));
}

/** @param {Block} block */
function blockCodePanel(block) {
    return h("section.panel.tone-class", isFromSource(block) ? codePane(t("blocks.literal"), block.location) : [
        codePane(t("blocks.function"), block.body?.location, { glossed: true, note: t("pane.no-body") }),
        codePane(t("blocks.literal"), block.literal, { note: t("list.unknown") }),
    ]);
}

/** @param {Block} block */
function blockStructsPanel({ location, captures = [] }) {
    return panel(t("blocks.structs"), h("div.panes", codePane(t("blocks.struct"), location),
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
                blockDiagram(block, copied)),
            h("div.stack", capturePanel(block), blockCodePanel(block))),
        !isFromSource(block) && blockStructsPanel(block),
    ];
}

/** @type {import("../main.js").View} */
export const blocksView = { name: "blocks", draw: drawBlocks, isEmpty: () => !data.blocks.length };
