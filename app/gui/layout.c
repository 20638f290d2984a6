// Where the window's parts lie, what stands in for a photo, and what floats above the rest.
#include "gui/window.h"

#include "base/names.h"
#include "job/record.h"

#include <math.h>

enum { TOOLBAR_HEIGHT = 62, VIEW_BAR_HEIGHT = 44, STATUS_HEIGHT = 30, STRIP_HEIGHT = 124, PANEL_WIDTH = 308 };
static const double tip_delay = 0.5;

static void draw_dashed_frame(painter *paint, rect area, colour ink) {
    const int across = (int)(area.w / 14), down = (int)(area.h / 14);
    for (int i = 0; i < across; i++)
        for (int side = 0; side < 2; side++)
            draw_fill(paint, column_of((rect){area.x, area.y + (float)side * (area.h - 2), area.w, 2}, i, across, 6),
                      ink);
    for (int i = 0; i < down; i++)
        for (int side = 0; side < 2; side++) {
            const rect dash = column_of((rect){area.y, 0, area.h, 0}, i, down, 6);
            draw_fill(paint, (rect){area.x + (float)side * (area.w - 2), dash.x, 2, dash.w}, ink);
        }
}

static void offer_recovery(window *app, rect area) {
    char *label = text_format("Recover unsaved work on %s", path_base(app->recoverable));
    const rect box = centred(area, fminf(text_width(&app->ui.paint, label, FONT_BODY) + 60, area.w), 36);
    if (ui_button(&app->ui, box, (button){label, ICON_UNDO, LOOK_RAISED, .icon_colour = COLOUR_CAUTION}))
        editor_open(&app->editor, app->recoverable);
    free(label);
}

static void show_invitation(window *app, rect area) {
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

// It takes room of its own, so that it hides nothing.
static void show_problem(window *app, rect *area) {
    painter *paint = &app->ui.paint;
    char *message = app->editor.problem.message;
    const float height = fminf(paragraph_height(paint, message, FONT_BODY, area->w - 96), 100);
    rect banner = cut_top(area, ceilf(height) + 24);
    draw_fill(paint, banner, 0x5c2129);
    draw_icon(paint, ICON_WARNING, cut_left(&banner, 48), 20, 0xffb3b9);
    const rect close = centred(cut_right(&banner, 48), 28, 28);
    banner = inset(banner, 0, 12);
    draw_clip(paint, &banner);
    draw_paragraph(paint, message, FONT_BODY, banner, COLOUR_WHITE);
    draw_clip(paint, NULL);
    ui_tip(&app->ui, close, "Dismiss", "Esc");
    if (ui_button(&app->ui, close, (button){.icon = ICON_CLOSE}))
        message[0] = '\0';
}

static void show_tip(window *app, rect area, rect last_anchor) {
    ui *controls = &app->ui;
    if (!controls->tip[0])
        controls->tip_anchor = (rect){0};
    if (!SDL_FRectEquals(&last_anchor, &controls->tip_anchor))
        app->pointed_at = seconds_now();
    if (controls->tip[0] && seconds_now() >= app->pointed_at + tip_delay)
        ui_draw_tip(controls, area);
    else if (controls->tip[0])
        window_wake_at(app, app->pointed_at + tip_delay);
}

void layout_window(window *app, rect area) {
    const rect last_anchor = app->ui.tip_anchor;
    const bool had_dialog = app->dialog != DIALOG_NONE;
    rect rest = area;
    app->ui.tip[0] = '\0';
    app->ui.reach = had_dialog ? (rect){0} : area;
    draw_clip(&app->ui.paint, NULL);
    show_toolbar(app, cut_top(&rest, TOOLBAR_HEIGHT));
    show_status(app, cut_bottom(&rest, STATUS_HEIGHT));
    if (app->editor.current)
        show_panel(app, cut_right(&rest, PANEL_WIDTH));
    if (app->editor.album.count)
        show_strip(app, cut_bottom(&rest, STRIP_HEIGHT));
    if (app->editor.current)
        show_view_bar(app, cut_top(&rest, VIEW_BAR_HEIGHT));
    if (app->editor.problem.message[0])
        show_problem(app, &rest);
    if (app->editor.current)
        show_canvas(app, rest);
    else
        show_invitation(app, rest);
    app->ui.reach = area;
    if (had_dialog)
        show_dialog(app, area);
    show_tip(app, area, last_anchor);
}
