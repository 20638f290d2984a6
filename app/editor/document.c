#include "editor/document.h"

#include <stdlib.h>

document *document_create(const project *first) {
    document *self = calloc(1, sizeof *self);
    if (self && bytes_append(&self->history, &(revision){.state = *first}, sizeof(revision)))
        return self;
    free(self);
    return NULL;
}

void document_destroy(document *unwanted) {
    bytes_free(&unwanted->history);
    free(unwanted);
}

const revision *document_present(const document *self) {
    return (const revision *)self->history.data + self->position;
}

bool document_edit(document *self, const project *state, bool merge, app_error *error) {
    const revision made = {*state, ++self->revisions_made};
    if (!bytes_reserve(&self->history, sizeof made))
        return app_fail_memory(error);
    self->position += !merge || !self->position;
    self->history.size = self->position * sizeof made;
    return bytes_append(&self->history, &made, sizeof made);
}

bool document_can_step(const document *self, int steps) {
    const ptrdiff_t target = (ptrdiff_t)self->position + steps;
    return target >= 0 && (size_t)target < self->history.size / sizeof(revision);
}

void document_step(document *self, int steps) {
    if (document_can_step(self, steps))
        self->position = (size_t)((ptrdiff_t)self->position + steps);
}

bool document_is_unsaved(const document *self) {
    return document_present(self)->number != self->saved;
}
