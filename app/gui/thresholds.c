// The histogram of scores by class, with the two thresholds on it: their posteriors, and handles to move them.
#include "gui/window.h"

#include <math.h>

enum { PLOT_HEIGHT = 112, HANDLE_WIDTH = 10, HANDLE_HEIGHT = 14, CLASSES = 3 };
static const colour class_colours[CLASSES] = {0x76819a, COLOUR_CAUTION, 0x3dbb78};
static const float least_gap = 0.02F; // between the thresholds
static const float most_rhat = 1.05F; // of chains that agree

static float score_to_x(const threshold_plot *axis, rect area, float score) {
    return area.x + area.w * SDL_clamp((score - axis->lowest) / (axis->highest - axis->lowest), 0, 1);
}

static float x_to_score(const threshold_plot *axis, rect area, float x) {
    return axis->lowest + (axis->highest - axis->lowest) * SDL_clamp((x - area.x) / area.w, 0, 1);
}

static float bin_edge(const cutout_score_histogram *histogram, int bin) {
    return histogram->lowest + (histogram->highest - histogram->lowest) * (float)bin / CUTOUT_SCORE_BINS;
}

static float bin_total(const cutout_score_histogram *histogram, int bin) {
    return histogram->counts[0][bin] + histogram->counts[1][bin] + histogram->counts[2][bin];
}

// A bar's height is the logarithm of its count, or the few pixels near the thresholds would not show. The classes
// share it in proportion.
static void draw_bars(window *app, rect area) {
    const cutout_score_histogram *histogram = &app->editor.histogram;
    float most = 1;
    for (int bin = 0; bin < CUTOUT_SCORE_BINS; bin++)
        most = fmaxf(most, bin_total(histogram, bin));
    for (int bin = 0; bin < CUTOUT_SCORE_BINS; bin++) {
        const float total = bin_total(histogram, bin), height = area.h * log1pf(total) / log1pf(most);
        const float left = score_to_x(&app->plot, area, bin_edge(histogram, bin));
        const float right = score_to_x(&app->plot, area, bin_edge(histogram, bin + 1));
        rect bar = {left, area.y, right - left - 1, area.h};
        for (int outcome = 0; outcome < CLASSES && total > 0; outcome++)
            draw_fill(&app->ui.paint, cut_bottom(&bar, height * histogram->counts[outcome][bin] / total),
                      class_colours[outcome]);
    }
}

// The normal curve with the posterior's mean and deviation, at least wide enough to be seen.
static void draw_posterior(window *app, rect area, const cutout_threshold *posterior) {
    painter *paint = &app->ui.paint;
    const float middle = score_to_x(&app->plot, area, posterior->mean);
    const float spread = fmaxf(posterior->sd * area.w / (app->plot.highest - app->plot.lowest), 1.5F);
    SDL_FPoint last = {0};
    for (int step = 0; posterior->sd > 0 && step <= (int)(area.w * paint->scale); step++) {
        const float x = area.x + (float)step / paint->scale, z = (x - middle) / spread;
        const float height = area.h * expf(-z * z / 2);
        const SDL_FPoint top = {x, area.y + area.h - height};
        if (fabsf(z) < 3.5F) {
            draw_fill(paint, (rect){x, top.y, 1 / paint->scale, height}, faded(COLOUR_ACCENT, 0.3F));
            draw_line(paint, step ? last : top, top, 1.5F, COLOUR_ACCENT_LIGHT);
        }
        last = top;
    }
}

static void thresholds_now(const window *app, float values[2]) {
    const project *state = editor_state(&app->editor);
    for (int i = 0; i < 2; i++)
        values[i] = thresholds_by_hand(state) ? state->options.thresholds[i] : app->editor.posterior[i].mean;
}

// The axis takes in the bins that hold anything, and the thresholds.
static void fit_axis(threshold_plot *axis, const cutout_score_histogram *histogram, const float values[2]) {
    axis->lowest = values[0] - 1;
    axis->highest = values[1] + 1;
    for (int bin = 0; bin < CUTOUT_SCORE_BINS; bin++)
        if (bin_total(histogram, bin) > 0) {
            axis->lowest = fminf(axis->lowest, bin_edge(histogram, bin));
            axis->highest = fmaxf(axis->highest, bin_edge(histogram, bin + 1));
        }
}

// A handle that meets the other pushes it along.
static void drag_handles(window *app, rect well, rect area, float values[2]) {
    ui *controls = &app->ui;
    threshold_plot *plot = &app->plot;
    if (!ui_holds(controls, well)) {
        fit_axis(plot, &app->editor.histogram, values);
        return;
    }
    if (controls->pressed) {
        plot->held = x_to_score(plot, area, controls->pointer.x) > (values[0] + values[1]) / 2;
        plot->grip = controls->pointer.x - score_to_x(plot, area, values[plot->held]);
        plot->grip = fabsf(plot->grip) <= HANDLE_WIDTH ? plot->grip : 0;
    }
    const float score = x_to_score(plot, area, controls->pointer.x - plot->grip);
    if (fabsf(score - values[plot->held]) < least_gap / 2)
        return;
    values[0] = plot->held ? fminf(values[0], score - least_gap) : score;
    values[1] = plot->held ? score : fmaxf(values[1], score + least_gap);
    char text[OPTION_TEXT_SIZE];
    snprintf(text, sizeof text, "%.2f,%.2f", values[0], values[1]);
    editor_set_option(&app->editor, "thresholds", text, ui_continues_drag(controls));
}

