/* The end of every Check program's main(). */
#ifndef RS_TESTS_RUN_H
#define RS_TESTS_RUN_H

#include <check.h>
#include <stdlib.h>

/* Gives the exit status. */
static inline int run_tests(const char *name, TCase *tests) {
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
