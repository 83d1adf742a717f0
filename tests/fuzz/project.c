/* The parsers of project.pbxproj, contents.xcworkspacedata and .xcconfig, and the evaluation of
 * the settings that they give. Nothing here touches the disk. */
#include "project/xcode/settings.h"
#include "target.h"

#include <string.h>

enum { SETTINGS_ASKED = 16 };

static void check_flaw(const char *text, rs_flaw flaw) {
    g_assert(!flaw.message || flaw.line <= strlen(text) + 2);
}

static void assign_dictionaries(rs_build_settings *settings, const rs_plist *value) {
    rs_assign_settings(settings, value);
    for (const rs_plist *member = value->first; member; member = member->next)
        assign_dictionaries(settings, member);
}

static void ask(rs_build_settings *settings, const char *text) {
    g_assert(rs_expand(settings, text));
    rs_names words = rs_expand_words(settings, text);
    RS_EACH (word, words)
        g_assert(*word);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(rs_arena) arena = rs_arena_new();
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    rs_build_settings settings = {arena, latest, {"iphoneos", "arm64", "Debug"}};
    rs_assign_literal(&settings, "SRCROOT", "/a 'b'");

    rs_flaw flaw = {0};
    const rs_plist *root = rs_plist_parse(arena, text, &flaw);
    g_assert(!root != !flaw.message);
    check_flaw(text, flaw);
    if (root)
        assign_dictionaries(&settings, root);

    rs_names paths = rs_workspace_parse(arena, text, "/folder", &flaw);
    check_flaw(text, flaw);
    RS_EACH (path, paths)
        g_assert(*path == '/');

    rs_config_lines lines = rs_config_parse(arena, text, &flaw);
    check_flaw(text, flaw);
    RS_EACH (line, lines)
        if (line->key)
            rs_assign_setting(&settings, line->key, line->value);

    GHashTableIter names;
    void *name = NULL;
    g_hash_table_iter_init(&names, latest);
    for (int i = 0; i < SETTINGS_ASKED && g_hash_table_iter_next(&names, &name, NULL); i++)
        ask(&settings, rs_format_text(arena, "$(%s)", (const char *)name));
    ask(&settings, text);
    return 0;
}
