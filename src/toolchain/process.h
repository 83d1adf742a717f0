/* Running another program to its end, without a shell. */
#ifndef RS_TOOLCHAIN_PROCESS_H
#define RS_TOOLCHAIN_PROCESS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool started;
    bool succeeded;
    bool signalled;
    char *output;
    char *errors; /* standard error, or why the program did not start */
} rs_process;

/* `arguments` ends with NULL, and its first is looked up in PATH. `folder` may be NULL. */
rs_process rs_process_run(const char *const *arguments, const char *folder);
void rs_process_clear(rs_process *process);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_process, rs_process_clear)

/* The first line that the program prints, to g_free(). NULL if it fails or prints nothing. */
char *rs_process_first_line(const char *const *arguments);

#endif
