// Opening photos, projects and folders.
#include "editor/editor.h"

#include "base/names.h"
#include "editor/recovery.h"
#include "image/read.h"

#include <stdlib.h>
#include <string.h>

// What is known of a photo before it is opened.
typedef struct opening {
    project state;
    const char *project_path, *output;
    options flags;
} opening;

// The command line's options, without those that are for what it opens.
static options flags_for_next(const editor *self) {
    options flags = options_defaults(), general = self->general;
    for (const option *row = option_table; row->name && self->has_opened; row++)
        if ((row->group == GROUP_HINTS && row->type != OPTION_TEXT) || row->group == GROUP_OUTPUTS ||
            row->group == GROUP_BATCH)
            general.given[row - option_table] = false;
    options_overlay(&flags, &general);
    return flags;
}

document *editor_find_document(const editor *self, const char *photo) {
    document *each = self->documents;
    while (each && strcmp(document_present(each)->state.photo, photo) != 0)
        each = each->next;
    return each;
}

static bool is_of_photo(const project *found, const project *state) {
    char *photo = path_absolute(found->photo);
    const bool same = strcmp(photo, state->photo) == 0 && project_check_size(found, state->width, state->height, NULL);
    free(photo);
    return same;
}

// Hints on the command line ask for a fresh start.
static void resume_saved_project(editor *self, opening *plan) {
    const options *flags = &plan->flags;
    const char *path = editor_project_beside(self, plan->output ? plan->output : plan->state.photo);
    project found;
    if (flags->box.width || flags->trimap || !project_read(path, &self->store, &found, NULL) ||
        !is_of_photo(&found, &plan->state))
        return;
    found.photo = plan->state.photo;
    plan->state = found;
    plan->project_path = path;
}

// The work comes back as a step of its own, so that undoing declines it.
static bool recover(editor *self, document *opened) {
    const project first = document_present(opened)->state;
    project found;
    if (!recovery_read(first.photo, &self->store, &found, &self->problem) || !found.photo ||
        !project_check_size(&found, first.width, first.height, &self->problem))
        return false;
    found.photo = first.photo;
    found.options.max_pixels = first.options.max_pixels;
    opened->has_backup = true;
    return document_edit(opened, &found, false, &self->problem);
}

static bool start_document(editor *self, opening *plan) {
    options_overlay(&plan->state.options, &plan->flags);
    if (!editor_absorb_hint_files(self, &plan->state))
        return false;
    document *opened = editor_find_document(self, plan->state.photo);
    bool recovered = false;
    if (opened) {
        const bool was_saved = !document_is_unsaved(opened);
        plan->state.photo = document_present(opened)->state.photo;
        if (!document_edit(opened, &plan->state, false, &self->problem))
            return false;
        opened->saved = was_saved ? document_present(opened)->number : opened->saved;
    } else {
        opened = document_create(&plan->state);
        if (!opened)
            return app_fail_memory(&self->problem);
        opened->next = self->documents;
        self->documents = opened;
        recovered = recover(self, opened);
    }
    opened->project_path = plan->project_path;
    opened->output = plan->output;
    opened->owns_output = plan->output && plan->project_path &&
                          strcmp(editor_project_beside(self, plan->output), plan->project_path) == 0;
    editor_switch(self, opened);
    if (recovered)
        editor_remark(self, "Recovered your unsaved work on this photo. Ctrl+Z sets it aside.");
    else if (plan->project_path)
        editor_remark(self, "Continuing %s.", path_base(plan->project_path));
    return true;
}

static const char *absolute(editor *self, const char *path) {
    return path ? store_text(&self->store, path_absolute(path)) : NULL;
}

static bool measure(editor *self, const char *photo, int *width, int *height) {
    byte_array file;
    const bool done = file_read(photo, &file, &self->problem) &&
                      picture_measure(&file, photo, (size_t)self->general.max_pixels, width, height, &self->problem);
    bytes_free(&file);
    return done;
}

static bool open_photo(editor *self, const char *path, opening *plan) {
    plan->state.photo = absolute(self, path);
    if (!measure(self, path, &plan->state.width, &plan->state.height))
        return false;
    document *known = editor_find_document(self, plan->state.photo);
    if (known && project_check_size(&document_present(known)->state, plan->state.width, plan->state.height, NULL)) {
        editor_switch(self, known);
        return true;
    }
    resume_saved_project(self, plan);
    return start_document(self, plan);
}

static bool open_project(editor *self, const char *path, opening *plan) {
    int width = 0, height = 0;
    if (!project_read(path, &self->store, &plan->state, &self->problem) ||
        !measure(self, plan->state.photo, &width, &height) ||
        !project_check_size(&plan->state, width, height, &self->problem))
        return false;
    plan->state.photo = absolute(self, plan->state.photo);
    plan->project_path = absolute(self, path);
    return start_document(self, plan);
}

void editor_go_to(editor *self, int album_position) {
    if (album_position < 0 || album_position >= self->album.count)
        return;
    const album_entry *entry = &self->album.entries[album_position];
    const char *name = album_name(&self->album, album_position, &self->store);
    opening plan = {.state.options = options_defaults(), .flags = self->album_flags, .output = entry->output};
    const char *results = absolute(self, plan.flags.outputs[OUTPUT_CUTOUT]);
    if (results)
        plan.output = store_text(
            &self->store, text_format("%s/%s.%s", results, name, format_extension((file_format)self->general.format)));
    self->album_position = album_position;
    self->problem.message[0] = '\0';
    if (!album_options(&self->album, album_position, &self->store, &plan.state.options, &self->problem) ||
        !open_photo(self, entry->photo, &plan))
        editor_switch(self, NULL);
}

void editor_return_to(editor *self, document *earlier) {
    const char *photo = document_present(earlier)->state.photo;
    int position = 0;
    while (position < self->album.count && strcmp(self->album.entries[position].photo, photo) != 0)
        position++;
    if (position == self->album.count)
        album_free(&self->album);
    self->album_position = position;
    editor_switch(self, earlier);
}

// What is newly opened starts with the box, so that a drag does not paint by surprise.
static void replace_album(editor *self, album opened, const options *flags) {
    album_free(&self->album);
    self->album = opened;
    self->album_flags = *flags;
    self->has_opened = true;
    self->tool = TOOL_BOX;
    editor_go_to(self, 0);
}

bool editor_open(editor *self, const char *path) {
    opening plan = {.state.options = options_defaults(), .flags = flags_for_next(self)};
    self->problem.message[0] = '\0';
    plan.output = absolute(self, plan.flags.outputs[OUTPUT_CUTOUT]);
    album opened = {0};
    const bool done = is_folder(path)         ? album_open(&opened, path, &plan.flags, &self->store, &self->problem)
                      : is_project_file(path) ? open_project(self, path, &plan)
                                              : open_photo(self, path, &plan);
    if (done)
        replace_album(self, opened, &plan.flags);
    return done;
}

bool editor_open_all(editor *self, const char *const *paths, size_t count) {
    if (count == 1)
        return editor_open(self, paths[0]);
    album opened;
    if (!album_of_files(&opened, paths, count, &self->store, &self->problem))
        return false;
    self->has_opened = true; // -o names one file, and not a folder for these
    const options flags = flags_for_next(self);
    replace_album(self, opened, &flags);
    return true;
}
