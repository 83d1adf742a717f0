/* Following values through a function. A reader reports each send, call and assignment in the
 * order of the text, as terms; the rules here say what a variable holds, whether a stored value is
 * fresh, and which calls are kept for link/hooks.c. NULL stands for an unknown term throughout. */
#ifndef RS_ABI_VALUES_H
#define RS_ABI_VALUES_H

#include "base/arena.h"
#include "model/terms.h"

typedef struct {
    rs_term *value;
    rs_term_type type;
    bool is_static;
    const struct rs_branch *assigned_in;
} rs_variable;

typedef struct {
    rs_arena *arena;  /* the model's */
    rs_arena *memory; /* for the terms; it lasts until rs_flow_finish() */
    rs_body *body;    /* that gets the calls */
    bool without_arc; /* only source shows it: people rewrite ARC code without the flag */
    struct rs_branch *branch;
    RS_LIST(struct rs_store) stores;
    size_t blocks;
} rs_flow;

/* ---- Making terms ---- */

rs_term *rs_term_new(rs_flow *flow, rs_term_kind kind, rs_term_type type, const char *name);
void rs_term_add(rs_flow *flow, rs_term *term, rs_term *part);
rs_term *rs_term_either(rs_flow *flow, rs_term *one, rs_term *other);
rs_term *rs_term_element(rs_flow *flow, rs_term *list, const char *loop_variable);
rs_term *rs_term_block(rs_flow *flow);

/* `block` is the term of the block that has the parameter, or NULL for the function itself. */
rs_term *rs_term_parameter(rs_flow *flow, const rs_term *block, size_t index, rs_term_type type);

/* "Class", "SEL" or "Method". */
rs_term_type rs_term_type_named(const char *name, size_t length);

/* ---- What the code does with them ---- */

/* Code between these two may not run. */
void rs_flow_enter_branch(rs_flow *flow);
void rs_flow_leave_branch(rs_flow *flow);

/* `variable` is NULL for anything but a local. `surely` is false in `if (c) v = x;`. */
void rs_flow_assign(rs_flow *flow, rs_variable *variable, rs_term *value, bool surely);

/* Says that something which the function does not follow now holds the value. */
void rs_flow_keep(rs_term *value);

/* For a send, a call or a literal that has all its parts. If it returns true, pass the term on to
 * rs_flow_record(). */
bool rs_flow_use(rs_term *term);
void rs_flow_record(rs_flow *flow, const rs_term *term, rs_location location);

/* False if `function` is none of the three that deal with associated objects. */
bool rs_association_operation_of(const char *function, rs_association_operation *operation);

/* 769 gives "OBJC_ASSOCIATION_RETAIN". NULL for a number that is no policy. */
const char *rs_association_policy_name(int64_t policy);

/* `association` has its policy. What it stores is judged by rs_flow_finish(), since a later
 * statement may give the value an owner. */
void rs_flow_store(rs_flow *flow, rs_association *association, rs_term *value);
void rs_flow_finish(rs_flow *flow);

/* False unless `call` is of a runtime function that changes a method list. */
bool rs_hook_operation_of(const rs_term *call, rs_hook_operation *operation);

#endif
