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

static void measure(rs_containers *containers, CXCursor interface, const rs_class_parts *above) {
    rs_class_parts *parts = rs_containers_parts(containers, interface);
    const char *name = rs_cursor_name(containers->parsed->model, interface);
    parts->measured = true;
    if (parts->implemented)
        parts->size = parts->implemented->instance_size;
    else if (rs_provenance_of(containers->parsed, interface) == RS_FROM_REPAIR)
        parts->size = RS_UNKNOWN;
    else
        parts->size = declared_size(containers, interface, above->size);
    bool may_hide = !parts->implemented && rs_may_hide_ivars(name);
    parts->size_rests_on = may_hide ? name : above->size_rests_on;
}

void rs_lay_out_on_ancestors(rs_containers *containers, rs_class *class, CXCursor interface) {
    static const rs_class_parts nothing = {.size = 0}, unknown = {.size = RS_UNKNOWN};
    const rs_class_parts *above = class->root || class->superclass ? &nothing : &unknown;
    g_autoptr(GArray) unmeasured = g_array_new(false, false, sizeof(CXCursor));
    for (CXCursor next = rs_superclass_of(interface);
         class->superclass && !clang_Cursor_isNull(next); next = rs_superclass_of(next)) {
        const rs_class_parts *parts = rs_containers_parts(containers, next);
        if (parts->measured) {
            above = parts;
            break;
        }
        g_array_append_val(unmeasured, next);
    }
    for (guint i = unmeasured->len; i-- > 0;) {
        CXCursor ancestor = g_array_index(unmeasured, CXCursor, i);
        measure(containers, ancestor, above);
        above = rs_containers_parts(containers, ancestor);
    }
    class->layout_rests_on = above->size_rests_on;
    rs_lay_out_class(class, above->size, bit_field_rule(containers->parsed->unit));
}
