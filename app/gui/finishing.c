// A control for each finishing option, made from its row of the option table.
#include "gui/window.h"

#include "base/names.h"

#include <math.h>

enum { ROW_HEIGHT = 30, SWITCH_HEIGHT = 26, LABEL_WIDTH = 66, MAX_CHOICES = 4 };
enum { USUAL_RADIUS = 100, USUAL_MARGIN = 500 };

// "keep-largest" is shown as "Keep largest".
static const char *label_of(const char *name, char label[OPTION_TEXT_SIZE]) {
    SDL_strlcpy(label, name, OPTION_TEXT_SIZE);
    for (char *dash = strchr(label, '-'); dash; dash = strchr(dash, '-'))
        *dash = ' ';
    label[0] = (char)SDL_toupper(label[0]);
    return label;
}

static const options *values_of(const window *app) {
    return &editor_state(&app->editor)->options;
}

static void show_field(window *app, rect area, const option *row, const char *placeholder) {
    char buffer[OPTION_TEXT_SIZE];
    const char *text = option_text(values_of(app), row, buffer);
    if (row->type == OPTION_REAL)
        snprintf(buffer, sizeof buffer, "%g", *(const float *)option_value(values_of(app), row));
    const char *typed = ui_field(&app->ui, area, row, text ? text : "", placeholder);
    if (typed && strcmp(typed, text ? text : "") != 0)
        editor_set_option(&app->editor, row->name, typed[0] ? typed : NULL, false);
}

// The slider covers the usual values, finely near zero. Larger ones are typed.
static void show_number(window *app, rect area, const option *row) {
    char text[OPTION_TEXT_SIZE];
    show_field(app, cut_right(&area, 50), row, "");
    cut_right(&area, 6);
    const float value = strtof(option_text(values_of(app), row, text), NULL);
    const float range = row->most > CUTOUT_MAX_RADIUS ? USUAL_MARGIN : USUAL_RADIUS;
    const float steps = row->type == OPTION_REAL ? 2 : 1; // to a pixel
    float share = sqrtf(value / range);
    const bool held = ui_slider(&app->ui, area, &share);
    const float chosen = roundf(share * share * range * steps) / steps;
    snprintf(text, sizeof text, "%g", chosen);
    if (held && chosen != value)
        editor_set_option(&app->editor, row->name, text, ui_continues_drag(&app->ui));
}

static void show_choice(window *app, rect area, const option *row) {
    char buffers[MAX_CHOICES][OPTION_TEXT_SIZE];
    const char *labels[MAX_CHOICES];
    int count = 0;
    for (; count < MAX_CHOICES && row->choices[count]; count++)
        labels[count] = label_of(row->choices[count], buffers[count]);
    const int chosen = *(const int *)option_value(values_of(app), row);
    const int clicked = ui_choice(&app->ui, area, labels, count, chosen);
    if (clicked >= 0 && clicked != chosen)
        editor_set_option(&app->editor, row->name, row->choices[clicked], false);
}

static void show_background_colour(window *app, rect area, const option *row) {
    unsigned char rgb[3] = {0};
    colour_parse(values_of(app)->background, rgb);
    colour chosen = (colour)rgb[0] << 16 | (colour)rgb[1] << 8 | rgb[2];
    show_field(app, cut_right(&area, 84), row, "#rrggbb");
    if (!ui_swatches(&app->ui, cut_left(&area, 150), &chosen))
        return;
    char text[16];
    snprintf(text, sizeof text, "#%06x", chosen);
    editor_set_option(&app->editor, row->name, text, false);
}

static void show_background(window *app, rect *column, const option *row) {
    enum { NONE, COLOUR, BLUR, PICTURE, KINDS };
    static const char *const labels[KINDS] = {"None", "Colour", "Blur", "Picture"};
    static const char *const texts[KINDS] = {NULL, "#ffffff", "blur"};
    const char *text = values_of(app)->background;
    int kind = text ? PICTURE : NONE;
    if (text && !option_path(values_of(app), row))
        kind = text[0] == '#' ? COLOUR : BLUR;
    draw_text(&app->ui.paint, "Background", FONT_BODY, cut_top(column, 26), ALIGN_LEFT, COLOUR_DIM);
    const int clicked = ui_choice(&app->ui, cut_top(column, 28), labels, KINDS, kind);
    cut_top(column, 4);
    if (kind == COLOUR)
        show_background_colour(app, inset(cut_top(column, ROW_HEIGHT), 0, 2), row);
    if (kind == PICTURE)
        draw_text(&app->ui.paint, path_base(text), FONT_SMALL, cut_top(column, ROW_HEIGHT), ALIGN_RIGHT, COLOUR_DIM);
    if (clicked == PICTURE)
        perform(app, DO_CHOOSE_BACKGROUND);
    else if (clicked >= 0 && clicked != kind)
        editor_set_option(&app->editor, row->name, texts[clicked], false);
}

static void show_switches(window *app, rect *column) {
    rect line = {0};
    int count = 0;
    for (const option *row = option_table; row->name; row++) {
        if (row->group != GROUP_FINISH || row->type != OPTION_SWITCH)
            continue;
        line = count % 2 ? line : cut_top(column, SWITCH_HEIGHT);
        const rect area = column_of(line, count++ % 2, 2, 8);
        const bool on = *(const bool *)option_value(values_of(app), row);
        char label[OPTION_TEXT_SIZE];
        ui_tip(&app->ui, area, row->help, NULL);
        if (ui_checkbox(&app->ui, area, label_of(row->name, label), on))
            editor_set_option(&app->editor, row->name, on ? "false" : "true", false);
    }
    cut_top(column, 4);
}

static void show_labelled(window *app, rect area, const option *row) {
    char label[OPTION_TEXT_SIZE];
    const rect caption = cut_left(&area, LABEL_WIDTH);
    draw_text(&app->ui.paint, label_of(row->name, label), FONT_BODY, caption, ALIGN_LEFT, COLOUR_DIM);
    ui_tip(&app->ui, caption, row->help, NULL);
    if (row->type == OPTION_CHOICE)
        show_choice(app, inset(area, 0, 1), row);
    else if (row->type == OPTION_INTEGER || row->type == OPTION_REAL)
        show_number(app, inset(area, 0, 3), row);
    else
        show_field(app, inset(area, 0, 3), row, "Such as 800x600");
}

// Some options mean nothing without another.
static bool has_effect(const window *app, const option *row) {
    options trial = *values_of(app);
    return !option_set(&trial, row, "1", NULL) || options_check(&trial, NULL);
}

void show_finishing(window *app, rect *column) {
    show_switches(app, column);
    for (const option *row = option_table; row->name; row++) {
        if (row->group != GROUP_FINISH || row->type == OPTION_SWITCH || !has_effect(app, row))
            continue;
        if (row->type == OPTION_BACKGROUND)
            show_background(app, column, row);
        else
            show_labelled(app, cut_top(column, ROW_HEIGHT), row);
    }
}
