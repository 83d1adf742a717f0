/* The model: what the compiler would emit for the inputs. docs/model.md gives its JSON form.
 *
 * A model owns everything that it points to; treat it as read-only, and release it with
 * rs_model_free(). Strings are valid UTF-8. What the input cannot show is NULL for a string or
 * a pointer, RS_UNKNOWN for a number, `unknown` for a list, and a NULL `file` for a location.
 * Running out of memory aborts the process. */
#ifndef REWRITE_SCAN_MODEL_H
#define REWRITE_SCAN_MODEL_H

#include <rewrite-scan/body.h>
#include <rewrite-scan/program.h>

#ifdef __cplusplus
extern "C" {
#endif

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
    const char *category; /* in a list that the linker merged: the one that it was written in */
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
    RS_OWNERSHIP_UNRETAINED,
    RS_OWNERSHIP_UNKNOWN /* its type is not known */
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
    bool swift; /* a binary shows that it is written in Swift */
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
    bool doubtful; /* private: `sdk` only by its class's name, until linking settles it */
} rs_category;

/* As declared: no synthesized ivars or accessors. The class's lists hold its members too. */
typedef struct {
    const char *class_name;
    bool sdk;
    rs_ivars ivars;
    rs_members members;
    size_t input;
    rs_location location;
    bool doubtful; /* private: as in rs_category */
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
    RS_CAPTURE_STATIC,   /* the address of a static local: only the rewriter captures it */
    RS_CAPTURE_CONSTANT, /* a constant that the compiler folds: only the rewriter captures it */
    RS_CAPTURE_UNKNOWN   /* a pointer in pasted text, which may or may not be an object */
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

typedef enum {
    RS_FORMAT_UNKNOWN,
    RS_FORMAT_MODERN,
    RS_FORMAT_LEGACY,
    RS_FORMAT_SOURCE,
    RS_FORMAT_MACH_O
} rs_format;

/* An archive's members are objects. */
typedef enum { RS_NOT_BINARY, RS_OBJECT, RS_DYNAMIC_LIBRARY, RS_EXECUTABLE } rs_binary_kind;

/* What an input can show. Ask this, not its format. */
typedef enum {
    RS_SHOWS_LINES = 1 << 0,        /* it is text */
    RS_SHOWS_BODIES = 1 << 1,       /* and so blocks and functions */
    RS_SHOWS_RECORDS = 1 << 2,      /* the rewriter's structs, tables and functions */
    RS_SHOWS_DECLARATIONS = 1 << 3, /* interfaces and extensions */
    RS_SHOWS_ORIGINAL = 1 << 4      /* it is what people edit, so it is never out of date */
} rs_shows;

/* A method or accessor that the SDK declares. */
typedef struct {
    const char *selector;
    const char *encoding;
    bool class_side;
    const char *category; /* "" for an extension; NULL in the @interface, and in a protocol */
    const char *protocol; /* if it is declared in one that the class adopts */
    bool optional;
    rs_location location;
} rs_sdk_method;

/* A class of the SDK, of which the model keeps only what bears on the user's code. */
typedef struct {
    const char *name;
    const char *superclass; /* NULL for a root class, and where it is not known */
    /* Those that a category in this file, on the class or a subclass, defines too or implies by
     * a property. `unknown` if the input lacks the SDK's own header for the class. */
    RS_LIST(rs_sdk_method) methods;
} rs_sdk_class;

/* Lines on which a comment or a pragma turns a rule of `check` off. */
typedef struct {
    const char *rule;
    rs_location location;
} rs_silence;

/* What reading a file rested on, besides its own text and flags. A file may have several, and
 * share them with other files. */
typedef struct {
    rs_names files;   /* the paths of those that were read */
    rs_names names;   /* the headers that were looked for, found or not, as the text spells them */
    rs_names folders; /* where they were, or could have been, looked for */
} rs_footprint;

typedef struct {
    const char *path;
    rs_format format;
    int64_t pointer_size;
    rs_locations sdk_ranges; /* in a rewritten file: the stretches that are not the user's */
    /* Those that its implemented classes and categories descend from or add to, each once. */
    RS_LIST(rs_sdk_class) sdk_classes;
    rs_answer arc;
    const char *platform; /* that a source is read for, or a binary built for: "ios", "macos" */
    const char *member;   /* of an archive, which has one rs_file for each */
    const char *arch;     /* of a binary */
    unsigned shows;       /* of rs_shows */
    bool system;          /* the platform's own binary */
    RS_LIST(rs_silence) silences;
    RS_LIST(rs_footprint) footprints;
    const char *unit; /* private: tells one reading of this path from another with other flags */
    uint64_t headers_stamp; /* private: of its footprints, when it was read */
    rs_binary_kind kind;
    bool incidental;            /* a binary that nobody named: it was met in a folder */
    rs_answer defines_symbols;  /* a C function or variable that other files can use */
    RS_LIST(rs_string) strings; /* in a rewritten file: every constant string, in a body or not */
} rs_file;
typedef RS_LIST(rs_file) rs_files;

typedef enum { RS_NOTE, RS_WARNING, RS_ERROR } rs_severity;

typedef struct {
    rs_severity severity;
    const char *code; /* lasting: docs/diagnostics.md */
    const char *message;
    rs_location location; /* line 0 stands for the whole file */
} rs_diagnostic;

typedef struct rs_model {
    bool complete;         /* false once there is an error diagnostic */
    bool link_order_given; /* false if the order of the files is only assumed */
    rs_files files;        /* in link order */
    RS_LIST(rs_class) classes;
    RS_LIST(rs_category) categories; /* in attach order */
    RS_LIST(rs_extension) extensions;
    RS_LIST(rs_protocol) protocols;
    RS_LIST(rs_block) blocks;
    RS_LIST(rs_function) functions;
    RS_LIST(rs_diagnostic) diagnostics;
    rs_programs programs;   /* at least one, if there are files */
    RS_LIST(rs_hook) hooks; /* in link order */
    /* Private: the models of its units, and how they are to be linked. */
    RS_LIST(const struct rs_model) parts;
    const struct rs_link_plan *plan;
    rs_files derived_files; /* made from other inputs, which speak for them */
    rs_arena *arena;        /* private */
} rs_model;

/* By the name alone: .m, .mm and .M; and .h, .hh, .hpp and .pch. */
RS_API bool rs_is_source(const char *path);
RS_API bool rs_is_header(const char *path);

/* Accepts NULL. */
RS_API void rs_model_free(rs_model *model);

#ifdef __cplusplus
}
#endif

#endif
