// Writing out `#include "folder/file.cl"` lines from the kernels embedded at build time.
#include "compute/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const struct cutout_embedded_file {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} cutout_kernel_files[];

enum { MAX_FILES = 256, MAX_NAME = 128 };

typedef struct expansion {
    FILE *out;
    bool written[MAX_FILES];
} expansion;

// The embedded file that a line includes, or -1.
static int included_file(const char *line) {
    static const char directive[] = "#include \"";
    line += strspn(line, " \t");
    if (strncmp(line, directive, strlen(directive)) != 0)
        return -1;
    const char *name = line + strlen(directive);
    const size_t length = strcspn(name, "\"\n");
    for (int i = 0; cutout_kernel_files[i].name && i < MAX_FILES; i++)
        if (strlen(cutout_kernel_files[i].name) == length && memcmp(cutout_kernel_files[i].name, name, length) == 0)
            return i;
    return -1;
}

// #line directives, the text's own included, keep the compiler's messages on the lines that their author sees.
static void expand(expansion *state, const char *text, const char *title) {
    char name[MAX_NAME];
    snprintf(name, sizeof name, "%s", title);
    fprintf(state->out, "#line 1 \"%s\"\n", name);
    for (long number = 1; *text; number++) {
        const size_t length = strcspn(text, "\n");
        const int file = included_file(text);
        if (strncmp(text, "#line ", strlen("#line ")) == 0) {
            char *rest = NULL;
            number = strtol(text + strlen("#line "), &rest, 10) - 1;
            if (strncmp(rest, " \"", 2) == 0)
                snprintf(name, sizeof name, "%.*s", (int)strcspn(rest + 2, "\"\n"), rest + 2);
        }
        if (file < 0) {
            fwrite(text, 1, length, state->out);
        } else if (!state->written[file]) {
            state->written[file] = true;
            expand(state, (const char *)cutout_kernel_files[file].bytes, cutout_kernel_files[file].name);
            fprintf(state->out, "#line %ld \"%s\"", number + 1, name);
        }
        fputc('\n', state->out);
        text += length + (text[length] == '\n');
    }
}

char *cutout_expand_includes(cutout_context *context, const char *source) {
    char *text = NULL;
    size_t size = 0;
    expansion state = {.out = open_memstream(&text, &size)};
    if (state.out) {
        if (context->device->folds_grids)
            expand(&state, "#include \"compute/folded_grid.cl\"", "prelude");
        expand(&state, source, "source");
        const bool whole = !ferror(state.out);
        if (fclose(state.out) == 0 && whole)
            return text;
    }
    free(text);
    cutout_fail(context, CUTOUT_ERROR_MEMORY, "out of memory for a program's source");
    return NULL;
}
