/* Looking for imports of UIKit and AppKit. The platform decides how a file is preprocessed, so
 * this reads the directives at the start of each file as plain text. */
#include "toolchain/survey.h"

#include "read/input.h"

#include <string.h>

enum { DEEPEST_IMPORT = 32 };

struct rs_survey {
    GHashTable *headers; /* file name to path */
    GHashTable *seen;    /* path to rs_kits, whose counts are 0 or 1 */
    GRegex *directive;
};

/* The groups are the keyword and the rest of the line. Comments match with neither. */
static const char directive_pattern[] = "(?m)//.*|/\\*(?s:.*?)\\*/|(?:^|(?<=\\xBF))[ \\t]*[#@][ "
                                        "\\t]*(if|endif|import|include)((?:[^/\\r\\n]|/[^/*])*)";

rs_survey *rs_survey_new(const char *const *folders, size_t count) {
    rs_survey *survey = g_new(rs_survey, 1);
    *survey = (rs_survey){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                          g_regex_new(directive_pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL)};
    for (size_t i = count; i-- > 0;) {
        g_autoptr(GDir) listing = g_dir_open(folders[i], 0, NULL);
        for (const char *name; listing && (name = g_dir_read_name(listing));)
            if (rs_is_header(name))
                g_hash_table_insert(survey->headers, g_strdup(name),
                                    g_build_filename(folders[i], name, NULL));
    }
    return survey;
}

void rs_survey_free(rs_survey *survey) {
    g_hash_table_unref(survey->headers);
    g_hash_table_unref(survey->seen);
    g_regex_unref(survey->directive);
    g_free(survey);
}

static rs_kits look_at(rs_survey *survey, const char *path, unsigned depth);

/* `operand` is `<UIKit/UIKit.h>`, `"View.h"` or `Cocoa;`. */
static rs_kits follow(rs_survey *survey, const char *operand, const char *importer,
                      unsigned depth) {
    const char *start = operand + strspn(operand, " \t<\"");
    g_autofree char *framework = g_strndup(start, strcspn(start, "/;"));
    if (strcmp(framework, "UIKit") == 0)
        return (rs_kits){.uikit = {true, 1}};
    if (strcmp(framework, "AppKit") == 0 || strcmp(framework, "Cocoa") == 0)
        return (rs_kits){.appkit = {true, 1}};
    g_autofree char *name = g_strndup(start, strcspn(start, "\">"));
    g_autofree char *folder = g_path_get_dirname(importer);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    g_autofree char *base = g_path_get_basename(name);
    const char *path = g_hash_table_lookup(survey->headers, base);
    if (g_strcmp0(path, beside) != 0 && strchr(operand, '"') &&
        g_file_test(beside, G_FILE_TEST_EXISTS))
        path = beside;
    return path && depth < DEEPEST_IMPORT ? look_at(survey, path, depth + 1) : (rs_kits){0};
}

static void join(rs_kit_use *use, rs_kit_use imported, bool unconditionally) {
    use->named |= imported.named;
    use->needed |= unconditionally && imported.needed;
}

/* `#ifdef __OBJC__`, and an include guard: `#ifndef View_h`. `test` is what follows "#if". */
static bool always_holds(const char *test) {
    return strstr(test, "def __OBJC__") ||
           (g_str_has_prefix(test, "ndef") &&
            (strstr(test, "_h") || strstr(test, "_H") || strstr(test, "_pch")));
}

static rs_kits look_at(rs_survey *survey, const char *path, unsigned depth) {
    char *key = g_canonicalize_filename(path, "/");
    rs_kits *kits = g_hash_table_lookup(survey->seen, key);
    if (kits) {
        g_free(key);
        return *kits;
    }
    kits = g_new0(rs_kits, 1);
    g_hash_table_insert(survey->seen, key, kits);
    g_autoptr(GBytes) start = rs_load_start(path);
    gsize length = 0;
    const char *text = g_bytes_get_data(start, &length);
    g_autoptr(GMatchInfo) match = NULL;
    unsigned conditions = 0;
    for (g_regex_match_full(survey->directive, text ? text : "", (gssize)length, 0, 0, &match,
                            NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        if (g_match_info_get_match_count(match) == 1)
            continue;
        g_autofree char *keyword = g_match_info_fetch(match, 1);
        g_autofree char *rest = g_match_info_fetch(match, 2);
        if (strcmp(keyword, "if") == 0) {
            conditions += conditions > 0 || !always_holds(rest);
        } else if (strcmp(keyword, "endif") == 0) {
            conditions -= conditions > 0;
        } else {
            rs_kits imported = follow(survey, rest, path, depth);
            join(&kits->uikit, imported.uikit, conditions == 0);
            join(&kits->appkit, imported.appkit, conditions == 0);
        }
    }
    return *kits;
}

void rs_survey_source(rs_survey *survey, const char *path, rs_kits *kits) {
    rs_kits found = look_at(survey, path, 0);
    kits->uikit.named |= found.uikit.named;
    kits->uikit.needed += found.uikit.needed;
    kits->appkit.named |= found.appkit.named;
    kits->appkit.needed += found.appkit.needed;
}

void rs_survey_prefix_headers(rs_survey *survey, rs_kits *kits) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, survey->headers);
    for (gpointer path; g_hash_table_iter_next(&each, NULL, &path);)
        if (g_str_has_suffix(path, ".pch"))
            rs_survey_source(survey, path, kits);
}
