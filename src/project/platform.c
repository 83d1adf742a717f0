/* Choosing the platform and the SDK that sources are read for. */
#include "project/platform.h"

#include "model/build.h"
#include "read/input.h"
#include "toolchain/platform.h"

/* The SDK goes in front, so that the user's flags still have the last word. */
void rs_plan_choose_platform(rs_plan *plan, const rs_units *units) {
    RS_EACH (unit, *units) {
        if (!unit->flags)
            continue;
        g_autoptr(GBytes) start = rs_load_start(unit->path);
        g_autofree char *imports =
            g_strndup(g_bytes_get_data(start, NULL), g_bytes_get_size(start));
        g_autofree char *sdk = rs_choose_platform(imports ? imports : "", unit->flags).sdk;
        if (!sdk)
            continue;
        g_autoptr(GPtrArray) flags = g_ptr_array_new();
        g_ptr_array_add(flags, "-isysroot");
        g_ptr_array_add(flags, sdk);
        for (const char *const *flag = unit->flags; *flag; flag++)
            g_ptr_array_add(flags, (char *)*flag);
        unit->flags =
            rs_copy_words(plan->problems->arena, (const char *const *)flags->pdata, flags->len);
    }
}
