/* Follows the runtime's lists of classes, categories and protocols, as it does at launch. The
 * records are those of objc4's objc-runtime-new.h; each enum gives the offsets of one's fields. */
#include "read/macho/metadata.h"

#include "abi/attributes.h"
#include "abi/encoding.h"
#include "abi/layout.h"
#include "abi/signature.h"
#include "model/build.h"
#include "read/macho/swift.h"

enum { WORD = 8, ENTRY_COST = 64, RECENT_BITS = 12 };

/* A member that was decoded from the two strings at these addresses. */
typedef struct {
    const rs_file *file;
    uint64_t name, types;
    unsigned kind;
    void *member;
    uint64_t cost; /* of its strings, which later steps read for each copy */
} decoded_member;

struct rs_metadata {
    rs_model *model;
    rs_arena *arena;
    const char *start;
    bool system;
    GHashTable *protocols; /* the names of those that are listed */
    GHashTable *classes;   /* by name, and by the symbol that Swift gives one */
    GHashTable *types;     /* encoding to the first method that has it */
    rs_macho *macho;       /* the current one, with its file */
    rs_file *file;
    bool class_properties; /* its categories have that field */
    decoded_member recent[1 << RECENT_BITS];
};

/* ---- Fields ---- */

static uint64_t follow(rs_metadata *in, uint64_t field) {
    return rs_macho_resolve(in->macho, rs_macho_pointer(in->macho, field));
}

/* Nothing if it is not all there. */
static rs_region record_at(rs_metadata *in, uint64_t address, size_t size) {
    rs_region record = rs_region_part(rs_macho_bytes(in->macho, address), 0, size);
    if (!record.at)
        rs_macho_note_damage(in->macho, "a pointer to a record leads outside the file");
    return rs_macho_spend(in->macho, ENTRY_COST) ? record : (rs_region){0};
}

/* As it lies in the file. */
static const char *text_at(rs_metadata *in, uint64_t address) {
    if (address == RS_NOWHERE || !rs_macho_spend(in->macho, 1))
        return NULL;
    rs_region rest = rs_macho_bytes(in->macho, address);
    const char *text = rs_region_string(rest, 0);
    rs_macho_spend(in->macho, text ? strlen(text) : rest.size);
    if (!text)
        rs_macho_note_damage(in->macho, "a pointer to a string leads outside the file");
    return text;
}

static const char *string_at(rs_metadata *in, uint64_t address) {
    return rs_copy(in->arena, text_at(in, address));
}

static const char *name_at(rs_metadata *in, uint64_t address) {
    const char *name = string_at(in, address);
    if (!name)
        rs_macho_note_damage(in->macho, "a record has no name");
    return name;
}

static rs_location locate(const rs_metadata *in, const char *bytes) {
    return (rs_location){in->file->path, .member = in->file->member,
                         .offset = (uint64_t)(bytes - in->start)};
}

enum { METHOD = 0, PROPERTY = 2 }; /* and 1 more on the class side */

/* The linker keeps each string once, and many classes have an -init or a `delegate`. If the slot's
 * member is not NULL, it is the same but for its place. Otherwise the caller sets it. */
static decoded_member *recall(rs_metadata *in, uint64_t name, uint64_t types, unsigned kind) {
    decoded_member *slot =
        &in->recent[(name * 31 + types) * 0x9E3779B97F4A7C15 >> (64 - RECENT_BITS)];
    if (slot->file != in->file || slot->name != name || slot->types != types || slot->kind != kind)
        *slot = (decoded_member){in->file, name, types, kind};
    rs_macho_spend(in->macho, slot->cost);
    return slot;
}

/* ---- Lists: the size of an entry with flags (4 bytes), the count (4), the entries ---- */

typedef struct {
    uint64_t address; /* of the current entry */
    rs_region rest;   /* from there on */
    uint32_t size, left;
    bool relative; /* a method is three 32-bit offsets, not three pointers */
} entry_cursor;

