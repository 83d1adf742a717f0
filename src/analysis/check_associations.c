/* unsafe-association: OBJC_ASSOCIATION_ASSIGN stores a value that nothing else keeps alive, or that
 * a `copy` or `strong` property promises to keep. */
#include "abi/values.h"
#include "analysis/checker.h"
#include "analysis/hierarchy.h"

#include <string.h>

static bool assigns(const rs_association *call) {
    return call->operation == RS_ASSOCIATION_SET &&
           g_strcmp0(call->policy, rs_association_policy_name(0)) == 0;
}

/* "copy", "strong" or NULL. */
static const char *promise_in(const rs_members *members, const rs_finding *setter) {
    RS_EACH (property, *rs_properties_of(members, setter->class_side)) {
        if (g_strcmp0(property->setter, setter->selector) != 0 || !property->attributes)
            continue;
        g_auto(GStrv) attributes = g_strsplit(property->attributes, ",", -1);
        if (g_strv_contains((const char *const *)attributes, "C"))
            return "copy";
        if (g_strv_contains((const char *const *)attributes, "&"))
            return "strong";
    }
    return NULL;
}

/* The setter's own category counts first; the property may also be declared in another. */
static const char *promise_of(const rs_model *model, const rs_members *own,
                              const rs_finding *setter) {
    RS_EACH (property, *rs_properties_of(own, setter->class_side))
        if (g_strcmp0(property->setter, setter->selector) == 0)
            return promise_in(own, setter);
    const char *promise = NULL;
    RS_EACH (class, model->classes)
        if (!promise && strcmp(class->name, setter->class_name) == 0)
            promise = promise_in(&class->members, setter);
    RS_EACH (category, model->categories)
        if (!promise && strcmp(category->class_name, setter->class_name) == 0)
            promise = promise_in(&category->members, setter);
    return promise;
}

/* `finding` says whose body it is. `members` holds the method, and is NULL for any other body. */
static void check_body(rs_checker *checker, const rs_body *body, const rs_members *members,
                       rs_finding finding) {
    if (!body)
        return;
    finding.rule = RS_RULE_UNSAFE_ASSOCIATION;
    RS_EACH (call, body->associations) {
        if (!assigns(call))
            continue;
        bool dangles = call->value_kind != RS_VALUE_OTHER && !call->value_is_kept;
        const char *promise =
            !dangles && members && call->value_is_argument && g_strcmp0(call->object, "self") == 0
                ? promise_of(checker->runtime->model, members, &finding)
                : NULL;
        if (!dangles && !promise)
            continue;
        finding.key = call->key;
        finding.location = call->location;
        const char *owner = finding.selector ? rs_name_method(checker->memory, finding.class_name,
                                                              finding.selector, finding.class_side)
                                             : finding.function;
        const char *what =
            promise ? rs_format_text(checker->memory, "the value of a %s property", promise)
            : call->value_kind == RS_VALUE_BLOCK ? "a block"
                                                 : "a new object";
        rs_checker_add(checker, finding,
                       "%s stores %s with OBJC_ASSOCIATION_ASSIGN, which does not keep it alive",
                       owner ? owner : "a block", what);
    }
}

static void check_methods(rs_checker *checker, const rs_members *members, rs_finding finding) {
    for (int side = 0; side < 2; side++) {
        finding.class_side = side;
        RS_EACH (method, *rs_methods_of(members, side)) {
            finding.selector = method->selector;
            check_body(checker, method->body, members, finding);
        }
    }
}

void rs_check_associations(rs_checker *checker) {
    const rs_model *model = checker->runtime->model;
    RS_EACH (class, model->classes)
        check_methods(checker, &class->members, (rs_finding){.class_name = class->name});
    RS_EACH (category, model->categories)
        check_methods(checker, &category->members,
                      (rs_finding){.class_name = category->class_name, .category = category->name});
    RS_EACH (function, model->functions)
        check_body(checker, function->body, NULL, (rs_finding){.function = function->name});
    RS_EACH (block, model->blocks)
        check_body(checker, block->body, NULL,
                   (rs_finding){.class_name = block->class_name,
                                .category = block->category,
                                .selector = block->class_name ? block->selector : NULL,
                                .class_side = block->class_method,
                                .function = block->function});
}
