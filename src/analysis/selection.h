/* What `explain` covers, given its options. */
#ifndef RS_ANALYSIS_SELECTION_H
#define RS_ANALYSIS_SELECTION_H

#include <glib.h>
#include <rewrite-scan/analysis.h>

typedef struct {
    const char *selector; /* without its sign; NULL for all */
    RS_LIST(const rs_runtime_class) classes;
    /* For the selector. Unless a class is named, only those that find a definition. */
    RS_LIST(rs_lookup) lookups;
    const char *class_name;
    rs_arena *memory; /* for the user's scratch texts too */
} rs_selection;

/* `options` may be NULL. */
rs_selection rs_select(const rs_runtime *runtime, const rs_explain_options *options);
void rs_selection_clear(rs_selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_selection, rs_selection_clear)

bool rs_selection_has_class(const rs_selection *selection, const rs_runtime_class *class);

#endif