/* `unknown` is set if there is a list, and it cannot be read. */
static entry_cursor open_list(rs_metadata *in, uint64_t field, uint32_t entry_size, bool *unknown) {
    uint64_t address = follow(in, field);
    if (address == RS_NOWHERE)
        return (entry_cursor){0};
    rs_region bytes = rs_macho_bytes(in->macho, address);
    uint32_t head = rs_u32(bytes, 0);
    entry_cursor list = {address + WORD, rs_region_from(bytes, WORD), head & 0xFFFC,
                         rs_u32(bytes, 4), head >> 31};
    if (list.rest.at &&
        (list.left == 0 || (list.size >= (list.relative ? entry_size / 2 : entry_size) &&
                            list.left <= list.rest.size / list.size)))
        return list;
    rs_macho_note_damage(in->macho, "a list of members does not fit into the file");
    *unknown = true;
    return (entry_cursor){0};
}

static bool has_entry(rs_metadata *in, const entry_cursor *list) {
    return list->left > 0 && rs_macho_spend(in->macho, ENTRY_COST);
}

static void next_entry(entry_cursor *list) {
    list->address += list->size;
    list->rest = rs_region_from(list->rest, list->size);
    list->left--;
}

/* ---- Methods: the selector, the encoding, the code ---- */

/* Most methods share their encoding with many others, so each is decoded once. A protocol also has
 * `extended` ones, which name classes. */
static void declare(rs_metadata *in, rs_method *method, const char *encoding, const char *extended,
                    bool class_side) {
    const rs_method *like = encoding && !extended ? g_hash_table_lookup(in->types, encoding) : NULL;
    size_t arguments = 0;
    for (const char *colon = method->selector; (colon = strchr(colon, ':')); colon++)
        arguments++;
    bool reuse = like && like->parameters.count == arguments;
    method->parameters = reuse ? like->parameters : (rs_parameters){.unknown = true};
    method->return_type = reuse ? like->return_type : NULL;
    method->encoding = reuse ? NULL : extended ? extended : encoding;
    rs_method_decode(in->arena, method, class_side);
    method->encoding = like ? like->encoding : rs_copy(in->arena, encoding);
    if (!like && !extended && method->return_type)
        g_hash_table_insert(in->types, (void *)encoding, method);
}

/* The linker folds categories into other lists, and only the symbol tells: "-[K(A) m]". Methods
 * with equal code may share an address, so the selector has to match. */
static const char *category_of(rs_metadata *in, uint64_t code, const char *selector) {
    const char *symbol = rs_macho_category_method_at(in->macho, code);
    if (!symbol || !rs_macho_spend(in->macho, strlen(symbol)))
        return NULL;
    const char *open = strchr(symbol, '('), *close = open ? strstr(open, ") ") : NULL;
    if (!close || !g_str_has_prefix(close + 2, selector) || close[2 + strlen(selector)] != ']')
        return NULL;
    return rs_copy_range(in->arena, open + 1, (size_t)(close - open - 1));
}

typedef struct {
    bool class_side, optional;
    bool mergeable;           /* the list of a class or a category in a linked image */
    uint64_t *extended_types; /* a protocol's next encoding with class names, or NULL */
} method_kind;

static rs_method *decode_method(rs_metadata *in, uint64_t name, uint64_t types, method_kind kind) {
    const char *extended = NULL;
    if (kind.extended_types) {
        extended = text_at(in, follow(in, *kind.extended_types));
        *kind.extended_types += WORD;
    }
    decoded_member *known =
        extended ? &(decoded_member){0} : recall(in, name, types, METHOD + kind.class_side);
    if (known->member)
        return RS_COPY(in->arena, (rs_method *)known->member);
    const char *selector = name_at(in, name);
    if (!selector)
        return NULL;
    rs_method *method = known->member = RS_NEW(in->arena, rs_method);
    method->selector = selector;
    declare(in, method, text_at(in, types), extended, kind.class_side);
    known->cost = strlen(selector) + (method->encoding ? strlen(method->encoding) : 0);
    return method;
}

static void read_methods(rs_metadata *in, uint64_t field, rs_members *members, method_kind kind) {
    rs_methods *methods = kind.class_side ? &members->class_methods : &members->instance_methods;
    bool unknown = false;
    for (entry_cursor list = open_list(in, field, 3 * WORD, &unknown); has_entry(in, &list);
         next_entry(&list)) {
        uint64_t parts[3];
        for (size_t i = 0; i < (kind.mergeable ? 3 : 2); i++)
            parts[i] = list.relative ? rs_macho_relative(in->macho, list.address + 4 * i)
                                     : follow(in, list.address + WORD * i);
        rs_method *method =
            decode_method(in, list.relative ? follow(in, parts[0]) : parts[0], parts[1], kind);
        if (!method)
            continue;
        method->optional = kind.optional;
        method->location = locate(in, list.rest.at);
        method->category = kind.mergeable ? category_of(in, parts[2], method->selector) : NULL;
        RS_APPEND(in->arena, *methods, method);
    }
    methods->unknown = methods->count == 0 && (unknown || methods->unknown);
}

