// The window's state, and its parts. Each part lays itself out, draws and takes input in one function.
#ifndef APP_GUI_WINDOW_H
#define APP_GUI_WINDOW_H

#include "editor/editor.h"
#include "editor/thumbnails.h"
#include "gui/actions.h"
#include "gui/chooser.h"
#include "gui/desktop.h"

enum { LARGEST_BRUSH = 200 };

// A scene and the texture that it is copied to.
typedef struct surface {
    scene scene;
    SDL_Texture *texture;
} surface;

typedef struct canvas {
    rect area;
    surface detail, overview;
    view last_view;
    double moved_at, composing_seconds;
    Uint8 button; // the one that is drawing or panning; 0: none
    bool panning;
    SDL_FPoint last_pointer;
    SDL_Cursor *crosshair, *mover;
} canvas;

typedef struct strip {
    thumbnails *reader;
    struct strip_slot {
        const char *photo;
        SDL_Texture *texture;
    } slots[THUMBNAIL_SLOTS];
    float scroll;
    const char *followed; // the photo that was last scrolled into sight
} strip;

typedef struct threshold_plot {
    int held;              // the handle being dragged
    float grip;            // how far beside its line it was grasped
    float lowest, highest; // the axis, which stands still during a drag
} threshold_plot;

typedef enum dialog { DIALOG_NONE, DIALOG_HELP, DIALOG_UNSAVED, DIALOG_REPLACE, DIALOG_CHOOSER, DIALOG_DESKTOP } dialog;

struct window {
    editor editor;
    SDL_Window *handle;
    float pixels_a_unit, units_a_point; // events and the window's size are in units
    ui ui;
    double wake_at;    // for drawing again with no event; 0: never
    double pointed_at; // when the pointer came to what has the tip
    bool quitting, closed;
    bool saved_to_quit; // so a problem now is that save's

    canvas canvas;
    strip strip;
    threshold_plot plot;
    float panel_scroll, panel_height;
    float brush_size; // in points
    colour solid;
    bool hides_marks, holds_eye;
    action held_key;         // DO_SHOW_ORIGINAL, DO_PAN or ACTIONS
    const char *recoverable; // a photo with unsaved work from an earlier run
    byte_array dropped;      // the paths of a drop under way, as pointers into the editor's store

    dialog dialog;
    action purpose;                     // of the file being chosen
    const char *save_path, *in_the_way; // of DIALOG_REPLACE
    chooser chooser;
    desktop_dialog desktop;
};

// window.c

// Opens what `path` names, if it is not null, and returns when the user quits.
bool window_run(const options *general, const char *path, app_error *error);

// Lays all parts out and lets them take the latest input, with or without drawing.
void window_pass(window *app, bool drawing);

void window_wake_at(window *app, double seconds);
extern const doorbell window_bell;

// events.c

// Sleeps until there is an event or it is time to wake, and takes all that are waiting.
void events_take(window *app);

// layout.c

void layout_window(window *app, rect area);

// The parts that it is made of.

void show_toolbar(window *app, rect area);
void show_view_bar(window *app, rect area);
void show_status(window *app, rect area);
void show_panel(window *app, rect area);
void show_thresholds(window *app, rect *column);
void show_finishing(window *app, rect *column);
void show_strip(window *app, rect area);
void show_canvas(window *app, rect area);
void show_invitation(window *app, rect area);
void show_dialog(window *app, rect area);

void strip_free(strip *unwanted);

// canvas.c and pointer.c

void canvas_free(canvas *unwanted);
void canvas_take(window *app, const SDL_Event *event);
void canvas_cancel(window *app);

// About the pointer if it is on the canvas, else about the middle.
void canvas_zoom(window *app, double scale);

// dialogs.c

void dialog_take_key(window *app, SDL_Keycode key);

// Closes the dialog, and calls off quitting.
void dialog_cancel(window *app);

// files.c

// Has the user choose the file that an action needs, and then performs it.
void files_ask(window *app, action purpose);
void files_take_choice(window *app, const char *chosen, bool confirmed);
void files_save(window *app);

// SDL reports the files of a drop one by one, and then its end.
void files_take_drop(window *app, const SDL_DropEvent *event);

// Saves at `save_path`, now that the user agrees to replace what is there.
void files_replace(window *app);

// Takes the desktop dialog's answer, and moves quitting along.
void files_update(window *app);

#endif
