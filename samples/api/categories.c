/* Lists the categories in files or folders, and says which of their methods never run.
 *
 *     cc categories.c $(pkg-config --cflags --libs rewrite-scan) -o categories
 *     ./categories ../Person+Eat.cpp ../Person+Test.cpp
 */
#include <rewrite-scan/analysis.h>
#include <rewrite-scan/scan.h>
#include <stdio.h>
#include <string.h>

static void print_methods(const rs_runtime_class *owner, const rs_methods *methods,
                          bool class_side) {
    RS_EACH (method, *methods) {
        printf("  %c%s", class_side ? '+' : '-', method->selector);
        const rs_entry *winner = rs_find_method(owner, method->selector, class_side);
        /* The runtime calls every +load, whichever comes first in the list. */
        bool load = class_side && strcmp(method->selector, "load") == 0;
        if (winner && winner->category && winner->method != method && !load)
            printf(", replaced by %s (%s)", owner->name, winner->category->name);
        putchar('\n');
    }
}

int main(int count, char **words) {
    if (count < 2) {
        fputs("usage: categories INPUT...\n", stderr);
        return 2;
    }
    rs_model *model = rs_scan((const char *const *)words + 1, (size_t)count - 1, &(rs_options){0});
    RS_EACH (problem, model->diagnostics)
        fprintf(stderr, "%s: %s\n", problem->location.file ? problem->location.file : "categories",
                problem->message);

    rs_runtime *runtime = rs_runtime_new(model);
    RS_EACH (owner, runtime->classes) {
        RS_EACH (category, owner->categories) {
            printf("%s (%s)\n", category->class_name, category->name);
            print_methods(owner, &category->members.class_methods, true);
            print_methods(owner, &category->members.instance_methods, false);
        }
    }

    int status = model->complete ? 0 : 2;
    rs_runtime_free(runtime);
    rs_model_free(model);
    return status;
}
