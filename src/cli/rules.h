/* The options that choose findings, which `check` and `lsp` share. */
#ifndef RS_CLI_RULES_H
#define RS_CLI_RULES_H

#include <glib.h>
#include <rewrite-scan/analysis.h>

/* Rows for a table of GOptionEntry. A wrong rule or baseline fails the parse. */
/* clang-format off */
#define CLI_RULE_OPTIONS                                                                           \
    {"notes", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, cli_enable_notes,                    \
     "Also run the rules that give notes"},                                                        \
    {"enable", 0, 0, G_OPTION_ARG_CALLBACK, cli_enable_rules, "Turn rules on", "RULE,..."},        \
    {"disable", 0, 0, G_OPTION_ARG_CALLBACK, cli_disable_rules, "Turn rules off", "RULE,..."},     \
    {"baseline", 0, 0, G_OPTION_ARG_CALLBACK, cli_read_baseline,                                   \
     "Leave out the findings that FILE accepts", "FILE"},                                          \
    {"only", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, cli_keep_only,                      \
     "Keep the findings with a party in these files", "GLOB"}
/* clang-format on */

/* What those options have chosen. */
const rs_check_options *cli_rule_options(void);

/* NULL without --baseline. */
const char *cli_baseline_path(void);

typedef gboolean cli_option_callback(const char *option, const char *value, gpointer data,
                                     GError **error);
cli_option_callback cli_enable_notes, cli_enable_rules, cli_disable_rules, cli_read_baseline,
    cli_keep_only;

#endif
