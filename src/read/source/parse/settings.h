/* The compiler flags for a source file: the user's, and defaults for what they leave open. */
#ifndef RS_READ_SOURCE_PARSE_SETTINGS_H
#define RS_READ_SOURCE_PARSE_SETTINGS_H

#include "read/request.h"

#include <glib.h>

/* Folders that exist only in memory. The stand-in SDK is the last but one to be searched. */
#define RS_MEMORY_FOLDER "/<rewrite-scan>"
#define RS_STANDIN_FOLDER RS_MEMORY_FOLDER "/sdk"
#define RS_QUOTED_FOLDER RS_MEMORY_FOLDER "/quoted"
#define RS_ANGLED_FOLDER RS_MEMORY_FOLDER "/angled"

typedef struct {
    GPtrArray *flags;           /* borrowed strings */
    GPtrArray *include_folders; /* those of -I and -iquote */
    GPtrArray *searched;        /* every folder that the flags and the SDK give */
    bool standin;               /* the flags lead to no SDK and to no other Foundation */
    bool names_prefix_header;   /* or the flags are a build's, which would name one */
    bool arc;
    bool arc_assumed; /* the flags neither say nor imply whether ARC is on */
} rs_compile_flags;

void rs_settings_init(rs_compile_flags *settings, const rs_request *request);
void rs_settings_clear(rs_compile_flags *settings);

typedef enum {
    RS_ARC_OFF,
    RS_ARC_ON,
    RS_ARC_PRETENDED /* off, but `#if __has_feature(objc_arc)` picks the same code as with it */
} rs_arc_mode;

/* Borrowed strings, with no NULL at the end. `mode` may turn off what the settings have on. */
GPtrArray *rs_settings_flags(const rs_compile_flags *settings, rs_arc_mode mode);

#endif
