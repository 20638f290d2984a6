// The side panel: a column of sections that scrolls when the window is low.
#include "gui/window.h"

enum { MARGIN = 16, BUTTON_HEIGHT = 30, GAP = 8 };

static void show_heading(window *app, rect *column, const char *title, bool first) {
    if (!first)
        draw_fill(&app->ui.paint, centred(cut_top(column, 21), column->w + 2 * MARGIN, 1), COLOUR_LINE);
    draw_text(&app->ui.paint, title, FONT_STRONG, cut_top(column, 26), ALIGN_LEFT, COLOUR_TEXT);
    cut_top(column, 2);
}

static void show_pair(window *app, rect *column, action left, action right) {
    const rect row = cut_top(column, BUTTON_HEIGHT);
    action_button(app, column_of(row, 0, 2, GAP), left, LOOK_RAISED, true);
    action_button(app, column_of(row, 1, 2, GAP), right, LOOK_RAISED, true);
    cut_top(column, GAP);
}

static void show_files(window *app, rect *column) {
    show_pair(app, column, DO_LOAD_TRIMAP, DO_SAVE_TRIMAP);
    show_pair(app, column, DO_SAVE_PROJECT, DO_SAVE_AS);
}

void show_panel(window *app, rect area) {
    ui *controls = &app->ui;
    draw_fill(&controls->paint, area, COLOUR_PANEL);
    draw_fill(&controls->paint, cut_left(&area, 1), COLOUR_LINE);
    ui_scroll(controls, area, app->panel_height, &app->panel_scroll);
    const rect reach = ui_confine(controls, area);
    rect column = inset(area, MARGIN, 9);
    column.y -= app->panel_scroll;
    show_heading(app, &column, "Thresholds", true);
    show_thresholds(app, &column);
    show_heading(app, &column, "Finishing", false);
    show_finishing(app, &column);
    show_heading(app, &column, "Files", false);
    show_files(app, &column);
    app->panel_height = column.y + app->panel_scroll - area.y + 4;
    ui_end_confinement(controls, reach);
}
