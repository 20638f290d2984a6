// Runs a solver on a thread of its own. One other thread calls these, and none of them waits for the solver.
#ifndef APP_EDITOR_WORKER_H
#define APP_EDITOR_WORKER_H

#include "editor/background.h"
#include "editor/solver.h"

typedef struct worker worker;

worker *worker_start(const options *general, doorbell bell, app_error *error);

// Waits for the saves that were asked for, and drops other work. Accepts null.
void worker_stop(worker *self);

// Saves are done in order and come first. Showing replaces and cancels the previous task of its kind.
bool worker_submit(worker *self, const task *work, app_error *error);

// Cancels whatever follows a preview, to be free for a task that is about to come.
void worker_interrupt(worker *self);

// Moves out the oldest news, if there is any.
bool worker_collect(worker *self, news *item);

#endif
