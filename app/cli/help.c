#include "cli/arguments.h"

#include "base/names.h"

#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 28, LINE_WIDTH = 80 };

const char program_summary[] = "separate a photo's subject from its background";
const char exit_codes[] = "0 done, 1 an input failed, 2 wrong usage, 3 no usable device, 4 cannot write";

const char *option_placeholder(const option *row, char buffer[OPTION_TEXT_SIZE]) {
    return row->type == OPTION_CHOICE ? option_choices(row, "|", buffer) : row->argument;
}

char *option_description(const option *row) {
    char buffer[OPTION_TEXT_SIZE];
    if (row->type == OPTION_CHOICES)
        return text_format("%s: %s (default: %s)", row->help, option_choices(row, ", ", buffer), row->initial);
    return row->initial ? text_format("%s (default: %s)", row->help, row->initial) : text_format("%s", row->help);
}

void print_overview(FILE *out) {
    fprintf(out, "cutout: %s\n\nUsage: cutout COMMAND [OPTION...]\n\n", program_summary);
    for (const command *row = command_table; row->name; row++)
        fprintf(out, "  %-10s %s\n", row->name, row->summary);
    fprintf(out,
            "\nFor example:\n"
            "  cutout segment photo.jpg --box 120,80,600,500 -o cutout.png\n"
            "  cutout batch photos -o cutouts --resume --report report.jsonl\n\n"
            "'cutout COMMAND --help' lists a command's options; --version prints the version.\n"
            "Exit codes:\n  %s\n",
            exit_codes);
}

static void print_wrapped(const char *text, int column) {
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column >= HELP_COLUMN && column + 1 + length > LINE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "", length, text);
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

static void print_option(const option *row) {
    char buffer[OPTION_TEXT_SIZE];
    const char *placeholder = option_placeholder(row, buffer);
    int column = row->letter ? printf("  -%c, --%s", row->letter, row->name) : printf("  --%s", row->name);
    if (placeholder)
        column += printf(" %s", placeholder);
    if (column > HELP_COLUMN - 2) {
        putchar('\n');
        column = 0;
    }
    char *description = option_description(row);
    print_wrapped(description, column);
    free(description);
}

void print_help(const command *chosen) {
    printf("cutout %s: %s\n\nUsage: cutout %s %s%s[OPTION...]\n", chosen->name, chosen->summary, chosen->name,
           chosen->operands, chosen->operands[0] ? " " : "");
    option_group group = OPTION_GROUPS;
    for (const option *row = option_table; row->name; row++) {
        if (!(row->commands & chosen->bit))
            continue;
        if (row->group != group)
            printf("\n%s:\n", option_group_titles[row->group]);
        group = row->group;
        print_option(row);
    }
}
