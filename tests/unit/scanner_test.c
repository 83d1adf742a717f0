/* What a long-running program relies on, through the public API alone. */
#include "run.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <rewrite-scan/scan.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROOT "__attribute__((objc_root_class)) @interface Root @end\n"

static rs_scanner *scanner;

static void set_up(void) {
    scanner = rs_scanner_new(&(rs_options){.jobs = 1});
}

static void tear_down(void) {
    rs_scanner_free(scanner);
    ck_assert_int_eq(waitpid(-1, NULL, WNOHANG), -1); /* no worker is left */
}

static void submit(const char *path, const char *text) {
    rs_scanner_submit(scanner, path, text, text ? strlen(text) : 0, (void *)path);
}

static rs_model *next(const char *expected) {
    void *tag = NULL;
    rs_model *model = rs_scanner_next(scanner, -1, &tag);
    ck_assert_ptr_nonnull(model);
    ck_assert_str_eq(tag, expected);
    return model;
}

START_TEST(unsaved_text_goes_ahead) {
    submit("running.m", NULL);
    submit("waiting.m", NULL);
    submit("edited.m", ROOT "@implementation Root (Edited) @end");
    rs_model_free(next("running.m"));
    rs_model *edited = next("edited.m");
    ck_assert_str_eq(edited->categories.items[0]->name, "Edited");
    rs_model_free(edited);
    rs_model_free(next("waiting.m"));
    ck_assert_ptr_null(rs_scanner_next(scanner, -1, NULL));
}
END_TEST

START_TEST(a_readable_descriptor_wakes_it) {
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(write(ends[1], "x", 1), 1);
    ck_assert_ptr_null(rs_scanner_next(scanner, ends[0], NULL));
    submit("left unfinished.m", ROOT);
    submit("left waiting.m", ROOT);
}
END_TEST

START_TEST(workers_do_not_hold_standard_output) {
    int ends[2], saved = dup(STDOUT_FILENO);
    ck_assert_int_eq(pipe(ends), 0);
    dup2(ends[1], STDOUT_FILENO);
    close(ends[1]);
    submit("a.m", ROOT);
    rs_model_free(next("a.m"));
    dup2(saved, STDOUT_FILENO);
    ck_assert_int_eq(read(ends[0], &(char){0}, 1), 0);
}
END_TEST

START_TEST(a_folder_added_later_reaches_the_workers) {
    static const char text[] = "#import <Late.h>\n@implementation Root (NAME) @end";
    submit("a.m", text);
    rs_model_free(next("a.m"));

    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *header = g_build_filename(folder, "Late.h", NULL);
    g_autofree char *source = g_build_filename(folder, "b.m", NULL);
    ck_assert(g_file_set_contents(header, ROOT "#define NAME Late\n", -1, NULL));
    ck_assert_ptr_null(rs_scanner_add_folder(scanner, folder)[0]);
    ck_assert(g_file_set_contents(source, ROOT, -1, NULL));
    ck_assert_str_eq(rs_scanner_add_folder(scanner, folder)[0], source);

    submit("a.m", text);
    rs_model *model = next("a.m");
    g_remove(header);
    g_remove(source);
    g_remove(folder);
    ck_assert_str_eq(model->categories.items[0]->name, "Late");
    rs_model_free(model);
}
END_TEST

START_TEST(a_merged_model_outlives_its_parts_and_merges_again) {
    submit("a.m", ROOT "@implementation Root (A) @end");
    submit("b.m", ROOT "@implementation Root (B) @end");
    submit("./b.m", ROOT "@implementation Root (Again) @end");
    rs_model *a = next("a.m"), *b = next("b.m"), *again = next("./b.m");
    rs_model *pair = rs_model_merge((const rs_model *[]){b, a}, 2);
    rs_model *all = rs_model_merge((const rs_model *[]){a, pair, again}, 3);
    ck_assert_uint_eq(a->categories.items[0]->input, 0);
    rs_model_free(a);
    rs_model_free(b);
    rs_model_free(again);
    rs_model_free(pair);
    ck_assert_uint_eq(all->files.count, 2);
    ck_assert_uint_eq(all->categories.count, 2);
    ck_assert_str_eq(all->categories.items[1]->name, "B");
    ck_assert_uint_eq(all->categories.items[1]->input, 1);
    rs_model_free(all);
}
END_TEST

int main(void) {
    TCase *cases = tcase_create("scanner");
    tcase_set_timeout(cases, 120);
    tcase_add_checked_fixture(cases, set_up, tear_down);
    tcase_add_test(cases, unsaved_text_goes_ahead);
    tcase_add_test(cases, a_readable_descriptor_wakes_it);
    tcase_add_test(cases, workers_do_not_hold_standard_output);
    tcase_add_test(cases, a_folder_added_later_reaches_the_workers);
    tcase_add_test(cases, a_merged_model_outlives_its_parts_and_merges_again);
    return run_tests("scanner", cases);
}
