#include "gui/window.h"

#include <math.h>

enum { ANY_MODIFIERS = 0xffff };

// clang-format off
const action_row action_table[ACTIONS] = {
    [DO_BOX] = {"Box", "Box", "B", "Drag a box round the subject", ICON_BOX, {{SDLK_b, 0}}},
    [DO_LASSO] = {"Lasso", "Lasso", "L", "Draw a loose loop round the subject", ICON_LASSO, {{SDLK_l, 0}}},
    [DO_KEEP] = {"Keep", "Keep brush", "K", "Paint on what belongs to the subject", ICON_KEEP, {{SDLK_k, 0}}},
    [DO_REMOVE] = {"Remove", "Remove brush", "R", "Paint on what is background", ICON_REMOVE, {{SDLK_r, 0}}},
    [DO_ERASE] = {"Eraser", "Eraser", "E", "Rub out brush marks", ICON_ERASER, {{SDLK_e, 0}}},
    [DO_EDGE] = {"Edge", "Edge brush", "H", "Paint on hair and fur for a soft edge", ICON_EDGE, {{SDLK_h, 0}}},
    [DO_SMALLER_BRUSH] = {NULL, "Smaller brush", "[", NULL, ICON_NONE, {{SDLK_LEFTBRACKET, 0}}},
    [DO_LARGER_BRUSH] = {NULL, "Larger brush", "]", NULL, ICON_NONE, {{SDLK_RIGHTBRACKET, 0}}},
    [DO_UNDO] = {"Undo", "Undo", "Ctrl+Z", NULL, ICON_UNDO, {{SDLK_z, KMOD_CTRL}}},
    [DO_REDO] = {"Redo", "Redo", "Ctrl+Y", NULL, ICON_REDO, {{SDLK_y, KMOD_CTRL}, {SDLK_z, KMOD_CTRL | KMOD_SHIFT}}},
    [DO_CLEAR_HINTS] = {"Clear", "Clear hints", "Delete", "Take away the box, the lasso and all brush marks",
        ICON_BIN, {{SDLK_DELETE, 0}}},
    [DO_REFINE] = {"Refine", "Refine thresholds", "Ctrl+R", "Sample the thresholds by MCMC from what you have marked",
        ICON_NONE, {{SDLK_r, KMOD_CTRL}}},
    [DO_RESET_THRESHOLDS] = {.label = "Reset", .name = "Go back to the usual thresholds"},

    [DO_OVERLAY] = {"Overlay", "Overlay", "1", "The background dimmed and the edge outlined", ICON_NONE, {{SDLK_1, 0}}},
    [DO_CHECKERBOARD] = {"Checker", "Checkerboard", "2", "The finished cutout on a checkerboard",
        ICON_NONE, {{SDLK_2, 0}}},
    [DO_SOLID] = {"Colour", "Solid colour", "3", "The finished cutout on a solid colour", ICON_NONE, {{SDLK_3, 0}}},
    [DO_ALPHA] = {"Alpha", "Alpha", "4", "The alpha matte: white is kept", ICON_NONE, {{SDLK_4, 0}}},
    [DO_UNCERTAINTY] = {"Uncertainty", "Uncertainty", "5", "Glows where a dab would help most",
        ICON_NONE, {{SDLK_5, 0}}},
    [DO_SHOW_ORIGINAL] = {NULL, "Original photo", "Hold O", "Hold to see the original photo", ICON_EYE, {{SDLK_o, 0}}},
    [DO_TOGGLE_MARKS] = {NULL, "Show or hide hints", "M", NULL, ICON_NONE, {{SDLK_m, 0}}},
    [DO_ZOOM_IN] = {NULL, "Zoom in", "+", NULL,
        ICON_PLUS, {{SDLK_EQUALS, ANY_MODIFIERS}, {SDLK_PLUS, ANY_MODIFIERS}, {SDLK_KP_PLUS, ANY_MODIFIERS}}},
    [DO_ZOOM_OUT] = {NULL, "Zoom out", "\u2212", NULL,
        ICON_MINUS, {{SDLK_MINUS, ANY_MODIFIERS}, {SDLK_KP_MINUS, ANY_MODIFIERS}}},
    [DO_FIT] = {NULL, "Fit the window", "Ctrl+0", NULL, ICON_FIT, {{SDLK_0, ANY_MODIFIERS}, {SDLK_f, 0}}},
    [DO_ACTUAL_SIZE] = {NULL, "Zoom to 100%", "Ctrl+1", NULL, ICON_NONE, {{SDLK_1, KMOD_CTRL}}},
    [DO_PAN] = {NULL, "Pan", "Space+drag", NULL, ICON_NONE, {{SDLK_SPACE, 0}}},

    [DO_OPEN] = {"Open", "Open", "Ctrl+O", "Open a photo or a project", ICON_OPEN, {{SDLK_o, KMOD_CTRL}}},
    [DO_OPEN_FOLDER] = {"Folder", "Open a folder", "Ctrl+Shift+O", NULL,
        ICON_FOLDER, {{SDLK_o, KMOD_CTRL | KMOD_SHIFT}}},
    [DO_NEXT] = {NULL, "Next photo", "\u2192", NULL, ICON_RIGHT, {{SDLK_RIGHT, 0}, {SDLK_PAGEDOWN, 0}}},
    [DO_PREVIOUS] = {NULL, "Previous photo", "\u2190", NULL, ICON_LEFT, {{SDLK_LEFT, 0}, {SDLK_PAGEUP, 0}}},
    [DO_SAVE] = {"Save", "Save", "Ctrl+S", "Save the cutout, and the project beside it",
        ICON_SAVE, {{SDLK_s, KMOD_CTRL}}},
    [DO_SAVE_AS] = {"Save as\u2026", "Save as", "Ctrl+Shift+S",
        "Save the cutout under another name or in another format", ICON_NONE, {{SDLK_s, KMOD_CTRL | KMOD_SHIFT}}},
    [DO_SAVE_PROJECT] = {"Save project\u2026", "Save the project", "Ctrl+P", "Save the hints and options alone",
        ICON_NONE, {{SDLK_p, KMOD_CTRL}}},
    [DO_LOAD_TRIMAP] = {"Load trimap\u2026", "Load a trimap", "Ctrl+T", "Replace the hints with a trimap",
        ICON_NONE, {{SDLK_t, KMOD_CTRL}}},
    [DO_SAVE_TRIMAP] = {"Save trimap\u2026", "Save a trimap", "Ctrl+Shift+T", "Save the hints as a trimap",
        ICON_NONE, {{SDLK_t, KMOD_CTRL | KMOD_SHIFT}}},
    [DO_SAVE_PROFILE] = {.label = "Save profile\u2026", .name = "Save these thresholds as a profile for batch"},
    [DO_CHOOSE_BACKGROUND] = {.name = "Choose a background picture"},
    [DO_HELP] = {NULL, "Shortcuts", "F1", NULL, ICON_HELP, {{SDLK_F1, 0}}},
    [DO_QUIT] = {NULL, "Quit", "Ctrl+Q", NULL, ICON_NONE, {{SDLK_q, KMOD_CTRL}, {SDLK_w, KMOD_CTRL}}},
};
// clang-format on