static void read_definitions(rs_metadata *in, uint64_t field, rs_members *members,
                             bool class_side) {
    read_methods(in, field, members,
                 (method_kind){class_side, .mergeable = in->file->kind != RS_OBJECT});
}

static bool defines_load(const rs_members *members) {
    RS_EACH (method, members->class_methods)
        if (g_str_equal(method->selector, "load"))
            return true;
    return false;
}

/* ---- Properties: the name, the attributes ---- */

static void read_properties(rs_metadata *in, uint64_t field, rs_members *members, bool class_side) {
    rs_properties *properties = class_side ? &members->class_properties : &members->properties;
    for (entry_cursor list = open_list(in, field, 2 * WORD, &properties->unknown);
         has_entry(in, &list); next_entry(&list)) {
        decoded_member *known = recall(in, follow(in, list.address),
                                       follow(in, list.address + WORD), PROPERTY + class_side);
        rs_property property =
            known->member ? *(rs_property *)known->member
                          : (rs_property){name_at(in, known->name), string_at(in, known->types)};
        if (!property.name)
            continue;
        if (!known->member) {
            rs_property_decode(in->arena, &property, class_side);
            known->cost =
                strlen(property.name) + (property.attributes ? strlen(property.attributes) : 0);
        }
        property.location = locate(in, list.rest.at);
        known->member = RS_COPY(in->arena, &property);
        RS_APPEND(in->arena, *properties, known->member);
    }
}

/* ---- Protocols ---- */

enum {
    PROTOCOL_NAME = 8,
    PROTOCOL_PROTOCOLS = 16,
    PROTOCOL_METHODS = 24, /* four lists: instance and class, then the optional ones */
    PROTOCOL_PROPERTIES = 56,
    PROTOCOL_SIZE = 64, /* older ones end before the fields below */
    PROTOCOL_EXTENDED_TYPES = 72,
    PROTOCOL_CLASS_PROPERTIES = 88
};

/* What follows "_$_" in "_OBJC_CLASS_$_K". */
static const char *name_in_symbol(rs_metadata *in, const char *symbol) {
    const char *mark = symbol && strstr(symbol, "OBJC_") ? strstr(symbol, "_$_") : NULL;
    return mark ? rs_copy(in->arena, mark + 3) : NULL;
}

/* The count is a whole word here. */
static void read_adopted(rs_metadata *in, uint64_t field, rs_names *names) {
    uint64_t address = follow(in, field);
    rs_region list = rs_macho_bytes(in->macho, address);
    uint64_t count = rs_u64(list, 0);
    names->unknown = address != RS_NOWHERE && count >= list.size / WORD;
    if (names->unknown)
        rs_macho_note_damage(in->macho, "a list of protocols does not fit into the file");
    for (uint64_t i = 1; !names->unknown && i <= count && rs_macho_spend(in->macho, ENTRY_COST);
         i++) {
        rs_pointer protocol = rs_macho_pointer(in->macho, address + i * WORD);
        const char *name = protocol.address == RS_NOWHERE
                               ? name_in_symbol(in, protocol.symbol)
                               : name_at(in, follow(in, protocol.address + PROTOCOL_NAME));
        if (name)
            RS_APPEND(in->arena, *names, name);
    }
}

