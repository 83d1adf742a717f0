/* unsafe-association */
#include "abi/conventions.h"
#include "analysis/checker.h"
#include "analysis/hierarchy.h"

/* `finding` says whose body it is. */
static void check_body(rs_checker *checker, const rs_body *body, rs_finding finding) {
    if (!body)
        return;
    finding.rule = RS_RULE_UNSAFE_ASSOCIATION;
    RS_EACH (call, body->associations) {
        if (call->operation != RS_ASSOCIATION_SET || call->value_kind == RS_VALUE_OTHER ||
            g_strcmp0(call->policy, rs_association_policy_name(0)) != 0)
            continue;
        finding.key = call->key;
        finding.location = call->location;
        const char *owner = finding.selector ? rs_name_method(checker->memory, finding.class_name,
                                                              finding.selector, finding.class_side)
                                             : finding.function;
        rs_checker_add(checker, finding,
                       "%s stores %s with OBJC_ASSOCIATION_ASSIGN, which does not keep it alive",
                       owner ? owner : "a block",
                       call->value_kind == RS_VALUE_BLOCK ? "a block" : "a new object");
    }
}

static void check_methods(rs_checker *checker, const rs_members *members, rs_finding finding) {
    for (int side = 0; side < 2; side++) {
        finding.class_side = side;
        RS_EACH (method, *rs_methods_of(members, side)) {
            finding.selector = method->selector;
            check_body(checker, method->body, finding);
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
        check_body(checker, function->body, (rs_finding){.function = function->name});
    RS_EACH (block, model->blocks)
        check_body(checker, block->body,
                   (rs_finding){.class_name = block->class_name,
                                .category = block->category,
                                .selector = block->class_name ? block->selector : NULL,
                                .class_side = block->class_method,
                                .function = block->function});
}
