/* What the code in a method, a function or a block does. Part of model.h. */
#ifndef REWRITE_SCAN_BODY_H
#define REWRITE_SCAN_BODY_H

#include <rewrite-scan/basics.h>

#ifdef __cplusplus
extern "C" {
#endif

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
    bool value_is_kept;     /* private: something else may keep it alive */
    bool value_is_argument; /* private: it may be the first argument, and goes nowhere else */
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
    /* Equal in two bodies only if they are known to do the same; 0 if that cannot be told. */
    uint64_t fingerprint;
    RS_LIST(struct rs_call) calls; /* private: for finding swizzles; those of its blocks too */
} rs_body;

/* A C function that holds a send, a block, a constant string, a pool or an association, or that
 * may take part in a swizzle. */
typedef struct {
    const char *name;
    rs_body *body;
    rs_location location;
} rs_function;

typedef enum { RS_HOOK_EXCHANGE, RS_HOOK_REPLACE, RS_HOOK_ADD } rs_hook_operation;

/* A change that code makes to a method list at run time: a swizzle. What cannot be read from the
 * code is NULL. */
typedef struct {
    rs_hook_operation operation;
    const char *class_name, *selector; /* the method that is changed */
    bool class_side;
    /* The method that it is exchanged with, or whose implementation it gets. */
    const char *other_class, *other_selector;
    /* Where the class and selector are named: in a method, or else in a function. */
    const char *site_class, *site_category, *site_selector;
    bool site_class_method;
    const char *site_function;
    size_t input;
    rs_location location;
} rs_hook;

#ifdef __cplusplus
}
#endif

#endif