/* Each object file has a copy of every protocol that it uses. The first stands for all. */
static void read_protocol(rs_metadata *in, rs_pointer pointer) {
    uint64_t at = pointer.address, size = 0;
    rs_region record = record_at(in, at, PROTOCOL_EXTENDED_TYPES);
    const char *name = record.at ? name_at(in, follow(in, at + PROTOCOL_NAME)) : NULL;
    if (!name || !g_hash_table_add(in->protocols, (void *)name))
        return;
    rs_protocol protocol = {name, .defined = true, .sdk = in->system,
                            .input = in->model->files.count, .location = locate(in, record.at)};
    size = rs_u32(record, PROTOCOL_SIZE);
    uint64_t types =
        size > PROTOCOL_EXTENDED_TYPES ? follow(in, at + PROTOCOL_EXTENDED_TYPES) : RS_NOWHERE;
    for (uint64_t i = 0; i < 4; i++)
        read_methods(in, at + PROTOCOL_METHODS + i * WORD, &protocol.members,
                     (method_kind){i % 2 == 1, i >= 2, false, types == RS_NOWHERE ? NULL : &types});
    read_adopted(in, at + PROTOCOL_PROTOCOLS, &protocol.members.protocols);
    read_properties(in, at + PROTOCOL_PROPERTIES, &protocol.members, false);
    if (size > PROTOCOL_CLASS_PROPERTIES)
        read_properties(in, at + PROTOCOL_CLASS_PROPERTIES, &protocol.members, true);
    RS_APPEND(in->arena, in->model->protocols, RS_COPY(in->arena, &protocol));
}

/* ---- Classes ---- */

enum { CLASS_METACLASS = 0, CLASS_SUPERCLASS = 8, CLASS_DATA = 32, CLASS_SIZE = 40 };
enum { SWIFT_BITS = 3, FLAG_BITS = 7 }; /* in the pointer at CLASS_DATA, which leads to this: */
enum {
    RO_FLAGS = 0,
    RO_START = 4,
    RO_INSTANCE_SIZE = 8,
    RO_STRONG_LAYOUT = 16,
    RO_NAME = 24,
    RO_METHODS = 32,
    RO_PROTOCOLS = 40,
    RO_IVARS = 48,
    RO_WEAK_LAYOUT = 56,
    RO_PROPERTIES = 64,
    RO_SIZE = 72
};
enum {
    IS_ROOT = 1 << 1,
    LAID_OUT_BY_SWIFT = 1 << 6,
    IS_ARC = 1 << 7,
    HAS_WEAK_WITHOUT_ARC = 1 << 9
};
enum {
    IVAR_OFFSET = 0,
    IVAR_NAME = 8,
    IVAR_TYPE = 16,
    IVAR_ALIGNMENT = 24,
    IVAR_BYTES = 28,
    IVAR_SIZE = 32
};

static uint64_t data_of(rs_metadata *in, uint64_t class) {
    uint64_t data =
        record_at(in, class, CLASS_SIZE).at ? follow(in, class + CLASS_DATA) : RS_NOWHERE;
    return record_at(in, data & ~(uint64_t)FLAG_BITS, RO_SIZE).at ? data & ~(uint64_t)FLAG_BITS
                                                                  : RS_NOWHERE;
}

/* Swift refers to its own classes by other symbols, such as "_$s3App3FooCN". Those stand in for
 * the name until rs_metadata_finish(). A class that Swift builds on demand is only a stub here, of
 * which the first word is 1. */
static const char *class_name(rs_metadata *in, uint64_t field) {
    rs_pointer class = rs_macho_pointer(in->macho, field);
    if (class.address != RS_NOWHERE && rs_u64(rs_macho_bytes(in->macho, class.address), 0) != 1) {
        uint64_t data = data_of(in, class.address);
        return data == RS_NOWHERE ? NULL : name_at(in, follow(in, data + RO_NAME));
    }
    const char *symbol = class.symbol || class.address == RS_NOWHERE
                             ? class.symbol
                             : rs_macho_class_symbol_at(in->macho, class.address);
    const char *name = name_in_symbol(in, symbol);
    return name || !symbol ? name : rs_copy(in->arena, symbol);
}

/* Each byte of a layout skips some words (high four bits), then marks some (low four). */
static bool layout_marks(rs_metadata *in, uint64_t field, uint64_t word) {
    rs_region layout = rs_macho_bytes(in->macho, follow(in, field));
    for (uint64_t i = 0, at = 0, byte; (byte = rs_region_number(layout, i, 1)) && at <= word; i++) {
        at += byte >> 4;
        if (word >= at && word - at < (byte & 0xF))
            return true;
        at += byte & 0xF;
        if (!rs_macho_spend(in->macho, 1))
            break;
    }
    return false;
}

