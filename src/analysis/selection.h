/* What `explain` covers of one program, given its options. */
#ifndef RS_ANALYSIS_SELECTION_H
#define RS_ANALYSIS_SELECTION_H

#include <glib.h>
#include <rewrite-scan/analysis.h>

typedef struct {
    const rs_runtime *runtime;
    bool contested;       /* only the methods that have a rival */
    const char *selector; /* without its sign; NULL for all */
    RS_LIST(const rs_runtime_class) classes;
    /* For the selector. Unless a class is named, only those that find a definition. */
    RS_LIST(rs_lookup) lookups;
    RS_LIST(const rs_load) loads;
    RS_LIST(const rs_hook) hooks; /* those that may bear on it, the unresolved ones too */
    const char *class_name;
    rs_arena *memory; /* for the user's scratch texts too */
} rs_selection;

/* `options` may be NULL. */
rs_selection rs_select(const rs_runtime *runtime, const rs_explain_options *options);
void rs_selection_clear(rs_selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_selection, rs_selection_clear)

bool rs_selection_has_entry(const rs_selection *selection, const rs_entry *entry);

/* Whether it is a method that wins over another of its class, and not among the system's alone. */
bool rs_is_contested(const rs_runtime *runtime, const rs_entry *entry);

#endif
