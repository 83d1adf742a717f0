/* Finding the ivars of a class's ancestors in a source, so that the class can be laid out. */
#include "read/source/declarations/ancestors.h"

#include "model/build.h"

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
            RS_APPEND(containers->parsed->model->arena, *ivars,
                      rs_read_ivar(&containers->walker, *child));
    rs_close_bit_fields(containers->parsed->model->arena, ivars);
}

static void read_declared_ivars(rs_containers *containers, CXCursor interface) {
    rs_class_parts *parts = rs_containers_parts(containers, interface);
    rs_ivars *ivars = &parts->lineage.ivars;
    add_ivars(containers, ivars, interface);
    for (guint i = parts->extensions->len; i-- > 0;)
        add_ivars(containers, ivars, g_array_index(parts->extensions, CXCursor, i));
    ivars->unknown = rs_provenance_of(containers->parsed, interface) == RS_FROM_REPAIR;
}

/* Links the class to its ancestors, and reads those whose size has yet to be worked out. */
static rs_lineage *lineage_of(rs_containers *containers, const rs_class *class,
                              CXCursor interface) {
    rs_lineage *first = &rs_containers_parts(containers, interface)->lineage, *last = first;
    first->name = class->name;
    if (!class->root && !class->superclass)
        first->inherited.size = RS_UNKNOWN;
    for (CXCursor next = rs_superclass_of(interface);
         class->superclass && !clang_Cursor_isNull(next); next = rs_superclass_of(next)) {
        last = last->parent = &rs_containers_parts(containers, next)->lineage;
        if (last->measured || last->implemented)
            break;
        last->name = rs_cursor_name(containers->parsed->model->arena, next);
        read_declared_ivars(containers, next);
    }
    return first;
}

void rs_place_declared(rs_containers *containers, rs_class *class, CXCursor interface) {
    rs_lay_out_declared(lineage_of(containers, class, interface), class,
                        bit_field_rule(containers->parsed->unit));
}

void rs_place_implemented(rs_containers *containers, rs_class *class, CXCursor interface) {
    rs_lay_out_implemented(containers->parsed->model->arena,
                           lineage_of(containers, class, interface), class,
                           bit_field_rule(containers->parsed->unit));
}
