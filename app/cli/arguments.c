#include "cli/arguments.h"

#include <getopt.h>
#include <string.h>

enum { FIRST_ROW_CODE = 256 }; // getopt's codes below it are letters

typedef struct getopt_tables {
    struct option names[MAX_OPTIONS];
    char letters[2 * MAX_OPTIONS];
} getopt_tables;

static void fill_tables(unsigned bit, getopt_tables *tables) {
    struct option *name = tables->names;
    char *letter = tables->letters;
    *letter++ = ':';
    for (const option *row = option_table; row->name; row++) {
        if (!(row->commands & bit))
            continue;
        const bool has_value = row->type != OPTION_SWITCH;
        *name++ = (struct option){row->name, has_value, NULL, FIRST_ROW_CODE + (int)(row - option_table)};
        if (row->letter)
            *letter++ = row->letter;
        if (row->letter && has_value)
            *letter++ = ':';
    }
}

static const option *row_for_code(int code, unsigned bit) {
    if (code >= FIRST_ROW_CODE)
        return &option_table[code - FIRST_ROW_CODE];
    for (const option *row = option_table; row->name; row++)
        if (code && row->letter == code && (row->commands & bit))
            return row;
    return NULL;
}

static bool refuse_flag(const command *chosen, const char *word, app_error *error) {
    const option *row = row_for_code(optopt, chosen->bit);
    if (row)
        return app_fail(error, APP_BAD_USAGE, "--%s %s", row->name,
                        row->type == OPTION_SWITCH ? "takes no value" : "needs a value");
    return app_fail(error, APP_BAD_USAGE, "%s has no option %s; see 'cutout %s --help'", chosen->name,
                    optopt ? (char[]){'-', (char)optopt, '\0'} : word, chosen->name);
}

bool parse_arguments(const command *chosen, int count, char **arguments, invocation *call, app_error *error) {
    getopt_tables tables = {0};
    fill_tables(chosen->bit, &tables);
    call->options = options_defaults();
    for (int code = 0; (code = getopt_long(count, arguments, tables.letters, tables.names, NULL)) != -1;) {
        const option *row = row_for_code(code, chosen->bit);
        if (!row)
            return refuse_flag(chosen, arguments[optind - 1], error);
        if (!option_set(&call->options, row, row->type == OPTION_SWITCH ? "true" : optarg, error))
            return false;
    }
    call->arguments = arguments;
    call->operands = arguments + optind;
    call->operand_count = count - optind;
    if (call->options.help || call->options.version)
        return true;
    if (call->operand_count < chosen->least_operands)
        return app_fail(error, APP_BAD_USAGE, "usage: cutout %s %s; see 'cutout %s --help'", chosen->name,
                        chosen->operands, chosen->name);
    if (call->operand_count > chosen->most_operands)
        return app_fail(error, APP_BAD_USAGE, "'%s' is one argument too many; see 'cutout %s --help'",
                        call->operands[chosen->most_operands], chosen->name);
    return true;
}
