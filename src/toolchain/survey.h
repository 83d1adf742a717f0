/* What a set of sources says about the platform that it is written for. */
#ifndef RS_TOOLCHAIN_SURVEY_H
#define RS_TOOLCHAIN_SURVEY_H

#include <glib.h>
#include <stdbool.h>

/* How one of UIKit and AppKit is imported. */
typedef struct {
    bool named;      /* somewhere, be it under an #if */
    unsigned needed; /* how many of the sources import it whatever the platform */
} rs_kit_use;

typedef struct {
    rs_kit_use uikit, appkit;
} rs_kits;

/* Remembers the files that it has looked at. */
typedef struct rs_survey rs_survey;

/* `folders` are where the user's headers are. */
rs_survey *rs_survey_new(const char *const *folders, size_t count);
void rs_survey_free(rs_survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rs_survey, rs_survey_free)

/* Adds what a source imports, itself or through the user's headers. */
void rs_survey_source(rs_survey *survey, const char *path, rs_kits *kits);
/* The same for the prefix headers in the folders. */
void rs_survey_prefix_headers(rs_survey *survey, rs_kits *kits);

#endif
