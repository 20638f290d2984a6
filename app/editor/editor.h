// Everything that the window shows and does, without the window. One thread uses it, and never waits for a solve.
// A failure is put into `problem`, for showing, and leaves the editor usable.
#ifndef APP_EDITOR_EDITOR_H
#define APP_EDITOR_EDITOR_H

#include "editor/album.h"
#include "editor/document.h"
#include "editor/gesture.h"
#include "editor/scene.h"
#include "editor/worker.h"

// How far the canvas has caught up with the present state.
typedef enum stage { STAGE_DONE, STAGE_READING, STAGE_COMPILING, STAGE_PREVIEWING, STAGE_REFINING, STAGE_FAILED } stage;

typedef struct editor {
    options general; // the command line's; its hints and -o are for what is opened first
    project_store store;
    worker *worker;

    document *documents, *current; // all that have been opened; null: none
    album album;                   // without entries unless a folder is open
    int album_position;
    options album_flags; // those of the command line that are for its photos
    bool has_opened;

    view view;
    view_mode mode;
    tool tool;
    gesture gesture;

    uint64_t visit, serial; // of the last task
    stage stage;
    int saves_under_way;
    shown pictures;
    cutout_summary summary; // no width: none yet
    cutout_score_histogram histogram;
    cutout_threshold posterior[2]; // the last thresholds that were not set by hand
    double solving_seconds;        // of the last preview

    app_error problem; // no message: none
    char remark[512];  // what has just happened, until the next edit
} editor;

// editor.c

bool editor_start(editor *self, const options *general, doorbell bell, app_error *error);

// Waits for the saves under way.
void editor_stop(editor *self);

// Takes in what the worker has done, and brings the recovery file up to date.
void editor_update(editor *self);

// The present state. It needs an open photo, as does all that follows but opening.
const project *editor_state(const editor *self);

// Asks for the canvas to show the present state.
void editor_request(editor *self);

// Shows another document, or none.
void editor_switch(editor *self, document *shown_next);

void editor_set_mode(editor *self, view_mode mode);
void editor_remark(editor *self, const char *format, ...) __attribute__((format(printf, 2, 3)));

// advice.c

// What is happening, or what to do next.
const char *editor_advice(const editor *self);

// edit.c

void editor_step(editor *self, int steps);

// Sets an option from its text, or from null back to its default. With `merge`, the change replaces the previous one in
// the history.
bool editor_set_option(editor *self, const char *name, const char *text, bool merge);

// Drops thresholds that were set by hand. With `refine`, the labelled pixels update them whatever the kind of hint.
void editor_free_thresholds(editor *self, bool refine);
bool thresholds_by_hand(const project *state);

void editor_clear_hints(editor *self);
bool editor_load_trimap(editor *self, const char *path);

// Turns the trimap and edge marks that the options name into marks, so that a project needs no other file for them.
bool editor_absorb_hint_files(editor *self, project *state);

// Coordinates and the brush's size are in canvas pixels.
void editor_press(editor *self, tool used, double size, double x, double y);
void editor_drag(editor *self, double x, double y);
void editor_release(editor *self, bool apply);

// open.c

// Opens a photo, a project or a folder. Earlier work on a photo comes back with it.
bool editor_open(editor *self, const char *path);

// Several photos, and those of any folders among them, open as an album.
bool editor_open_all(editor *self, const char *const *paths, size_t count);

void editor_go_to(editor *self, int album_position);
void editor_return_to(editor *self, document *earlier);

// Null unless the photo, an absolute path, has been opened.
document *editor_find_document(const editor *self, const char *photo);

// save.c

typedef enum save_kind { SAVE_CUTOUT, SAVE_PROJECT, SAVE_TRIMAP, SAVE_PROFILE } save_kind;

// These give paths that live as long as the editor.
const char *editor_suggest_path(editor *self, save_kind kind);
const char *editor_project_beside(editor *self, const char *cutout);

// Whether the path can be saved to, if need be by replacing a file.
bool editor_check_path(editor *self, save_kind kind, const char *path);

// A file that saving would replace and that the user has to be asked about, or null. `confirmed` may name one
// that they have been asked about.
const char *editor_would_replace(editor *self, save_kind kind, const char *path, const char *confirmed);

// A cutout is saved together with its project.
bool editor_save(editor *self, save_kind kind, const char *path);

// The current document if it has unsaved changes, else any other that has, else null.
document *editor_find_unsaved(const editor *self);

// Gives up the unsaved changes, so that they are not recovered either.
void editor_discard(editor *self);

#endif
