/* The completion scripts for bash and zsh, written from the tables of commands and options. */
#include "commands.h"

#include <string.h>

static bool takes_value(const GOptionEntry *option) {
    return option->arg != G_OPTION_ARG_NONE && !(option->flags & G_OPTION_FLAG_NO_ARG);
}

static const cli_command *command_at(size_t index) {
    return cli_commands[index] ? cli_commands[index] : &cli_model;
}

static size_t command_count(void) {
    size_t count = 1; /* the one without a name goes last */
    while (cli_commands[count - 1])
        count++;
    return count;
}

static void write_bash(FILE *out) {
    fputs("_rewrite_scan() {\n    local word=${COMP_WORDS[COMP_CWORD]} offered\n    case "
          "${COMP_WORDS[1]} in\n",
          out);
    for (size_t i = 0; i < command_count(); i++) {
        cli_arguments unused;
        g_autoptr(GArray) options = cli_options_of(command_at(i), &unused);
        fprintf(out, "    %s) offered='", command_at(i)->name ? command_at(i)->name : "*");
        for (guint j = 0; j < options->len; j++)
            fprintf(out, "%s--%s", j ? " " : "", g_array_index(options, GOptionEntry, j).long_name);
        fputs("' ;;\n", out);
    }
    fputs("    esac\n    if [[ $word != -* ]]; then\n        ((COMP_CWORD == 1)) || return\n       "
          " offered='",
          out);
    for (size_t i = 0; cli_commands[i]; i++)
        fprintf(out, "%s%s", i ? " " : "", cli_commands[i]->name);
    fputs("'\n    fi\n    COMPREPLY=($(compgen -W \"$offered\" -- \"$word\"))\n}\n"
          "complete -o default -o plusdirs -F _rewrite_scan rewrite-scan\n",
          out);
}

/* Inside single quotes, and where _arguments gives brackets and colons a meaning. */
static void write_zsh_text(const char *text, FILE *out) {
    for (; *text && *text != '\n'; text++) {
        if (*text == '\'')
            fputs("'\\''", out);
        else
            fprintf(out, "%s%c", strchr("[]:\\", *text) ? "\\" : "", *text);
    }
}

static void write_zsh_options(const cli_command *command, FILE *out) {
    cli_arguments unused;
    g_autoptr(GArray) options = cli_options_of(command, &unused);
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = &g_array_index(options, GOptionEntry, i);
        fprintf(out, "        '*--%s%s[", option->long_name, takes_value(option) ? "=" : "");
        write_zsh_text(option->description, out);
        fputc(']', out);
        if (takes_value(option))
            fprintf(out, ":%s:%s", option->arg_description,
                    cli_names_path(option) ? "_files" : " ");
        fputs("' \\\n", out);
    }
}

static void write_zsh(FILE *out) {
    fputs("#compdef rewrite-scan\n\nlocal -a commands=(\n", out);
    for (size_t i = 0; cli_commands[i]; i++) {
        fprintf(out, "    '%s:", cli_commands[i]->name);
        write_zsh_text(cli_commands[i]->summary, out);
        fputs("'\n", out);
    }
    fputs(")\n((CURRENT == 2)) && _describe command commands\ncase $words[2] in\n", out);
    for (size_t i = 0; i < command_count(); i++) {
        fprintf(out, "%s)\n    _arguments -S \\\n",
                command_at(i)->name ? command_at(i)->name : "*");
        write_zsh_options(command_at(i), out);
        fputs("        '*:input:_files' ;;\n", out);
    }
    fputs("esac\n", out);
}

int cli_write_completions(const char *shell, FILE *out) {
    if (strcmp(shell, "bash") == 0)
        write_bash(out);
    else if (strcmp(shell, "zsh") == 0)
        write_zsh(out);
    else
        return cli_fail("--completions is bash or zsh, not '%s'", shell);
    return CLI_DONE;
}
