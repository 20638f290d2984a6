// Immediate-mode controls: each call draws one, and says what the user did to it. A control is held when the button
// went down inside it, so none needs a name or a state of its own.
#ifndef APP_GUI_WIDGETS_H
#define APP_GUI_WIDGETS_H

#include "gui/draw.h"

enum { FIELD_SIZE = 4096 };

// The text being typed. There is one at most.
typedef struct typing {
    const void *owner; // null: none
    char text[FIELD_SIZE];
    size_t cursor;
    size_t selected; // bytes from the start, which typing replaces
    bool entered;
} typing;

static const SDL_FPoint pointer_outside = {-1, -1};

typedef struct ui {
    painter paint;
    SDL_FPoint pointer, press; // where it is, and where the left button last went down
    bool down;
    bool pressed, released, double_clicked; // these and the wheel last for one pass
    float wheel;
    rect reach;   // controls take input only within it
    bool dragged; // a control has changed its value since the press
    typing typed;
    char tip[256]; // of what the pointer is on
    rect tip_anchor;
} ui;

bool ui_hovers(const ui *self, rect area);
bool ui_holds(const ui *self, rect area);
bool ui_clicked(const ui *self, rect area);

// Between these two, controls are drawn and take input only within the area. The second takes what the first returns.
rect ui_confine(ui *self, rect area);
void ui_end_confinement(ui *self, rect before);

// `keys` may be null.
void ui_tip(ui *self, rect area, const char *text, const char *keys);
void ui_draw_tip(ui *self, rect window);

// False at a drag's first change and true after it: whether to merge the change with the one before.
bool ui_continues_drag(ui *self);

typedef enum button_look { LOOK_FLAT, LOOK_RAISED, LOOK_PRIMARY, LOOK_TOOL } button_look;

typedef struct button {
    const char *label; // may be null
    icon icon;
    button_look look;
    bool chosen, disabled;
    colour icon_colour; // 0: the label's
} button;

bool ui_button(ui *self, rect area, button style);
bool ui_checkbox(ui *self, rect area, const char *label, bool on);

// A row of round colours. Returns whether one was clicked.
bool ui_swatches(ui *self, rect area, colour *chosen);

// Returns the position of the label that was clicked, or -1.
int ui_choice(ui *self, rect area, const char *const *labels, int count, int chosen);

// `share` is from 0 to 1. True while the slider is held.
bool ui_slider(ui *self, rect area, float *share);

// Takes the wheel, draws a bar beside content that is taller than the area, and keeps `offset` in range.
void ui_scroll(ui *self, rect area, float content_height, float *offset);

// field.c

// Shows `text`, or `placeholder` for an empty one. Returns the new text when the user enters it or clicks elsewhere.
const char *ui_field(ui *self, rect area, const void *owner, const char *text, const char *placeholder);

void typing_start(typing *self, const void *owner, const char *text, size_t selected);

// Says whether the event was for the text.
bool typing_take(typing *self, const SDL_Event *event);

#endif
