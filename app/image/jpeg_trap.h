// Catching libjpeg's errors, which it expects never to return from.
#ifndef APP_IMAGE_JPEG_TRAP_H
#define APP_IMAGE_JPEG_TRAP_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>

#include <jpeglib.h>

enum { JFIF_NO_UNIT, JFIF_INCH, JFIF_CENTIMETRE };

// Starts as {0}. Call setjmp() on `escape` before any call of libjpeg.
typedef struct jpeg_trap {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    bool ran_out; // of file
    char message[JMSG_LENGTH_MAX];
} jpeg_trap;

// Gives a codec's `err`.
struct jpeg_error_mgr *jpeg_trap_arm(jpeg_trap *errors);

#endif
