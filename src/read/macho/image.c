/* Load commands, and the three ways in which a Mach-O file records its pointers: relocations in an
 * object file, and in a linked image either dyld's opcodes or chained fixups. The formats are those
 * of LLVM's BinaryFormat/MachO.h and dyld's fixup-chains.h. Tables are read when a pointer first
 * needs them, so the rest of the file is never touched. */
#include "read/macho/image.h"

enum { HEADER_SIZE = 32, SYMBOL_SIZE = 16, RELOCATION_SIZE = 8, POINTER_SIZE = 8 };
enum { ALLOWANCE = 1 << 20, ALLOWANCE_PER_BYTE = 64 };

typedef struct {
    const char *name; /* 16 bytes */
    uint64_t address, size;
    rs_region bytes, relocations;
    bool indexed;
} macho_section;

struct rs_macho {
    rs_macho_header header;
    rs_arena *arena;
    rs_region file, symbols, strings, opcodes, chains;
    uint64_t allowance;
    uint64_t base;       /* the address of the header */
    GArray *segments;    /* their addresses */
    GArray *sections;    /* by address */
    unsigned format;     /* of chained pointers; 0 if they are plain */
    GPtrArray *threaded; /* the symbols that the first form of chains refers to */
    bool fixups_read;
    GHashTable *fixups;    /* address to its relocation, or to the symbol that is bound there */
    GHashTable *addresses; /* of exported symbols */
    GHashTable *names;     /* address to symbol */
};

void rs_macho_note_damage(rs_macho *macho, const char *what) {
    if (!macho->header.damage)
        macho->header.damage = what;
}

bool rs_macho_spend(rs_macho *macho, uint64_t work) {
    macho->allowance -= MIN(work, macho->allowance);
    if (macho->allowance == 0)
        rs_macho_note_damage(macho, "its tables refer to far more than the file holds");
    return macho->allowance > 0;
}

static rs_region table(rs_macho *macho, uint64_t offset, uint64_t size) {
    rs_region bytes = rs_region_up_to(macho->file, offset, size);
    if (bytes.size < size)
        rs_macho_note_damage(macho, "it is cut short, or a load command points past its end");
    return bytes;
}

static const char *string_in(rs_macho *macho, rs_region strings, uint64_t offset) {
    const char *text = macho->allowance > 0 ? rs_region_string(strings, offset) : NULL;
    rs_macho_spend(macho, text ? strlen(text) : rs_region_from(strings, offset).size);
    if (!text)
        rs_macho_note_damage(macho, "a name lies outside its table");
    return text;
}

/* ---- Load commands ---- */

static void add_segment(rs_macho *macho, rs_region command) {
    enum {
        FIRST_SECTION = 72,
        SECTION_SIZE = 80,
        ZEROFILL = 1,
        LARGE_ZEROFILL = 0xC,
        LOCAL_ZEROFILL = 0x12
    };
    uint64_t address = rs_u64(command, 24);
    g_array_append_val(macho->segments, address);
    if (rs_u64(command, 40) == 0 && rs_u64(command, 48) > 0)
        macho->base = address;
    table(macho, rs_u64(command, 40), rs_u64(command, 48));
    for (uint64_t i = 0; i < rs_u32(command, 64); i++) {
        rs_region entry = rs_region_part(command, FIRST_SECTION + i * SECTION_SIZE, SECTION_SIZE);
        if (!entry.at) {
            rs_macho_note_damage(macho, "a segment lists more sections than it holds");
            return;
        }
        macho_section section = {entry.at, rs_u64(entry, 32), rs_u64(entry, 40)};
        uint8_t type = (uint8_t)rs_u32(entry, 64);
        if (section.size == 0 || type == ZEROFILL || type == LARGE_ZEROFILL ||
            type == LOCAL_ZEROFILL)
            continue;
        section.bytes = table(macho, rs_u32(entry, 48), section.size);
        section.relocations =
            table(macho, rs_u32(entry, 56), (uint64_t)rs_u32(entry, 60) * RELOCATION_SIZE);
        g_array_append_val(macho->sections, section);
    }
}

