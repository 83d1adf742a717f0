/* A rewritten file is megabytes of invalid C++. libclang gets a digest of it: a few kilobytes of
 * valid Objective-C++ with the tables, the user's declarations and the types that those need. */
#include "read/rewritten/digest/digest.h"

/* With -undef, which saves a tenth of the parse, the unit defines the few macros that it uses. */
static const char prelude[] =
    "#define __strong __attribute__((objc_ownership(strong)))\n"
    "#define __weak __attribute__((objc_ownership(weak)))\n"
    "#define __autoreleasing __attribute__((objc_ownership(autoreleasing)))\n"
    "#define __unsafe_unretained __attribute__((objc_ownership(none)))\n"
    "#define __nullable\n#define __nonnull\n#define __unused\n"
    "#define IBOutlet\n#define IBInspectable\n#define IBOutletCollection(x)\n"
    "#define IBAction void\n";

/* Half the cost of a small unit is declaring the target's builtins, of which arm64 has thousands
 * and BPF next to none. 64-bit targets lay out and encode all types alike, except these. */
static const char *quickest_triple(const rs_target *target, const char *text) {
    static const char *const particular[] = {"long double", "double long", "va_list", "Float16",
                                             "fp16",        "int128",      "vector"};
    for (size_t i = 0; i < G_N_ELEMENTS(particular); i++)
        if (target->pointer_size != 8 || strstr(text, particular[i]))
            return target->triple;
    return "bpfel";
}

/* The unit lasts until the next call. Parsing a new text into it skips clang's driver, which is
 * a third of the cost of a small unit; nothing of the old text is kept. */
static CXTranslationUnit parse(const rs_target *target, const rs_buffer *buffer) {
    static struct {
        CXTranslationUnit unit;
        const char *triple;
    } units[2]; /* without and with ARC */
    CXTranslationUnit *unit = &units[target->arc].unit;
    const char *triple = quickest_triple(target, buffer->text->str);
    const char *flags[] = {"-target",
                           triple,
                           "-xobjective-c++",
                           "-std=gnu++14",
                           "-nostdinc",
                           "-undef",
                           "-fno-builtin",
                           "-fblocks",
                           "-fobjc-runtime=ios-15",
                           target->arc ? "-fobjc-arc" : "-fobjc-weak",
                           NULL};
    struct CXUnsavedFile file = {"unit.mm", buffer->text->str, buffer->text->len};
    if (*unit && strcmp(units[target->arc].triple, triple) == 0 &&
        clang_reparseTranslationUnit(*unit, 1, &file, CXReparse_None) == 0)
        return *unit;
    if (*unit)
        clang_disposeTranslationUnit(*unit);
    units[target->arc].triple = triple;
    return *unit = rs_parse(&file, 1, flags, CXTranslationUnit_SkipFunctionBodies);
}

/* The unit's top-level cursors. */
static GArray *declarations_of(const rs_input *input, const rs_target *target,
                               const rs_buffer *buffer) {
    CXTranslationUnit parsed = buffer->origins->len ? parse(target, buffer) : NULL;
    if (buffer->origins->len && !parsed)
        rs_report(input->model, RS_ERROR, "crashed", rs_whole_file(input),
                  "libclang failed on this file's tables and declarations");
    return parsed ? rs_children(clang_getTranslationUnitCursor(parsed))
                  : g_array_new(FALSE, FALSE, sizeof(CXCursor));
}

void rs_digest_methods(const rs_input *input, const rs_target *target,
                       const GPtrArray *containers) {
    g_auto(rs_buffer) buffer = rs_buffer_new();
    rs_put(&buffer, prelude);
    rs_write_members_apart(input, containers, &buffer);
    g_autoptr(GArray) cursors = declarations_of(input, target, &buffer);
    rs_read_members_apart(input, containers, &buffer, cursors);
}

rs_digest rs_digest_read(const rs_input *input, bool all) {
    g_auto(rs_buffer) buffer = rs_buffer_new();
    rs_put(&buffer, prelude);
    rs_digest digest = {.tables = rs_tables_write(input, &buffer)};
    digest.restored = rs_restored_write(input, &digest.tables, all, &buffer);
    digest.target = rs_find_target(&input->slices, digest.tables.has_reserved_field);
    if (digest.target.pointer_size_shown)
        input->file->pointer_size = digest.target.pointer_size;
    input->file->arc = rs_find_arc(&input->slices, &digest.target);
    g_autoptr(GArray) cursors = declarations_of(input, &digest.target, &buffer);
    rs_tables_read(&digest.tables, &buffer, cursors);
    rs_restored_read(&digest.restored, &buffer, cursors);
    return digest;
}

void rs_digest_clear(rs_digest *digest) {
    rs_restored_clear(&digest->restored);
    rs_tables_clear(&digest->tables);
}
