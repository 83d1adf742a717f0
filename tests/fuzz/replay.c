/* Runs a target on each file in a folder, with no fuzzer: the kept inputs, as a test. */
#include "../unit/run.h"
#include "target.h"

#include <glib.h>

static GPtrArray *paths;

START_TEST(input_breaks_no_promise) {
    g_autofree char *text = NULL;
    size_t length = 0;
    ck_assert(g_file_get_contents(paths->pdata[_i], &text, &length, NULL));
    /* Without the closing NUL, so that a sanitizer sees a read past the end. */
    g_autofree uint8_t *exact = g_memdup2(text, length);
    ck_assert_int_eq(LLVMFuzzerTestOneInput(exact, length), 0);
}
END_TEST

int main(int count, char **folders) {
    paths = g_ptr_array_new_with_free_func(g_free);
    for (int i = 1; i < count; i++) {
        g_autoptr(GDir) folder = g_dir_open(folders[i], 0, NULL);
        for (const char *name; folder && (name = g_dir_read_name(folder));)
            g_ptr_array_add(paths, g_build_filename(folders[i], name, NULL));
    }
    TCase *inputs = tcase_create("inputs");
    tcase_set_timeout(inputs, 60);
    tcase_add_loop_test(inputs, input_breaks_no_promise, 0, (int)paths->len);
    return run_tests("replay", inputs) || paths->len == 0;
}
