// The page's data, with the links between its parts made.

import { groupBy } from "./dom.js";
import { carry, place } from "./state.js";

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
 * @property {string} suffix tells it from a category of the same name: " · LibA"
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

/** Each program, with its number of errors and warnings. */
export const targets = data.runtimes.map(({ findings }, at) =>
    ({ id: data.programs.at(at)?.name ?? "", faults: findings.filter(({ severity }) => severity !== "note").length }));
const targetId = idMaker();
targets.forEach((each) => (each.id = targetId(each.id)));

/** The page shows one program, and is loaded anew for another: the one in the address, or else the one with most faults. */
export const target = targets.find(({ id }) => id === place().target) ?? targets.reduce((worst, each) => (each.faults > worst.faults ? each : worst));
export const runtime = data.runtimes[targets.indexOf(target)];
if (targets.length > 1) carry({ target: target.id });

const program = data.programs.at(targets.indexOf(target));
export const images = program?.images ?? [];
/** How each of the program's inputs is linked, in load order. */
export const links = new Map(images.flatMap((image) =>
    image.files.filter(({ input }) => !data.files[input].derived).map((file) => [file.input, { ...file, image }])));

data.blocks = data.blocks.filter(({ input }) => links.has(input));
data.functions = data.functions.filter(({ location }) => !location || location.file >= data.input_count || links.has(location.file));

/**
 * The library that an input comes from, unless it is the program's own.
 * @param {number} input
 */
export function libraryOf(input) {
    const { library, image } = links.get(input) ?? {};
    return library ?? (image?.name === program?.name ? undefined : image?.name);
}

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

/**
 * For each path, as few of its last segments as tell it from the others.
 * @param {string[]} paths
 */
function shortestEnds(paths) {
    const ends = [...paths];
    const depth = Math.max(0, ...new Set(paths.map((path) => path.split("/").length)));
    for (let count = depth; count > 0; count--) {
        const byEnd = groupBy(paths.keys(), (at) => paths[at].split("/").slice(-count).join("/"));
        for (const [end, sharers] of byEnd)
            if (sharers.every((at) => paths[at] === paths[sharers[0]])) sharers.forEach((at) => (ends[at] = end));
    }
    return ends;
}

const fileLabels = shortestEnds(data.files.map(({ path, member }) => (member ? `${path}(${member})` : path)));

/**
 * The file's name, with folders if another file has that name.
 * @param {number} index
 */
export function fileLabel(index) {
    return fileLabels[index];
}

/**
 * Namesakes are told apart by their folders, or failing that by their files.
 * @param {ClassData["categories"]} categories
 */
function suffixesOf(categories) {
    /** @type {Map<Container, string>} */
    const suffixes = new Map();
    for (const namesakes of groupBy(categories, ({ name }) => name).values()) {
        if (namesakes.length === 1) continue;
        const folders = shortestEnds(namesakes.map(({ input }) => data.files[input].path.replace(/\/?[^/]*$/, "") || "."));
        const distinct = new Set(folders).size === folders.length;
        namesakes.forEach((category, at) => suffixes.set(category, ` · ${distinct ? folders[at] : fileLabel(category.input)}`));
    }
    return suffixes;
}

export const classes = /** @type {Klass[]} */ (runtime.classes);
const classId = idMaker();
for (const klass of classes) {
    const unshared = (/** @type {any} */ index) => data.shared[index];
    klass.definition = unshared(klass.definition);
    for (const key of /** @type {const} */ (["categories", "declared_categories", "extensions"])) klass[key] = klass[key].map(unshared);
    const categoryId = idMaker();
    const suffixes = suffixesOf(klass.categories);
    klass.id = classId(klass.name);
    klass.parent = klass.superclass === undefined ? undefined : classes[klass.superclass];
    const members = klass.implemented && klass.definition ? klass.definition : { input: -1 };
    klass.own = { klass, id: "", label: klass.name, suffix: "", tone: "tone-class", members, rank: klass.rank };
    klass.owners = klass.categories.map((category, at, all) => ({
        klass,
        id: categoryId(category.name),
        category: category.name,
        label: ownerLabel(klass.name, category.name) + (suffixes.get(category) ?? ""),
        suffix: suffixes.get(category) ?? "",
        tone: `tone-${(all.length - 1 - at) % CATEGORY_TONES}`,
        members: category,
        rank: category.rank,
    }));
    klass.owners.push(klass.own);
}

/** @param {Klass} klass */
export function hasCode(klass) {
    return Boolean(klass.implemented || klass.categories.length);
}

const anyCode = classes.some(hasCode);

/**
 * A pasted `K_IMPL` struct gives a layout with no implementation.
 * @param {Klass} klass
 */
export function hasLayout({ implemented, definition }) {
    return Boolean(implemented || (definition?.instance_size !== undefined && data.files[definition.input].records && !(definition.sdk && anyCode)));
}

/** The others are here only as superclasses. */
export const userClasses = classes.filter((klass) => hasCode(klass) || hasLayout(klass) || klass.declared_categories.length);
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

/** @param {OwnerIndex} index */
export function ownerAt(index) {
    const klass = classes[index.class];
    return index.category === undefined ? klass.own : klass.owners[index.category];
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

/**
 * The class or category that an entry was written in. A linker may have merged it into another's list.
 * @param {Entry} entry
 */
export function originOf({ owner, member }) {
    return member.category ? ownerLabel(owner.klass.name, member.category) : owner.label;
}

/** @param {Entry} entry */
export function fullName({ owner, list, member, label }) {
    if (!member.selector) return label;
    const method = { class: owner.klass.name, category: member.category ?? owner.category, selector: member.selector };
    return methodName(method, list === "class_methods") + owner.suffix;
}

/**
 * Whether it comes with the rewriter's structs, tables and functions. Pasted text may also hold source.
 * @param {Container} entity
 */
export function isRewritten({ input, record, instance_methods: own, class_methods: shared }) {
    const method = own?.[0] ?? shared?.[0];
    return Boolean(data.files[input]?.records && (record || !method?.body || method.imp));
}

/** @param {{ input: number }} entity */
export function isFromBinary(entity) {
    return Boolean(data.files[entity.input]?.binary);
}
