#include "compute/text.h"

#include "compute/compute.h"

#include <stdlib.h>

char *cutout_compose(cutout_context *context, void (*write)(FILE *out, const void *subject), const void *subject) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out) {
        write(out, subject);
        const bool whole = !ferror(out);
        if (fclose(out) == 0 && whole && text)
            return text;
    }
    free(text);
    cutout_fail(context, CUTOUT_ERROR_MEMORY, "out of memory for a program's source");
    return NULL;
}
