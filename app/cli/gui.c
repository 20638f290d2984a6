// cutout gui. The window is the program cutout-gui, so that no other command loads SDL and its libraries.
#include "cli/command.h"

#include "base/names.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WINDOW_PROGRAM "cutout-gui"

// It lies beside this program, wherever that has been moved. Without /proc it is looked for on the PATH.
static char *window_program(void) {
    char *self = realpath("/proc/self/exe", NULL), *folder = self ? path_folder(self) : NULL;
    char *program = path_join(folder, WINDOW_PROGRAM);
    free(folder);
    free(self);
    return program;
}

bool run_gui(const invocation *call, app_error *error) {
    if (!CUTOUT_GUI)
        return app_fail(error, APP_BAD_USAGE, "this cutout was built without its window, by -DCUTOUT_GUI=OFF");
    char *program = window_program();
    call->arguments[0] = program;
    execvp(program, call->arguments);
    app_fail(error, APP_BAD_INPUT, "cannot start the window: %s: %s", program, strerror(errno));
    free(program);
    return false;
}
