/* Running another program to its end, without a shell. */
#include "toolchain/process.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const GArray *descriptors;
    unsigned seconds;
} terms;

/* Between fork and exec. An alarm outlasts exec, and ends the child even if this process is gone.
 */
static void set_terms(gpointer data) {
    const terms *child = data;
    for (guint i = 0; child->descriptors && i < child->descriptors->len; i++)
        fcntl(g_array_index(child->descriptors, int, i), F_SETFD, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(SIGALRM, SIG_DFL);
    alarm(child->seconds);
}

rs_process rs_process_run(const char *const *arguments, const GArray *descriptors,
                          unsigned seconds) {
    rs_process process = {0};
    g_autoptr(GError) error = NULL;
    /* A clang that crashes would spend seconds on a stack trace that nobody reads. */
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "LLVM_DISABLE_SYMBOLIZATION", "1", true);
    int status = 0;
    process.started = g_spawn_sync(NULL, (char **)arguments, environment, G_SPAWN_SEARCH_PATH,
                                   set_terms, &(terms){descriptors, seconds}, &process.output,
                                   &process.errors, &status, &error);
    if (!process.started) {
        process.output = g_strdup("");
        process.errors = g_strdup(error->message);
        return process;
    }
    process.succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    process.signalled = WIFSIGNALED(status);
    process.timed_out = process.signalled && WTERMSIG(status) == SIGALRM;
    return process;
}

void rs_process_clear(rs_process *process) {
    g_free(process->output);
    g_free(process->errors);
    *process = (rs_process){0};
}

char *rs_first_line(const char *text) {
    size_t length = strcspn(text, "\r\n");
    return length > 0 ? g_strndup(text, length) : NULL;
}
