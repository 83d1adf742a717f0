/* Changing a preprocessed source so that clang's rewriter gets through it. */
#ifndef RS_TOOLCHAIN_WORKAROUNDS_H
#define RS_TOOLCHAIN_WORKAROUNDS_H

#include <glib.h>
#include <stdbool.h>

/* The text with @"x" for each @("x"), to g_free(). */
char *rs_unbox_strings(const char *text, unsigned *count);

/* Whether the rewriter gets through a text. */
typedef bool rs_trial(const char *text, void *data);

/* `text` has line markers, and fails the trial. Gives it with each body that is to blame mended or
 * left out, to g_free(), and adds a line for each to `messages`. NULL if no body is to blame. */
char *rs_get_past_crashes(const char *text, bool keep_markers, rs_trial *passes, void *data,
                          GStrvBuilder *messages);

#endif