static void set_platform(rs_macho_header *header, uint32_t number) {
    static const char *const names[] = {[1] = "macos",
                                        "ios",
                                        "tvos",
                                        "watchos",
                                        [6] = "maccatalyst",
                                        "ios-simulator",
                                        "tvos-simulator",
                                        "watchos-simulator",
                                        [11] = "visionos",
                                        "visionos-simulator"};
    if (!header->platform && number < G_N_ELEMENTS(names))
        header->platform = names[number];
}

static void add_path(rs_macho *macho, rs_region command, uint32_t kind) {
    rs_macho_header *header = &macho->header;
    const char *path = string_in(macho, command, rs_u32(command, 8));
    if (!path)
        return;
    path = rs_copy_bytes(macho->arena, path);
    /* A newer form of LC_LOAD_DYLIB has a marker for its time stamp, and flags. */
    bool upward =
        kind == 0x80000023 || (rs_u32(command, 12) == 0x1A741800 && rs_u32(command, 24) & 4);
    if (kind == 0x8000001C)
        RS_APPEND(macho->arena, header->rpaths, path);
    else
        RS_APPEND(macho->arena, header->dependencies,
                  RS_COPY(macho->arena, (&(rs_dependency){path, upward})));
}

static void read_command(rs_macho *macho, rs_region command) {
    uint32_t kind = rs_u32(command, 0);
    bool intel = rs_u32(macho->file, 4) == 0x1000007;
    switch (kind) {
    case 0x19: /* LC_SEGMENT_64 */
        add_segment(macho, command);
        break;
    case 0x2: /* LC_SYMTAB */
        macho->symbols =
            table(macho, rs_u32(command, 8), (uint64_t)rs_u32(command, 12) * SYMBOL_SIZE);
        macho->strings = table(macho, rs_u32(command, 16), rs_u32(command, 20));
        break;
    case 0x22:       /* LC_DYLD_INFO */
    case 0x80000022: /* LC_DYLD_INFO_ONLY */
        macho->opcodes = table(macho, rs_u32(command, 16), rs_u32(command, 20));
        break;
    case 0x80000034: /* LC_DYLD_CHAINED_FIXUPS */
        macho->chains = table(macho, rs_u32(command, 8), rs_u32(command, 12));
        if (macho->chains.size < rs_u32(command, 12))
            macho->allowance = 0; /* no pointer can be decoded */
        break;
    case 0x2C: /* LC_ENCRYPTION_INFO_64 */
        if (rs_u32(command, 16) != 0)
            macho->header.refusal = "it is encrypted, as the App Store delivers it; give the "
                                    "build that was uploaded";
        break;
    case 0x32: /* LC_BUILD_VERSION */
        set_platform(&macho->header, rs_u32(command, 8));
        break;
    case 0x24: /* LC_VERSION_MIN_MACOSX */
        set_platform(&macho->header, 1);
        break;
    case 0x25: /* LC_VERSION_MIN_IPHONEOS, which on Intel means the simulator */
        set_platform(&macho->header, intel ? 7 : 2);
        break;
    case 0x2F: /* LC_VERSION_MIN_TVOS */
        set_platform(&macho->header, intel ? 8 : 3);
        break;
    case 0x30: /* LC_VERSION_MIN_WATCHOS */
        set_platform(&macho->header, intel ? 9 : 4);
        break;
    case 0xC:        /* LC_LOAD_DYLIB */
    case 0x80000018: /* LC_LOAD_WEAK_DYLIB */
    case 0x8000001C: /* LC_RPATH */
    case 0x8000001F: /* LC_REEXPORT_DYLIB */
    case 0x80000023: /* LC_LOAD_UPWARD_DYLIB */
        add_path(macho, command, kind);
        break;
    default:
        break;
    }
}

