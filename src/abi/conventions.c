/* The prefixes of Apple's frameworks. */
#include "abi/conventions.h"

#include <stdlib.h>
#include <string.h>

/* Sorted, for bsearch. */
static const char sdk_prefixes[][5] = {
    "AB",  "AD",  "AL",   "AR", "AS",  "AU",  "AV",   "AX", "BG", "CA", "CB",  "CF",  "CG",
    "CH",  "CI",  "CK",   "CL", "CM",  "CN",  "CP",   "CS", "CT", "CV", "CW",  "CX",  "DC",
    "DOM", "EA",  "EAGL", "EK", "GC",  "GK",  "GLK",  "GS", "HK", "HM", "IK",  "IN",  "IO",
    "JS",  "LA",  "LP",   "MC", "MDL", "MF",  "MIDI", "MK", "ML", "MP", "MPS", "MTK", "MTL",
    "NE",  "NFC", "NL",   "NS", "NW",  "OS_", "PDF",  "PH", "PK", "QC", "QL",  "RP",  "SCN",
    "SF",  "SK",  "SL",   "TV", "UI",  "UN",  "UT",   "VN", "WC", "WK",
};

static int compare_prefix(const void *key, const void *prefix) {
    return strcmp(key, prefix);
}

size_t rs_sdk_prefix_length(const char *name, size_t length) {
    /* A prefix is followed by a capital: NSURL, CALayer. OS_ is followed by anything. */
    char prefix[sizeof *sdk_prefixes] = {0};
    size_t found = 0;
    for (size_t n = 1; n < sizeof prefix && n < length; n++) {
        prefix[n - 1] = name[n - 1];
        bool ends_here = g_ascii_isupper(name[n]) || name[n - 1] == '_';
        if (n >= 2 && ends_here &&
            bsearch(prefix, sdk_prefixes, G_N_ELEMENTS(sdk_prefixes), sizeof *sdk_prefixes,
                    compare_prefix))
            found = n;
    }
    return found;
}

bool rs_is_sdk_name(const char *name) {
    return rs_sdk_prefix_length(name, strlen(name)) > 0;
}
