#include "editor/gesture.h"

static const mark_kind kinds[TOOLS] = {MARK_LASSO, MARK_LASSO, MARK_KEEP, MARK_REMOVE, MARK_ERASE, MARK_EDGE};

bool tool_is_brush(tool used) {
    return mark_is_stroke(kinds[used]);
}

void gesture_begin(gesture *self, tool used, int size, const mark *marks, mark_pair pixel) {
    gesture_end(self);
    self->active = true;
    self->tool = used;
    self->draft =
        (mark){.previous = marks, .position = marks ? marks->position + 1 : 1, .kind = kinds[used], .size = size};
    gesture_extend(self, pixel);
}

void gesture_extend(gesture *self, mark_pair pixel) {
    mark *draft = &self->draft;
    if (draft->count && draft->pairs[draft->count - 1].x == pixel.x && draft->pairs[draft->count - 1].y == pixel.y)
        return;
    if (self->tool == TOOL_BOX && draft->count)
        self->points.size = sizeof pixel;
    bytes_append(&self->points, &pixel, sizeof pixel);
    draft->pairs = (const mark_pair *)self->points.data;
    draft->count = self->points.size / sizeof pixel;
}

cutout_box gesture_box(const gesture *self, const project *state) {
    return box_intersection(mark_extent(&self->draft), project_area(state));
}

static bool add_mark(const mark *draft, project_store *store, project *state) {
    const mark *stored = store_mark(store, draft);
    state->marks = stored ? stored : state->marks;
    return stored != NULL;
}

bool gesture_apply(const gesture *self, project_store *store, project *state) {
    if (tool_is_brush(self->tool))
        return box_intersection(mark_bounds(&self->draft), project_area(state)).width &&
               add_mark(&self->draft, store, state);
    const cutout_box box = gesture_box(self, state);
    if (box.width < self->draft.size || box.height < self->draft.size)
        return false;
    if (self->tool == TOOL_LASSO) {
        state->options.box = (cutout_box){0};
        return self->draft.count >= 3 && add_mark(&self->draft, store, state);
    }
    state->options.box = box;
    return !marks_lasso(state->marks) || add_mark(&(mark){.previous = state->marks, .kind = MARK_LASSO}, store, state);
}

void gesture_end(gesture *self) {
    bytes_free(&self->points);
    *self = (gesture){0};
}
