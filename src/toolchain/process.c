#include "toolchain/process.h"

#include <string.h>
#include <sys/wait.h>

rs_process rs_process_run(const char *const *arguments, const char *folder) {
    rs_process process = {0};
    g_autoptr(GError) error = NULL;
    int status = 0;
    process.started = g_spawn_sync(folder, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL,
                                   NULL, &process.output, &process.errors, &status, &error);
    if (!process.started) {
        process.output = g_strdup("");
        process.errors = g_strdup(error->message);
        return process;
    }
    process.succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    process.signalled = WIFSIGNALED(status);
    return process;
}

void rs_process_clear(rs_process *process) {
    g_free(process->output);
    g_free(process->errors);
    *process = (rs_process){0};
}

char *rs_process_first_line(const char *const *arguments) {
    g_auto(rs_process) process = rs_process_run(arguments, NULL);
    size_t length = strcspn(process.output, "\r\n");
    return process.succeeded && length > 0 ? g_strndup(process.output, length) : NULL;
}
