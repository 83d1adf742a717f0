/* The compiler flags for a source file: the user's, and defaults for what they leave open. */
#ifndef RS_READ_SOURCE_PARSE_SETTINGS_H
#define RS_READ_SOURCE_PARSE_SETTINGS_H

#include "base/arena.h"
#include "read/request.h"

/* Folders that exist only in memory. The stand-in SDK is the last but one to be searched. */
#define RS_MEMORY_FOLDER "/<rewrite-scan>"
#define RS_STANDIN_FOLDER RS_MEMORY_FOLDER "/sdk"
#define RS_QUOTED_FOLDER RS_MEMORY_FOLDER "/quoted"
#define RS_ANGLED_FOLDER RS_MEMORY_FOLDER "/angled"

/* In the order in which clang searches them. */
typedef enum {
    RS_QUOTED_ONLY,
    RS_ORDINARY,
    RS_OF_SYSTEM,
    RS_OF_SDK,
    RS_LAST_RESORT
} rs_folder_rank;

typedef struct {
    const char *flag; /* NULL for one that clang searches by itself */
    rs_folder_rank rank;
    bool of_frameworks;
    const char *path; /* may be a header map */
} rs_search_folder;

typedef struct {
    rs_arena *arena;
    rs_names flags; /* all but those below */
    RS_LIST(rs_search_folder) folders;
    rs_names macros;   /* "-DNAME=1", "-UNAME" */
    rs_names includes; /* what -include names */
    const char *key;   /* the same for the same of all those */

    bool standin;             /* the flags lead to no SDK and to no other Foundation */
    bool names_prefix_header; /* or the flags are a build's, which would name one */
    bool arc;
    bool arc_assumed; /* the flags neither say nor imply whether ARC is on */
} rs_compile_flags;

/* A flag that this libclang refuses is left out, and named in a diagnostic of `model`. */
void rs_settings_init(rs_compile_flags *settings, const rs_request *request, rs_model *model);
void rs_settings_clear(rs_compile_flags *settings);

typedef enum {
    RS_ARC_OFF,
    RS_ARC_ON,
    RS_ARC_PRETENDED /* off, but `#if __has_feature(objc_arc)` picks the same code as with it */
} rs_arc_mode;

/* Each appends borrowed strings: all but the user's folders and macros; and the user's folders.
 * `mode` may turn off what the settings have on. */
void rs_add_basic_flags(GPtrArray *flags, const rs_compile_flags *settings, rs_arc_mode mode);
void rs_add_folder_flags(GPtrArray *flags, const rs_compile_flags *settings);

/* "A.framework/Headers/B.h" for "A/B.h", to g_free(). NULL for a name with no folder. */
char *rs_name_in_framework(const char *name);

/* Adds a string to a checksum, with its end. */
void rs_checksum_add(GChecksum *sum, const char *text);

#endif
