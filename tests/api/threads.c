/* A threaded host: each input is scanned several times by a thread of its own. It prints the name
 * of each input's category, and how many of the scans gave that. */
#include <pthread.h>
#include <rewrite-scan/scan.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 6, MOST_THREADS = 8 };

typedef struct {
    const char *path;
    char category[64];
    int agreeing;
} task;

static void *scan(void *data) {
    task *own = data;
    for (int round = 0; round < ROUNDS; round++) {
        rs_model *model = rs_scan(&own->path, 1, NULL);
        const char *name = model->complete ? model->categories.items[0]->name : "";
        if (round == 0)
            snprintf(own->category, sizeof own->category, "%s", name);
        own->agreeing += strcmp(name, own->category) == 0;
        rs_model_free(model);
    }
    return NULL;
}

int main(int count, char **words) {
    task tasks[MOST_THREADS] = {{0}};
    pthread_t threads[MOST_THREADS];
    int started = 0;
    for (; started + 1 < count && started < MOST_THREADS; started++) {
        tasks[started].path = words[started + 1];
        pthread_create(&threads[started], NULL, scan, &tasks[started]);
    }
    for (int i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
        printf("%s %d\n", tasks[i].category, tasks[i].agreeing);
    }
    return 0;
}
