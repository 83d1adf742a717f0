/* A function's cursors as a tree that can be walked in any direction, without recursion. */
#ifndef RS_SOURCE_SYNTAX_H
#define RS_SOURCE_SYNTAX_H

#include "model/terms.h"
#include "read/clang/cursors.h"

typedef struct rs_syntax {
    CXCursor cursor;
    struct rs_syntax *parent, *first, *last, *next;
    /* It runs no code here: an operand of `sizeof` or `typeof`, or a second visit, as libclang pays
     * to the `a` of `a ?: b`. Such a node has no children. */
    bool inert;
    bool is_global_block;
    const rs_send *send; /* the last one that it makes */
    const char *text;    /* how a send, a string or a block is shown in an enclosing expression */
    rs_term *term;       /* its value */
    size_t parameters;   /* how many of its children have been declared as such */
} rs_syntax;

/* The nodes are allocated from `memory`. References to types and attributes are left out. */
rs_syntax *rs_syntax_of(rs_arena *memory, CXCursor declaration);

/* The node that follows in pre-order, under `root`; past the node's own children if `skip`. */
rs_syntax *rs_node_after(const rs_syntax *node, const rs_syntax *root, bool skip);

CXSourceLocation rs_node_start(const rs_syntax *node);
CXTranslationUnit rs_node_unit(const rs_syntax *node);

/* Of a variable's declaration; NULL if it has none, or is something else. */
const rs_syntax *rs_node_initializer(const rs_syntax *node);

/* Whether it is the collection of `for (item in collection)`. */
bool rs_node_is_enumerated(const rs_syntax *node);

/* A conversion or a clean-up that the compiler has put round its only child. */
bool rs_node_is_implicit(const rs_syntax *node);

/* The first is past casts, written or not; the second past parentheses too. */
const rs_syntax *rs_node_without_casts(const rs_syntax *node);
const rs_syntax *rs_node_core(const rs_syntax *node);

/* For a binary operator whose left operand is a variable, a property or a subscript: the operator,
 * to g_free(). libclang before 17 has no call for it. */
char *rs_node_operator(const rs_syntax *node);

/* `a = b`, where `a` is one of those. */
bool rs_node_is_assignment(const rs_syntax *node);

#endif
