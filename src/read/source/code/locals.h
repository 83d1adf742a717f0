/* What is known of a function's variables at the point that a walk through it has reached. */
#ifndef RS_SOURCE_LOCALS_H
#define RS_SOURCE_LOCALS_H

#include "abi/values.h"
#include "read/source/code/syntax.h"
#include "read/source/parse/parsed.h"

/* Whether the compiler can fold a variable. It may be unclear where a header is missing. */
typedef enum { RS_LOCAL_VARIES, RS_LOCAL_MAY_FOLD, RS_LOCAL_FOLDS } rs_local_constancy;

typedef struct {
    CXCursor declaration;
    size_t depth;  /* how many blocks enclose the declaration */
    size_t number; /* in the order of the declarations */
    rs_local_constancy constancy;
    rs_variable held;
} rs_local_variable;

typedef struct {
    rs_parsed *parsed;
    GHashTable *by_declaration;
} rs_locals;

void rs_locals_init(rs_locals *locals, rs_parsed *parsed);
void rs_locals_clear(rs_locals *locals);

/* Call the first on entering a node, and the second on leaving a declaration. */
void rs_locals_declare(rs_locals *locals, const rs_syntax *node, size_t depth);
void rs_locals_fold(rs_locals *locals, const rs_syntax *node);

/* The variable that `node` names or declares. NULL for a global, and for anything but a variable.
 */
rs_local_variable *rs_locals_find(rs_locals *locals, const rs_syntax *node);

/* Whether `node` is a name that no header declared, so that it may be anything. */
bool rs_names_undeclared(rs_parsed *parsed, const rs_syntax *node);

#endif