static void show_plot(window *app, rect well, float values[2]) {
    painter *paint = &app->ui.paint;
    rect area = inset(well, HANDLE_WIDTH + 2, 0);
    cut_top(&area, 8);
    const rect rail = cut_bottom(&area, HANDLE_HEIGHT + 7);
    drag_handles(app, well, area, values);
    draw_bars(app, area);
    draw_fill(paint, (rect){rail.x, rail.y, rail.w, 1}, COLOUR_OFF);
    for (int i = 0; i < 2; i++)
        draw_posterior(app, area, &app->editor.posterior[i]);
    for (int i = 0; i < 2; i++) {
        const float x = roundf(score_to_x(&app->plot, area, values[i]));
        const rect handle = {i ? x : x + 1 - HANDLE_WIDTH, rail.y + 3, HANDLE_WIDTH, HANDLE_HEIGHT};
        draw_fill(paint, (rect){x, area.y - 3, 1, area.h + HANDLE_HEIGHT}, COLOUR_WHITE);
        draw_rounded(paint, handle, 3, COLOUR_WHITE);
        draw_icon(paint, i ? ICON_RIGHT : ICON_LEFT, handle, 10, COLOUR_WELL);
    }
    if (!thresholds_by_hand(editor_state(&app->editor))) // or it would hide the readings after each drag
        ui_tip(&app->ui, well,
               "Pixels by score. Drag the handles left to keep more, right to keep less, apart to soften", NULL);
}

static bool is_sampled(const cutout_threshold *threshold) {
    return threshold->ess > 0;
}

static void draw_legend(painter *paint, rect row, bool sampled) {
    const char *const names[CLASSES + 1] = {"Background", "Mixed", "Subject", sampled ? "Posterior" : "Prior"};
    for (int i = 0; i <= CLASSES; i++) {
        draw_rounded(paint, centred(cut_left(&row, 8), 8, 8), 2, i < CLASSES ? class_colours[i] : COLOUR_ACCENT);
        cut_left(&row, 4);
        const rect name = cut_left(&row, ceilf(text_width(paint, names[i], FONT_SMALL)) + 9);
        draw_text(paint, names[i], FONT_SMALL, name, ALIGN_LEFT, COLOUR_DIM);
    }
}

static void draw_reading(window *app, rect row, int index, float value) {
    painter *paint = &app->ui.paint;
    const project *state = editor_state(&app->editor);
    const cutout_threshold *posterior = &app->editor.posterior[index];
    const bool sampled = !thresholds_by_hand(state) && is_sampled(posterior);
    char text[64];
    draw_text(paint, index ? "Upper" : "Lower", FONT_SMALL, cut_left(&row, 46), ALIGN_LEFT, COLOUR_DIM);
    snprintf(text, sizeof text, sampled ? "%.2f \u00b1 %.2f" : "%.2f", value, posterior->sd);
    draw_text(paint, text, FONT_SMALL, cut_left(&row, sampled ? 84 : 50), ALIGN_LEFT, COLOUR_TEXT);
    const char *source = thresholds_by_hand(state) ? "set by hand" : "from the profile";
    snprintf(text, sizeof text, "R-hat %.2f   ESS %.0f", posterior->rhat, posterior->ess);
    draw_text(paint, sampled ? text : source, FONT_SMALL, row, ALIGN_RIGHT,
              sampled && posterior->rhat > most_rhat ? COLOUR_CAUTION : COLOUR_DIM);
}

void show_thresholds(window *app, rect *column) {
    painter *paint = &app->ui.paint;
    const rect well = cut_top(column, PLOT_HEIGHT);
    draw_rounded(paint, well, 6, COLOUR_WELL);
    draw_legend(paint, cut_top(column, 24), is_sampled(&app->editor.posterior[0]));
    rect readings = cut_top(column, 36);
    if (app->editor.summary.width) {
        float values[2];
        thresholds_now(app, values);
        show_plot(app, well, values);
        for (int i = 0; i < 2; i++)
            draw_reading(app, cut_top(&readings, 18), i, values[i]);
    } else {
        draw_text(paint, "No scores yet", FONT_SMALL, well, ALIGN_CENTRE, COLOUR_OFF);
    }
    cut_top(column, 8);
    rect buttons = cut_top(column, 30);
    action_button(app, cut_left(&buttons, 78), DO_REFINE, LOOK_RAISED, true);
    action_button(app, inset(cut_left(&buttons, 82), 8, 0), DO_RESET_THRESHOLDS, LOOK_RAISED, true);
    action_button(app, buttons, DO_SAVE_PROFILE, LOOK_RAISED, true);
    cut_top(column, 4);
}
