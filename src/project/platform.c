/* Choosing the platform and the SDK that sources are read for. The choice is made once, for all the
 * sources whose flags leave it open, since one `.m` seldom shows it. */
#include "project/platform.h"

#include "base/options.h"
#include "model/build.h"
#include "toolchain/platform.h"

#include <string.h>

static bool leaves_platform_open(const rs_unit *unit) {
    return unit->flags && !rs_platform_in(unit->flags) && !rs_target_in(unit->flags);
}

static void G_GNUC_PRINTF(3, 4)
    note_once(rs_plan *plan, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    RS_EACH (said, plan->problems->diagnostics)
        if (strcmp(said->message, message) == 0)
            return;
    rs_report(plan->problems, RS_NOTE, code, (rs_location){0}, "%s", message);
}

/* Nothing is said of iOS where it is the plain choice. */
static void tell(rs_plan *plan, const rs_platform *chosen, rs_kits kits, bool use_sdks) {
    const rs_platform *macos = rs_platform_named("macosx");
    bool lacks_sdk = use_sdks && !rs_find_sdk(chosen, NULL) && rs_find_sdk(macos, NULL);
    if (strcmp(chosen->name, "ios") == 0 && kits.appkit.needed == 0 && !lacks_sdk)
        return;
    note_once(plan, "platform-chosen",
              "the sources are read for %s%s; for another platform, add -- -target %s",
              chosen->title,
              lacks_sdk ? ", with the stand-in headers since its SDK is not installed" : "",
              chosen == macos ? rs_default_target(NULL) : macos->target);
}

/* An SDK that is named and not there, as in compile commands from another computer, gives way. */
static const char *sdk_for(rs_plan *plan, const rs_unit *unit, const rs_platform *platform) {
    const char *flagged = rs_sdk_in(unit->flags), *named = flagged ? flagged : rs_sdkroot();
    const char *problem = named ? rs_sdk_problem(named) : NULL;
    if (flagged && !problem)
        return flagged;
    const char *found = platform ? rs_find_sdk(platform, NULL) : NULL;
    if (problem)
        note_once(plan, "sdk-not-found", "the SDK %s %s, so the sources are read with %s", named,
                  problem, found ? found : "the stand-in headers");
    return found;
}

static void add_flags(GPtrArray *flags, const char *first, const char *second) {
    g_ptr_array_add(flags, (gpointer)first);
    g_ptr_array_add(flags, (gpointer)second);
}

/* The reader takes its target from these flags, as rs_default_target() does. */
static void settle(rs_plan *plan, rs_unit *unit, const rs_platform *platform, bool use_sdks) {
    const char *sdk = use_sdks ? sdk_for(plan, unit, platform) : NULL;
    g_autofree char *cxx_headers =
        sdk && !g_str_has_suffix(unit->path, ".m") ? rs_cxx_headers_of(sdk) : NULL;
    g_autoptr(GPtrArray) flags = rs_flags_without_sdk(unit->flags);
    if (sdk)
        add_flags(flags, "-isysroot", sdk);
    if (cxx_headers && !g_strv_contains(unit->flags, "-nostdinc++"))
        add_flags(flags, "-stdlib++-isystem", cxx_headers);
    g_ptr_array_add(flags, NULL);
    const char *const *words = (const char *const *)flags->pdata;
    if (platform && !rs_target_in(words) && strcmp(rs_default_target(words), platform->target) != 0)
        g_ptr_array_insert(flags, 0, (gpointer)platform->version_flag);
    unit->flags =
        rs_copy_words(plan->problems->arena, (const char *const *)flags->pdata, flags->len - 1);
}

/* A source that cannot do without the kit of the other platform, in a folder that holds both. */
static const rs_platform *own_platform(rs_survey *survey, const rs_unit *unit,
                                       const rs_platform *chosen) {
    rs_kits kits = {0};
    rs_survey_source(survey, unit->path, &kits);
    return kits.uikit.needed == kits.appkit.needed ? chosen : rs_choose_platform(kits, false);
}

static const rs_platform *choose(rs_plan *plan, rs_survey *survey, bool use_sdks) {
    rs_kits kits = {0};
    rs_survey_prefix_headers(survey, &kits);
    RS_EACH (unit, plan->units)
        if (unit->flags && !rs_target_in(unit->flags))
            rs_survey_source(survey, unit->path, &kits);
    const rs_platform *chosen = rs_choose_platform(kits, use_sdks);
    tell(plan, chosen, kits, use_sdks);
    return chosen;
}

void rs_plan_choose_platform(rs_plan *plan, const rs_units *units) {
    bool use_sdks = !rs_option(plan->options->named, "no-sdk");
    g_autoptr(rs_survey) survey = NULL;
    const rs_platform *chosen = NULL;
    RS_EACH (unit, *units) {
        bool is_open = leaves_platform_open(unit);
        if (is_open && !survey) {
            survey = rs_survey_new(plan->header_folders.items, plan->header_folders.count);
            chosen = choose(plan, survey, use_sdks);
        }
        if (unit->flags)
            settle(plan, unit,
                   is_open ? own_platform(survey, unit, chosen) : rs_platform_in(unit->flags),
                   use_sdks);
    }
}