/* As the runtime's _class_lookUpIvar() decides it. */
static rs_ownership ownership_of(rs_metadata *in, uint64_t data, const rs_ivar *ivar) {
    rs_region record = rs_macho_bytes(in->macho, data);
    uint32_t flags = rs_u32(record, RO_FLAGS);
    int64_t first = rs_round_up(rs_u32(record, RO_START), WORD);
    const char *element =
        ivar->encoding ? ivar->encoding + strspn(ivar->encoding, "[0123456789") : "";
    if (!(flags & (IS_ARC | HAS_WEAK_WITHOUT_ARC)) || ivar->offset < first ||
        (*element != '@' && *element != '#'))
        return RS_OWNERSHIP_NONE;
    uint64_t word = (uint64_t)(ivar->offset - first) / WORD;
    if (layout_marks(in, data + RO_WEAK_LAYOUT, word))
        return RS_OWNERSHIP_WEAK;
    if (!(flags & IS_ARC))
        return RS_OWNERSHIP_NONE;
    return layout_marks(in, data + RO_STRONG_LAYOUT, word) ? RS_OWNERSHIP_STRONG
           : *element == '@'                               ? RS_OWNERSHIP_UNRETAINED
                                                           : RS_OWNERSHIP_NONE;
}

static void read_ivars(rs_metadata *in, uint64_t data, rs_class *class) {
    for (entry_cursor list = open_list(in, data + RO_IVARS, IVAR_SIZE, &class->ivars.unknown);
         has_entry(in, &list); next_entry(&list)) {
        const char *name = string_at(in, follow(in, list.address + IVAR_NAME));
        if (!name) /* an unnamed bit-field */
            continue;
        rs_ivar *ivar = rs_ivar_new(in->arena, name);
        ivar->location = locate(in, list.rest.at);
        ivar->encoding = string_at(in, follow(in, list.address + IVAR_TYPE));
        if (class->swift && ivar->encoding && !*ivar->encoding)
            ivar->encoding = NULL;
        if (ivar->encoding && *ivar->encoding == 'b') /* "b3" does not show the type */
            ivar->bit_width =
                (int64_t)MIN(g_ascii_strtoull(ivar->encoding + 1, NULL, 10), G_MAXINT32);
        else if (ivar->encoding)
            ivar->type = rs_encoding_spell(in->arena, ivar->encoding, NULL);
        RS_APPEND(in->arena, class->ivars, ivar);
        if (class->instance_size == RS_UNKNOWN)
            continue;
        rs_region offset = rs_macho_bytes(in->macho, follow(in, list.address + IVAR_OFFSET));
        uint32_t alignment = rs_u32(list.rest, IVAR_ALIGNMENT); /* a power of 2; ~0 means a word */
        ivar->offset = offset.size >= 4 ? (int64_t)rs_u32(offset, 0) : RS_UNKNOWN;
        ivar->size = rs_u32(list.rest, IVAR_BYTES);
        ivar->alignment = alignment < 32 ? INT64_C(1) << alignment : WORD;
        ivar->ownership = class->swift ? RS_OWNERSHIP_NONE : ownership_of(in, data, ivar);
    }
}

static void read_metaclass(rs_metadata *in, uint64_t metaclass, rs_class *class) {
    uint64_t data = data_of(in, metaclass);
    if (data == RS_NOWHERE) {
        class->members.class_methods.unknown = class->members.class_properties.unknown = true;
        return;
    }
    read_definitions(in, data + RO_METHODS, &class->members, true);
    read_properties(in, data + RO_PROPERTIES, &class->members, true);
    class->has_load = defines_load(&class->members);
    /* The metaclass's symbol has the runtime's name, where the class's is Swift's. */
    if (!class->root && (!class->superclass || g_str_has_prefix(class->superclass, "_$")))
        class->superclass = class_name(in, metaclass + CLASS_SUPERCLASS);
}

