#include "toolchain/sdk.h"

#include "toolchain/process.h"

char *rs_find_sdk(const char *name) {
    g_autofree char *xcrun = g_find_program_in_path("xcrun");
    if (!xcrun)
        return NULL;
    g_autofree char *folder =
        rs_process_first_line((const char *[]){xcrun, "--sdk", name, "--show-sdk-path", NULL});
    return folder && g_file_test(folder, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&folder) : NULL;
}
