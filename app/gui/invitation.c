// What the window shows in place of a photo.
#include "gui/window.h"

#include "base/names.h"

#include <math.h>

enum { DASH_PERIOD = 14, DASH_GAP = 6, DASH_WIDTH = 2 };

static void draw_dashed_frame(painter *paint, rect area, colour ink) {
    const int across = (int)(area.w / DASH_PERIOD), down = (int)(area.h / DASH_PERIOD);
    const rect on_its_side = {area.y, area.x, area.h, area.w};
    for (int i = 0; i < across; i++) {
        rect column = column_of(area, i, across, DASH_GAP);
        draw_fill(paint, cut_top(&column, DASH_WIDTH), ink);
        draw_fill(paint, cut_bottom(&column, DASH_WIDTH), ink);
    }
    for (int i = 0; i < down; i++) {
        const rect column = column_of(on_its_side, i, down, DASH_GAP);
        rect row = {column.y, column.x, column.h, column.w};
        draw_fill(paint, cut_left(&row, DASH_WIDTH), ink);
        draw_fill(paint, cut_right(&row, DASH_WIDTH), ink);
    }
}

static void offer_recovery(window *app, rect area) {
    char *label = text_format("Recover unsaved work on %s", path_base(app->recoverable));
    const rect box = centred(area, fminf(text_width(&app->ui.paint, label, FONT_BODY) + 60, area.w), 36);
    if (ui_button(&app->ui, box, (button){label, ICON_UNDO, LOOK_RAISED, .icon_colour = COLOUR_CAUTION}))
        editor_open(&app->editor, app->recoverable);
    free(label);
}

void show_invitation(window *app, rect area) {
    painter *paint = &app->ui.paint;
    if (SDL_GetCursor() != SDL_GetDefaultCursor())
        SDL_SetCursor(SDL_GetDefaultCursor());
    draw_fill(paint, area, SURROUND_COLOUR);
    const rect target = centred(area, fminf(area.w - 80, 620), fminf(area.h - 40, 400));
    draw_dashed_frame(paint, target, COLOUR_HOVER);
    rect column = centred(target, target.w - 40, app->recoverable ? 284 : 228);
    draw_icon(paint, ICON_PICTURE, cut_top(&column, 72), 72, COLOUR_ACCENT_LIGHT);
    draw_text(paint, "Drop a photo here", FONT_TITLE, cut_top(&column, 52), ALIGN_CENTRE, COLOUR_TEXT);
    draw_text(paint, "or a folder of photos, or a project", FONT_BODY, cut_top(&column, 18), ALIGN_CENTRE, COLOUR_DIM);
    const rect buttons = centred(cut_top(&column, 86), 330, 36);
    if (ui_button(&app->ui, column_of(buttons, 0, 2, 10), (button){"Open a photo", ICON_OPEN, .look = LOOK_PRIMARY}))
        perform(app, DO_OPEN);
    if (ui_button(&app->ui, column_of(buttons, 1, 2, 10), (button){"Open a folder", ICON_FOLDER, .look = LOOK_RAISED}))
        perform(app, DO_OPEN_FOLDER);
    if (app->recoverable)
        offer_recovery(app, column);
}