static void read_header(rs_macho *macho) {
    enum { OBJECT = 1, EXECUTE = 2, DYLIB = 6, BUNDLE = 8 };
    rs_macho_header *header = &macho->header;
    uint32_t type = rs_u32(macho->file, 12);
    header->kind = type == OBJECT    ? RS_OBJECT
                   : type == EXECUTE ? RS_EXECUTABLE
                                     : RS_DYNAMIC_LIBRARY;
    if (macho->file.size < HEADER_SIZE || rs_u32(macho->file, 0) != 0xFEEDFACF)
        header->damage = "its header is not that of a 64-bit Mach-O file";
    else if (type != OBJECT && type != EXECUTE && type != DYLIB && type != BUNDLE)
        header->refusal = "it is no object, library or executable, but a file such as a dSYM or a "
                          "stub, which holds no Objective-C";
    else if (rs_u32(macho->file, 24) & 0x80000000) /* MH_DYLIB_IN_CACHE */
        header->refusal = "it was taken out of the dyld shared cache, where its selectors stay; "
                          "give the framework of a simulator runtime that has it as a file";
    if (header->damage || header->refusal)
        return;
    rs_region commands = table(macho, HEADER_SIZE, rs_u32(macho->file, 20));
    for (uint32_t left = rs_u32(macho->file, 16); left > 0; left--) {
        rs_region command = rs_region_part(commands, 0, rs_u32(commands, 4));
        if (command.size < 8) {
            rs_macho_note_damage(macho, "its load commands break off");
            return;
        }
        read_command(macho, command);
        commands = rs_region_from(commands, command.size);
    }
}

static int compare_sections(const void *one, const void *other) {
    uint64_t a = ((const macho_section *)one)->address, b = ((const macho_section *)other)->address;
    return (a > b) - (a < b);
}

rs_macho *rs_macho_open(rs_arena *arena, rs_region bytes) {
    rs_macho *macho = g_new(rs_macho, 1);
    *macho = (rs_macho){.arena = arena,
                        .file = bytes,
                        .allowance = ALLOWANCE + (uint64_t)bytes.size * ALLOWANCE_PER_BYTE,
                        .segments = g_array_new(false, false, sizeof(uint64_t)),
                        .sections = g_array_new(false, false, sizeof(macho_section)),
                        .threaded = g_ptr_array_new(),
                        .fixups = g_hash_table_new(NULL, NULL)};
    read_header(macho);
    g_array_sort(macho->sections, compare_sections);
    return macho;
}

void rs_macho_free(rs_macho *macho) {
    g_array_unref(macho->segments);
    g_array_unref(macho->sections);
    g_ptr_array_unref(macho->threaded);
    g_hash_table_unref(macho->fixups);
    g_clear_pointer(&macho->addresses, g_hash_table_unref);
    g_clear_pointer(&macho->names, g_hash_table_unref);
    g_free(macho);
}

const rs_macho_header *rs_macho_header_of(const rs_macho *macho) {
    return &macho->header;
}

/* ---- Sections ---- */

uint64_t rs_macho_section(const rs_macho *macho, const char *name, uint64_t *size) {
    for (guint i = 0; i < macho->sections->len; i++) {
        const macho_section *section = &g_array_index(macho->sections, macho_section, i);
        if (strncmp(section->name, name, 16) == 0) {
            *size = section->bytes.size;
            return section->address;
        }
    }
    *size = 0;
    return RS_NOWHERE;
}

static macho_section *section_at(const rs_macho *macho, uint64_t address) {
    if (address == RS_NOWHERE || macho->sections->len == 0)
        return NULL;
    macho_section *section = &g_array_index(macho->sections, macho_section, 0);
    for (size_t count = macho->sections->len; count > 1; count -= count / 2)
        section += section[count / 2].address <= address ? count / 2 : 0;
    return address - section->address < section->size ? section : NULL;
}

rs_region rs_macho_bytes(const rs_macho *macho, uint64_t address) {
    const macho_section *section = section_at(macho, address);
    return section ? rs_region_from(section->bytes, address - section->address) : (rs_region){0};
}

/* ---- Symbols: the name's offset (4 bytes), the type, the section, flags (2), the address ---- */

enum { EXTERNAL = 0x01, IN_SECTION = 0x0E, KIND_AND_DEBUG_BITS = 0xEE };

static rs_region symbol_entry(const rs_macho *macho, uint64_t index) {
    return rs_region_part(macho->symbols, index * SYMBOL_SIZE, SYMBOL_SIZE);
}

static uint64_t symbol_address(rs_region entry) {
    return (rs_u32(entry, 4) & KIND_AND_DEBUG_BITS) == IN_SECTION ? rs_u64(entry, 8) : RS_NOWHERE;
}

