/* Choosing the platform and the SDK that sources are read for. */
#ifndef RS_PROJECT_PLATFORM_H
#define RS_PROJECT_PLATFORM_H

#include "project/plan.h"

/* Adds to the flags of those `units` that leave the platform or the SDK open. */
void rs_plan_choose_platform(rs_plan *plan, const rs_units *units);

#endif
