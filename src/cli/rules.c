/* Reading the options that choose findings: rules, the baseline and --only. */
#include "rules.h"

static rs_check_options chosen;
static char *baseline_path;

const rs_check_options *cli_rule_options(void) {
    return &chosen;
}

const char *cli_baseline_path(void) {
    return baseline_path;
}

gboolean cli_enable_notes(G_GNUC_UNUSED const char *option, G_GNUC_UNUSED const char *value,
                          G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED GError **error) {
    for (rs_rule rule = 0; rule < RS_RULE_COUNT; rule++)
        if (chosen.rules[rule] == RS_SWITCH_DEFAULT)
            chosen.rules[rule] = RS_SWITCH_ON;
    return TRUE;
}

static gboolean refuse_rule(const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (rs_rule rule = 0; rule < RS_RULE_COUNT; rule++)
        g_string_append_printf(known, "%s%s", rule > 0 ? ", " : "", rs_rule_describe(rule)->name);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                "no rule is named '%s' (there are %s)", name, known->str);
    return FALSE;
}

static gboolean set_rules(const char *list, rs_switch state, GError **error) {
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name; name++) {
        rs_rule rule = rs_rule_named(g_strstrip(*name));
        if (rule == RS_RULE_COUNT)
            return refuse_rule(*name, error);
        chosen.rules[rule] = state;
    }
    return TRUE;
}

gboolean cli_enable_rules(G_GNUC_UNUSED const char *option, const char *value,
                          G_GNUC_UNUSED gpointer data, GError **error) {
    return set_rules(value, RS_SWITCH_ON, error);
}

gboolean cli_disable_rules(G_GNUC_UNUSED const char *option, const char *value,
                           G_GNUC_UNUSED gpointer data, GError **error) {
    return set_rules(value, RS_SWITCH_OFF, error);
}

gboolean cli_read_baseline(G_GNUC_UNUSED const char *option, const char *value,
                           G_GNUC_UNUSED gpointer data, GError **error) {
    g_autofree char *text = NULL;
    gsize length;
    g_autoptr(GError) unreadable = NULL;
    const char *problem = "only one can be given";
    if (!baseline_path && g_file_get_contents(value, &text, &length, &unreadable))
        chosen.baseline = rs_baseline_parse(text, length, &problem);
    if (problem) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "cannot use %s as a baseline: %s. `check --format baseline -o FILE` writes one",
                    value, unreadable ? unreadable->message : problem);
        return FALSE;
    }
    baseline_path = g_strdup(value);
    return TRUE;
}

gboolean cli_keep_only(G_GNUC_UNUSED const char *option, const char *value,
                       G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED GError **error) {
    static GArray *named;
    if (!named)
        named = g_array_new(true, false, sizeof(char *));
    char *only = g_strconcat("only=", value, NULL);
    chosen.named = (const char *const *)(void *)g_array_append_val(named, only)->data;
    return TRUE;
}
