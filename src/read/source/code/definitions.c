#include "read/source/code/definitions.h"

#include "model/build.h"
#include "read/source/code/bodies.h"

typedef struct {
    rs_parsed *parsed;
    bool arc;
    GHashTable *methods; /* "-K(C) selector" to rs_method */
} reader;

static char *method_key(const rs_block *place) {
    return g_strdup_printf("%c%s(%s) %s", place->class_method ? '+' : '-', place->class_name,
                           place->category ? place->category : "", place->selector);
}

static void index_methods(const reader *r, const rs_members *members, rs_block place) {
    for (int side = 0; side < 2; side++) {
        place.class_method = side;
        RS_EACH (method, *(side ? &members->class_methods : &members->instance_methods)) {
            place.selector = method->selector;
            g_hash_table_insert(r->methods, method_key(&place), method);
        }
    }
}

static void read_method(const reader *r, CXCursor cursor, CXCursor implementation) {
    rs_model *model = r->parsed->model;
    bool in_category = implementation.kind == CXCursor_ObjCCategoryImplDecl;
    CXCursor class = in_category ? rs_class_of(implementation) : implementation;
    rs_block place = {.class_name = rs_cursor_name(model->arena, class),
                      .category = in_category ? rs_cursor_name(model->arena, implementation) : NULL,
                      .selector = rs_cursor_name(model->arena, cursor),
                      .class_method = cursor.kind == CXCursor_ObjCClassMethodDecl};
    g_autofree char *key = method_key(&place);
    rs_method *method = g_hash_table_lookup(r->methods, key);
    if (method && method->origin != RS_ORIGIN_SYNTHESIZED && !method->body)
        method->body = rs_read_source_body(r->parsed, cursor, &place, r->arc);
}

/* Also a variable, whose initializer may hold blocks. */
static void read_function(const reader *r, CXCursor cursor) {
    rs_model *model = r->parsed->model;
    size_t blocks = model->blocks.count;
    rs_block place = {.function = rs_cursor_name(model->arena, cursor)};
    rs_body *body = rs_read_source_body(r->parsed, cursor, &place, r->arc);
    if (!body || (!body->sends.count && !body->strings.count && !body->associations.count &&
                  !body->autorelease_pools.count && model->blocks.count == blocks))
        return;
    rs_function function = {place.function, body,
                            rs_parsed_locate(clang_getCursorExtent(cursor), r->parsed)};
    RS_APPEND(model->arena, model->functions, RS_COPY(model->arena, &function));
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    switch (cursor.kind) {
    case CXCursor_ObjCInstanceMethodDecl:
    case CXCursor_ObjCClassMethodDecl:
        if (parent.kind == CXCursor_ObjCImplementationDecl ||
            parent.kind == CXCursor_ObjCCategoryImplDecl)
            read_method(data, cursor, parent);
        return CXChildVisit_Continue;
    case CXCursor_FunctionDecl:
    case CXCursor_FunctionTemplate:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_ConversionFunction:
    case CXCursor_VarDecl:
        if (clang_isCursorDefinition(cursor))
            read_function(data, cursor);
        return CXChildVisit_Continue;
    case CXCursor_ObjCImplementationDecl:
    case CXCursor_ObjCCategoryImplDecl:
    case CXCursor_Namespace:
    case CXCursor_LinkageSpec:
    case CXCursor_UnexposedDecl:
    case CXCursor_StructDecl:
    case CXCursor_ClassDecl:
    case CXCursor_ClassTemplate:
    case CXCursor_ClassTemplatePartialSpecialization:
        return CXChildVisit_Recurse;
    default:
        return CXChildVisit_Continue;
    }
}

void rs_read_definitions(rs_parsed *parsed, bool arc) {
    g_autoptr(GHashTable) methods = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    reader r = {parsed, arc, methods};
    RS_EACH (class, parsed->model->classes)
        if (class->implemented)
            index_methods(&r, &class->members, (rs_block){.class_name = class->name});
    RS_EACH (category, parsed->model->categories)
        if (category->implemented)
            index_methods(
                &r, &category->members,
                (rs_block){.class_name = category->class_name, .category = category->name});
    RS_EACH_CURSOR (cursor, parsed->declarations)
        if (rs_provenance_of(parsed, *cursor) == RS_FROM_USER &&
            visit(*cursor, clang_getNullCursor(), &r) == CXChildVisit_Recurse)
            clang_visitChildren(*cursor, visit, &r);
}
