#include "read/source/parse/precompiled.h"

#include "model/build.h"
#include "read/source/parse/trail.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

/* Each holds a descriptor and a few megabytes of disk. */
enum { MOST_HEADERS = 16, MOST_IMPORTS = 8 };

typedef struct {
    bool tried;
    int descriptor;
    char *path; /* /dev/fd/N, if it was made */
    rs_arena *arena;
    rs_footprint *footprint;
} header;

static GHashTable *headers; /* flags and imports to header */
static unsigned open_count;

static char *imports_text(const rs_precompile_job *job, guint count) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append(text, job->imports->leading->pdata[i]);
    return g_string_free(text, false);
}

static char *key_of(const rs_precompile_job *job, guint count) {
    g_autofree char *imports = imports_text(job, count);
    GString *key = g_string_new(imports);
    for (guint i = 0; i < job->flags->len; i++)
        g_string_append_printf(key, "\n%s", (const char *)job->flags->pdata[i]);
    return g_string_free(key, false);
}

const char *rs_precompiled_find(const rs_precompile_job *job) {
    for (guint count = MIN(job->imports->leading->len, MOST_IMPORTS); headers && count; count--) {
        g_autofree char *key = key_of(job, count);
        const header *found = g_hash_table_lookup(headers, key);
        if (found && found->path)
            return found->path;
    }
    return NULL;
}

/* What is precompiled is not listed among a source's declarations, so none of it may be the
 * user's, or add to the size of a class. */
static bool can_be_skipped(rs_parsed *parsed) {
    RS_EACH_CURSOR (declaration, parsed->declarations)
        if (rs_provenance_of(parsed, *declaration) == RS_FROM_USER ||
            (declaration->kind == CXCursor_ObjCCategoryDecl &&
             !clang_Cursor_isNull(rs_child_of_kind(*declaration, CXCursor_ObjCIvarDecl))))
            return false;
    return parsed->errors->len == 0;
}

static void save(header *made, CXTranslationUnit unit) {
    g_autofree char *path = NULL;
    int reserved = g_file_open_tmp("rewrite-scan-XXXXXX.pch", &path, NULL);
    if (reserved < 0)
        return;
    close(reserved);
    bool saved = clang_saveTranslationUnit(unit, path, 0) == CXSaveError_None;
    made->descriptor = saved ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    g_unlink(path);
    if (made->descriptor >= 0) {
        made->path = g_strdup_printf("/dev/fd/%d", made->descriptor);
        open_count++;
    }
}

static void precompile(header *made, const rs_precompile_job *job, guint count) {
    g_autofree char *text = imports_text(job, count);
    g_autoptr(GArray) files = g_array_copy((GArray *)job->files);
    g_array_index(files, struct CXUnsavedFile, 0) =
        (struct CXUnsavedFile){RS_MEMORY_FOLDER "/shared.h", text, strlen(text)};
    g_autoptr(GPtrArray) flags = g_ptr_array_copy((GPtrArray *)job->flags, NULL, NULL);
    g_ptr_array_add(flags, NULL);
    CXTranslationUnit unit =
        rs_parse((const struct CXUnsavedFile *)(void *)files->data, files->len,
                 (const char *const *)flags->pdata,
                 CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization);
    if (!unit)
        return;
    rs_model *scratch = rs_model_new();
    rs_parsed *parsed = rs_parsed_new(scratch, unit, job->imports->own);
    if (can_be_skipped(parsed))
        save(made, unit);
    rs_trail trail;
    rs_trail_init(&trail, job->settings);
    rs_trail_add_text(&trail, RS_MEMORY_FOLDER "/shared.h", text);
    rs_trail_add_parse(&trail, parsed);
    made->arena = rs_arena_new();
    made->footprint = rs_trail_footprint(&trail, made->arena);
    rs_trail_clear(&trail);
    rs_parsed_free(parsed);
    rs_model_free(scratch);
}

void rs_precompiled_consider(const rs_precompile_job *job) {
    if (!headers)
        headers = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint count = MIN(job->imports->leading->len, MOST_IMPORTS); count; count--) {
        g_autofree char *key = key_of(job, count);
        header *seen = g_hash_table_lookup(headers, key);
        if (!seen) {
            g_hash_table_insert(headers, g_steal_pointer(&key), g_new0(header, 1));
        } else if (!seen->tried && open_count < MOST_HEADERS) {
            seen->tried = true;
            precompile(seen, job, count);
            return;
        }
    }
}

void rs_precompiled_add_footprint(const char *path, rs_model *model) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, headers);
    for (header *item; g_hash_table_iter_next(&each, NULL, (gpointer *)&item);)
        if (item->path == path)
            RS_APPEND(model->arena, model->files.items[0]->footprints, item->footprint);
}

void rs_precompiled_discard(const char *path) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, headers);
    for (header *item; g_hash_table_iter_next(&each, NULL, (gpointer *)&item);) {
        if (item->path != path)
            continue;
        close(item->descriptor);
        g_clear_pointer(&item->path, g_free);
        open_count--;
        return;
    }
}
