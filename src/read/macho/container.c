/* Choosing a slice of a universal file, and listing the members of an archive. */
#include "read/macho/container.h"

#include "model/build.h"

/* Java's class files start like universal files, with a version of 45 or more as the count. */
enum { MOST_SLICES = 40 };

static const char *const readable[] = {"arm64", "arm64e", "x86_64", "x86_64h", NULL};

static uint64_t big_endian(rs_region bytes, uint64_t offset, size_t size) {
    return GUINT64_SWAP_LE_BE(rs_region_number(bytes, offset, size)) >> (64 - 8 * size);
}

rs_content rs_content_of(rs_region bytes) {
    uint64_t magic = big_endian(bytes, 0, 4);
    if (magic == 0xCFFAEDFE || magic == 0xCEFAEDFE || magic == 0xFEEDFACF || magic == 0xFEEDFACE)
        return RS_CONTENT_MACH_O;
    if ((magic == 0xCAFEBABE || magic == 0xCAFEBABF) && big_endian(bytes, 4, 4) <= MOST_SLICES)
        return RS_CONTENT_UNIVERSAL;
    if (magic == 0x4243C0DE || magic == 0xDEC0170B)
        return RS_CONTENT_BITCODE;
    return rs_region_start_with(bytes, "!<arch>\n")   ? RS_CONTENT_ARCHIVE
           : rs_region_start_with(bytes, "!<thin>\n") ? RS_CONTENT_THIN_ARCHIVE
           : rs_region_start_with(bytes, "dyld_v1 ")  ? RS_CONTENT_SHARED_CACHE
                                                      : RS_CONTENT_OTHER;
}

static const char *arch_name(uint64_t cpu, uint64_t subtype) {
    subtype &= 0xFFFFFF; /* the top byte holds capabilities */
    switch (cpu) {
    case 0x100000C:
        return subtype == 2 ? "arm64e" : "arm64";
    case 0x1000007:
        return subtype == 8 ? "x86_64h" : "x86_64";
    case 0x200000C:
        return "arm64_32";
    case 0xC:
        return subtype == 9 ? "armv7" : subtype == 11 ? "armv7s" : subtype == 12 ? "armv7k" : "arm";
    case 0x7:
        return "i386";
    default:
        return "an unknown architecture";
    }
}

const char *rs_arch_of(rs_region mach_o) {
    return mach_o.size < 12 ? NULL : arch_name(rs_u32(mach_o, 4), rs_u32(mach_o, 8));
}

/* ---- Archives ---- */

/* Digits padded with spaces. UINT64_MAX if there are none. */
static uint64_t decimal(const char *field, size_t width) {
    char digits[17] = "";
    memcpy(digits, field, width);
    return g_ascii_isdigit(*digits) ? g_ascii_strtoull(digits, NULL, 10) : UINT64_MAX;
}

/* Apple's tools write "#1/20" for a name in the first 20 bytes of the data. GNU's write "X.o/",
 * or "/20" for a name at that offset in the member "//". */
static const char *take_name(rs_arena *arena, rs_region header, rs_region long_names,
                             rs_region *data) {
    enum { FIELD = 16, LONGEST = 1024 };
    rs_region name = {header.at, FIELD};
    if (rs_region_start_with(header, "#1/")) {
        uint64_t length = decimal(header.at + 3, FIELD - 3);
        name = rs_region_part(*data, 0, length);
        *data = rs_region_from(*data, length);
    } else if (rs_region_start_with(header, "/")) {
        name = rs_region_from(long_names, decimal(header.at + 1, FIELD - 1));
    }
    g_autofree char *text = g_strndup(name.at ? name.at : "", MIN(name.size, LONGEST));
    return rs_copy(arena, g_strchomp(g_strdelimit(text, "/", '\0')));
}

