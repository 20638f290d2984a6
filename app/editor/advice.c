// The status line: what is happening, or what to do next.
#include "editor/editor.h"

static const char *tool_advice(const editor *self) {
    static const char *const advice[TOOLS] = {
        "Drag a box round the subject, or press Ctrl+S if the cut is right already.",
        "Draw a loose loop round the subject.",
        "Dab on parts of the subject that are missing; the right button removes. Ctrl+S saves.",
        "Dab on background that is left; the right button keeps. Ctrl+S saves.",
        "Rub over brush marks to take them away.",
        "Paint over hair, fur and blur to give them a soft edge.",
    };
    const project *state = editor_state(self);
    if ((self->tool == TOOL_BOX && state->options.box.width) || (self->tool == TOOL_LASSO && marks_lasso(state->marks)))
        return "Fix what is wrong with Keep (K) and Remove (R), then press Ctrl+S to save.";
    return advice[self->tool];
}

static const char *failure_advice(const editor *self) {
    if (!self->pictures.photo.count)
        return self->album.count ? "This photo cannot be opened. The arrow keys go to the others."
                                 : "This photo cannot be opened. Drop another here, or press Ctrl+O.";
    return self->summary.width && document_can_step(self->current, -1)
               ? "That could not be cut out. Ctrl+Z undoes the last change."
               : "This photo could not be cut out.";
}

const char *editor_advice(const editor *self) {
    if (!self->current)
        return self->album.count ? failure_advice(self) : "Drop a photo here, or press Ctrl+O to open one.";
    if (self->stage == STAGE_COMPILING)
        return "Preparing this step for your device. That takes a few seconds, the first time only.";
    if (self->saves_under_way)
        return "Saving\u2026";
    if (self->remark[0])
        return self->remark;
    if (self->stage == STAGE_FAILED)
        return failure_advice(self);
    return self->stage == STAGE_READING ? "Reading the photo\u2026" : tool_advice(self);
}
