#include "toolchain/sdk.h"

#include "toolchain/process.h"

static char *ask_xcrun(const char *name) {
    g_autofree char *xcrun = g_find_program_in_path("xcrun");
    if (!xcrun)
        return NULL;
    g_autofree char *folder =
        rs_process_first_line((const char *[]){xcrun, "--sdk", name, "--show-sdk-path", NULL});
    return folder && g_file_test(folder, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&folder) : NULL;
}

char *rs_find_sdk(const char *name) {
    static GMutex mutex;
    static GHashTable *answers;
    g_mutex_lock(&mutex);
    if (!answers)
        answers = g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(answers, name))
        g_hash_table_insert(answers, g_strdup(name), ask_xcrun(name));
    char *folder = g_strdup(g_hash_table_lookup(answers, name));
    g_mutex_unlock(&mutex);
    return folder;
}
