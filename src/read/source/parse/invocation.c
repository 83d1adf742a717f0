/* Putting together libclang's command line and the files in memory for some pieces of a head. */
#include "read/source/parse/invocation.h"

#include "read/source/parse/text.h"
#include "read/source/standin.h"

#include <string.h>

/* ---- Macros ---- */

static GHashTable *tested_by_sdk;

void rs_note_that_sdk_tests(const char *macro) {
    if (!tested_by_sdk)
        tested_by_sdk = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(tested_by_sdk, g_strdup(macro));
}

/* The usual ones are known beforehand, and one in lower case may rename something. */
char *rs_withheld_macro(const rs_parse_job *job, const char *flag) {
    g_autofree char *name = rs_identifier_at(flag + strlen("-D"));
    bool bears_on_sdk = job->imports->settings->standin || *name == '_' ||
                        g_str_has_prefix(name, "NS_") || g_str_has_prefix(name, "OBJC_") ||
                        strcmp(name, "DEBUG") == 0 || strcmp(name, "NDEBUG") == 0 ||
                        strpbrk(name, "abcdefghijklmnopqrstuvwxyz") ||
                        (tested_by_sdk && g_hash_table_contains(tested_by_sdk, name));
    return bears_on_sdk ? NULL : g_steal_pointer(&name);
}

static void add_macros(GPtrArray *flags, const rs_parse_job *job, bool withheld) {
    RS_EACH (flag, job->imports->settings->macros) {
        g_autofree char *name = rs_withheld_macro(job, flag);
        if ((name != NULL) == withheld)
            g_ptr_array_add(flags, (gpointer)flag);
    }
}

/* ---- Flags ---- */

/* A macro that is in the precompiled header is not given again: a header may have changed it. */
static GPtrArray *flags_for(const rs_parse_job *job, rs_parse_range range) {
    bool is_portable = !range.source && range.to <= job->portable;
    GPtrArray *flags = g_ptr_array_new();
    if (!is_portable)
        rs_add_folder_flags(flags, job->imports->settings);
    rs_add_basic_flags(flags, job->imports->settings, job->mode);
    if (range.from == 0)
        add_macros(flags, job, false);
    if (!is_portable && range.from <= job->portable)
        add_macros(flags, job, true);
    /* Whether it is still up to date is checked once for a batch, and not by clang for each file.
     */
    const char *const precompiled[] = {"-include-pch", range.precompiled, "-Xclang",
                                       "-fno-validate-pch"};
    for (size_t i = 0; range.precompiled && i < G_N_ELEMENTS(precompiled); i++)
        g_ptr_array_add(flags, (gpointer)precompiled[i]);
    return flags;
}

void rs_name_pieces(const rs_parse_job *job) {
    const rs_compile_flags *settings = job->imports->settings;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_autoptr(GPtrArray) flags = flags_for(job, (rs_parse_range){0});
    for (guint i = 0; i < flags->len; i++)
        rs_checksum_add(sum, flags->pdata[i]);
    rs_checksum_add(sum, settings->standin ? "stand-in" : "");
    for (size_t i = 0; i < job->pieces.count; i++) {
        rs_head_piece *piece = job->pieces.items[i];
        if (i == job->portable) {
            rs_checksum_add(sum, settings->key);
            rs_checksum_add(sum, job->head->first->key);
        }
        rs_checksum_add(sum, piece->step ? piece->step->key : piece->text);
        g_autoptr(GChecksum) so_far = g_checksum_copy(sum);
        piece->key = rs_copy(settings->arena, g_checksum_get_string(so_far));
    }
}

/* ---- Files ---- */

static void add_file(GArray *files, const char *path, const char *text, size_t length) {
    struct CXUnsavedFile file = {path, text, length};
    g_array_append_val(files, file);
}

static void add_files_of(GArray *files, GHashTable *paths, const rs_step *step) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, step->in_memory);
    for (gpointer path, text; g_hash_table_iter_next(&each, &path, &text);)
        if (g_hash_table_add(paths, path))
            add_file(files, path, g_bytes_get_data(text, NULL), g_bytes_get_size(text));
}

static void add_stand_in(GArray *files, rs_arena *arena) {
    for (size_t i = 0; i < rs_standin_header_count; i++) {
        const rs_standin_header *header = &rs_standin_headers[i];
        add_file(files, rs_format_text(arena, RS_STANDIN_FOLDER "/%s", header->path), header->text,
                 header->length);
    }
}

rs_parsed *rs_invoke(const rs_parse_job *job, rs_parse_range range, rs_model *model,
                     rs_parsed *base) {
    const rs_head *head = job->head;
    const rs_step *last = head->steps.items[head->steps.count - 1];
    g_autoptr(rs_arena) arena = rs_arena_new();
    g_autoptr(GPtrArray) flags = flags_for(job, range);
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(struct CXUnsavedFile));
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) pieces = g_hash_table_new(g_str_hash, g_str_equal);
    if (range.source)
        g_array_append_vals(files, range.source, 1);
    else
        add_file(
            files,
            rs_format_text(arena, RS_MEMORY_FOLDER "/%s.m", job->pieces.items[range.to - 1]->key),
            "", 0);
    g_hash_table_add(paths, (gpointer)g_array_index(files, struct CXUnsavedFile, 0).Filename);
    for (size_t i = range.from; i < range.to; i++) {
        rs_head_piece *piece = job->pieces.items[i];
        char *path = (char *)rs_format_text(arena, RS_MEMORY_FOLDER "/%s.h", piece->key);
        add_file(files, path, piece->text, strlen(piece->text));
        g_hash_table_insert(pieces, path, piece);
        g_ptr_array_add(flags, "-include");
        g_ptr_array_add(flags, path);
        if (piece->step)
            add_files_of(files, paths, piece->step);
    }
    if (range.source || range.to > job->portable)
        add_files_of(files, paths, head->first);
    if (range.source)
        add_files_of(files, paths, last);
    if (job->imports->settings->standin)
        add_stand_in(files, arena);
    g_ptr_array_add(flags, NULL);
    /* Without attributed types, libclang drops the `__strong` that ARC puts round `_Nullable`. */
    CXTranslationUnit unit =
        rs_parse((const struct CXUnsavedFile *)(void *)files->data, files->len,
                 (const char *const *)flags->pdata,
                 range.source ? CXTranslationUnit_DetailedPreprocessingRecord |
                                    CXTranslationUnit_IncludeAttributedTypes
                              : CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization);
    return unit ? rs_parsed_new(model, unit, base, head, pieces) : NULL;
}

/* The index of the process leaves precompiled declarations out. */
CXTranslationUnit rs_open_precompiled(const rs_parse_job *job, rs_parse_range range) {
    static CXIndex index;
    index = index ? index : clang_createIndex(/* skip precompiled declarations */ 0, 0);
    g_autoptr(GPtrArray) flags = flags_for(job, range);
    g_ptr_array_add(flags, "-w");
    struct CXUnsavedFile empty = {RS_MEMORY_FOLDER "/empty.m", "", 0};
    return clang_parseTranslationUnit(
        index, empty.Filename, (const char *const *)flags->pdata, (int)flags->len, &empty, 1,
        CXTranslationUnit_Incomplete | CXTranslationUnit_IncludeAttributedTypes);
}
