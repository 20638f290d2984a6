// Picks a command, runs it, and turns its failure into a message and an exit code.
#include "cli/arguments.h"
#include "job/first_run.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static const command *find_command(const char *name) {
    for (const command *row = command_table; row->name; row++)
        if (strcmp(row->name, name) == 0)
            return row;
    return NULL;
}

static bool print_version(void) {
    printf("cutout %s\n", cutout_version());
    return true;
}

static bool run_without_command(const char *word, const char *next, app_error *error) {
    if (strcmp(word, "--version") == 0)
        return print_version();
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        const command *topic = next ? find_command(next) : NULL;
        if (topic)
            print_help(topic);
        else
            print_overview(stdout);
        return true;
    }
    if (word[0] == '-')
        return app_fail(error, APP_BAD_USAGE, "the command comes before %s; see 'cutout --help'", word);
    return app_fail(error, APP_BAD_USAGE, "'%s' is not a command; %s", word,
                    access(word, F_OK) == 0 ? "put segment or batch before it" : "see 'cutout --help'");
}

static bool run(int count, char **arguments, app_error *error) {
    if (count < 2) {
        print_overview(stderr);
        return app_fail(error, APP_BAD_USAGE, "%s", "");
    }
    const command *chosen = find_command(arguments[1]);
    if (!chosen)
        return run_without_command(arguments[1], arguments[2], error);
    invocation call;
    if (!parse_arguments(chosen, count - 1, arguments + 1, &call, error))
        return false;
    if (call.options.help) {
        print_help(chosen);
        return true;
    }
    return call.options.version ? print_version() : chosen->run(&call, error);
}

int main(int count, char **arguments) {
    cutout_prepare_process();
    first_run_enlist(count, arguments);
    signal(SIGXFSZ, SIG_IGN); // a limit on file size is then an error like a full disk
    app_error error = {0};
    return conclude(run(count, arguments, &error), &error);
}