static rs_region symbol_name(const rs_macho *macho, rs_region entry) {
    return rs_region_from(macho->strings, rs_u32(entry, 0));
}

const char *rs_macho_category_method_at(rs_macho *macho, uint64_t address) {
    if (!macho->names) {
        macho->names = g_hash_table_new(NULL, NULL);
        for (uint64_t i = 0; i < macho->symbols.size / SYMBOL_SIZE; i++) {
            rs_region entry = symbol_entry(macho, i), start = symbol_name(macho, entry);
            if (symbol_address(entry) == RS_NOWHERE || start.size < 2 || start.at[1] != '[')
                continue;
            const char *name = string_in(macho, start, 0);
            if (name && strchr(name, '('))
                g_hash_table_insert(macho->names, GSIZE_TO_POINTER(symbol_address(entry)),
                                    (void *)name);
        }
    }
    return g_hash_table_lookup(macho->names, GSIZE_TO_POINTER(address));
}

const char *rs_macho_class_symbol_at(rs_macho *macho, uint64_t address) {
    for (uint64_t i = 0; i < macho->symbols.size / SYMBOL_SIZE && rs_macho_spend(macho, 1); i++) {
        rs_region entry = symbol_entry(macho, i);
        if (symbol_address(entry) == address &&
            rs_region_start_with(symbol_name(macho, entry), "_OBJC_CLASS_$_"))
            return string_in(macho, symbol_name(macho, entry), 0);
    }
    return NULL;
}

bool rs_macho_defines_symbols(const rs_macho *macho) {
    enum { WEAK_DEFINITION = 0x80 << 16 };
    for (uint64_t i = 0; i < macho->symbols.size / SYMBOL_SIZE; i++) {
        rs_region entry = symbol_entry(macho, i);
        uint32_t bits = rs_u32(entry, 4);
        bool common = (bits & KIND_AND_DEBUG_BITS) == 0 && rs_u64(entry, 8) != 0;
        if ((common || symbol_address(entry) != RS_NOWHERE) && bits & EXTERNAL &&
            !(bits & WEAK_DEFINITION) && !rs_region_start_with(symbol_name(macho, entry), "_OBJC_"))
            return true;
    }
    return false;
}

uint64_t rs_macho_resolve(rs_macho *macho, rs_pointer pointer) {
    if (pointer.address != RS_NOWHERE || !pointer.symbol ||
        !rs_macho_spend(macho, strlen(pointer.symbol)))
        return pointer.address;
    if (!macho->addresses) {
        macho->addresses = g_hash_table_new(g_str_hash, g_str_equal);
        for (uint64_t i = 0; i < macho->symbols.size / SYMBOL_SIZE; i++) {
            rs_region entry = symbol_entry(macho, i);
            const char *name = symbol_address(entry) != RS_NOWHERE && rs_u32(entry, 4) & EXTERNAL
                                   ? string_in(macho, symbol_name(macho, entry), 0)
                                   : NULL;
            if (name)
                g_hash_table_insert(macho->addresses, (void *)name, (void *)entry.at);
        }
    }
    return symbol_address(
        (rs_region){g_hash_table_lookup(macho->addresses, pointer.symbol), SYMBOL_SIZE});
}

/* ---- Relocations: an offset, then the bits symbol:24 pcrel:1 length:2 extern:1 type:4 ---- */

/* Of a pair for one address, the first. */
static rs_region relocation_at(rs_macho *macho, uint64_t address) {
    macho_section *section = section_at(macho, address);
    if (!section)
        return (rs_region){0};
    rs_region all = section->relocations;
    if (!section->indexed && rs_macho_spend(macho, all.size))
        for (size_t i = all.size / RELOCATION_SIZE; i-- > 0;)
            g_hash_table_insert(
                macho->fixups,
                GSIZE_TO_POINTER(section->address + rs_u32(all, i * RELOCATION_SIZE)),
                GSIZE_TO_POINTER(i + 1));
    section->indexed = true;
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(macho->fixups, GSIZE_TO_POINTER(address)));
    return number ? rs_region_from(all, (number - 1) * RELOCATION_SIZE) : (rs_region){0};
}

