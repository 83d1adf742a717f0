// Why the first match in the lists may not be what runs: the inputs do not decide the winner, or
// code swizzles the method.

import { entryId, links, methodList, methodName, runtime } from "../core/data.js";
import { groupBy, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { isReordered, runtimeEntries } from "../core/order.js";
import { positionLabel, positionOf } from "./code.js";

/**
 * A sentence on what the win rests on, unless it is certain. The doubts that come with the data are
 * for the given order, so in the reader's own order no category is called a certain winner over another.
 * @param {import("../core/data.js").Entry} winner
 */
export function proviso({ owner, list, id, member }) {
    const { klass } = owner;
    const side = list === "class_methods" ? klass.class_side : klass.instance_side;
    const doubt = side.doubts.find(({ selector }) => selector === member.selector);
    if (isReordered() && klass.owners.some((other) => other.category && other !== owner && runtimeEntries(other, list).some((entry) => entry.id === id)))
        return h("span.proviso", t("doubt.reordered"));
    if (!doubt) return undefined;
    const challenger = klass.owners[doubt.challenger ?? klass.owners.length - 1];
    const unsure = links.get(owner.members.input)?.linkage === "maybe" ? owner : challenger;
    return h("span.proviso", t(`doubt.${doubt.why}`, { challenger: challenger.label, file: positionOf({ file: unsure.members.input }) }));
}

/**
 * The methods that a hook changes, by class and id. An exchange changes two.
 * @param {Hook} hook
 */
function changedBy(hook) {
    const methods = [[hook.class, hook.selector], ...(hook.operation === "exchange" ? [[hook.other_class ?? hook.class, hook.other_selector]] : [])];
    return methods.flatMap(([name, selector]) => (name && selector ? { name, id: entryId(methodList(hook.class_side), selector), hook } : []));
}

const changesByClass = groupBy(runtime.hooks.flatMap(changedBy), ({ name }) => name);

/** Those whose class or selector cannot be read from the code. */
export const unresolvedHooks = runtime.hooks.filter((hook) => !hook.class || !hook.selector);

/**
 * @param {import("../core/data.js").Klass} klass
 * @param {string} [id] only those on this method
 */
export function hooksOn(klass, id) {
    return [...new Set((changesByClass.get(klass.name) ?? []).filter((change) => !id || change.id === id).map(({ hook }) => hook))];
}

/** @param {Hook} hook */
export function hookNote(hook) {
    const named = (/** @type {string | undefined} */ name, /** @type {string | undefined} */ selector) =>
        methodName({ class: name ?? "?", selector: selector ?? "?" }, hook.class_side);
    const site = hook.site_selector
        ? methodName({ class: hook.site_class, category: hook.site_category, selector: hook.site_selector }, hook.site_class_method)
        : `${hook.site_function ?? ""}()`;
    const values = { site, method: named(hook.class, hook.selector), other: named(hook.other_class ?? hook.class, hook.other_selector) };
    return h("p.finding.note.hook", t(`hook.${hook.operation}`, values),
        hook.operation !== "exchange" && hook.other_selector && [" ", t("hook.from", values)], " ", positionLabel(hook.location));
}
