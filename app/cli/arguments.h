// The command line, and the help that describes it.
#ifndef APP_CLI_ARGUMENTS_H
#define APP_CLI_ARGUMENTS_H

#include "cli/command.h"

// `arguments` start with the command's name, and may be reordered.
bool parse_arguments(const command *chosen, int count, char **arguments, invocation *call, app_error *error);

// What stands for the row's value; null for a switch.
const char *option_placeholder(const option *row, char buffer[OPTION_TEXT_SIZE]);

// The row's help with its choices and default. The caller frees it.
char *option_description(const option *row);

extern const char program_summary[], exit_codes[];

void print_overview(FILE *out);
void print_help(const command *chosen);

#endif
