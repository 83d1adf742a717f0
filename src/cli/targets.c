/* `rewrite-scan targets`: the targets of Xcode projects, as a table or as JSON. */
#include "command.h"
#include "output.h"
#include "terminal.h"

#include <cJSON.h>
#include <rewrite-scan/text.h>
#include <stdlib.h>
#include <string.h>

static gboolean json, sources;

static const char *const kinds[] = {"app",    "extension",       "tool",          "tests",
                                    "bundle", "dynamic-library", "static-library"};

static void add_text(cJSON *object, const char *key, const char *text) {
    cJSON_AddItemToObject(object, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static void add_names(cJSON *object, const char *key, const rs_names *names) {
    cJSON *array = cJSON_AddArrayToObject(object, key);
    RS_EACH (name, *names)
        cJSON_AddItemToArray(array, cJSON_CreateString(name));
}

static void write_json(const rs_project_targets *list, FILE *out) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddBoolToObject(root, "complete", list->problems->complete);
    cJSON *array = cJSON_AddArrayToObject(root, "targets");
    RS_EACH (target, list->targets) {
        cJSON *object = cJSON_CreateObject();
        cJSON_AddItemToArray(array, object);
        add_text(object, "name", target->name);
        add_text(object, "project", target->project);
        add_text(object, "kind", kinds[target->kind]);
        add_text(object, "product", target->product);
        add_text(object, "platform", target->platform);
        add_text(object, "configuration", target->configuration);
        add_text(object, "host", target->host);
        add_names(object, "sources", &target->sources);
        add_names(object, "links", &target->links);
        add_names(object, "unresolved", &target->unresolved);
    }
    char *text = cJSON_Print(root);
    fprintf(out, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(root);
}

static void write_line(const char *start, const char *text, FILE *out) {
    fputs(start, out);
    rs_write_printable(text, out);
    fputc('\n', out);
}

static void write_links(const rs_project_target *target, FILE *out) {
    for (size_t i = 0; i < target->links.count; i++) {
        const char *slash = strrchr(target->links.items[i], '/');
        fputs(i == 0 ? "    links " : ", ", out);
        rs_write_printable(slash ? slash + 1 : target->links.items[i], out);
    }
    if (target->links.count > 0)
        fputc('\n', out);
}

static void write_target(const rs_project_target *target, FILE *out) {
    fputs("  ", out);
    rs_write_printable(target->name, out);
    g_autofree char *kind = g_strdelimit(g_strdup(kinds[target->kind]), "-", ' ');
    fprintf(out, ": %s, %s, ", kind, target->platform ? target->platform : "no platform");
    rs_write_printable(target->configuration, out);
    fprintf(out, ", %zu source%s\n", target->sources.count, target->sources.count == 1 ? "" : "s");
    if (target->host)
        write_line("    runs in ", target->host, out);
    write_links(target, out);
    if (!sources)
        return;
    RS_EACH (path, target->sources)
        write_line("    ", path, out);
    RS_EACH (name, target->unresolved)
        write_line("    not read: ", name, out);
}

static void write_table(const rs_project_targets *list, FILE *out) {
    const char *project = NULL;
    RS_EACH (target, list->targets) {
        if (g_strcmp0(project, target->project) != 0)
            write_line("", project = target->project, out);
        write_target(target, out);
    }
}

static int list_targets(char **arguments, const rs_options *options, const char *output) {
    const char *const *inputs =
        arguments[0] ? (const char *const *)arguments : (const char *const[]){".", NULL};
    rs_project_targets *list =
        rs_list_targets(inputs, g_strv_length((char **)inputs), options->named);
    cli_print_diagnostics(list->problems, false);
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    (json ? write_json : write_table)(list, out);
    fclose(out);
    int status = list->problems->complete ? CLI_DONE : CLI_FAILED;
    if ((status == CLI_DONE || list->targets.count > 0) &&
        cli_write(output, inputs, text, length) != CLI_DONE)
        status = CLI_FAILED;
    free(text);
    rs_project_targets_free(list);
    return status;
}

static const GOptionEntry options[] = {
    {"sources", 0, 0, G_OPTION_ARG_NONE, &sources, "Also each target's sources, in link order"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON"},
    {0}};

const cli_command cli_targets = {
    .name = "targets",
    .summary = "List the targets of an Xcode project, and what each links.",
    .examples = "rewrite-scan targets MyApp.xcworkspace\n"
                "rewrite-scan targets . --target MyApp --sources\n",
    .options = options,
    .run = list_targets,
};
