/* The settings file, whose keys are long options:
 *
 *     [rewrite-scan]
 *     target = App
 *     exclude = Vendor;Tests
 *     quiet = true
 */
#ifndef RS_CLI_SETTINGS_H
#define RS_CLI_SETTINGS_H

#include "arguments.h"

/* The path of the one in `folder` or the nearest above, to g_free(); or NULL. */
char *cli_find_settings(const char *folder);

/* The file as a command line for the command of `arguments`, without the options that the real one
 * overrides. To g_strfreev(); NULL after an error. */
char **cli_settings_as_words(const char *path, cli_arguments *arguments, GError **error);

#endif
