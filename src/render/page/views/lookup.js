// One message on its way along the isa and superclass pointers.

import { entryId, fullName, hasCode, lineage, methodList, userClassesByName } from "../core/data.js";
import { groupBy, h, wrappable } from "../core/dom.js";
import { reveal, stage } from "../core/focus.js";
import { plain, t } from "../core/language.js";
import { lookUp, ranked, runtimeEntries, searchPath } from "../core/order.js";
import { choose } from "../core/state.js";
import { diagram } from "../parts/arrows.js";
import { hookNote, hooksOn, proviso } from "../parts/caveats.js";
import { fileOrderPanel } from "../parts/file-order.js";
import { faultsOfEntry, findingNote, rivalry } from "../parts/findings.js";
import { definitionPane } from "../parts/inspector.js";
import { box, button, firstOf, panel, picker } from "../parts/widgets.js";

/** @typedef {ReturnType<typeof lookUp> & { selector: string, classSide: boolean }} Journey */

const FIRST_SEARCHED = 5;
const LONGEST_ANIMATION_MS = 4000;

/**
 * The arrow to a stop is lit in one turn, and the stop in the next.
 * @param {Journey} journey
 * @param {import("../core/data.js").Klass} klass
 * @param {boolean} classSide
 */
function arrivalTurn({ stops }, klass, classSide) {
    const at = stops.findIndex((stop) => stop.klass === klass && stop.classSide === classSide);
    return at < 0 ? undefined : 2 * at;
}

/**
 * @param {import("../core/data.js").Owner} owner
 * @param {ListName} list
 * @param {string} selector
 */
function holdsSelector(owner, list, selector) {
    return runtimeEntries(owner, list).some(({ member }) => member.selector === selector);
}

/**
 * @param {import("../core/data.js").Owner} owner
 * @param {ListName} list
 * @param {Journey} journey
 * @param {boolean} searched
 */
