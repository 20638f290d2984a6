#include "cli/command.h"

#include "job/say.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>

// LLVM replaces the signal stack of the thread that opens PoCL, and the sanitizer aborts when that thread ends.
const char *__asan_default_options(void) {
    return "use_sigaltstack=0";
}
#endif

const command command_table[] = {
    {"segment", "IMAGE|PROJECT", "cut out one photo", FOR_SEGMENT, 1, 1, run_segment},
    {"batch", "INPUT... -o DIR", "cut out folders and lists of photos", FOR_BATCH, 0, INT_MAX, run_batch},
    {"gui", "[IMAGE|FOLDER|PROJECT]", "cut out photos in a window", FOR_GUI, 0, 1, run_gui},
    {"calibrate", "IMAGES --truth DIR -o PROFILE", "fit a profile to photos and their true masks", FOR_CALIBRATE, 0,
     INT_MAX, run_calibrate},
    {"eval", "MASKS --truth DIR", "score masks against the true ones", FOR_EVAL, 1, 1, run_eval},
    {"report", "REPORT...", "merge reports, and list what failed or is missing", FOR_REPORT, 1, INT_MAX, run_report},
    {"devices", "", "list the OpenCL devices", FOR_DEVICES, 0, 0, run_devices},
    {"manual", "man|bash|zsh|fish", "print the manual page or a shell's completions", FOR_MANUAL, 1, 1, run_manual},
    {NULL},
};

int conclude(bool done, app_error *error) {
    if ((fflush(stdout) != 0 || ferror(stdout)) && done)
        done = app_fail(error, APP_CANNOT_WRITE, "cannot write to standard output: %s", strerror(errno));
    if (!done && error->message[0])
        say("%s", error->message);
    return done ? APP_DONE : (int)error->code;
}

void leave(bool done, app_error *error) {
    const int code = conclude(done, error);
#ifdef __SANITIZE_ADDRESS__
    __lsan_do_leak_check();
#endif
    _exit(code);
}
