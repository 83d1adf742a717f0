/* What the runtime would make of a model, and the faults in it. docs/explain.md and docs/check.md
 * give the rules and the JSON forms.
 *
 * Results are read-only, follow the conventions of model.h, and point into what they were made
 * from: free findings before their runtime, and a runtime before its model. Each rs_..._free()
 * accepts NULL. */
#ifndef REWRITE_SCAN_ANALYSIS_H
#define REWRITE_SCAN_ANALYSIS_H

#include <rewrite-scan/model.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Classes once their categories have attached ---- */

typedef struct rs_runtime_class rs_runtime_class;
typedef struct rs_entry rs_entry;
typedef RS_LIST(const rs_entry) rs_entries;

/* Why the inputs do not decide a winner. */
typedef enum {
    RS_DOUBT_NONE,
    RS_DOUBT_ORDER,   /* the link order is only assumed */
    RS_DOUBT_LINKAGE, /* a rival is in a file that no project or link list has */
    RS_DOUBT_LINKER   /* a linker that merges categories, as ld64 does, picks another */
} rs_doubt;

/* A method, a property or a protocol in a merged list. Direct members are in none. */
struct rs_entry {
    const char *name;            /* the selector, or the property's or protocol's name */
    const rs_method *method;     /* NULL in the other lists */
    const rs_property *property; /* likewise */
    const rs_runtime_class *owner;
    const rs_category *category; /* NULL for the class's own */
    bool class_side;             /* on the metaclass */
    const rs_entry *winner;      /* the first of its name in the list; may be itself */
    rs_entries hides;            /* for a winner: the later entries of its name */
    /* For a winning method or property: the winner of that name and side in the nearest superclass
     * that has one. Unlike what it hides, `super` still reaches it. */
    const rs_entry *inherited;
    /* For a winning method. With a doubt, `challenger` is the one of `hides` that may win instead,
     * and `proviso` ends the English sentence "It wins ...": "if the files link in this order". */
    rs_doubt doubt;
    const rs_entry *challenger;
    const char *proviso;
};

/* A class or its metaclass. Lists are in lookup order: the last category first, the class last. */
typedef struct {
    rs_entries methods, properties;
    bool complete; /* the input holds the implementation and every method list of this side */
} rs_side;

struct rs_runtime_class {
    const char *name;
    const rs_class *definition;         /* NULL if the input only names the class */
    const rs_runtime_class *superclass; /* NULL for a root class, and where the input ends */
    bool root;
    bool implemented; /* if not, the lists hold only what categories add */
    bool sdk;
    /* Other classes have this name too. A category, an extension or a subclass then goes with the
     * one in its own file, or else in the nearest folder, or else the first. */
    bool shares_name;
    RS_LIST(const rs_category) categories; /* the implemented ones, in attach order */
    RS_LIST(const rs_category) declared_categories;
    RS_LIST(const rs_extension) extensions; /* already part of the class's own lists */
    rs_side instance_side, class_side;
    rs_entries protocols;
    /* What runs when the class is sent +initialize: its own, a category's, or a superclass's once
     * more. NULL if the input holds none. Not certain if lists that it lacks are searched first. */
    const rs_entry *initialize;
    bool initialize_certain;
    RS_LIST(const rs_hook) hooks; /* the swizzles that change its lists; see rs_hook_changes() */
};

typedef struct {
    const rs_runtime_class *owner;
    const rs_category *category; /* NULL for the class's own */
    const rs_method *method;     /* NULL if its method list is not in the input */
    const rs_image *image;
    /* It is the only one of its class, which is in the same image. ld64 then folds it into the
     * class, and it runs among the classes'. */
    bool may_fold;
} rs_load;

/* Only the runtime of one program says what really runs. That of a model with several lists the
 * classes of them all as if they were linked together: see rs_runtime_of_program(). */
typedef struct {
    const rs_model *model;
    /* The classes that are implemented, in link order, then those that only have implemented
     * categories. Any other class is reached only as a superclass. */
    RS_LIST(const rs_runtime_class) classes;
    RS_LIST(const rs_load) load_order; /* every +load, image by image */
    const rs_program *program;         /* of `model`; NULL unless that has exactly one */
} rs_runtime;

