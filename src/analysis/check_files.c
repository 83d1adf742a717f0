/* needs-objc-flag */
#include "analysis/checker.h"

void rs_check_category_only_files(rs_checker *checker) {
    const rs_model *model = checker->runtime->model;
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL); /* inputs */
    RS_EACH (class, model->classes)
        if (class->implemented)
            g_hash_table_add(settled, GSIZE_TO_POINTER(class->input));
    RS_EACH (category, model->categories) {
        if (!category->implemented || !g_hash_table_add(settled, GSIZE_TO_POINTER(category->input)))
            continue;
        rs_finding finding = {.rule = RS_RULE_NEEDS_OBJC_FLAG,
                              .class_name = category->class_name,
                              .category = category->name,
                              .location = category->location};
        rs_checker_add(checker, finding,
                       "this file implements no class: from a static library, %s is linked only "
                       "with -ObjC",
                       rs_name_container(checker->memory, category->class_name, category->name));
    }
}
