// In a string, {name} is a value, {one|many} goes by the value `count`, and `...` is code.
// Values are never searched for any of these.

import { chinese } from "../strings/chinese.js";
import { english } from "../strings/english.js";
import { h, wrappable } from "./dom.js";
import { preference } from "./state.js";

/** @typedef {keyof typeof english} StringKey */
/** @typedef {Record<string, string | number | undefined>} Values */

export const language = preference("language", navigator.language.startsWith("zh") ? "zh-Hans" : "en");

/** @param {StringKey} key */
function templateOf(key) {
    return (language.get() === "zh-Hans" ? chinese : english)[key];
}

/**
 * @param {string} template
 * @param {Values} values
 */
function filled(template, values) {
    return template.replace(/\{(\w+)(?:\|(\w+))?\}/g, (_, name, plural) =>
        plural ? (values.count === 1 ? name : plural) : String(values[name] ?? "?"));
}

/**
 * Plain text, for attributes.
 * @param {StringKey} key
 * @param {Values} values
 */
export function plain(key, values = {}) {
    return filled(templateOf(key).replaceAll("`", ""), values);
}

/**
 * @param {StringKey} key
 * @param {Values} values
 */
export function t(key, values = {}) {
    const runs = templateOf(key).split("`");
    return runs.map((run, at) => (at % 2 ? h("code", wrappable(filled(run, values))) : filled(run, values)));
}

/**
 * @param {string} key
 * @returns {key is StringKey}
 */
export function isStringKey(key) {
    return Object.hasOwn(english, key);
}
