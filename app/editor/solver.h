// The slow work behind the window: reading a photo, solving it and saving it. One thread uses a solver.
#ifndef APP_EDITOR_SOLVER_H
#define APP_EDITOR_SOLVER_H

#include "editor/shown.h"
#include "project/project.h"

enum { PREVIEW_PIXELS = 200000 };

// Says all that is needed, whatever came before. What it points to must outlive the solver.
typedef struct task {
    enum { TASK_SHOW, TASK_SAVE, TASK_SAVE_TRIMAP } kind;
    uint64_t serial; // the caller's own
    uint64_t visit;  // from 1; a new number has the photo read anew
    project state;
    extra extra;
    const char *next_photo; // to read once this one is shown; may be null
    const char *path;       // to save at, replacing what is there
} task;

typedef struct news {
    struct news *next;
    enum { NEWS_PHOTO, NEWS_COMPILING, NEWS_PREVIEW, NEWS_RESULT, NEWS_SAVED, NEWS_FAILED } kind;
    task task;
    layer photo;   // not to be looked at once a task of another visit is submitted: its pixels may be the solver's
    patch preview; // with the next two
    cutout_summary summary;
    cutout_score_histogram histogram;
    double solving_seconds;
    result result;
    app_error error;
} news;

// Frees the pictures that are still in it.
void news_clear(news *item);

typedef struct solver_link {
    void (*post)(void *user, news *item);            // may take the pictures out
    bool (*is_wanted)(void *user, const task *work); // false cancels what follows a preview
    void *user;
} solver_link;

typedef struct solver solver;

// `general` gives the device. Null if memory is short.
solver *solver_create(const options *general, solver_link link);
void solver_destroy(solver *unwanted);

// Starts opening the device. Call it once, before the first task.
void solver_start(solver *self);

// Showing posts the photo if it is new, a preview if the cut may have changed, and then the result.
void solver_run(solver *self, const task *asked);

#endif
