// A type encoding or a property's attributes, taken apart.

import { data } from "../core/data.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";

const explanations = new Map(Object.entries(data.pieces));

/** @param {Piece} piece */
function pieceCell({ text, role, value }) {
    const isNumber = role === "offset" || role === "frame_size";
    return h(`li.piece.${isNumber ? "number-piece" : ""}`,
        h("code.text", text),
        h("span.meaning", t(`piece.${role}`, { value, text })));
}

/** @param {Member} member */
export function encodingExplained({ encoding, attributes }) {
    const text = encoding ?? attributes;
    const pieces = text && explanations.get(text);
    return pieces && h("div.encoding",
        h("h3", t(encoding ? "encoding.title" : "encoding.attributes"), " ", h("code", text)),
        h("ol.pieces", pieces.map(pieceCell)));
}