/* Attaches the categories that are linked, in load order. Never NULL. */
RS_API rs_runtime *rs_runtime_new(const rs_model *model);
RS_API void rs_runtime_free(rs_runtime *runtime);

/* The runtime of model->programs.items[index], over a model of its own; `runtime` itself unless
 * there are several. It is made when first asked for, by any thread, and freed with `runtime`. */
RS_API const rs_runtime *rs_runtime_of_program(const rs_runtime *runtime, size_t index);

/* Likewise for the first program that links `path`, or else the file nearest to it, as for a
 * header. Never NULL. */
RS_API const rs_runtime *rs_runtime_of_file(const rs_runtime *runtime, const char *path);

/* The class that the file `path` means by `name`: of several, the one in that file, or else in the
 * nearest folder, or else the first. NULL if the model never names it. `path` may be NULL. */
RS_API const rs_runtime_class *rs_runtime_class_named(const rs_runtime *runtime, const char *name,
                                                      const char *path);

/* Whether the hook changes what this method does. An exchange changes two. */
RS_API bool rs_hook_changes(const rs_hook *hook, const char *class_name, const char *selector,
                            bool class_side);

/* The winner for `selector` in this class's lists, not a superclass's, or NULL. Constant time. */
RS_API const rs_entry *rs_find_method(const rs_runtime_class *owner, const char *selector,
                                      bool class_side);

/* ---- Following one message ---- */

typedef struct {
    const rs_runtime_class *owner;
    bool class_side;
    bool root_fallback; /* a class message has passed from the root metaclass to the root class */
    /* How many categories, last attached first, were searched in vain. The class's own list is
     * searched after all of them. */
    size_t categories_missed;
    const rs_entry *found; /* only ever in the last step */
} rs_lookup_step;

typedef enum {
    RS_LOOKUP_FOUND,
    RS_LOOKUP_UNRECOGNIZED, /* every list up to the root was searched: forwarding begins */
    RS_LOOKUP_NOT_IN_INPUT, /* not found, but the input lacks a list or a superclass */
    RS_LOOKUP_BUILT_IN      /* +initialize: the runtime gives a root metaclass an empty one */
} rs_lookup_outcome;

typedef struct {
    RS_LIST(const rs_lookup_step) steps; /* the first is the receiver's class or metaclass */
    rs_lookup_outcome outcome;
    const rs_entry *found;
    /* The first class on the way whose lists or superclass the input lacks. If not NULL, it may
     * answer the message before `found` does. */
    const rs_runtime_class *unseen;
    rs_arena *memory; /* private */
    /* If nothing is found: the methods that may still answer, in the order in which the runtime
     * tries them, from +resolveInstanceMethod: to -forwardInvocation:. */
    rs_entries forwarders;
    RS_LIST(const rs_hook) hooks; /* those that change the method in a class that was searched */
} rs_lookup;

/* Sends `selector` to an instance of `receiver`, or with `class_side` to the class. Never NULL. */
RS_API rs_lookup *rs_lookup_new(const rs_runtime_class *receiver, const char *selector,
                                bool class_side);
RS_API void rs_lookup_free(rs_lookup *lookup);

/* ---- Findings ---- */

typedef enum {
    RS_RULE_CATEGORY_COLLISION,
    RS_RULE_CATEGORY_REPLACES_METHOD,
    RS_RULE_SIGNATURE_MISMATCH,
    RS_RULE_MISSING_ACCESSOR,
    RS_RULE_UNSAFE_ASSOCIATION,
    RS_RULE_CATEGORY_HIDES_INHERITED,
    RS_RULE_UNPREFIXED_METHOD,
    RS_RULE_NEEDS_OBJC_FLAG,
    RS_RULE_CATEGORY_REPLACES_SDK_METHOD,
    RS_RULE_DUPLICATE_CLASS,
    RS_RULE_SWIZZLE_CONFLICT,
    RS_RULE_COUNT /* as of this header: a newer library may have more */
} rs_rule;

