// One photo being edited: every state that it has had, and where it is saved.
#ifndef APP_EDITOR_DOCUMENT_H
#define APP_EDITOR_DOCUMENT_H

#include "project/project.h"

typedef struct revision {
    project state;
    uint64_t number; // never used twice in a document
} revision;

// The strings are borrowed.
typedef struct document {
    struct document *next;
    byte_array history; // revisions, oldest first
    size_t position;    // of the present one
    uint64_t revisions_made;
    uint64_t saved;     // the revision that is on disk, or that the document started from
    uint64_t backed_up; // the revision in the recovery file...
    bool has_backup;    // ...if there is one

    const char *project_path; // null until there is one
    const char *output;       // of the cutout; null until it is known
    bool owns_output;         // what is there came from this document
} document;

// Null if memory is short.
document *document_create(const project *first);
void document_destroy(document *unwanted);

const revision *document_present(const document *self);

// Drops what could have been redone. With `merge` it replaces the present state, so that a drag is one step.
bool document_edit(document *self, const project *state, bool merge, app_error *error);

// `steps` is negative to undo and positive to redo.
bool document_can_step(const document *self, int steps);
void document_step(document *self, int steps);

bool document_is_unsaved(const document *self);

#endif