action action_of_key(const SDL_Keysym *key) {
    const unsigned modifiers =
        (key->mod & (KMOD_CTRL | KMOD_GUI) ? KMOD_CTRL : 0) | (key->mod & KMOD_SHIFT ? KMOD_SHIFT : 0);
    for (action each = 0; each < ACTIONS && key->sym != SDLK_UNKNOWN; each++)
        for (size_t i = 0; i < SDL_arraysize(action_table[each].shortcuts); i++) {
            const struct shortcut *keys = &action_table[each].shortcuts[i];
            if (keys->key == key->sym && (keys->modifiers == modifiers || keys->modifiers == ANY_MODIFIERS))
                return each;
        }
    return ACTIONS;
}

static bool is_possible(const window *app, action asked) {
    const editor *work = &app->editor;
    if (asked == DO_OPEN || asked == DO_OPEN_FOLDER || asked == DO_HELP || asked == DO_QUIT)
        return true;
    if (asked == DO_NEXT || asked == DO_PREVIOUS)
        return work->album.count && work->album_position != (asked == DO_NEXT ? work->album.count - 1 : 0);
    if (!work->current)
        return false;
    const project *state = editor_state(work);
    switch (asked) {
    case DO_UNDO:
    case DO_REDO:
        return document_can_step(work->current, asked == DO_UNDO ? -1 : 1);
    case DO_CLEAR_HINTS:
        return state->marks || state->options.box.width;
    case DO_SAVE_PROFILE:
        return work->summary.width;
    case DO_RESET_THRESHOLDS:
        return state->options.update != CUTOUT_UPDATE_AUTO || thresholds_by_hand(state);
    default:
        return true;
    }
}

