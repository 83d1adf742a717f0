/* Running another program to its end, without a shell. */
#ifndef RS_TOOLCHAIN_PROCESS_H
#define RS_TOOLCHAIN_PROCESS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool started;
    bool succeeded;
    bool signalled; /* also when it timed out */
    bool timed_out;
    char *output;
    char *errors; /* standard error, or why the program did not start */
} rs_process;

/* `arguments` ends with NULL, and its first is looked up in PATH. The program inherits
 * `descriptors`, an array of int or NULL, and is stopped after `seconds` unless that is 0. */
rs_process rs_process_run(const char *const *arguments, const GArray *descriptors,
                          unsigned seconds);
void rs_process_clear(rs_process *process);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_process, rs_process_clear)

/* Up to the first line break, to g_free(). NULL if that is nothing. */
char *rs_first_line(const char *text);

#endif
