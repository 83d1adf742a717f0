/* The model: what the compiler would emit for the inputs. docs/model.md gives its JSON form.
 *
 * A model owns everything that it points to; treat it as read-only, and release it with
 * rs_model_free(). Strings are valid UTF-8. What the input cannot show is NULL for a string or
 * a pointer, RS_UNKNOWN for a number, `unknown` for a list, and a NULL `file` for a location.
 * Running out of memory aborts the process. */
#ifndef REWRITE_SCAN_MODEL_H
#define REWRITE_SCAN_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RS_API __attribute__((visibility("default")))
#define RS_UNKNOWN (-1)

/* `unknown` says that the input refers to the list and does not hold it; `count` is then 0. */
#define RS_LIST(type)                                                                              \
    struct {                                                                                       \
        __typeof__(type) **items;                                                                  \
        size_t count;                                                                              \
        bool unknown;                                                                              \
    }

/* RS_EACH (method, category->members.instance_methods) puts(method->selector); */
// NOLINTBEGIN(bugprone-macro-parentheses): g++ warns of them round a declared name
#define RS_EACH(item, list)                                                                        \
    for (__typeof__(**(list).items) **item##_at = (list).items, *item = NULL;                      \
         item##_at && item##_at < (list).items + (list).count && ((item) = *item##_at, true);      \
         item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

typedef RS_LIST(const char) rs_names;

/* The memory behind a result. */
typedef struct rs_arena rs_arena;

/* Lines and columns start at 1, columns count bytes, and the end is just past the last byte. */
typedef struct {
    const char *file;
    uint32_t line, column, end_line, end_column;
    /* Where the text stood before rewriting, if the file has line markers. */
    const char *source_file;
    uint32_t source_line;
} rs_location;
typedef RS_LIST(rs_location) rs_locations;

/* ---- Bodies ---- */

typedef struct {
    const char *receiver;       /* as in source: "self", "super", "Person", "[Person alloc]" */
    const char *receiver_class; /* that an instance is declared with; only source shows it */
    const char *selector;
    const char *expression; /* the whole send as in source: "[self setAge:1]" */
    bool to_class;          /* the receiver is a class's name */
    bool to_super;
    bool returns_struct;
    rs_location location;
} rs_send;

typedef struct {
    const char *value;
    int64_t length; /* as the compiler stores it: bytes, or UTF-16 units if `utf16` */
    bool utf16;
    rs_location location;
} rs_string;

typedef enum {
    RS_ASSOCIATION_SET,
    RS_ASSOCIATION_GET,
    RS_ASSOCIATION_REMOVE
} rs_association_operation;

/* A fresh value is one that nothing else owns: the result of alloc, new, copy or a factory. */
typedef enum { RS_VALUE_OTHER, RS_VALUE_BLOCK, RS_VALUE_FRESH } rs_value_kind;

typedef struct {
    rs_association_operation operation;
    const char *object, *key, *value; /* as in source: "self", "@selector(legs)", "legs" */
    const char *policy;               /* "OBJC_ASSOCIATION_ASSIGN", also where a number is given */
    rs_value_kind value_kind;
    rs_location location;
} rs_association;

/* Each list is in the order in which its items end, so an inner send precedes the outer one.
 * What stands inside a block literal belongs to that block's body. */
typedef struct {
    RS_LIST(rs_send) sends;
    RS_LIST(rs_string) strings;
    RS_LIST(rs_association) associations;
    rs_locations autorelease_pools;
    rs_location location; /* from brace to brace */
    uint64_t checksum;    /* private: of its text, to tell a copy from another definition */
} rs_body;

/* A C function that holds a send, a block, a constant string, a pool or an association. */
typedef struct {
    const char *name;
    rs_body *body;
    rs_location location;
} rs_function;

/* ---- Members ---- */

/* Where a member was declared. */
typedef enum {
    RS_ORIGIN_UNKNOWN,
    RS_ORIGIN_INTERFACE,
    RS_ORIGIN_EXTENSION,
    RS_ORIGIN_CATEGORY,
    RS_ORIGIN_PROTOCOL,
    RS_ORIGIN_IMPLEMENTATION, /* only in the @implementation */
    RS_ORIGIN_SYNTHESIZED     /* made by the compiler: an accessor, an ivar, .cxx_destruct */
} rs_origin;

/* How a member departs from the rewriter's table. */
typedef enum {
    RS_DEPARTURE_NONE,
    RS_DEPARTURE_LISTED_TWICE,
    RS_DEPARTURE_RESTORED,  /* in no table: taken from a comment */
    RS_DEPARTURE_CORRECTED, /* the table holds other attributes */
    RS_DEPARTURE_UNGROUPED, /* taken out of a bit-field group */
    RS_DEPARTURE_ADDED      /* only the compiler makes it */
} rs_departure;

typedef struct {
    const char *name;
    const char *type;
} rs_parameter;
typedef RS_LIST(rs_parameter) rs_parameters;

typedef struct {
    const char *selector;
    const char *encoding;    /* "v16@0:8" */
    const char *imp;         /* the rewriter's function, "_I_Animal_Behavior_eat" */
    const char *declaration; /* "- (void)eat" */
    const char *return_type;
    rs_parameters parameters;
    bool variadic;
    bool direct;   /* objc_direct: in no runtime list */
    bool optional; /* in a protocol */
    rs_origin origin;
    rs_departure departure;
    rs_body *body;        /* NULL for a declaration or a synthesized method */
    rs_location location; /* the definition; failing that the table row, or the declaration */
    rs_location declared_at;
    rs_location table_row;
} rs_method;
typedef RS_LIST(rs_method) rs_methods;

typedef struct {
    const char *name;
    const char *attributes;       /* "Ti,N,V_age" */
    const char *table_attributes; /* what the rewriter wrote, if RS_DEPARTURE_CORRECTED */
    const char *declaration;      /* "@property (nonatomic) int age" */
    const char *type;
    const char *getter, *setter; /* selectors; no setter if read-only */
    const char *ivar;            /* its storage, if synthesized */
    bool dynamic;
    bool redeclares_sdk;   /* its category lacks an accessor, and the SDK declares its getter */
    bool in_unknown_macro; /* named in its category by a macro that may define the accessors */
    bool direct;
    bool optional;
    rs_origin origin;
    rs_departure departure;
    rs_location location; /* the declaration; failing that the table row */
    rs_location table_row;
} rs_property;
typedef RS_LIST(rs_property) rs_properties;

typedef enum {
    RS_OWNERSHIP_NONE, /* not an object, or no qualifier is in force */
    RS_OWNERSHIP_STRONG,
    RS_OWNERSHIP_WEAK,
    RS_OWNERSHIP_UNRETAINED
} rs_ownership;

typedef struct {
    const char *name;
    const char *encoding;
    const char *type;
    int64_t offset, size, alignment; /* bytes; a bit-field has its type's size and alignment */
    int64_t bit_width, bit_offset;   /* RS_UNKNOWN unless a bit-field; bits past `offset` */
    rs_ownership ownership;
    rs_origin origin;
    rs_departure departure;
    rs_location location;
    rs_location table_row;
} rs_ivar;
typedef RS_LIST(rs_ivar) rs_ivars;

/* What a class, a category, an extension and a protocol all have. An implemented class or
 * category lists the methods that it defines; the others list those that they declare. */
typedef struct {
    rs_methods instance_methods, class_methods;
    rs_names protocols;
    rs_properties properties, class_properties;
} rs_members;

/* ---- The rewriter's static initializers ---- */

typedef struct {
    const char *name;
    const char *text; /* a string's value, a symbol, or an expression; NULL for a number */
    int64_t number;   /* if `text` is NULL */
    rs_location location;
    rs_location target; /* the definition of the symbol that the field points to */
} rs_field;

typedef struct {
    const char *symbol;
    RS_LIST(rs_field) fields;
    rs_location location;
} rs_record;

/* ---- Containers ---- */

typedef struct {
    const char *name;
    const char *runtime_name; /* from objc_runtime_name */
    const char *superclass;   /* NULL for a root class, and where it is not known */
    bool root;
    bool implemented;
    bool has_load; /* it implements +load */
    bool nonlazy;  /* realized at launch: +load, or objc_nonlazy_class */
    bool weak_import;
    bool sdk;               /* the SDK's, not the user's */
    int64_t inherited_size; /* the unpadded end of the superclass */
    int64_t instance_start; /* the offset of its first ivar; with none, its size */
    int64_t instance_size;  /* unpadded */
    /* The nearest ancestor that may have ivars which this input does not show. The offsets are
     * still the compiler's; the runtime slides them. */
    const char *layout_rests_on;
    rs_ivars ivars;
    rs_members members;
    /* OBJC_CLASS_$_K and OBJC_METACLASS_$_K, and their _class_ro_t. NULL for source. */
    rs_record *record, *metaclass_record, *ro_record, *metaclass_ro_record;
    size_t input;         /* index into the model's files */
    rs_location location; /* the implementation; failing that the record, or the interface */
    rs_location declared_at;
} rs_class;

typedef struct {
    const char *class_name;
    const char *name;
    const char *symbol; /* NULL for source */
    bool implemented;
    bool has_load;
    bool sdk;
    bool on_sdk_class;
    rs_members members;
    rs_record *record;
    size_t input;
    rs_location location;
    rs_location declared_at;
} rs_category;

/* As declared: no synthesized ivars or accessors. The class's lists hold its members too. */
typedef struct {
    const char *class_name;
    bool sdk;
    rs_ivars ivars;
    rs_members members;
    size_t input;
    rs_location location;
} rs_extension;

typedef struct {
    const char *name;        /* as the runtime and every list know it */
    const char *source_name; /* if objc_runtime_name gives it another */
    bool defined;            /* false if there is only `@protocol P;` */
    bool non_runtime;
    bool sdk; /* listed without --all only where the user's code adopts it */
    rs_members members;
    size_t input;
    rs_location location;
} rs_protocol;

/* ---- Blocks ---- */

typedef enum {
    RS_CAPTURE_VALUE,
    RS_CAPTURE_BYREF,  /* __block */
    RS_CAPTURE_STRONG, /* an object or a block that a copy retains */
    RS_CAPTURE_WEAK,
    RS_CAPTURE_UNRETAINED,
    RS_CAPTURE_STATIC,  /* the address of a static local: only the rewriter captures it */
    RS_CAPTURE_CONSTANT /* a constant that the compiler folds: only the rewriter captures it */
} rs_capture_kind;

/* The struct that holds a __block variable. */
typedef struct {
    const char *name; /* "__Block_byref_n_0"; NULL for source */
    rs_parameters fields;
    bool has_helpers;
    rs_location location;
} rs_byref;

typedef struct {
    const char *name;
    const char *type; /* the variable's own type */
    rs_capture_kind kind;
    bool by_reference;
    rs_ownership ownership; /* of the variable, also behind __block */
    rs_byref *byref;
    rs_departure departure;
    rs_location location;
} rs_capture;

typedef enum { RS_BLOCK_UNKNOWN, RS_BLOCK_GLOBAL, RS_BLOCK_STACK } rs_block_kind;

typedef struct {
    const char *name; /* "__main_block_impl_0"; for source, the name the rewriter would give */
    /* Where it stands: in a function or a global's initializer, or else in a method. */
    const char *function;
    const char *class_name, *category, *selector;
    bool class_method;
    const char *parent;    /* the name of the block that it is nested in */
    const char *signature; /* "int (^)(int x)" */
    rs_block_kind kind;    /* what the compiler would emit */
    rs_block_kind written_kind;
    RS_LIST(rs_capture) captures;
    const char *invoke, *copy_helper, *dispose_helper; /* the rewriter's functions */
    rs_body *body;
    size_t input;
    rs_location location; /* the struct; for source, the literal */
    rs_location literal;
} rs_block;

/* ---- The whole ---- */

typedef enum { RS_FORMAT_UNKNOWN, RS_FORMAT_MODERN, RS_FORMAT_LEGACY, RS_FORMAT_SOURCE } rs_format;

/* A class of the SDK, of which the model keeps only its place in the hierarchy. */
typedef struct {
    const char *name;
    const char *superclass; /* NULL for a root class, and where it is not known */
} rs_sdk_class;

typedef struct {
    const char *path;
    rs_format format;
    int64_t pointer_size;
    rs_locations sdk_ranges; /* in a rewritten file: the stretches that are not the user's */
    /* Those that its implemented classes and categories descend from or add to, each once. */
    RS_LIST(rs_sdk_class) sdk_classes;
    uint64_t checksum; /* private: of a source's text */
} rs_file;

typedef enum { RS_NOTE, RS_WARNING, RS_ERROR } rs_severity;

typedef struct {
    rs_severity severity;
    const char *code; /* lasting: docs/diagnostics.md */
    const char *message;
    rs_location location; /* line 0 stands for the whole file */
} rs_diagnostic;

typedef struct {
    bool complete;          /* false once there is an error diagnostic */
    bool link_order_given;  /* false if the order of the files is only assumed */
    RS_LIST(rs_file) files; /* in link order */
    RS_LIST(rs_class) classes;
    RS_LIST(rs_category) categories; /* in attach order */
    RS_LIST(rs_extension) extensions;
    RS_LIST(rs_protocol) protocols;
    RS_LIST(rs_block) blocks;
    RS_LIST(rs_function) functions;
    RS_LIST(rs_diagnostic) diagnostics;
    rs_arena *arena; /* private */
} rs_model;

/* By the name alone: .m and .mm; and .h, .hh, .hpp and .pch. */
RS_API bool rs_is_source(const char *path);
RS_API bool rs_is_header(const char *path);

/* Accepts NULL. */
RS_API void rs_model_free(rs_model *model);

#ifdef __cplusplus
}
#endif

#endif
