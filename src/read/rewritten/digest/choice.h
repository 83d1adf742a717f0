/* Which of a file's thousand containers to restore. */
#ifndef RS_REWRITTEN_CHOICE_H
#define RS_REWRITTEN_CHOICE_H

#include "read/rewritten/digest/restored.h"

/* Fills `containers`, `interfaces` and `protocols`. */
void rs_choose_containers(rs_restored *restored, const rs_tables *tables, bool all);

#endif