/* A header is name[16], date[12], user[6], group[6], mode[8], size[10] and "`\n". */
static void list_members(rs_arena *arena, rs_arch_slice *slice, rs_region archive) {
    enum { MAGIC = 8, HEADER = 60, SIZE_AT = 48, END_AT = 58 };
    rs_region long_names = {0};
    for (uint64_t at = MAGIC; at < archive.size && !slice->damage;) {
        rs_region header = rs_region_part(archive, at, HEADER);
        if (!rs_region_start_with(rs_region_from(header, END_AT), "`\n")) {
            slice->damage = "the archive's list of members breaks off";
            return;
        }
        uint64_t size = decimal(header.at + SIZE_AT, END_AT - SIZE_AT);
        rs_member member = {.bytes = rs_region_up_to(archive, at + HEADER, size)};
        if (member.bytes.size != size)
            slice->damage = "the archive is cut short";
        if (rs_region_start_with(header, "//"))
            long_names = member.bytes;
        member.name = take_name(arena, header, long_names, &member.bytes);
        if (*member.name && !g_str_has_prefix(member.name, "__.SYMDEF"))
            RS_APPEND(arena, slice->members, RS_COPY(arena, &member));
        at += HEADER + size + size % 2;
    }
}

/* ---- Slices ---- */

static rs_arch_slice open_slice(rs_arena *arena, rs_region bytes) {
    rs_arch_slice slice = {0};
    if (rs_content_of(bytes) == RS_CONTENT_ARCHIVE)
        list_members(arena, &slice, bytes);
    else
        RS_APPEND(arena, slice.members, RS_COPY(arena, (&(rs_member){NULL, bytes})));
    RS_EACH (member, slice.members)
        if (!slice.arch && rs_content_of(member->bytes) == RS_CONTENT_MACH_O)
            slice.arch = rs_arch_of(member->bytes);
    return slice;
}

/* The place in `present` of the architecture to read, or -1. */
static int choose(const char *const *present, const char *wanted) {
    for (const char *const *arch = readable; *arch; arch++)
        for (int i = 0; present[i]; i++)
            if (g_str_equal(present[i], *arch) && (!wanted || g_str_equal(wanted, *arch)))
                return i;
    return -1;
}

static rs_arch_slice refuse(rs_arena *arena, const char *const *present, const char *wanted) {
    g_autofree char *list = g_strjoinv(", ", (char **)present);
    if (choose(present, NULL) >= 0 && !g_strv_contains(present, wanted))
        return (rs_arch_slice){
            .refusal = rs_format_text(arena, "it has no %s slice, only %s", wanted, list)};
    return (rs_arch_slice){
        .refusal = rs_format_text(arena,
                                  "it is built for %s, and of 32-bit and other code "
                                  "none is read: only arm64, arm64e and x86_64 are",
                                  wanted && g_strv_contains(present, wanted) ? wanted : list)};
}

/* After the magic and the count, each entry is the CPU, its subtype, an offset and a size. */
static rs_arch_slice open_universal(rs_arena *arena, rs_region file, const char *wanted) {
    size_t width = big_endian(file, 0, 4) == 0xCAFEBABF ? 8 : 4, entry = width == 8 ? 32 : 20;
    uint64_t count = big_endian(file, 4, 4);
    if (count == 0 || !rs_region_part(file, 8, count * entry).at)
        return (rs_arch_slice){.damage = "the list of slices breaks off"};
    const char *present[MOST_SLICES + 1] = {0};
    for (size_t i = 0; i < count; i++)
        present[i] =
            arch_name(big_endian(file, 8 + i * entry, 4), big_endian(file, 12 + i * entry, 4));
    int chosen = choose(present, wanted);
    if (chosen < 0)
        return refuse(arena, present, wanted);
    uint64_t at = 16 + (size_t)chosen * entry, size = big_endian(file, at + width, width);
    rs_region bytes = rs_region_up_to(file, big_endian(file, at, width), size);
    rs_arch_slice slice = bytes.size > 0 ? open_slice(arena, bytes) : (rs_arch_slice){0};
    slice.arch = present[chosen];
    if (bytes.size < size)
        slice.damage = rs_format_text(arena, "the %s slice is cut short", slice.arch);
    return slice;
}

rs_arch_slice rs_find_slice(rs_arena *arena, rs_region file, const char *arch) {
    if (rs_content_of(file) == RS_CONTENT_UNIVERSAL)
        return open_universal(arena, file, arch);
    rs_arch_slice slice = open_slice(arena, file);
    const char *present[] = {slice.arch, NULL};
    return slice.arch && choose(present, arch) < 0 ? refuse(arena, present, arch) : slice;
}
