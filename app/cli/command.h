// The program's commands. Each has a file of its own in this folder, and a row in command_table.
#ifndef APP_CLI_COMMAND_H
#define APP_CLI_COMMAND_H

#include "options/options.h"

// A command line after parsing. The number of operands has been checked.
typedef struct invocation {
    options options;
    char **arguments; // all that follow the program's name, ending with null
    char **operands;
    int operand_count;
} invocation;

typedef struct command {
    const char *name;
    const char *operands; // as --help shows them
    const char *summary;
    unsigned bit; // FOR_...
    int least_operands, most_operands;
    // On failure main prints the message, unless it is empty, and exits with the code.
    bool (*run)(const invocation *call, app_error *error);
} command;

// A null name ends it.
extern const command command_table[];

// Flushes standard output, prints the message of a failure, and gives the exit code.
int conclude(bool done, app_error *error);

// Concludes, and ends the process without closing anything. A driver takes long to shut down, and forever if its device
// hangs.
_Noreturn void leave(bool done, app_error *error);

bool run_segment(const invocation *call, app_error *error);
bool run_batch(const invocation *call, app_error *error);
bool run_gui(const invocation *call, app_error *error);
bool run_calibrate(const invocation *call, app_error *error);
bool run_eval(const invocation *call, app_error *error);
bool run_report(const invocation *call, app_error *error);
bool run_devices(const invocation *call, app_error *error);
bool run_manual(const invocation *call, app_error *error);

#endif
