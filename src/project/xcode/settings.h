/* Xcode's build settings: assignments, .xcconfig files, and the values that they add up to. */
#ifndef RS_PROJECT_XCODE_SETTINGS_H
#define RS_PROJECT_XCODE_SETTINGS_H

#include "project/xcode/plist.h"

/* A line of an .xcconfig: NAME[sdk=iphoneos*] = VALUE, or #include "VALUE". */
typedef struct {
    const char *key; /* the name with its conditions; NULL for an #include */
    const char *value;
    bool optional; /* #include? */
} rs_config_line;
typedef RS_LIST(rs_config_line) rs_config_lines;

/* Sets `flaw` if the text is damaged. */
rs_config_lines rs_config_parse(rs_arena *arena, const char *text, rs_flaw *flaw);

/* What the conditions of an assignment are held against. */
typedef struct {
    const char *sdk, *arch, *configuration;
} rs_conditions;

typedef struct {
    rs_arena *arena;
    GHashTable *latest; /* a name to its last assignment; its keys are strings */
    rs_conditions conditions;
    bool overgrown; /* a value grew past the limit, and was cut short */
} rs_build_settings;

/* A later assignment overrides an earlier one, which it may name as $(inherited). */
void rs_assign_setting(rs_build_settings *settings, const char *key, const char *value);

/* For a value that is one word as it stands, such as a path. */
void rs_assign_literal(rs_build_settings *settings, const char *name, const char *value);

/* A project's or a target's `buildSettings`. */
void rs_assign_settings(rs_build_settings *settings, const rs_plist *dictionary);

/* `text` with its variables replaced: as one string, and as a list of words. An unknown variable
 * is empty. */
const char *rs_expand(rs_build_settings *settings, const char *text);
rs_names rs_expand_words(rs_build_settings *settings, const char *text);

#endif
