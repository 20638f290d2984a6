// cutout-gui, which `cutout gui` starts. It is a program of its own so that no other command pays for loading SDL.
#include "cli/arguments.h"
#include "gui/window.h"
#include "job/device.h"
#include "job/first_run.h"

#include <signal.h>

static bool run(const invocation *call, app_error *error) {
    const char *path = call->operand_count ? call->operands[0] : NULL, *output = call->options.outputs[OUTPUT_CUTOUT];
    if (call->options.help || call->options.version)
        return app_fail(error, APP_BAD_USAGE, "start the window as 'cutout gui', and see 'cutout gui --help'");
    if ((path && file_is_standard(path)) || (output && file_is_standard(output)))
        return app_fail(error, APP_BAD_USAGE, "the window works on files, not on standard input or output");
    return options_check(&call->options, error) && device_check_single(&call->options, error) &&
           window_run(&call->options, path, error);
}

int main(int count, char **arguments) {
    cutout_prepare_process();
    first_run_enlist(count, arguments);
    signal(SIGXFSZ, SIG_IGN);
    const command gui = {.name = "gui", .bit = FOR_GUI, .most_operands = 1};
    invocation call;
    app_error error = {0};
    return conclude(parse_arguments(&gui, count, arguments, &call, &error) && run(&call, &error), &error);
}
