// Reads a picture and writes it again, as a cutout that keeps everything would be. formats.py drives it.
#include "image/read.h"
#include "image/write.h"

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc < 3) {
        fprintf(stderr, "usage: %s INPUT OUTPUT...\n", argv[0]);
        return APP_BAD_USAGE;
    }
    app_error error = {APP_DONE};
    picture photo;
    bool done = picture_read(argv[1], 0, &photo, &error);
    for (int i = 2; done && i < argc; i++)
        done = picture_write(argv[i], &photo, &(write_policy){.force = true}, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    picture_free(&photo);
    return (int)error.code;
}
