// The toolbar, the bar of views above the canvas, and the status line.
#include "gui/window.h"

#include "base/names.h"

#include <math.h>

static void draw_bar(painter *paint, rect *area, bool at_top) {
    draw_fill(paint, *area, COLOUR_PANEL);
    draw_fill(paint, at_top ? cut_bottom(area, 1) : cut_top(area, 1), COLOUR_LINE);
}

static void draw_divider(painter *paint, rect *area) {
    draw_fill(paint, centred(cut_left(area, 15), 1, area->h - 16), COLOUR_LINE);
}

static void show_tools(window *app, rect *area, action first, action last, float width) {
    for (action each = first; each <= last; each++)
        action_button(app, inset(cut_left(area, width), 1, 0), each, LOOK_TOOL, true);
    draw_divider(&app->ui.paint, area);
}

// The slider is finer for small brushes.
static void show_brush_size(window *app, rect area) {
    char size[16];
    snprintf(size, sizeof size, "%.0f", app->brush_size);
    ui_tip(&app->ui, area, "The brush's size on the screen: zoom in for finer work", "[ and ]");
    const rect caption = inset(cut_bottom(&area, 23), 7, 0);
    draw_text(&app->ui.paint, "Brush size", FONT_SMALL, caption, ALIGN_LEFT, COLOUR_DIM);
    draw_text(&app->ui.paint, size, FONT_SMALL, caption, ALIGN_RIGHT, COLOUR_TEXT);
    float share = sqrtf((app->brush_size - 1) / (LARGEST_BRUSH - 1));
    cut_top(&area, 6);
    if (ui_slider(&app->ui, area, &share))
        app->brush_size = roundf(1 + share * share * (LARGEST_BRUSH - 1));
}

void show_toolbar(window *app, rect area) {
    draw_bar(&app->ui.paint, &area, true);
    area = inset(area, 8, 5);
    const float width = area.w < 1000 ? 54 : 60;
    cut_right(&area, 6);
    action_button(app, centred(cut_right(&area, 92), 92, 36), DO_SAVE, LOOK_PRIMARY, true);
    action_button(app, centred(cut_right(&area, 52), 36, 36), DO_HELP, LOOK_FLAT, false);
    show_tools(app, &area, DO_OPEN, DO_OPEN_FOLDER, width - 4);
    show_tools(app, &area, DO_UNDO, DO_CLEAR_HINTS, width - 4);
    show_tools(app, &area, DO_BOX, DO_EDGE, width);
    if (app->editor.current && tool_is_brush(app->editor.tool) && area.w >= 100)
        show_brush_size(app, cut_left(&area, fminf(area.w, 170)));
}

static void show_zoom(window *app, rect *area, bool roomy) {
    char percent[16];
    snprintf(percent, sizeof percent, "%.0f%%", 100 * app->editor.view.photo.scale);
    action_button(app, cut_right(area, 30), DO_FIT, LOOK_FLAT, false);
    if (roomy)
        action_button(app, cut_right(area, 30), DO_ZOOM_IN, LOOK_FLAT, false);
    const rect reading = cut_right(area, 54);
    ui_tip(&app->ui, reading, action_table[DO_ACTUAL_SIZE].name, action_table[DO_ACTUAL_SIZE].keys);
    if (ui_button(&app->ui, reading, (button){.label = percent}))
        perform(app, DO_ACTUAL_SIZE);
    if (roomy)
        action_button(app, cut_right(area, 30), DO_ZOOM_OUT, LOOK_FLAT, false);
}

void show_view_bar(window *app, rect area) {
    ui *controls = &app->ui;
    draw_bar(&controls->paint, &area, true);
    area = inset(area, 10, 6);
    const bool roomy = area.w >= 700;
    show_zoom(app, &area, roomy);
    float widths[VIEW_ORIGINAL], total = 4;
    for (view_mode mode = 0; mode < VIEW_ORIGINAL; mode++) {
        widths[mode] = ceilf(text_width(&controls->paint, action_table[DO_OVERLAY + mode].label, FONT_BODY));
        widths[mode] += roomy ? 24 : 12;
        total += widths[mode];
    }
    rect modes = cut_left(&area, total);
    draw_rounded(&controls->paint, modes, 7, COLOUR_WELL);
    modes = inset(modes, 2, 2);
    for (view_mode mode = 0; mode < VIEW_ORIGINAL; mode++)
        action_button(app, cut_left(&modes, widths[mode]), DO_OVERLAY + mode, LOOK_FLAT, true);

    const rect eye = inset(cut_left(&area, 42), 5, 0);
    app->holds_eye = controls->down && ui_holds(controls, eye);
    ui_tip(controls, eye, action_table[DO_SHOW_ORIGINAL].tip, "O");
    ui_button(controls, eye, (button){.icon = ICON_EYE, .chosen = app->holds_eye || app->held_key == DO_SHOW_ORIGINAL});
    if (app->editor.mode == VIEW_SOLID)
        ui_swatches(controls, cut_left(&area, fminf(area.w, 140)), &app->solid);
}

static void show_fact(painter *paint, rect *area, char *text, colour ink) {
    draw_text(paint, text, FONT_SMALL, cut_right(area, text_width(paint, text, FONT_SMALL) + 22), ALIGN_RIGHT, ink);
    free(text);
}

void show_status(window *app, rect area) {
    painter *paint = &app->ui.paint;
    const editor *work = &app->editor;
    draw_bar(paint, &area, false);
    area = inset(area, 14, 0);
    if (work->current) {
        const project *state = editor_state(work);
        show_fact(paint, &area, text_format("%d \u00d7 %d", state->width, state->height), COLOUR_DIM);
        if (work->summary.width)
            show_fact(paint, &area, text_format("Confidence %.0f%%", 100 * work->summary.confidence), COLOUR_DIM);
        if (work->stage != STAGE_DONE && work->stage != STAGE_FAILED)
            show_fact(paint, &area, text_format(work->stage == STAGE_REFINING ? "Sharpening\u2026" : "Working\u2026"),
                      COLOUR_CAUTION);
    }
    draw_text(paint, editor_advice(work), FONT_BODY, area, ALIGN_LEFT, COLOUR_TEXT);
}