/* The stored value is added to the symbol; without one, it is the address itself. */
static rs_pointer relocate(rs_macho *macho, rs_region relocation, uint64_t stored) {
    uint32_t bits = rs_u32(relocation, 4);
    if (bits >> 28 == 11) /* ARM64_RELOC_AUTHENTICATED_POINTER keeps its key in the upper half */
        stored = (uint64_t)(int32_t)stored;
    if (!(bits >> 27 & 1))
        return (rs_pointer){stored};
    rs_region entry = symbol_entry(macho, bits & 0xFFFFFF);
    if (!entry.at) {
        rs_macho_note_damage(macho, "a relocation names a symbol that is not there");
        return (rs_pointer){RS_NOWHERE};
    }
    uint64_t address = symbol_address(entry);
    return (rs_pointer){address == RS_NOWHERE ? address : address + stored,
                        string_in(macho, macho->strings, rs_u32(entry, 0))};
}

/* ---- dyld's opcodes. A pointer that they bind is stored as 0, any other as its address. ---- */

enum { ARM64E = 1, PLAIN_64 = 2, OFFSET_64 = 6, ARM64E_USERLAND = 9, ARM64E_USERLAND24 = 12 };

static uint64_t take_uleb(rs_region *stream) {
    uint64_t value = 0, byte = 0x80;
    for (unsigned shift = 0; byte & 0x80; shift += 7) {
        byte = rs_region_number(*stream, 0, 1);
        value |= shift < 64 ? (byte & 0x7F) << shift : 0;
        *stream = rs_region_from(*stream, 1);
    }
    return value;
}

static void read_opcodes(rs_macho *macho) {
    const char *symbol = NULL;
    uint64_t address = 0;
    for (rs_region stream = macho->opcodes; stream.size > 0;) {
        unsigned opcode = (uint8_t)*stream.at >> 4, operand = *stream.at & 0xF;
        uint64_t count = 1, skip = 0;
        stream = rs_region_from(stream, 1);
        switch (opcode) {
        case 0x0: /* DONE */
            return;
        case 0x2: /* SET_DYLIB_ORDINAL_ULEB */
        case 0x6: /* SET_ADDEND_SLEB */
            take_uleb(&stream);
            continue;
        case 0x4: /* SET_SYMBOL_TRAILING_FLAGS_IMM */
            symbol = string_in(macho, stream, 0);
            stream = rs_region_from(stream, symbol ? strlen(symbol) + 1 : stream.size);
            continue;
        case 0x7: /* SET_SEGMENT_AND_OFFSET_ULEB */
            address = take_uleb(&stream);
            if (operand >= macho->segments->len)
                rs_macho_note_damage(macho, "a symbol is bound in a segment that is not there");
            else
                address += g_array_index(macho->segments, uint64_t, operand);
            continue;
        case 0x8: /* ADD_ADDR_ULEB */
            address += take_uleb(&stream);
            continue;
        case 0x9: /* DO_BIND */
            break;
        case 0xA: /* DO_BIND_ADD_ADDR_ULEB */
            skip = take_uleb(&stream);
            break;
        case 0xB: /* DO_BIND_ADD_ADDR_IMM_SCALED */
            skip = (uint64_t)operand * POINTER_SIZE;
            break;
        case 0xC: /* DO_BIND_ULEB_TIMES_SKIPPING_ULEB */
            count = take_uleb(&stream);
            skip = take_uleb(&stream);
            break;
        case 0xD: /* THREADED: the pointers are chained, and each DO_BIND numbers a symbol */
            macho->format = ARM64E;
            if (operand == 0)
                take_uleb(&stream);
            continue;
        default: /* the library and the type of binding */
            continue;
        }
        if (macho->format)
            g_ptr_array_add(macho->threaded, (void *)symbol);
        for (; !macho->format && count > 0 && rs_macho_spend(macho, 64); count--) {
            g_hash_table_insert(macho->fixups, GSIZE_TO_POINTER(address), (void *)symbol);
            address += POINTER_SIZE + skip;
        }
    }
}

/* ---- Chained fixups. Each pointer says itself where it leads, so no chain is walked. ---- */