static rs_class *read_class(rs_metadata *in, rs_pointer pointer) {
    uint64_t at = pointer.address, data = data_of(in, at);
    const char *name = data == RS_NOWHERE ? NULL : name_at(in, follow(in, data + RO_NAME));
    if (!name)
        return NULL;
    rs_region record = rs_macho_bytes(in->macho, data);
    uint32_t flags = rs_u32(record, RO_FLAGS);
    rs_class *class = rs_class_new(in->arena, name);
    class->implemented = true;
    class->sdk = in->system;
    class->root = flags & IS_ROOT;
    class->swift = follow(in, at + CLASS_DATA) & SWIFT_BITS;
    class->superclass = class->root ? NULL : class_name(in, at + CLASS_SUPERCLASS);
    class->input = in->model->files.count;
    class->location = locate(in, rs_macho_bytes(in->macho, at).at);
    if (!(flags & LAID_OUT_BY_SWIFT)) {
        class->instance_start = rs_u32(record, RO_START);
        class->instance_size = rs_u32(record, RO_INSTANCE_SIZE);
    }
    if (in->file->kind == RS_OBJECT && !class->swift)
        in->file->arc = flags & IS_ARC ? RS_YES : RS_NOT_KNOWN;
    read_ivars(in, data, class);
    read_definitions(in, data + RO_METHODS, &class->members, false);
    read_adopted(in, data + RO_PROTOCOLS, &class->members.protocols);
    read_properties(in, data + RO_PROPERTIES, &class->members, false);
    read_metaclass(in, follow(in, at + CLASS_METACLASS), class);
    RS_APPEND(in->arena, in->model->classes, class);
    g_hash_table_insert(in->classes, (void *)name, class);
    if (class->swift && pointer.symbol)
        g_hash_table_insert(in->classes, (void *)rs_copy(in->arena, pointer.symbol), class);
    return class;
}

/* Classes run +load in the order of __objc_nlclslist, so those that are in it take their places
 * in that order. */
static void read_classes(rs_metadata *in) {
    g_autoptr(GHashTable) by_address = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) nonlazy = g_ptr_array_new();
    size_t first = in->model->classes.count;
    uint64_t size = 0, list = rs_macho_section(in->macho, "__objc_classlist", &size);
    for (uint64_t i = 0; i + WORD <= size; i += WORD) {
        rs_pointer pointer = rs_macho_pointer(in->macho, list + i);
        pointer.address = rs_macho_resolve(in->macho, pointer);
        if (pointer.address != RS_NOWHERE || pointer.symbol)
            g_hash_table_insert(by_address, GSIZE_TO_POINTER(pointer.address),
                                read_class(in, pointer));
    }
    list = rs_macho_section(in->macho, "__objc_nlclslist", &size);
    for (uint64_t i = 0; i + WORD <= size; i += WORD) {
        rs_class *class = g_hash_table_lookup(by_address, GSIZE_TO_POINTER(follow(in, list + i)));
        if (class && !class->nonlazy) {
            class->nonlazy = true;
            g_ptr_array_add(nonlazy, class);
        }
    }
    for (size_t i = first, placed = 0; i < in->model->classes.count; i++)
        if (in->model->classes.items[i]->nonlazy)
            in->model->classes.items[i] = nonlazy->pdata[placed++];
}

/* ---- Categories ---- */

enum {
    CATEGORY_NAME = 0,
    CATEGORY_CLASS = 8,
    CATEGORY_INSTANCE_METHODS = 16,
    CATEGORY_CLASS_METHODS = 24,
    CATEGORY_PROTOCOLS = 32,
    CATEGORY_PROPERTIES = 40,
    CATEGORY_CLASS_PROPERTIES = 48 /* only if __objc_imageinfo says so */
};

static bool has_class_properties(const rs_metadata *in) {
    uint64_t size = 0, info = rs_macho_section(in->macho, "__objc_imageinfo", &size);
    return rs_u32(rs_macho_bytes(in->macho, info), 4) & 1 << 6;
}

static void read_category(rs_metadata *in, rs_pointer pointer) {
    uint64_t at = pointer.address;
    rs_region record = record_at(in, at, CATEGORY_CLASS_PROPERTIES);
    const char *name = record.at ? name_at(in, follow(in, at + CATEGORY_NAME)) : NULL;
    if (!name)
        return;
    rs_category category = {class_name(in, at + CATEGORY_CLASS),
                            name,
                            .implemented = true,
                            .sdk = in->system,
                            .input = in->model->files.count,
                            .location = locate(in, record.at)};
    if (!category.class_name) {
        rs_report(in->model, RS_NOTE, "category-without-class", category.location,
                  "the category %s is left out, as nothing in the file names its class", name);
        return;
    }
    read_definitions(in, at + CATEGORY_INSTANCE_METHODS, &category.members, false);
    read_definitions(in, at + CATEGORY_CLASS_METHODS, &category.members, true);
    read_adopted(in, at + CATEGORY_PROTOCOLS, &category.members.protocols);
    read_properties(in, at + CATEGORY_PROPERTIES, &category.members, false);
    if (in->class_properties)
        read_properties(in, at + CATEGORY_CLASS_PROPERTIES, &category.members, true);
    category.on_sdk_class = in->system;
    category.has_load = defines_load(&category.members);
    RS_APPEND(in->arena, in->model->categories, RS_COPY(in->arena, &category));
}

