// Where the window's parts lie, and what floats above the rest.
#include "gui/window.h"

#include "job/record.h"

#include <math.h>

enum { TOOLBAR_HEIGHT = 62, VIEW_BAR_HEIGHT = 44, STATUS_HEIGHT = 30, STRIP_HEIGHT = 124, PANEL_WIDTH = 308 };
static const double tip_delay = 0.5;

// It takes room of its own, so that it hides nothing.
static void show_problem(window *app, rect *area) {
    painter *paint = &app->ui.paint;
    char *message = app->editor.problem.message;
    const float height = fminf(paragraph_height(paint, message, FONT_BODY, area->w - 96), 100);
    rect banner = cut_top(area, ceilf(height) + 24);
    draw_fill(paint, banner, COLOUR_PROBLEM);
    draw_icon(paint, ICON_WARNING, cut_left(&banner, 48), 20, COLOUR_PROBLEM_LIGHT);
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