/* dyld requires one format for all segments. */
static void read_chain_format(rs_macho *macho) {
    rs_region starts = rs_region_from(macho->chains, rs_u32(macho->chains, 4));
    for (uint64_t i = 1; !macho->format && i <= rs_u32(starts, 0) && i < starts.size / 4; i++)
        if (rs_u32(starts, 4 * i) != 0)
            macho->format = (unsigned)rs_region_number(starts, rs_u32(starts, 4 * i) + 6ULL, 2);
    unsigned format = macho->format;
    if (format != ARM64E && format != PLAIN_64 && format != OFFSET_64 &&
        format != ARM64E_USERLAND && format != ARM64E_USERLAND24) {
        rs_macho_note_damage(macho, "its pointers have a format that no app or library uses");
        macho->allowance = 0;
    }
}

static const char *imported_symbol(rs_macho *macho, uint64_t ordinal) {
    rs_region chains = macho->chains;
    if (ordinal < macho->threaded->len)
        return macho->threaded->pdata[ordinal];
    uint32_t form = rs_u32(chains, 20); /* 1, 2 and 3 have addends of 0, 4 and 8 bytes */
    if (ordinal >= rs_u32(chains, 16) || form < 1 || form > 3) {
        rs_macho_note_damage(macho, "a pointer names an import that is not there");
        return NULL;
    }
    uint64_t entry = rs_u32(chains, 8) + (ordinal << (form + 1));
    uint64_t name = form == 3 ? rs_u32(chains, entry + 4) : rs_u32(chains, entry) >> 9;
    return string_in(macho, chains, rs_u32(chains, 12) + name);
}

static uint64_t low_bits(uint64_t value, unsigned count) {
    return value & ((UINT64_C(1) << count) - 1);
}

static rs_pointer unchain(rs_macho *macho, uint64_t stored) {
    unsigned format = macho->format;
    bool arm64e = format != PLAIN_64 && format != OFFSET_64;
    if (stored >> (arm64e ? 62 : 63) & 1) {
        unsigned width = arm64e && format != ARM64E_USERLAND24 ? 16 : 24;
        return (rs_pointer){RS_NOWHERE, imported_symbol(macho, low_bits(stored, width))};
    }
    if (arm64e && stored >> 63) /* signed */
        return (rs_pointer){macho->base + low_bits(stored, 32)};
    bool absolute = format == PLAIN_64 || format == ARM64E;
    return (rs_pointer){(absolute ? 0 : macho->base) + low_bits(stored, arm64e ? 43 : 36)};
}

/* ---- Pointers ---- */

rs_pointer rs_macho_pointer(rs_macho *macho, uint64_t address) {
    uint64_t stored = rs_u64(rs_macho_bytes(macho, address), 0);
    if (macho->header.kind == RS_OBJECT) {
        rs_region relocation = relocation_at(macho, address);
        if (!relocation.at && stored != 0)
            rs_macho_note_damage(macho, "a pointer has no relocation");
        return relocation.at ? relocate(macho, relocation, stored) : (rs_pointer){RS_NOWHERE};
    }
    if (!macho->fixups_read)
        (macho->chains.at ? read_chain_format : read_opcodes)(macho);
    macho->fixups_read = true;
    if (macho->format)
        return stored ? unchain(macho, stored) : (rs_pointer){RS_NOWHERE};
    return stored ? (rs_pointer){stored}
                  : (rs_pointer){RS_NOWHERE,
                                 g_hash_table_lookup(macho->fixups, GSIZE_TO_POINTER(address))};
}

/* An object file has `target - start` as a SUBTRACTOR relocation, then an UNSIGNED one. */
uint64_t rs_macho_relative(rs_macho *macho, uint64_t address) {
    uint64_t stored = (uint64_t)(int32_t)rs_u32(rs_macho_bytes(macho, address), 0);
    rs_region pair =
        macho->header.kind == RS_OBJECT ? relocation_at(macho, address) : (rs_region){0};
    if (pair.at)
        return address + relocate(macho, rs_region_from(pair, RELOCATION_SIZE), stored).address -
               relocate(macho, pair, 0).address;
    return stored ? address + stored : RS_NOWHERE;
}
