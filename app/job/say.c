#include "job/say.h"

#include "base/names.h"

#include <stdbool.h>
#include <stdlib.h>

static const char clear_line[] = "\r\033[K";
static bool status_is_shown; // under the lock of stderr

void say(const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = text_format_list(format, args);
    va_end(args);
    flockfile(stderr);
    fprintf(stderr, "%scutout: %s\n", status_is_shown ? clear_line : "", text_printable(text));
    status_is_shown = false;
    funlockfile(stderr);
    free(text);
}

void say_status(const char *status) {
    flockfile(stderr);
    fprintf(stderr, "%s%s", status_is_shown ? clear_line : "", status);
    status_is_shown = status[0];
    funlockfile(stderr);
}
