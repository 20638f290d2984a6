// Saving cutouts, projects, trimaps and profiles.
#include "editor/editor.h"

#include "base/names.h"
#include "profile/profile.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// NAME.cutout.png and NAME.cutout have the stem NAME.
static const char *with_ending(editor *self, const char *path, const char *ending) {
    const int suffix = (int)strlen(PROJECT_EXTENSION);
    int length = path_stem_length(path);
    if (length > suffix && strncmp(path + length - suffix, PROJECT_EXTENSION, (size_t)suffix) == 0)
        length -= suffix;
    return store_text(&self->store, text_format("%.*s%s", length, path, ending));
}

const char *editor_project_beside(editor *self, const char *cutout) {
    return with_ending(self, cutout, PROJECT_EXTENSION);
}

const char *editor_suggest_path(editor *self, save_kind kind) {
    const document *current = self->current;
    const project *state = editor_state(self);
    char ending[32];
    switch (kind) {
    case SAVE_CUTOUT:
        snprintf(ending, sizeof ending, ".cutout.%s", format_extension((file_format)state->options.format));
        return current->output ? current->output : with_ending(self, state->photo, ending);
    case SAVE_PROJECT:
        if (current->project_path)
            return current->project_path;
        return editor_project_beside(self, current->output ? current->output : state->photo);
    default:
        return with_ending(self, state->photo, kind == SAVE_TRIMAP ? ".trimap.png" : ".profile.json");
    }
}

bool editor_check_path(editor *self, save_kind kind, const char *path) {
    const project *state = editor_state(self);
    app_error *error = &self->problem;
    input_set inputs = {0};
    const write_policy policy = {.inputs = &inputs, .force = true, .make_folders = true};
    file_format format = FORMAT_PNG;
    const bool usable = (kind == SAVE_PROJECT || kind == SAVE_PROFILE || format_from_path(path, &format, error)) &&
                        project_list_inputs(state, &inputs, error) && file_check_output(path, &policy, error);
    input_set_free(&inputs);
    return usable;
}

// A project that went with the last cutout goes with the next one too. One that was named on its own stays put.
static const char *project_for(editor *self, const char *cutout) {
    const document *current = self->current;
    const bool follows =
        current->output && same_text(current->project_path, editor_project_beside(self, current->output));
    return current->project_path && !follows ? current->project_path : editor_project_beside(self, cutout);
}

const char *editor_would_replace(editor *self, save_kind kind, const char *path, const char *confirmed) {
    const document *current = self->current;
    const bool own = kind == SAVE_CUTOUT ? current->owns_output && same_text(current->output, path)
                                         : kind == SAVE_PROJECT && same_text(current->project_path, path);
    if (self->general.force)
        return NULL;
    if (!own && !same_text(confirmed, path) && access(path, F_OK) == 0)
        return path;
    const char *beside = kind == SAVE_CUTOUT ? project_for(self, path) : NULL;
    return beside && !same_text(current->project_path, beside) && access(beside, F_OK) == 0 ? beside : NULL;
}

static const write_policy replacing = {.force = true, .make_folders = true, .durable = true};

static bool save_project(editor *self, const char *path) {
    if (!project_write(path, editor_state(self), &replacing, &self->problem))
        return false;
    self->current->project_path = path;
    return true;
}

// The thresholds on show replace those of the last round, for the kind of hint in use.
static bool save_profile(editor *self, const char *path) {
    const options *values = &editor_state(self)->options;
    cutout_profile profile = *cutout_builtin_profile();
    if (!self->summary.width)
        return app_fail(&self->problem, APP_BAD_INPUT, "there are no thresholds until the photo has been cut");
    if (values->profile && !profile_read(values->profile, &profile, &self->problem))
        return false;
    const bool by_hand = thresholds_by_hand(editor_state(self));
    for (int i = 0; i < 2; i++)
        profile.models[self->summary.kind].rounds[CUTOUT_ROUNDS - 1].thresholds[i] =
            by_hand ? values->thresholds[i] : self->summary.thresholds[i].mean;
    return profile_write(path, &profile, &replacing, &self->problem);
}

static bool ask_worker(editor *self, save_kind kind, const char *path) {
    const task save = {.kind = kind == SAVE_CUTOUT ? TASK_SAVE : TASK_SAVE_TRIMAP,
                       .serial = document_present(self->current)->number,
                       .visit = self->visit,
                       .state = *editor_state(self),
                       .path = path};
    if (!worker_submit(self->worker, &save, &self->problem))
        return false;
    self->saves_under_way++;
    return true;
}

// The project comes first: it holds the work, and needs no device.
static bool save_cutout(editor *self, const char *path) {
    document *current = self->current;
    if (!save_project(self, project_for(self, path)))
        return false;
    current->output = path;
    current->owns_output = true;
    return ask_worker(self, SAVE_CUTOUT, path);
}

bool editor_save(editor *self, save_kind kind, const char *path) {
    path = store_text(&self->store, path_absolute(path));
    self->problem.message[0] = '\0';
    if (!editor_check_path(self, kind, path))
        return false;
    if (kind == SAVE_CUTOUT)
        return save_cutout(self, path);
    if (kind == SAVE_TRIMAP)
        return ask_worker(self, kind, path);
    if (!(kind == SAVE_PROJECT ? save_project(self, path) : save_profile(self, path)))
        return false;
    if (kind == SAVE_PROJECT)
        self->current->saved = document_present(self->current)->number;
    editor_remark(self, kind == SAVE_PROJECT ? "Saved %s." : "Saved %s. Give it to batch as --profile.",
                  path_base(path));
    return true;
}

document *editor_find_unsaved(const editor *self) {
    if (self->current && document_is_unsaved(self->current))
        return self->current;
    document *each = self->documents;
    while (each && !document_is_unsaved(each))
        each = each->next;
    return each;
}

void editor_discard(editor *self) {
    self->current->saved = document_present(self->current)->number;
    editor_update(self);
}