/* The size of arrays by rule, so that a new rule moves no field. */
#define RS_RULE_CAPACITY 64

typedef struct {
    const char *name; /* "category-collision" */
    const char *summary;
    const char *advice;
    rs_severity severity; /* a rule whose severity is RS_NOTE is off by default */
} rs_rule_info;

RS_API const rs_rule_info *rs_rule_describe(rs_rule rule);

/* "note", "warning" or "error". */
RS_API const char *rs_severity_name(rs_severity severity);

/* The library's RS_RULE_COUNT if there is none. */
RS_API rs_rule rs_rule_named(const char *name);

/* A place that has a part in a finding. */
typedef struct {
    const rs_entry *entry; /* NULL unless it is a method */
    const char *message;   /* an English note for that place; NULL for a finding's only party */
    const char *name;      /* "Person (Eat)", "Person", or a function's */
    const char *library;   /* static or dynamic; NULL for the program's own code */
    const char *image;     /* that it is linked into; NULL for loose files */
    bool sdk;              /* the SDK's, or a system binary's */
    rs_location location;
} rs_party;

/* One of the definitions that compete for a message: a party that has an entry. */
typedef rs_party rs_rival;

/* A program that has a finding. */
typedef struct {
    const char *target;     /* its name; NULL for loose files */
    const rs_party *winner; /* there; NULL if there are no rivals */
    bool winner_certain;
} rs_occurrence;

/* A rule gives one finding for a method, however many definitions compete, and however many
 * programs have them. */
typedef struct {
    rs_rule rule;
    rs_severity severity;
    const char *message;    /* English, one line */
    const char *class_name; /* NULL for a finding in a C function */
    const char *category;
    /* The absent one for missing-accessor, the enclosing one for unsafe-association. */
    const char *selector;
    bool class_side;
    const char *property; /* missing-accessor */
    const char *function; /* unsafe-association outside a method */
    const char *key;      /* unsafe-association, as in source */
    rs_location location;
    RS_LIST(const rs_rival) rivals; /* in lookup order, the one at `location` first; or none */
    const rs_entry *winner;         /* NULL if there are no rivals */
    /* Every place to show, the one at `location` first: the rivals, then those that only other
     * programs add; or the classes of duplicate-class, or the sites of swizzle-conflict. */
    RS_LIST(const rs_party) parties;
    const rs_runtime *runtime;                /* of the program that the fields above describe */
    RS_LIST(const rs_occurrence) occurrences; /* that program first */
    bool same_body;                           /* the rivals are known to do the same */
    const char *former_winner;                /* in the baseline, if another wins now */
} rs_finding;

/* The findings that a code base has accepted. It names no file and no line. */
typedef struct rs_baseline rs_baseline;

/* An entry of a baseline. */
typedef struct {
    const char *rule;
    const char *subject; /* "-[Person run]", a function, or a class */
    rs_names parties;    /* "Person (Eat)", "Person" */
} rs_identity;

typedef enum { RS_SWITCH_DEFAULT, RS_SWITCH_ON, RS_SWITCH_OFF } rs_switch;

/* All zero gives the defaults. */
typedef struct {
    rs_switch rules[RS_RULE_CAPACITY];
    const char *class_name;      /* only the findings on this class */
    const rs_baseline *baseline; /* leaves out the findings that it holds */
    /* Further options, as in rs_options. "only=GLOB" keeps the findings with a party there. */
    const char *const *named;
} rs_check_options;

typedef struct {
    const rs_runtime *runtime;
    RS_LIST(const rs_finding) findings; /* by file name, line and column */
    size_t errors, warnings, notes;
    size_t accepted; /* left out by the baseline */
    bool checked[RS_RULE_CAPACITY];
    rs_names unseen_classes; /* they have categories, and methods that the input does not hold */
    rs_names blind_spots;    /* English, a sentence each: what could hide a further finding */
    rs_arena *memory;        /* private */
    size_t silenced;         /* left out by a comment or a pragma */
    size_t elsewhere;        /* left out by "only" */
    RS_LIST(const rs_identity) stale; /* the baseline's entries that no finding matches */
    rs_names gaps;                    /* the blind spots in a few words each, for one line */
    size_t unresolved; /* diagnostics on code that belongs to a program and was not read */
} rs_findings;