/* ---- The whole ---- */

/* A linker may leave a null in the place of what it merged. */
static uint64_t read_section(rs_metadata *in, const char *name,
                             void (*read)(rs_metadata *, rs_pointer)) {
    uint64_t size = 0, list = rs_macho_section(in->macho, name, &size);
    for (uint64_t i = 0; i + WORD <= size; i += WORD) {
        rs_pointer pointer = rs_macho_pointer(in->macho, list + i);
        if (pointer.address != RS_NOWHERE)
            read(in, pointer);
    }
    return size;
}

rs_metadata *rs_metadata_new(rs_model *model, const char *start, bool system) {
    rs_metadata *in = g_new(rs_metadata, 1);
    *in = (rs_metadata){model,
                        model->arena,
                        start,
                        system,
                        .protocols = g_hash_table_new(g_str_hash, g_str_equal),
                        .classes = g_hash_table_new(g_str_hash, g_str_equal),
                        .types = g_hash_table_new(g_str_hash, g_str_equal)};
    return in;
}

void rs_metadata_read(rs_metadata *in, rs_macho *macho, rs_file *file) {
    in->macho = macho;
    in->file = file;
    in->class_properties = has_class_properties(in);
    size_t classes = in->model->classes.count;
    read_classes(in);
    uint64_t listed = read_section(in, "__objc_catlist", read_category);
    listed += read_section(in, "__objc_catlist2", read_category); /* on Swift's stubs */
    listed += read_section(in, "__objc_protolist", read_protocol);
    if (listed > 0 || in->model->classes.count > classes)
        RS_APPEND(in->arena, in->model->files, file);
}

/* The name behind one of Swift's symbols: that of the class if it is here, or else the default one.
 * For a nested class, the symbol has to do. */
static const char *runtime_name(rs_metadata *in, const char *name) {
    if (!name || !g_str_has_prefix(name, "_$s"))
        return name;
    const rs_class *class = g_hash_table_lookup(in->classes, name);
    const char *found = class ? class->name : rs_swift_runtime_name(in->arena, name);
    return found ? found : name;
}

/* The compiler put a class's ivars after those that it saw of the superclass. If that has more,
 * or is not here, the runtime may slide them. */
static void rest_on(rs_class *class, const rs_class *parent) {
    if (class->root)
        class->inherited_size = 0;
    else if (parent && parent->instance_size != RS_UNKNOWN &&
             parent->instance_size <= class->instance_start)
        class->inherited_size = parent->instance_size;
    else if (class->superclass && !rs_may_hide_ivars(class->superclass))
        class->inherited_size = WORD;
    else
        class->layout_rests_on = class->superclass;
    if (parent && !class->layout_rests_on)
        class->layout_rests_on = parent->layout_rests_on;
}

static rs_class *superclass_of(const rs_metadata *in, const rs_class *class) {
    return class->superclass ? g_hash_table_lookup(in->classes, class->superclass) : NULL;
}

/* Each class after its ancestors, without recursion. */
static void settle_layouts(rs_metadata *in) {
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    RS_EACH (class, in->model->classes) {
        for (rs_class *at = class; at && g_hash_table_add(settled, at); at = superclass_of(in, at))
            g_ptr_array_add(chain, at);
        while (chain->len > 0) {
            rs_class *at = g_ptr_array_steal_index(chain, chain->len - 1);
            rest_on(at, superclass_of(in, at));
        }
    }
}

void rs_metadata_finish(rs_metadata *in) {
    RS_EACH (class, in->model->classes)
        class->superclass = runtime_name(in, class->superclass);
    RS_EACH (category, in->model->categories)
        category->class_name = runtime_name(in, category->class_name);
    settle_layouts(in);
    g_hash_table_unref(in->protocols);
    g_hash_table_unref(in->classes);
    g_hash_table_unref(in->types);
    g_free(in);
}
