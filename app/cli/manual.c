// The manual page and shell completions, made from the tables of commands and options.
#include "cli/arguments.h"

#include <stdlib.h>
#include <string.h>

// Prints `text` with a backslash before each of the `special` characters.
static void print_escaped(const char *text, const char *special) {
    for (; *text; text++)
        printf(strchr(special, *text) ? "\\%c" : "%c", *text);
}

static void print_manual_option(const option *row) {
    char buffer[OPTION_TEXT_SIZE];
    printf(".TP\n\\fB");
    if (row->letter)
        printf("\\-%c, ", row->letter);
    printf("\\-\\-");
    print_escaped(row->name, "-");
    const char *placeholder = option_placeholder(row, buffer);
    printf("\\fR%s%s\n", placeholder ? " " : "", placeholder ? placeholder : "");
    char *description = option_description(row);
    print_escaped(description, "-");
    free(description);
    const char *separator = "\n.br\nFor: ";
    for (const command *user = command_table; user->name && row->commands != FOR_ALL; user++)
        if (row->commands & user->bit) {
            printf("%s%s", separator, user->name);
            separator = ", ";
        }
    putchar('\n');
}

static const char introduction[] =
    ".SH DESCRIPTION\n"
    "Finds the subject of a photo and writes it with a transparent background, on a CPU or a GPU.\n"
    "A hint says where to look: a box, a few strokes, a trimap, or nothing.\n";

static const char examples[] = ".SH EXAMPLES\n.nf\n"
                               "cutout segment photo.jpg \\-\\-box 65,8,428,388 \\-o photo.png\n"
                               "cutout batch photos \\-o cutouts \\-\\-resume\n"
                               "cutout gui photo.jpg\n"
                               ".fi\n.SH SEE ALSO\n"
                               "The manual, in \\fIshare/doc/cutout\\fR of the install.\n";

static void print_manual(void) {
    printf(".TH CUTOUT 1 \"\" \"cutout %s\"\n.SH NAME\ncutout \\- %s\n", cutout_version(), program_summary);
    printf(".SH SYNOPSIS\n.B cutout\n.I COMMAND\n[\\fIOPTION\\fR...]\n%s.SH COMMANDS\n", introduction);
    for (const command *row = command_table; row->name; row++) {
        printf(".TP\n\\fB%s\\fR ", row->name);
        print_escaped(row->operands, "-");
        printf("\n%s\n", row->summary);
    }
    printf(".SH OPTIONS\nA file named \\fB\\-\\fR is standard input or output.\n");
    for (const option *row = option_table; row->name; row++) {
        if (row == option_table || row->group != row[-1].group)
            printf(".SS %s\n", option_group_titles[row->group]);
        print_manual_option(row);
    }
    printf(".SH EXIT STATUS\n%s\n.SH FILES\n.TP\n.I $XDG_CACHE_HOME/cutout\ncompiled kernels; safe to delete\n",
           exit_codes);
    fputs(examples, stdout);
}

static bool takes_files(const option *row) {
    return row->type == OPTION_FILE || row->type == OPTION_BACKGROUND;
}

// The words to offer for the row's value; empty if there are none.
static const char *words_for(const option *row, char buffer[OPTION_TEXT_SIZE]) {
    return row->choices ? option_choices(row, " ", buffer) : row->type == OPTION_DEVICE ? "gpu cpu" : "";
}

static void print_bash_command(const command *chosen) {
    char buffer[OPTION_TEXT_SIZE];
    printf("    %s)\n        case $previous in\n", chosen->name);
    for (const option *row = option_table; row->name; row++) {
        if (!(row->commands & chosen->bit) || row->type == OPTION_SWITCH)
            continue;
        printf(row->letter ? "        --%s | -%c) " : "        --%s) ", row->name, row->letter);
        if (takes_files(row) || row->type == OPTION_FOLDER)
            printf("kind=(-%c) ;;\n", takes_files(row) ? 'f' : 'd');
        else
            printf("kind=(-W '%s') ;;\n", words_for(row, buffer));
    }
    printf("        *) [[ $current == -* ]] && kind=(-W '");
    for (const option *row = option_table; row->name; row++)
        if (row->commands & chosen->bit)
            printf("--%s ", row->name);
    printf("') ;;\n        esac ;;\n");
}

static void print_bash(void) {
    printf("_cutout() {\n    local current=$2 previous=$3 kind=(-f)\n    ((COMP_CWORD == 1)) && kind=(-W '");
    for (const command *row = command_table; row->name; row++)
        printf("%s ", row->name);
    printf("--help --version')\n    ((COMP_CWORD > 1)) && case ${COMP_WORDS[1]} in\n");
    for (const command *row = command_table; row->name; row++)
        print_bash_command(row);
    printf("    esac\n    mapfile -t COMPREPLY < <(compgen \"${kind[@]}\" -- \"$current\")\n}\n"
           "complete -o filenames -F _cutout cutout\n");
}

static void print_zsh_option(const option *row) {
    char buffer[OPTION_TEXT_SIZE];
    printf(row->letter ? "        {--%s,-%c}\"[" : "        --%s\"[", row->name, row->letter);
    print_escaped(row->help, "[]\"$");
    if (row->type == OPTION_SWITCH)
        printf("]\" \\\n");
    else if (takes_files(row) || row->type == OPTION_FOLDER)
        printf("]:path:_files%s\" \\\n", takes_files(row) ? "" : " -/");
    else
        printf("]:value:(%s)\" \\\n", words_for(row, buffer));
}

static void print_zsh(void) {
    printf("#compdef cutout\nif ((CURRENT == 2)); then\n    local -a actions=(\n");
    for (const command *row = command_table; row->name; row++)
        printf("        \"%s:%s\"\n", row->name, row->summary);
    printf("    )\n    _describe command actions\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n");
    for (const command *chosen = command_table; chosen->name; chosen++) {
        printf("%s)\n    _arguments \\\n", chosen->name);
        for (const option *row = option_table; row->name; row++)
            if (row->commands & chosen->bit)
                print_zsh_option(row);
        printf("        '*:file:_files' ;;\n");
    }
    printf("esac\n");
}

static void print_fish_option(const command *chosen, const option *row) {
    char buffer[OPTION_TEXT_SIZE];
    printf("complete -c cutout -n '__fish_seen_subcommand_from %s' -l %s", chosen->name, row->name);
    if (row->letter)
        printf(" -s %c", row->letter);
    if (takes_files(row) || row->type == OPTION_FOLDER)
        printf(" -r");
    else if (row->type != OPTION_SWITCH)
        printf(" -x -a '%s'", words_for(row, buffer));
    printf(" -d \"%s\"\n", row->help);
}

static void print_fish(void) {
    for (const command *chosen = command_table; chosen->name; chosen++) {
        printf("complete -c cutout -n __fish_use_subcommand -f -a %s -d \"%s\"\n", chosen->name, chosen->summary);
        for (const option *row = option_table; row->name; row++)
            if (row->commands & chosen->bit)
                print_fish_option(chosen, row);
    }
}

bool run_manual(const invocation *call, app_error *error) {
    static const struct {
        const char *name;
        void (*print)(void);
    } forms[] = {{"man", print_manual}, {"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        if (strcmp(forms[i].name, call->operands[0]) == 0) {
            forms[i].print();
            return true;
        }
    return app_fail(error, APP_BAD_USAGE, "manual takes man, bash, zsh or fish, not '%s'", call->operands[0]);
}