/* Checks each program on its own. `options` may be NULL. Never NULL. */
RS_API rs_findings *rs_check(const rs_runtime *runtime, const rs_check_options *options);
RS_API void rs_findings_free(rs_findings *findings);

/* Reads what rs_write_baseline() or rs_write_findings_json() wrote. On failure gives NULL, and in
 * `problem` a static text. */
RS_API rs_baseline *rs_baseline_parse(const char *text, size_t length, const char **problem);
RS_API void rs_baseline_free(rs_baseline *baseline);

/* ---- Encodings, piece by piece ---- */

typedef enum {
    /* In a method's encoding. */
    RS_PIECE_RESULT,
    RS_PIECE_FRAME_SIZE, /* of all the arguments, in bytes */
    RS_PIECE_SELF,
    RS_PIECE_CMD,
    RS_PIECE_ARGUMENT,
    RS_PIECE_OFFSET, /* of the argument before it */
    /* An ivar's encoding, or a property's `T...`. */
    RS_PIECE_TYPE,
    /* In a property's attributes. */
    RS_PIECE_OPTIONAL,
    RS_PIECE_READONLY,
    RS_PIECE_COPY,
    RS_PIECE_RETAIN,
    RS_PIECE_WEAK,
    RS_PIECE_DYNAMIC,
    RS_PIECE_NONATOMIC,
    RS_PIECE_GETTER,
    RS_PIECE_SETTER,
    RS_PIECE_IVAR,
    RS_PIECE_OTHER /* an attribute that clang does not write */
} rs_piece_role;

typedef struct {
    const char *text; /* "v", "16", "V_age" */
    rs_piece_role role;
    const char *type;    /* the C type that the piece stands for, if any: "void" */
    const char *value;   /* the name after G, S or V */
    int64_t argument;    /* of an argument or its offset: 0 is self, 1 _cmd; else RS_UNKNOWN */
    const char *meaning; /* English: "returns void" */
} rs_piece;

/* Joined, the texts give what was explained; between attributes stands a comma. */
typedef struct {
    RS_LIST(const rs_piece) pieces;
    rs_arena *memory; /* private */
} rs_pieces;

/* Takes a method's encoding ("v16@0:8") or a single type ("^i"). NULL if it is NULL or neither. */
RS_API rs_pieces *rs_explain_encoding(const char *encoding);

/* Takes "Ti,N,V_age". NULL if it is NULL or does not decode. */
RS_API rs_pieces *rs_explain_attributes(const char *attributes);
RS_API void rs_pieces_free(rs_pieces *pieces);

/* A lasting name: "result", "frame_size", "self"... as the constant, in lower case. */
RS_API const char *rs_piece_role_name(rs_piece_role role);

/* ---- As JSON. A failed write shows in ferror(out). ---- */

/* What to explain. All zero is everything. */
typedef struct {
    const char *class_name;
    /* Traces this selector, and leaves the others out. "-run" or "+run" picks a side. */
    const char *selector;
    /* Further options, as in rs_options. "contested" keeps only the methods that have a rival or a
     * hook, and the +load order. */
    const char *const *named;
} rs_explain_options;

/* Explains each program on its own. `options` may be NULL. */
RS_API void rs_write_explanation_json(const rs_runtime *runtime, const rs_explain_options *options,
                                      bool compact, FILE *out);
RS_API void rs_write_findings_json(const rs_findings *findings, bool compact, FILE *out);
RS_API void rs_write_findings_sarif(const rs_findings *findings, bool compact, FILE *out);

/* A baseline that accepts exactly these findings. */
RS_API void rs_write_baseline(const rs_findings *findings, FILE *out);

#ifdef __cplusplus
}
#endif

#endif