static void perform_on_canvas(window *app, action asked) {
    switch (asked) {
    case DO_SMALLER_BRUSH:
    case DO_LARGER_BRUSH:
        app->brush_size = asked == DO_LARGER_BRUSH ? fminf(ceilf(app->brush_size * 1.25F), LARGEST_BRUSH)
                                                   : fmaxf(floorf(app->brush_size / 1.25F), 1);
        break;
    case DO_SHOW_ORIGINAL:
    case DO_PAN:
        app->held_key = asked;
        break;
    case DO_TOGGLE_MARKS:
        app->hides_marks = !app->hides_marks;
        break;
    case DO_ZOOM_IN:
    case DO_ZOOM_OUT:
        canvas_zoom(app, app->editor.view.photo.scale * (asked == DO_ZOOM_IN ? M_SQRT2 : M_SQRT1_2));
        break;
    case DO_ACTUAL_SIZE:
        canvas_zoom(app, 1);
        break;
    case DO_FIT:
        view_fit(&app->editor.view);
        break;
    default:
        if (asked <= DO_EDGE)
            app->editor.tool = (tool)(asked - DO_BOX);
        else
            editor_set_mode(&app->editor, (view_mode)(asked - DO_OVERLAY));
    }
}

void perform(window *app, action asked) {
    editor *work = &app->editor;
    if (asked == ACTIONS || !is_possible(app, asked))
        return;
    switch (asked) {
    case DO_UNDO:
    case DO_REDO:
        editor_step(work, asked == DO_UNDO ? -1 : 1);
        break;
    case DO_CLEAR_HINTS:
        editor_clear_hints(work);
        break;
    case DO_REFINE:
    case DO_RESET_THRESHOLDS:
        editor_free_thresholds(work, asked == DO_REFINE);
        break;
    case DO_NEXT:
    case DO_PREVIOUS:
        editor_go_to(work, work->album_position + (asked == DO_NEXT ? 1 : -1));
        break;
    case DO_SAVE:
        files_save(app);
        break;
    case DO_OPEN:
    case DO_OPEN_FOLDER:
    case DO_SAVE_AS:
    case DO_SAVE_PROJECT:
    case DO_LOAD_TRIMAP:
    case DO_SAVE_TRIMAP:
    case DO_SAVE_PROFILE:
    case DO_CHOOSE_BACKGROUND:
        files_ask(app, asked);
        break;
    case DO_HELP:
        app->dialog = DIALOG_HELP;
        break;
    case DO_QUIT:
        work->problem.message[0] = '\0';
        app->quitting = true;
        break;
    default:
        perform_on_canvas(app, asked);
    }
}

void action_button(window *app, rect area, action asked, button_look look, bool labelled) {
    static const colour inks[] = {[DO_KEEP] = KEEP_COLOUR, [DO_REMOVE] = REMOVE_COLOUR, [DO_EDGE] = EDGE_COLOUR};
    const action_row *row = &action_table[asked];
    const button style = {
        .label = labelled ? row->label : NULL,
        .icon = row->icon,
        .look = look,
        .chosen = asked == DO_BOX + app->editor.tool || asked == DO_OVERLAY + app->editor.mode,
        .disabled = !is_possible(app, asked),
        .icon_colour = asked <= DO_EDGE ? inks[asked] : 0,
    };
    ui_tip(&app->ui, area, row->tip ? row->tip : row->name, row->keys);
    if (ui_button(&app->ui, area, style))
        perform(app, asked);
}
