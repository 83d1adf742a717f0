/* Declaring what a source uses and no header provides. clang drops or changes whatever holds an
 * error, so its errors are turned into a prelude, and the source is parsed again after that. */
#ifndef RS_READ_SOURCE_RECOVERY_REPAIRS_H
#define RS_READ_SOURCE_RECOVERY_REPAIRS_H

#include "read/source/recovery/guesses.h"
#include "read/source/recovery/messages.h"

/* The superclass given to a class that surely is one, and whose @interface is missing. */
#define RS_UNKNOWN_ANCESTOR "__rs_unknown_ancestor"
/* The type of a property that no header declares. */
#define RS_UNKNOWN_RESULT "__rs_unknown_result"

typedef struct rs_repairs rs_repairs;

rs_repairs *rs_repairs_new(bool standin);
void rs_repairs_free(rs_repairs *repairs);

/* Whether the errors taught it something. Names that only bodies use are left alone without
 * `for_bodies`, since the guesses that they take could change a declaration. */
bool rs_repairs_learn(rs_repairs *repairs, rs_parsed *parsed, bool for_bodies);

/* To g_free(). NULL while there is nothing to declare. */
char *rs_repairs_prelude(const rs_repairs *repairs);

/* The names that it declares for the sake of declarations, or of bodies only, in the order met.
 * Free the array. */
GPtrArray *rs_repairs_names(const rs_repairs *repairs, bool for_bodies);

/* What it takes an ordinary name for. NULL if it does not declare it. */
const rs_guess *rs_repairs_guess_for(const rs_repairs *repairs, const char *name);

#endif
