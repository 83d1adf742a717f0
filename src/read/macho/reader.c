/* Reads one slice of a binary, member by member, and names what cannot be read. */
#include "read/macho/reader.h"

#include "model/build.h"
#include "read/macho/container.h"
#include "read/macho/metadata.h"

static bool is_packed_app(const char *path, rs_region file) {
    return g_str_has_suffix(path, ".ipa") && rs_region_start_with(file, "PK");
}

/* What a clone made without Git LFS has in the place of a large file. */
static bool is_lfs_pointer(rs_region file) {
    return rs_region_start_with(file, "version https://git-lfs.");
}

bool rs_is_binary(const char *path, const char *start, size_t length) {
    rs_region file = {start, length};
    return rs_content_of(file) != RS_CONTENT_OTHER || is_packed_app(path, file) ||
           is_lfs_pointer(file);
}

/* NULL for Mach-O. */
static const char *why_not_readable(const char *path, rs_region bytes) {
    switch (rs_content_of(bytes)) {
    case RS_CONTENT_MACH_O:
        return NULL;
    case RS_CONTENT_BITCODE:
        return "it is LLVM bitcode; build it without -flto, or give the linked binary";
    case RS_CONTENT_THIN_ARCHIVE:
        return "it is a thin archive, which only lists its members; give those";
    case RS_CONTENT_SHARED_CACHE:
        return "it is the dyld shared cache; give the frameworks of a simulator runtime that has "
               "them as files";
    default:
        return is_packed_app(path, bytes) ? "it is an .ipa; unzip it, and give the .app in Payload"
               : is_lfs_pointer(bytes)    ? "it is a Git LFS pointer; run `git lfs pull`"
                                          : "it is not Mach-O";
    }
}

typedef struct {
    const rs_request *request;
    rs_model *model;
    rs_arena *scratch;
    rs_metadata *metadata;
    GHashTable *refused; /* a reason to the rs_names of the members that it holds for */
    rs_names reasons;
} binary_reading;

static void report(binary_reading *reading, const char *code, rs_location at, const char *lead,
                   const char *reason) {
    const rs_unit *unit = reading->request->unit;
    rs_report(reading->model, unit->incidental ? RS_WARNING : RS_ERROR, code, at, "%s: %s", lead,
              reason);
}

static void report_damage(binary_reading *reading, const rs_file *file, const char *what) {
    if (what)
        report(reading, "damaged-binary", (rs_location){file->path, .member = file->member},
               "the file is damaged, so some of its Objective-C may be missing", what);
}

static void refuse(binary_reading *reading, const char *member, const char *reason) {
    rs_names *members = g_hash_table_lookup(reading->refused, reason);
    if (!members) {
        g_hash_table_insert(reading->refused, (void *)reason,
                            members = RS_NEW(reading->scratch, rs_names));
        RS_APPEND(reading->scratch, reading->reasons, reason);
    }
    if (member)
        RS_APPEND(reading->scratch, *members, member);
}

/* An archive may have thousands of members that are refused for one reason. */
static void report_refusals(binary_reading *reading, const char *path) {
    enum { NAMED = 5 };
    RS_EACH (reason, reading->reasons) {
        const rs_names *members = g_hash_table_lookup(reading->refused, reason);
        g_autoptr(GString) lead = g_string_new("not read");
        for (size_t i = 0; i < MIN(members->count, NAMED); i++)
            g_string_append_printf(lead, "%s%s", i > 0 ? ", " : " (", members->items[i]);
        if (members->count > NAMED)
            g_string_append_printf(lead, " and %zu more members", members->count - NAMED);
        g_string_append(lead, members->count > 0 ? ")" : "");
        report(reading, "binary-not-read", (rs_location){path}, lead->str, reason);
    }
}

static void read_member(binary_reading *reading, rs_file *whole, const rs_member *member) {
    const char *reason = why_not_readable(whole->path, member->bytes);
    const char *arch = reason ? NULL : rs_arch_of(member->bytes);
    if (arch && g_strcmp0(arch, whole->arch) != 0)
        reason = "it is built for another architecture than the rest";
    if (reason) {
        refuse(reading, member->name, reason);
        return;
    }
    g_autoptr(rs_macho) macho = rs_macho_open(reading->scratch, member->bytes);
    const rs_macho_header *header = rs_macho_header_of(macho);
    whole->kind = header->kind;
    whole->platform = header->platform;
    rs_file *file = RS_COPY(reading->model->arena, whole);
    file->member = rs_copy(reading->model->arena, member->name);
    if (header->kind == RS_OBJECT)
        file->defines_symbols = rs_macho_defines_symbols(macho) ? RS_YES : RS_NO;
    if (header->refusal)
        refuse(reading, member->name, header->refusal);
    else
        rs_metadata_read(reading->metadata, macho, file);
    report_damage(reading, file, header->damage);
}

rs_model *rs_read_macho(const rs_request *request) {
    rs_model *model = rs_model_new();
    g_autoptr(rs_arena) scratch = rs_arena_new();
    g_autoptr(GHashTable) refused = g_hash_table_new(g_str_hash, g_str_equal);
    binary_reading reading = {request, model, scratch,
                              rs_metadata_new(model, request->text, request->unit->system),
                              refused};
    rs_arch_slice slice =
        rs_find_slice(scratch, (rs_region){request->text, request->length}, request->unit->arch);
    rs_file whole = {rs_copy(model->arena, request->path), RS_FORMAT_MACH_O,
                     slice.arch ? 8 : RS_UNKNOWN, .arch = slice.arch};
    if (slice.refusal)
        refuse(&reading, NULL, slice.refusal);
    RS_EACH (member, slice.members)
        read_member(&reading, &whole, member);
    rs_metadata_finish(reading.metadata);
    report_refusals(&reading, whole.path);
    report_damage(&reading, &whole, slice.damage);
    if (model->files.count == 0)
        RS_APPEND(model->arena, model->files, RS_COPY(model->arena, &whole));
    return model;
}
