/* What Cocoa's naming conventions say about a name. */
#ifndef RS_ABI_CONVENTIONS_H
#define RS_ABI_CONVENTIONS_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `$` and non-ASCII letters are legal in names. */
static inline bool rs_is_word_byte(char c) {
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

/* The length of the Apple framework prefix that a class or protocol name starts with, or 0. */
size_t rs_sdk_prefix_length(const char *name, size_t length);

/* The guess for a class or a protocol that no input defines: whether it has one of Apple's
 * prefixes. */
bool rs_is_sdk_name(const char *name);

#endif
