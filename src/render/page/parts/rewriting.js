// What the rewriter made of a method, a function or a block: tidy, or at a click raw.

import { homeOf } from "../core/bodies.js";
import { data } from "../core/data.js";
import { groupBy } from "../core/dom.js";
import { plain, t } from "../core/language.js";
import { changed } from "../core/state.js";
import { codePane } from "./code.js";
import { picker } from "./widgets.js";

const rewritingsByHome = groupBy(data.rewritings, homeOf);

/** The reader's choice, which holds for every pane. @type {string | undefined} */
let chosenForm;

/** @param {number} file */
function pathWithoutSuffix(file) {
    return data.files[file].path.replace(/\.\w+$/, "").split("/").reverse();
}

/**
 * The rewritings of a method or function and of its blocks. Many files may have a `main`, so they
 * come from the file whose path ends most like that of `file`.
 * @param {string} home
 * @param {number} file
 */
export function rewritingsOf(home, file) {
    const byFile = groupBy(rewritingsByHome.get(home) ?? [], ({ location }) => location.file);
    if (data.files[file].records) return byFile.get(file) ?? [];
    const own = pathWithoutSuffix(file);
    const likeness = (/** @type {number} */ other) => [...pathWithoutSuffix(other), undefined].findIndex((part, at) => part !== own[at]) >>> 0;
    const [nearest] = [...byFile.keys()].filter((other) => data.files[other].derived).sort((a, b) => likeness(b) - likeness(a));
    return byFile.get(nearest) ?? [];
}

/**
 * It starts tidy beside its source. Alone it starts raw, where each line has its gloss.
 * @param {import("../core/dom.js").Child} title
 * @param {Rewriting} rewriting
 */
export function rewritingPane(title, { location, tidy }) {
    const form = chosenForm ?? (data.files[location.file].derived ? "tidy" : "raw");
    const options = /** @type {const} */ (["tidy", "raw"]).map((id) => ({ id, label: plain(`form.${id}`) }));
    const choice = tidy !== undefined && picker("form", options, form, (id) => {
        chosenForm = id;
        changed();
    }, `form ${location.file} ${location.line}`);
    return codePane(title ?? t("pane.rewritten"), location, { glossed: form === "raw" && !data.files[location.file].derived, text: form === "tidy" ? tidy : undefined, choice });
}
