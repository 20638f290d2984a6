// Stands in for the window's loop, for tests and benchmarks of an editor. One editor at a time may use it.
#ifndef TESTS_EDITOR_WAITING_H
#define TESTS_EDITOR_WAITING_H

#include "editor/editor.h"

extern const doorbell waiting_bell;

// Keeps recovery files apart from the user's, in a folder that is removed at exit if it is empty.
bool isolate_recovery(void);

// These sleep until the worker has got that far, or has failed.
void wait_for_photo(editor *self);
void wait_for_preview(editor *self);
void wait_until_done(editor *self);

#endif
