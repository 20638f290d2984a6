// What floats over the window until it is answered: questions, the list of shortcuts, and the file dialog's frame.
#include "gui/window.h"

#include "base/names.h"

#include <math.h>

enum { PADDING = 24, TITLE_HEIGHT = 44, SHORTCUT_HEIGHT = 26, QUESTION_WIDTH = 480 };

void dialog_cancel(window *app) {
    desktop_dialog_close(&app->desktop);
    app->dialog = DIALOG_NONE;
    app->ui.typed.owner = NULL;
    app->quitting = app->saved_to_quit = false;
}

static void accept(window *app) {
    if (app->dialog == DIALOG_REPLACE) {
        files_replace(app);
    } else {
        app->dialog = DIALOG_NONE;
        app->editor.problem.message[0] = '\0';
        app->saved_to_quit = true;
        files_save(app);
    }
}

static void discard(window *app) {
    editor_discard(&app->editor);
    app->dialog = DIALOG_NONE;
}

void dialog_take_key(window *app, SDL_Keycode key) {
    const bool enter = key == SDLK_RETURN || key == SDLK_KP_ENTER;
    if (key == SDLK_ESCAPE || (app->dialog == DIALOG_HELP && (enter || key == SDLK_F1)))
        dialog_cancel(app);
    else if (enter && (app->dialog == DIALOG_UNSAVED || app->dialog == DIALOG_REPLACE))
        accept(app);
    else if (key == SDLK_d && app->dialog == DIALOG_UNSAVED)
        discard(app);
    else if ((key == SDLK_UP || key == SDLK_DOWN) && app->dialog == DIALOG_CHOOSER)
        chooser_step(&app->chooser, &app->ui, key == SDLK_UP ? -1 : 1);
}

// Returns the room under the title.
static rect draw_card(painter *paint, rect area, float width, float height, const char *title) {
    const rect card = centred(area, fminf(width, area.w - 24), fminf(height + TITLE_HEIGHT + 2 * PADDING, area.h - 24));
    draw_fill(paint, area, faded(COLOUR_BLACK, 0.6F));
    draw_rounded(paint, inset(card, -1, -1), 13, COLOUR_HOVER);
    draw_rounded(paint, card, 12, COLOUR_PANEL);
    rect room = inset(card, PADDING, PADDING);
    rect heading = cut_top(&room, TITLE_HEIGHT);
    draw_text(paint, title, FONT_TITLE, cut_top(&heading, 28), ALIGN_LEFT, COLOUR_TEXT);
    return room;
}

static bool show_answer(window *app, rect area, const char *label, const char *keys, button_look look) {
    ui_tip(&app->ui, area, label, keys);
    return ui_button(&app->ui, area, (button){label, .look = look});
}

// Frees the text. `verb` is on the button that Enter presses, and may be null.
static void show_question(window *app, rect area, const char *title, char *text, const char *verb) {
    painter *paint = &app->ui.paint;
    const float height = paragraph_height(paint, text_printable(text), FONT_BODY, QUESTION_WIDTH - 2 * PADDING);
    rect room = draw_card(paint, area, QUESTION_WIDTH, ceilf(height) + 62, title);
    draw_paragraph(paint, text, FONT_BODY, room, COLOUR_DIM);
    free(text);
    rect buttons = cut_bottom(&room, 34);
    if (app->dialog == DIALOG_UNSAVED && show_answer(app, cut_left(&buttons, 104), "Discard", "D", LOOK_RAISED))
        discard(app);
    if (verb && show_answer(app, cut_right(&buttons, 104), verb, "Enter", LOOK_PRIMARY))
        accept(app);
    cut_right(&buttons, verb ? 8 : 0);
    if (show_answer(app, cut_right(&buttons, 104), "Cancel", "Esc", LOOK_RAISED))
        dialog_cancel(app);
}

static void draw_shortcuts(painter *paint, rect column, const char *title, action first, action end) {
    draw_text(paint, title, FONT_STRONG, cut_top(&column, SHORTCUT_HEIGHT), ALIGN_LEFT, COLOUR_ACCENT_LIGHT);
    for (const action_row *row = &action_table[first]; row < &action_table[end]; row++) {
        if (!row->keys)
            continue;
        rect line = inset(cut_top(&column, SHORTCUT_HEIGHT), 0, 2);
        const rect cap = cut_right(&line, fmaxf(ceilf(text_width(paint, row->keys, FONT_SMALL)) + 14, 24));
        draw_rounded(paint, cap, 4, COLOUR_CONTROL);
        draw_text(paint, row->keys, FONT_SMALL, cap, ALIGN_CENTRE, COLOUR_TEXT);
        draw_text(paint, row->name, FONT_BODY, line, ALIGN_LEFT, COLOUR_TEXT);
    }
}

static void show_help(window *app, rect area) {
    static const char *const titles[] = {"Edit", "View", "Files"};
    static const action starts[] = {DO_BOX, DO_OVERLAY, DO_OPEN, ACTIONS};
    painter *paint = &app->ui.paint;
    rect room = draw_card(paint, area, 820, 13 * SHORTCUT_HEIGHT + 56, "Shortcuts");
    ui_button(&app->ui, (rect){room.x + room.w - 28, room.y - TITLE_HEIGHT, 28, 28}, (button){.icon = ICON_CLOSE});
    draw_paragraph(
        paint,
        "The wheel zooms to the pointer, and the middle button pans. The right button swaps Keep and Remove. "
        "Esc calls off a stroke. Unsaved work comes back when you open the photo again.",
        FONT_BODY, cut_bottom(&room, 34), COLOUR_DIM);
    for (int i = 0, count = SDL_arraysize(titles); i < count; i++)
        draw_shortcuts(paint, column_of(room, i, count, 40), titles[i], starts[i], starts[i + 1]);
    if (ui_clicked(&app->ui, area))
        dialog_cancel(app);
}

static void show_chooser(window *app, rect area) {
    const rect room = draw_card(&app->ui.paint, area, 640, 440, app->chooser.question.title);
    const choice outcome = chooser_show(&app->chooser, &app->ui, room);
    if (outcome == CHOICE_MADE)
        files_take_choice(app, app->chooser.answer, false);
    else if (outcome == CHOICE_CANCELLED)
        dialog_cancel(app);
}

void show_dialog(window *app, rect area) {
    switch (app->dialog) {
    case DIALOG_HELP:
        show_help(app, area);
        break;
    case DIALOG_UNSAVED:
        show_question(app, area, "Save before quitting?",
                      text_format("Your changes to %s are not saved.", path_base(editor_state(&app->editor)->photo)),
                      "Save");
        break;
    case DIALOG_REPLACE:
        show_question(app, area, "Replace the file?", text_format("%s exists already.", app->in_the_way), "Replace");
        break;
    case DIALOG_CHOOSER:
        show_chooser(app, area);
        break;
    case DIALOG_DESKTOP:
        show_question(app, area, "Choose a file", text_format("The desktop's file dialog is open."), NULL);
        break;
    case DIALOG_NONE:
        break;
    }
}