function searchedListRow(owner, list, { selector, found }, searched) {
    const holds = holdsSelector(owner, list, selector);
    const state =
        found?.owner === owner && found.list === list ? "hit"
        : !searched ? (holds ? "passed-over" : undefined)
        : owner.members[list] ? "miss" : "unseen";
    return h(`div.row.${owner.tone}.${state ?? ""}`,
        h("span.name", owner.category ? `(${owner.category})${owner.suffix}` : t("lookup.own")),
        state && h("span.verdict", t(`lookup.${state}`)));
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {boolean} classSide
 * @param {Journey} journey
 */
function classNode(klass, classSide, journey) {
    const list = methodList(classSide);
    const turn = arrivalTurn(journey, klass, classSide);
    const owners = ranked(klass.owners).filter((owner) => !owner.category || owner.members[list]?.length !== 0);
    const hit = journey.found?.list === list ? owners.indexOf(journey.found.owner) : -1;
    const rows = firstOf(`lists ${klass.id} ${list}`, owners, FIRST_SEARCHED,
        (owner, at) => searchedListRow(owner, list, journey, turn !== undefined && (hit < 0 || at < hit)),
        (owner) => !owner.category || holdsSelector(owner, list, journey.selector));
    const kind = `tone-plain.node.${turn === undefined ? "" : "visited"}`;
    const node = box(kind, klass.name, t(classSide ? "lookup.metaclass" : "lookup.class"), rows);
    node.element.style.setProperty("--step", String((turn ?? 0) + 1));
    return { ...node, foot: /** @type {Element} */ (node.element.lastElementChild), turn };
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {Journey} journey
 */
function hierarchy(klass, journey) {
    const line = lineage(klass);
    const levels = line.map((member) => [classNode(member, false, journey), classNode(member, true, journey)]);
    const [rootClass, rootMeta] = levels[levels.length - 1];
    const { root } = line[line.length - 1];
    const instance = h(`div.instance.${journey.classSide ? "" : "visited"}`, t("lookup.instance", { class: klass.name }));
    const beyond = h(`div.beyond.${root ? "" : "unknown"}`, root ? "nil" : t("lookup.beyond"));
    /** @type {import("../parts/arrows.js").Arrow[]} */
    const arrows = [];
    /** @type {(from: Element, to: Element, kind: string, step?: number, route?: "vertical" | "around") => void} */
    const join = (from, to, kind, step, route) =>
        void arrows.push({ from, to, route, step, kind: step === undefined ? kind : `${kind} travelled` });
    const turnOn = (/** @type {boolean} */ side, /** @type {number | undefined} */ turn) =>
        journey.classSide === side ? turn : undefined;

    join(instance, levels[0][0].element, "dashed", turnOn(false, 0), "vertical");
    levels.forEach(([object, meta], at) => {
        join(object.head, meta.head, "dashed", at ? undefined : turnOn(true, 0));
        if (root) join(meta === rootMeta ? meta.foot : meta.head, rootMeta.head, "dashed", undefined, "around");
        levels[at + 1]?.forEach((above, side) =>
            join(levels[at][side].element, above.element, "", turnOn(side === 1, above.turn), "vertical"));
    });
    join(rootClass.element, beyond, "", undefined, "vertical");
    if (root) join(rootMeta.foot, rootClass.foot, "", turnOn(true, rootClass.turn));
    const nodes = [...levels].reverse().flat().map((node) => node.element);
    return diagram(h("div.hierarchy", beyond, h("span"), nodes, instance), arrows);
}

/**
 * @param {Journey} journey
 * @param {boolean} hooked
 */
function outcomeOf({ stops, found, builtIn, selector }, hooked) {
    const last = stops[stops.length - 1];
    const lacking = (found ? stops.slice(0, -1) : stops).find((stop) => !stop.side.complete);
    const unseen = (lacking ?? (!found && !last.klass.root ? last : undefined))?.klass.name;
    const doubt = found && proviso(found);
    const verdict = hooked ? "outcome.hooked" : unseen ? "outcome.found-unless" : doubt ? "outcome.first" : "outcome.found";
    if (found) return { kind: "found", text: [t(verdict, { method: fullName(found), unseen }), doubt && [" ", doubt]] };
    if (hooked) return { kind: "hooked", text: t("outcome.only-hooked", { selector }) };
    if (unseen) return { kind: "unknown", text: t("outcome.unseen", { selector, unseen }) };
    if (builtIn) return { kind: "found", text: t("outcome.built-in") };
    return { kind: "lost", text: t("outcome.unrecognized", { selector }) };
}

/**
 * What the runtime tries when no list holds the selector, and which of those the inputs implement.
 * @param {Journey} journey
 */
function forwarding({ stops: [{ klass }], classSide }) {
    /** @type {["resolve" | "target" | "invocation" | "raise", string, boolean][]} */
    const chances = [
        ["resolve", classSide ? "resolveClassMethod:" : "resolveInstanceMethod:", true],
        ["target", "forwardingTargetForSelector:", classSide],
        ["invocation", "forwardInvocation:", classSide],
        ["raise", "doesNotRecognizeSelector:", classSide],
    ];
    return h("div.forwarding", h("h3", t("forward.title")), h("ol", chances.map(([name, selector, side]) => {
        const { found } = lookUp(klass, selector, side);
        return h("li", t(`forward.${name}`, { method: entryId(methodList(side), selector) }),
            found && [" ", h("b", t("forward.own", { method: fullName(found) }))]);
    })));
}

/** @param {Journey} journey */
function trace(journey) {
    const { stops, found, classSide } = journey;
    const steps = stops.map((stop, at) => {
        const way = !at ? (classSide ? "trace.isa-meta" : "trace.isa")
            : stop.classSide !== classSide ? "trace.root"
            : classSide ? "trace.super-meta" : "trace.super";
        const result = found && at === stops.length - 1 ? "trace.hit" : stop.side.complete ? "trace.miss" : "trace.unseen";
        return h("li.appears", { "--step": 2 * at + 1 },
            t(way, { class: stop.klass.name }), " ", t(result, { owner: found?.owner.label }));
    });
    const hooks = [...new Set(stops.flatMap((stop) => hooksOn(stop.klass, entryId(methodList(stop.classSide), journey.selector))))];
    const { kind, text } = outcomeOf(journey, hooks.length > 0);
    return h("div.stack.trace",
        h("ol", steps),
        h("div.stack.appears", { "--step": 2 * stops.length },
            h(`p.outcome.${kind}`, { role: "status" }, text),
            hooks.map(hookNote),
            ["unknown", "lost"].includes(kind) && forwarding(journey),
            found?.id === "+load" && h("p.hint", t("lookup.load")),
            found && [
                h(`div.${found.owner.tone}`, definitionPane(found)),
                faultsOfEntry(found).map((finding) => findingNote(finding)),
            ]));
}

/**
 * The messages that the class understands, those with several definitions first.
 * @param {import("../core/data.js").Klass} klass
 */
function knownMessages(klass) {
    const entries = [false, true].flatMap((classSide) => searchPath(klass, classSide)
        .filter((stop) => stop.classSide === classSide)
        .flatMap((stop) => stop.klass.owners.flatMap((owner) => runtimeEntries(owner, methodList(classSide)))));
    const weight = (/** @type {[string, unknown[]]} */ [id, rivals]) => (id === "+load" ? 0 : rivals.length);
    const hooked = hooksOn(klass).flatMap((hook) => (hook.selector ? entryId(methodList(hook.class_side), hook.selector) : []));
    const defined = [...groupBy(entries, ({ id }) => id)].filter(([id]) => !id.startsWith("-."))
        .sort((a, b) => weight(b) - weight(a)).map(([id]) => id);
    return [...new Set([...defined.slice(0, 1), ...hooked, ...defined])];
}

/**
 * Takes "run", "-run", "-[Person run]" or "[Person(Eat) run]".
 * @param {string} text
 */
function parseMessage(text) {
    const [, sign, name, inner, bare] = text.trim().match(/^([-+]?)\s*(?:\[\s*([^\s()[\]]+)\s*(?:\([^)]*\)\s*|\s)([^\s[\]]+)\s*\]|([^-+\s[\]][^\s[\]]*))$/) ?? [];
    return inner ?? bare ? { sign, class: name, selector: inner ?? bare } : undefined;
}

/**
 * On a narrow screen the outcome is far below the form.
 * @param {Partial<import("../core/state.js").Place>} message
 */
function follow(message) {
    choose(message);
    reveal(stage.querySelector(".outcome"));
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {Journey} journey
 * @param {string[]} messages
 */
function sendPanel(klass, { selector, classSide }, messages) {
    const field = /** @type {HTMLInputElement} */ (h("input", {
        value: selector, "aria-label": plain("lookup.selector"), "data-key": "selector",
        input: () => field.setCustomValidity(""), spellcheck: "false", autocapitalize: "off", autocomplete: "off",
    }));
    const sign = classSide ? "+" : "-";
    const send = (/** @type {string} */ fallbackSign) => {
        const message = parseMessage(field.value);
        const receiver = message?.class ? userClassesByName.get(message.class)?.find(hasCode) : klass;
        field.setCustomValidity(!message ? plain("lookup.no-selector") : receiver ? "" : plain("lookup.no-class", message));
        if (!message || !receiver) return void field.reportValidity();
        follow({ class: receiver.name === klass.name ? klass.id : receiver.id, entry: (message.sign || fallbackSign) + message.selector });
    };
    const submit = (/** @type {Event} */ event) => {
        event.preventDefault();
        send(sign);
    };
    const receivers = [{ id: "-", label: plain("lookup.to-instance") }, { id: "+", label: plain("lookup.to-class") }];
    const current = entryId(methodList(classSide), selector);
    return panel(t("lookup.send"),
        picker("lookup.receiver", receivers, sign, send),
        h("form.send", { submit },
            h("label", h("code", `[${classSide ? klass.name : "obj"}`), field, h("code", "]")),
            h("button.button.primary", { "data-key": "send" }, t("lookup.go"))),
        h("div.chips.tone-class", firstOf("messages", messages, 10, (id) =>
            button(`message ${id}`, wrappable(id), () => follow({ entry: id }), { class: "chip", "aria-pressed": id === current }))));
}

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {import("../core/state.js").Place} at
 */
function drawLookup(klass, at) {
    const messages = knownMessages(klass);
    const message = at.entry?.match(/^[-+]?[^-+].*/su)?.[0] ?? messages[0] ?? "-init";
    const [classSide, selector] = [message.startsWith("+"), message.replace(/^[-+]/, "")];
    const journey = { ...lookUp(klass, selector, classSide), selector, classSide };
    const beat = Math.min(350, LONGEST_ANIMATION_MS / (2 * journey.stops.length));
    return h("div.with-sidebar",
        h("div.stack.sidebar", sendPanel(klass, journey, messages), fileOrderPanel(klass)),
        h("section.panel.journey", { "--beat": `${beat}ms` },
            h("div", hierarchy(klass, journey),
                h("p.legend", h("span", h("i.line-sample.dashed"), h("code", "isa")), h("span", h("i.line-sample"), h("code", "superclass")))),
            trace(journey)));
}

/** @type {import("../main.js").View} */
export const lookupView = {
    name: "lookup",
    interest: rivalry,
    drawClass: drawLookup,
};
