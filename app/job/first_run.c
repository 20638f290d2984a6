#include "job/first_run.h"

#include "base/resources.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

extern char **environ;

// The second copy has this name. Its arguments are the device's number and any list of drivers.
static char helper_name[] = "cutout-compiler";

// Other programs link this code too, and would not know what their copy is for.
static bool can_help;

// Khronos's loader cuts this list short in the environment as it reads it, so the second copy would not inherit it.
static const char drivers_variable[] = "OCL_ICD_FILENAMES";
static char *drivers;

void first_run_enlist(int count, char **arguments) {
    can_help = true;
    const char *listed = getenv(drivers_variable);
    drivers = listed ? strdup(listed) : NULL;
    if (count < 2 || strcmp(arguments[0], helper_name) != 0)
        return;
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); // it ends with the first copy, whose blocked signals it has inherited
#endif
    if (count > 2)
        setenv(drivers_variable, arguments[2], 1);
    cutout_context_settings settings = cutout_context_defaults();
    settings.device = (int)strtol(arguments[1], NULL, 10);
    cutout_context *context = NULL;
    _exit(cutout_context_create(&settings, &context, NULL) || cutout_preload(context, CUTOUT_KERNELS_COLOURS, NULL));
}

// 0 if it does not start. Whatever it leaves undone is compiled when it is needed, so its failures go unheard.
static pid_t start_helper(int device) {
    char number[16];
    snprintf(number, sizeof number, "%d", device);
    posix_spawn_file_actions_t silence;
    posix_spawn_file_actions_init(&silence);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&silence, stream, "/dev/null", O_RDWR, 0);
    char *arguments[] = {helper_name, number, drivers, NULL};
    pid_t helper = 0;
    if (posix_spawn(&helper, "/proc/self/exe", &silence, NULL, arguments, environ) != 0)
        helper = 0;
    posix_spawn_file_actions_destroy(&silence);
    return helper;
}

bool first_run_prepare(cutout_context *context, app_error *error) {
    const bool wants_help = can_help && cutout_is_first_run(context) && available_cores() > 1;
    const pid_t helper = wants_help ? start_helper(cutout_context_device(context)->index) : 0;
    cutout_error cause;
    const cutout_status status = cutout_preload(context, CUTOUT_KERNELS_SOLVER, &cause);
    while (helper && waitpid(helper, NULL, 0) < 0 && errno == EINTR)
        continue;
    return status == CUTOUT_OK || app_fail_engine(error, &cause);
}
