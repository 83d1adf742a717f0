/* The size that each class inherits, worked out at the moments at which the compiler does. */
#include "abi/lineage.h"

#include "model/build.h"

static rs_class_end inherited_by(const rs_lineage *lineage) {
    return lineage->parent ? lineage->parent->own : lineage->inherited;
}

/* With its ancestors, from the top and without recursion. A cycle gives unknown sizes. */
static void measure(rs_lineage *lineage, rs_bit_field_rule rule) {
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    for (rs_lineage *at = lineage; at && !at->measured; at = at->parent) {
        at->measured = true;
        at->own.size = RS_UNKNOWN;
        g_ptr_array_add(chain, at);
    }
    for (guint i = chain->len; i-- > 0;) {
        rs_lineage *at = chain->pdata[i];
        bool may_hide = !at->implemented && rs_may_hide_ivars(at->name);
        at->inherited = inherited_by(at);
        at->own = (rs_class_end){rs_lay_out(&at->ivars, at->inherited.size, rule),
                                 may_hide ? at->name : at->inherited.rests_on};
    }
}

static void lay_out(rs_class *class, rs_class_end inherited, rs_bit_field_rule rule) {
    class->layout_rests_on = inherited.rests_on;
    rs_lay_out_class(class, inherited.size, rule);
}

void rs_lay_out_implemented(rs_arena *arena, rs_lineage *lineage, rs_class *class,
                            rs_bit_field_rule rule) {
    bool adds_ivars = false;
    lineage->implemented = true;
    lineage->ivars = (rs_ivars){.unknown = class->ivars.unknown};
    RS_EACH (ivar, class->ivars) {
        RS_APPEND(arena, lineage->ivars, RS_COPY(arena, ivar));
        adds_ivars |= ivar->name && ivar->origin != RS_ORIGIN_INTERFACE;
        lineage->measured &= ivar->origin != RS_ORIGIN_IMPLEMENTATION;
    }
    /* With no ivars beyond the interface's, the compiler takes the layout that it has for that. */
    measure(adds_ivars ? lineage->parent : lineage, rule);
    lay_out(class, adds_ivars ? inherited_by(lineage) : lineage->inherited, rule);
}

void rs_lay_out_declared(rs_lineage *lineage, rs_class *class, rs_bit_field_rule rule) {
    measure(lineage->parent, rule);
    lay_out(class, inherited_by(lineage), rule);
    if (rs_may_hide_ivars(class->name)) {
        class->instance_size = RS_UNKNOWN;
        class->instance_start = class->ivars.count ? class->instance_start : RS_UNKNOWN;
    }
}
