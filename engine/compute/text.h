// Composing OpenCL C in memory.
#ifndef CUTOUT_COMPUTE_TEXT_H
#define CUTOUT_COMPUTE_TEXT_H

#include <cutout/context.h>

#include <stdio.h>

// What `write` prints, for free(). Null, with the failure recorded, if memory runs out.
char *cutout_compose(cutout_context *context, void (*write)(FILE *out, const void *subject), const void *subject);

#endif
