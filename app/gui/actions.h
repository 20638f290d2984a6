// What the user can ask for. One table feeds the buttons, their tips, the keys and the list under F1.
#ifndef APP_GUI_ACTIONS_H
#define APP_GUI_ACTIONS_H

#include "gui/widgets.h"

// In the order of the list under F1.
typedef enum action {
    DO_BOX, // in the order of `tool`
    DO_LASSO,
    DO_KEEP,
    DO_REMOVE,
    DO_ERASE,
    DO_EDGE,
    DO_SMALLER_BRUSH,
    DO_LARGER_BRUSH,
    DO_UNDO,
    DO_REDO,
    DO_CLEAR_HINTS,
    DO_REFINE,
    DO_RESET_THRESHOLDS,

    DO_OVERLAY, // in the order of view_mode
    DO_CHECKERBOARD,
    DO_SOLID,
    DO_ALPHA,
    DO_UNCERTAINTY,
    DO_SHOW_ORIGINAL,
    DO_TOGGLE_MARKS,
    DO_ZOOM_IN,
    DO_ZOOM_OUT,
    DO_FIT,
    DO_ACTUAL_SIZE,
    DO_PAN,

    DO_OPEN,
    DO_OPEN_FOLDER,
    DO_NEXT,
    DO_PREVIOUS,
    DO_SAVE,
    DO_SAVE_AS,
    DO_SAVE_PROJECT,
    DO_LOAD_TRIMAP,
    DO_SAVE_TRIMAP,
    DO_SAVE_PROFILE,
    DO_CHOOSE_BACKGROUND,
    DO_HELP,
    DO_QUIT,
    ACTIONS,
} action;

typedef struct action_row {
    const char *label; // on its button
    const char *name;  // under F1
    const char *keys;  // as they are shown; null: none
    const char *tip;   // null: the name
    icon icon;
    struct shortcut {
        SDL_Keycode key;
        unsigned modifiers; // KMOD_CTRL and KMOD_SHIFT
    } shortcuts[3];
} action_row;

extern const action_row action_table[ACTIONS];

// ACTIONS if the key has none.
action action_of_key(const SDL_Keysym *key);

typedef struct window window;

void perform(window *app, action asked);

// A button that performs the action. `labelled` adds the action's label to its icon.
void action_button(window *app, rect area, action asked, button_look look, bool labelled);

#endif
