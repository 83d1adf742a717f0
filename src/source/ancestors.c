#include "source/ancestors.h"

#include "model/build.h"
#include "model/layout.h"

#include <string.h>

static rs_bit_field_rule bit_field_rule(CXTranslationUnit unit) {
    CXTargetInfo target = clang_getTranslationUnitTargetInfo(unit);
    g_autofree char *triple = rs_take_owned_string(clang_TargetInfo_getTriple(target));
    clang_TargetInfo_dispose(target);
    bool is_arm32 = g_str_has_prefix(triple, "thumbv") || g_str_has_prefix(triple, "armv");
    return is_arm32 && strstr(triple, "-ios") ? RS_BIT_FIELDS_APCS : RS_BIT_FIELDS_ALIGNED;
}

/* The SDK's classes have hundreds of methods, which are of no use here. */
static void add_ivars(rs_containers *containers, rs_ivars *ivars, CXCursor container) {
    g_autoptr(GArray) children = rs_children(container);
    RS_EACH_CURSOR (child, children)
        if (child->kind == CXCursor_ObjCIvarDecl)
            RS_APPEND(containers->parsed->model, *ivars, rs_read_ivar(&containers->walker, *child));
    rs_close_bit_fields(containers->parsed->model, ivars);
}

static int64_t declared_size(rs_containers *containers, CXCursor interface, int64_t start) {
    const GArray *extensions = rs_containers_parts(containers, interface)->extensions;
    rs_ivars ivars = {0};
    add_ivars(containers, &ivars, interface);
    for (guint i = extensions->len; i-- > 0;)
        add_ivars(containers, &ivars, g_array_index(extensions, CXCursor, i));
    return rs_lay_out(&ivars, start, bit_field_rule(containers->parsed->unit));
}

static rs_class_end measure(rs_containers *containers, CXCursor interface, rs_class_end above) {
    rs_class_parts *parts = rs_containers_parts(containers, interface);
    const char *name = rs_cursor_name(containers->parsed->model, interface);
    parts->measured = true;
    parts->inherited = above;
    if (parts->implemented)
        parts->own.size =
            rs_lay_out(&parts->ivars, above.size, bit_field_rule(containers->parsed->unit));
    else if (rs_provenance_of(containers->parsed, interface) == RS_FROM_REPAIR)
        parts->own.size = RS_UNKNOWN;
    else
        parts->own.size = declared_size(containers, interface, above.size);
    parts->own.rests_on = !parts->implemented && rs_may_hide_ivars(name) ? name : above.rests_on;
    return parts->own;
}

static rs_class_end end_of_superclass(rs_containers *containers, const rs_class *class,
                                      CXCursor interface) {
    rs_class_end above = {class->root || class->superclass ? 0 : RS_UNKNOWN};
    g_autoptr(GArray) unmeasured = g_array_new(false, false, sizeof(CXCursor));
    for (CXCursor next = rs_superclass_of(interface);
         class->superclass && !clang_Cursor_isNull(next); next = rs_superclass_of(next)) {
        const rs_class_parts *parts = rs_containers_parts(containers, next);
        if (parts->measured) {
            above = parts->own;
            break;
        }
        g_array_append_val(unmeasured, next);
    }
    for (guint i = unmeasured->len; i-- > 0;)
        above = measure(containers, g_array_index(unmeasured, CXCursor, i), above);
    return above;
}

static void lay_out(const rs_containers *containers, rs_class *class, rs_class_end above) {
    class->layout_rests_on = above.rests_on;
    rs_lay_out_class(class, above.size, bit_field_rule(containers->parsed->unit));
}

void rs_lay_out_declared(rs_containers *containers, rs_class *class, CXCursor interface) {
    lay_out(containers, class, end_of_superclass(containers, class, interface));
    rs_forget_declared_size(class);
}

void rs_lay_out_implemented(rs_containers *containers, rs_class *class, CXCursor interface) {
    rs_model *model = containers->parsed->model;
    rs_class_parts *parts = rs_containers_parts(containers, interface);
    bool adds_ivars = false;
    parts->implemented = true;
    RS_EACH (ivar, class->ivars) {
        RS_APPEND(model, parts->ivars, RS_COPY(model, ivar));
        adds_ivars |= ivar->name && ivar->origin != RS_ORIGIN_INTERFACE;
        parts->measured &= ivar->origin != RS_ORIGIN_IMPLEMENTATION;
    }
    /* With no ivars beyond the interface's, the compiler takes the layout that it has for that. */
    rs_class_end above = end_of_superclass(containers, class, interface);
    if (!adds_ivars && !parts->measured)
        measure(containers, interface, above);
    lay_out(containers, class, adds_ivars ? above : parts->inherited);
}
