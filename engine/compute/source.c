// Writing out `#include "folder/file.cl"` lines from the kernels embedded at build time.
#include "compute/driver.h"
#include "compute/text.h"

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

// A line as its author sees it.
typedef struct place {
    char name[MAX_NAME];
    long number;
} place;

// Steps from `line` to the next.
static void advance(place *at, const char *line) {
    at->number++;
    if (strncmp(line, "#line ", strlen("#line ")) != 0)
        return;
    char *rest = NULL;
    at->number = strtol(line + strlen("#line "), &rest, 10);
    if (strncmp(rest, " \"", 2) == 0)
        snprintf(at->name, sizeof at->name, "%.*s", (int)strcspn(rest + 2, "\"\n"), rest + 2);
}

// #line directives, the text's own included, keep the compiler's messages on the lines that their author sees.
static void expand(expansion *state, const char *text, const char *title) {
    place at = {.number = 1};
    snprintf(at.name, sizeof at.name, "%s", title);
    fprintf(state->out, "#line 1 \"%s\"\n", at.name);
    while (*text) {
        const size_t length = strcspn(text, "\n");
        const int file = included_file(text);
        advance(&at, text);
        if (file < 0) {
            fwrite(text, 1, length, state->out);
        } else if (!state->written[file]) {
            state->written[file] = true;
            expand(state, (const char *)cutout_kernel_files[file].bytes, cutout_kernel_files[file].name);
            fprintf(state->out, "#line %ld \"%s\"", at.number, at.name);
        }
        fputc('\n', state->out);
        text += length + (text[length] == '\n');
    }
}

typedef struct program_parts {
    const char *prelude, *source; // the prelude may be null
} program_parts;

static void write_program(FILE *out, const void *subject) {
    const program_parts *parts = subject;
    expansion state = {.out = out};
    if (parts->prelude)
        expand(&state, parts->prelude, "prelude");
    expand(&state, parts->source, "source");
}

char *cutout_expand_includes(cutout_context *context, const char *source) {
    const program_parts parts = {context->device->folds_grids ? "#include \"compute/folded_grid.cl\"" : NULL, source};
    return cutout_compose(context, write_program, &parts);
}

// NVIDIA's compiler ignores #line in its messages.
void cutout_locate_log(const char *log, const char *text, char *located, size_t size) {
    static const char marker[] = "<kernel>:";
    size_t used = 0;
    for (const char *found; used < size && (found = strstr(log, marker));) {
        char *rest = NULL;
        long above = strtol(found + strlen(marker), &rest, 10);
        place at = {"source", 1};
        for (const char *line = text; above > 1 && strchr(line, '\n'); line = strchr(line, '\n') + 1, above--)
            advance(&at, line);
        used +=
            (size_t)snprintf(located + used, size - used, "%.*s%s:%ld", (int)(found - log), log, at.name, at.number);
        log = rest;
    }
    if (used < size)
        snprintf(located + used, size - used, "%s", log);
}
