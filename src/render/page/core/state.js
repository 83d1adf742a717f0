// What the reader has chosen. The place is kept in the address, so Back and links work.

/**
 * @typedef {object} Place
 * @property {string} view empty for the first one that has something to show
 * @property {string} [class]
 * @property {string} [owner] a category's name, or the index of a block or a file
 * @property {string} [entry] a member with its sign: "-run", "+load"
 * @property {string} [list] which of a class's lists
 * @property {string} [step]
 * @property {string} [search]
 * @property {string} [target] the program, if there are several
 * @property {string} [order] of the files
 */

/** @type {(() => void)[]} */
const observers = [];

/** @param {() => void} observer */
export function onChange(observer) {
    observers.push(observer);
}

export function changed() {
    observers.forEach((observer) => observer());
}

/** @returns {Place} */
export function place() {
    return { view: "", ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

/** The choices that hold in every view, and so are in every address. @type {Partial<Place>} */
const carried = {};

/** @param {Place} target */
export function addressOf(target) {
    return `#${new URLSearchParams(Object.entries({ ...target, ...carried }).filter(([, value]) => value))}`;
}

/** @param {Partial<Place>} choices */
export function carry(choices) {
    Object.assign(carried, choices);
}

/** Puts the carried choices into the present address. */
export function completeAddress() {
    history.replaceState(history.state, "", addressOf(place()));
}

/**
 * Changes a choice within a view, which leaves no mark in the history.
 * @param {Partial<Place>} changes
 */
export function choose(changes) {
    history.replaceState(history.state, "", addressOf({ ...place(), ...changes }));
    changed();
}

/**
 * A choice that outlasts the page, where the browser allows storage.
 * @param {string} name
 * @param {string} fallback
 */
export function preference(name, fallback) {
    const key = `rewrite-scan.${name}`;
    let value = fallback;
    try {
        value = localStorage.getItem(key) ?? fallback;
    } catch {
        // Storage is turned off.
    }
    return {
        get: () => value,
        /** @param {string} choice */
        set(choice) {
            value = choice;
            try {
                localStorage.setItem(key, choice);
            } catch {
                // The choice lasts until the page closes.
            }
            changed();
        },
    };
}
