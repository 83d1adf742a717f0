// Building elements. Strings only ever become text nodes, so the input's text stays text.

/** @typedef {Node | string | number | false | null | undefined | ChildList} Child */
/** @typedef {Child[]} ChildList */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Props */

/**
 * @param {Element} parent
 * @param {Child} child
 */
export function append(parent, child) {
    if (Array.isArray(child)) child.forEach((item) => append(parent, item));
    else if (child instanceof Node) parent.append(child);
    else if (child || child === 0) parent.append(String(child));
}

/**
 * A function is an event's listener, a name that starts with "--" is a CSS variable, and the rest
 * are attributes.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 */
function withProps(element, props) {
    for (const [name, value] of Object.entries(props)) {
        if (value === undefined) continue;
        if (typeof value === "function") element.addEventListener(name, value);
        else if (name.startsWith("--")) element.style.setProperty(name, String(value));
        else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
        else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
    }
    return element;
}

/**
 * h("p.note.wide", { title: "..." }, "text"). The props may be left out.
 * @param {string} selector
 * @param {(Props | Child)[]} content
 */
export function h(selector, ...content) {
    const [tag, ...names] = selector.split(".");
    const element = document.createElement(tag);
    if (content[0]?.constructor === Object) withProps(element, /** @type {Props} */ (content.shift()));
    element.classList.add(...names.filter(Boolean));
    append(element, /** @type {Child} */ (content));
    return element;
}

/**
 * @param {string} tag
 * @param {Props} props
 * @param {Child[]} children
 */
export function svg(tag, props, ...children) {
    const element = withProps(document.createElementNS("http://www.w3.org/2000/svg", tag), props);
    append(element, children);
    return element;
}

/**
 * @template T, K
 * @param {Iterable<T>} items
 * @param {(item: T) => K} keyOf
 */
export function groupBy(items, keyOf) {
    /** @type {Map<K, T[]>} */
    const groups = new Map();
    for (const item of items) {
        const group = groups.get(keyOf(item));
        if (group) group.push(item);
        else groups.set(keyOf(item), [item]);
    }
    return groups;
}

/**
 * @param {number} value
 * @param {number} unit
 */
export function roundedUp(value, unit) {
    return Math.ceil(value / unit) * unit;
}

/**
 * Puts work off until its result is first needed.
 * @template T
 * @param {() => T} make
 */
export function once(make) {
    /** @type {T | undefined} */
    let made;
    return () => (made ??= make());
}

/**
 * A name that wraps after a selector's colons, and never just after its sign.
 * @param {string} name
 * @returns {Child}
 */
export function wrappable(name) {
    const [, start = "", rest] = /** @type {RegExpMatchArray} */ (name.match(/^(-.)?(.*)$/su));
    return [start && h("span.unbroken", start), rest.split(/(?<=:)(?=\w)/).map((part, at) => [at > 0 && h("wbr"), part])];
}
