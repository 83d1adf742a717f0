/* library-call ROUNDS INPUT...: prints the seconds that each call of rs_scan() takes. */
#include <glib.h>
#include <rewrite-scan/scan.h>
#include <stdio.h>

int main(int count, char **arguments) {
    if (count < 3)
        return 2;
    const rs_options options = {.named = (const char *const[]){"no-cache", NULL}};
    for (guint64 round = g_ascii_strtoull(arguments[1], NULL, 10); round > 0; round--) {
        gint64 start = g_get_monotonic_time();
        rs_model *model = rs_scan((const char *const *)arguments + 2, (size_t)count - 2, &options);
        bool complete = model->complete;
        rs_model_free(model);
        if (!complete)
            return 2;
        printf("%f\n", (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
    }
    return 0;
}
