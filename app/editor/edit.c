// What the user does to the open photo.
#include "editor/editor.h"

#include "base/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SLIP = 6 }; // canvas pixels: a smaller box or lasso was meant as a click

static void show_change(editor *self) {
    self->remark[0] = self->problem.message[0] = '\0';
    editor_request(self);
}

static void edit(editor *self, const project *state, bool merge) {
    if (document_edit(self->current, state, merge, &self->problem))
        show_change(self);
}

void editor_step(editor *self, int steps) {
    if (self->gesture.active || !document_can_step(self->current, steps))
        return;
    document_step(self->current, steps);
    show_change(self);
}

// `segment` refuses these without the options that they belong to.
static void drop_idle_options(options *values) {
    if (!values->crop && !values->canvas[0])
        values->margin = 0;
    if (!values->background || strcmp(values->background, "blur") != 0)
        values->blur = 0;
}

static bool change_option(editor *self, project *state, const option *row, const char *text) {
    options source = options_defaults();
    if (text && row->type >= OPTION_TEXT)
        text = store_text(&self->store, text_format("%s", text));
    if (text && !option_set(&source, row, text, &self->problem))
        return false;
    source.given[row - option_table] = true;
    options_overlay(&state->options, &source);
    drop_idle_options(&state->options);
    return true;
}

bool editor_set_option(editor *self, const char *name, const char *text, bool merge) {
    const option *row = option_find(name, FOR_GUI);
    project state = *editor_state(self);
    if (!change_option(self, &state, row, text))
        return false;
    edit(self, &state, merge);
    const bool needs_finished_view = row->type == OPTION_BACKGROUND || row->type == OPTION_SIZE;
    if (text && needs_finished_view && extra_of_mode(self->mode) != EXTRA_CUTOUT)
        editor_set_mode(self, VIEW_CHECKERBOARD);
    return true;
}

bool thresholds_by_hand(const project *state) {
    return state->options.thresholds[0] < state->options.thresholds[1];
}

void editor_free_thresholds(editor *self, bool refine) {
    project state = *editor_state(self);
    change_option(self, &state, option_find("thresholds", FOR_GUI), NULL);
    change_option(self, &state, option_find("update", FOR_GUI), refine ? "always" : NULL);
    edit(self, &state, false);
}

static project without_hints(const editor *self) {
    project state = *editor_state(self);
    state.marks = NULL;
    state.options.box = (cutout_box){0};
    return state;
}

void editor_clear_hints(editor *self) {
    const project state = without_hints(self);
    edit(self, &state, false);
}

// The picture goes underneath the marks that are there, as `segment` has it.
static bool put_map_first(editor *self, const picture *map, mark_kind kind, project *state) {
    if (!map->image.pixels)
        return true;
    const size_t count = runs_of_picture(&map->image, NULL, 0);
    mark_pair *runs = malloc(count * sizeof *runs);
    const mark **order = marks_in_order(state->marks), *newest = NULL;
    if (runs && order) {
        runs_of_picture(&map->image, runs, count);
        newest = store_mark(&self->store, &(mark){.kind = kind, .size = state->width, .count = count, .pairs = runs});
    }
    for (const mark **next = order; newest && *next; next++) {
        mark relinked = **next;
        relinked.previous = newest;
        newest = store_mark(&self->store, &relinked);
    }
    free((void *)order);
    free(runs);
    state->marks = newest;
    return newest || app_fail_memory(&self->problem);
}

bool editor_absorb_hint_files(editor *self, project *state) {
    job reading = {.options = state->options, .photo.image = {.width = state->width, .height = state->height}};
    reading.options.prior = NULL;
    memset(reading.options.given, 0, sizeof reading.options.given); // or a cleared box would be refused as empty
    const bool done = job_read_hints(&reading, &self->problem) &&
                      put_map_first(self, &reading.trimap, MARK_TRIMAP, state) &&
                      put_map_first(self, &reading.edge_marks, MARK_EDGE_MAP, state);
    job_free(&reading);
    state->options.trimap = state->options.trimap_values = state->options.edge_marks = NULL;
    return done;
}

bool editor_load_trimap(editor *self, const char *path) {
    project state = without_hints(self);
    state.options.trimap = path;
    state.options.trimap_values = self->general.trimap_values;
    if (!editor_absorb_hint_files(self, &state))
        return false;
    edit(self, &state, false);
    editor_remark(self, "Loaded %s in place of the hints.", path_base(path));
    return true;
}

// Refining stops now, so that the worker is free when the stroke ends.
void editor_press(editor *self, tool used, double size, double x, double y) {
    const double pixels = (tool_is_brush(used) ? size : SLIP) / self->view.photo.scale;
    gesture_begin(&self->gesture, used, (int)fmin(fmax(round(pixels), 1), MARK_LIMIT), editor_state(self)->marks,
                  view_pixel(&self->view, x, y));
    worker_interrupt(self->worker);
}

void editor_drag(editor *self, double x, double y) {
    if (self->gesture.active)
        gesture_extend(&self->gesture, view_pixel(&self->view, x, y));
}

void editor_release(editor *self, bool apply) {
    if (!self->gesture.active)
        return;
    project state = *editor_state(self);
    self->gesture.draft.previous = state.marks;
    if (apply && gesture_apply(&self->gesture, &self->store, &state))
        edit(self, &state, false);
    else if (self->stage != STAGE_DONE)
        editor_request(self);
    gesture_end(&self->gesture);
}
