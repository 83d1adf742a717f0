// The page's data, with the links between its parts made.

import { groupBy } from "./dom.js";

/**
 * @typedef {ClassData & { id: string, parent?: Klass, own: Owner, owners: Owner[] }} Klass
 * `owners` holds the categories in the lookup order of the given files, and then `own`.
 */
/**
 * @typedef {object} Owner A class or a category, as a source of lists.
 * @property {Klass} klass
 * @property {string} id empty for the class itself
 * @property {string} [category]
 * @property {string} label
 * @property {string} tone the CSS class that gives its colour
 * @property {Container} members
 * @property {Rank} rank
 */
/**
 * @typedef {object} Entry A member in one list of one owner.
 * @property {Owner} owner
 * @property {ListName} list
 * @property {Member} member
 * @property {string} id unique within the owner
 * @property {string} label
 */

const CATEGORY_TONES = 5;

/** What sets an entry's id apart from those of the other lists. */
const LIST_SIGNS = {
    instance_methods: "-",
    class_methods: "+",
    properties: ".",
    class_properties: ":",
    protocols: "~",
    ivars: "*",
};
export const LIST_NAMES = /** @type {ListName[]} */ (Object.keys(LIST_SIGNS));

/** @type {PageData} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** Gives "Person", and "Person~2" for a second one of that name. */
function idMaker() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    return (/** @type {string} */ name) => {
        const count = (counts.get(name) ?? 0) + 1;
        counts.set(name, count);
        return count > 1 ? `${name}~${count}` : name;
    };
}

/**
 * @param {string} className
 * @param {string | undefined} category
 */
export function ownerLabel(className, category) {
    return category === undefined ? className : `${className} (${category})`;
}

export const classes = /** @type {Klass[]} */ (data.classes);
const classId = idMaker();
for (const klass of classes) {
    const categoryId = idMaker();
    klass.id = classId(klass.name);
    klass.parent = klass.superclass === undefined ? undefined : classes[klass.superclass];
    const members = klass.implemented && klass.definition ? klass.definition : { input: -1 };
    klass.own = { klass, id: "", label: klass.name, tone: "tone-class", members, rank: klass.rank };
    klass.owners = klass.categories.map((category, at, all) => ({
        klass,
        id: categoryId(category.name),
        category: category.name,
        label: ownerLabel(klass.name, category.name),
        tone: `tone-${(all.length - 1 - at) % CATEGORY_TONES}`,
        members: category,
        rank: category.rank,
    }));
    klass.owners.push(klass.own);
}

/** Those with code in the inputs. The others are here only as superclasses. */
export const userClasses = classes.filter((klass) => klass.implemented || klass.categories.length);
export const userClassesByName = groupBy(userClasses, ({ name }) => name);

/**
 * The class, its superclass, and so on.
 * @param {Klass} klass
 */
export function lineage(klass) {
    const line = [klass];
    for (let next = klass.parent; next; next = next.parent) line.push(next);
    return line;
}

/**
 * @param {Klass} klass
 * @param {string | undefined} category
 */
export function ownerNamed(klass, category) {
    return klass.owners.find((owner) => owner.category === category) ?? klass.own;
}

/**
 * @param {ListName} list
 * @param {string | undefined} name
 */
export function entryId(list, name) {
    return LIST_SIGNS[list] + (name ?? "");
}

/** @param {boolean | undefined} classSide */
export function methodList(classSide) {
    return classSide ? "class_methods" : "instance_methods";
}

/**
 * @param {Owner} owner
 * @param {ListName} list
 * @param {Container} container an extension, for its members as the class's
 * @returns {Entry[]}
 */
export function entriesOf(owner, list, container = owner.members) {
    /** @type {Member[] | undefined} */
    const members = list === "protocols" ? container.protocols?.map((name) => ({ name })) : container[list];
    return (members ?? []).map((member) => {
        const id = entryId(list, member.selector ?? member.name);
        const label = member.selector ? id : list === "protocols" ? `<${member.name}>` : member.name;
        return { owner, list, member, id, label: label ?? `: ${member.bit_width}` };
    });
}

/**
 * @param {Owner} owner
 * @param {Container} [container]
 */
export function allEntries(owner, container) {
    return LIST_NAMES.flatMap((list) => entriesOf(owner, list, container));
}

/**
 * Not so if a list is merely absent from the input.
 * @param {Owner} owner
 */
export function isEmptyCategory({ category, members }) {
    return Boolean(category) && LIST_NAMES.every((list) => list === "ivars" || members[list]?.length === 0);
}

/**
 * "-[Person(Eat) run]"
 * @param {{ class?: string, category?: string, selector?: string }} method
 * @param {boolean | undefined} classSide
 */
export function methodName(method, classSide) {
    const category = method.category ? `(${method.category})` : "";
    return `${classSide ? "+" : "-"}[${method.class}${category} ${method.selector}]`;
}

/** @param {Entry} entry */
export function fullName({ owner, list, member, label }) {
    if (!member.selector) return label;
    const method = { class: owner.klass.name, category: owner.category, selector: member.selector };
    return methodName(method, list === "class_methods");
}

/**
 * @param {string} path
 * @param {number} count
 */
function lastSegments(path, count) {
    return path.split("/").slice(-count).join("/");
}

const filesByName = groupBy(data.files, (file) => lastSegments(file.path, 1));

/**
 * The file's name, with its folder if another file has that name.
 * @param {number} index
 */
export function fileLabel(index) {
    const { path } = data.files[index];
    return lastSegments(path, filesByName.get(lastSegments(path, 1))?.length === 1 ? 1 : 2);
}

/** @param {{ input: number }} entity */
export function isFromSource(entity) {
    return data.files[entity.input]?.format === "source";
}
