// The editor's life, and its exchange with the worker.
#include "editor/editor.h"

#include "base/names.h"
#include "editor/recovery.h"

#include <stdarg.h>

bool editor_start(editor *self, const options *general, doorbell bell, app_error *error) {
    *self = (editor){.general = *general, .view.photo.scale = 1};
    self->worker = worker_start(general, bell, error);
    return self->worker != NULL;
}

void editor_stop(editor *self) {
    worker_stop(self->worker);
    while (self->documents) {
        document *unwanted = self->documents;
        self->documents = unwanted->next;
        document_destroy(unwanted);
    }
    shown_clear(&self->pictures);
    gesture_end(&self->gesture);
    album_free(&self->album);
    store_free(&self->store);
}

const project *editor_state(const editor *self) {
    return &document_present(self->current)->state;
}

void editor_remark(editor *self, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(self->remark, sizeof self->remark, format, args);
    va_end(args);
}

void editor_request(editor *self) {
    const int next = self->album_position + 1;
    const task show = {.kind = TASK_SHOW,
                       .serial = ++self->serial,
                       .visit = self->visit,
                       .state = *editor_state(self),
                       .extra = extra_of_mode(self->mode),
                       .next_photo = next < self->album.count ? self->album.entries[next].photo : NULL};
    worker_submit(self->worker, &show, NULL);
    if (self->stage != STAGE_COMPILING)
        self->stage = self->pictures.photo.count ? STAGE_PREVIEWING : STAGE_READING;
}

// A finished cutout may lie on a canvas that is larger than the photo.
static void update_extent(editor *self) {
    const cutout_box photo = project_area(editor_state(self));
    const bool finished = extra_of_mode(self->mode) == EXTRA_CUTOUT;
    view_set_extent(&self->view, finished ? box_union(photo, self->pictures.result.frame) : photo);
}

void editor_switch(editor *self, document *shown_next) {
    gesture_end(&self->gesture);
    shown_clear(&self->pictures);
    self->current = shown_next;
    self->visit++;
    self->summary = (cutout_summary){0};
    self->posterior[0] = self->posterior[1] = (cutout_threshold){0};
    self->remark[0] = '\0';
    self->view.zoomed = false;
    self->stage = STAGE_DONE;
    if (!shown_next)
        return;
    update_extent(self);
    editor_request(self);
}

void editor_set_mode(editor *self, view_mode mode) {
    const extra needed = extra_of_mode(mode);
    self->mode = mode;
    if (!self->current)
        return;
    update_extent(self);
    if (needed != EXTRA_NONE && (needed != self->pictures.result.extra_kind || self->stage != STAGE_DONE))
        editor_request(self);
}

static void take_summary(editor *self, const news *item) {
    self->summary = item->summary;
    for (int i = 0; i < 2 && !thresholds_by_hand(&item->task.state); i++)
        self->posterior[i] = item->summary.thresholds[i];
}

static void take_pictures(editor *self, news *item) {
    shown *pictures = &self->pictures;
    const bool latest = item->task.kind == TASK_SHOW && item->task.serial == self->serial;
    if (item->kind == NEWS_PHOTO) {
        shown_set_photo(pictures, item->photo);
        self->stage = STAGE_PREVIEWING;
    } else if (item->kind == NEWS_PREVIEW) {
        shown_set_preview(pictures, item->preview);
        self->histogram = item->histogram;
        self->solving_seconds = item->solving_seconds;
        take_summary(self, item);
        self->stage = latest ? STAGE_REFINING : STAGE_PREVIEWING;
    } else {
        shown_set_result(pictures, item->result);
        take_summary(self, item);
        update_extent(self);
        self->stage = latest ? STAGE_DONE : STAGE_PREVIEWING;
    }
    *item = (news){0};
}

// The serial of a save is the number of its revision. After a failure no revision counts as saved, so quitting asks.
static void end_save(editor *self, const task *save, bool worked) {
    self->saves_under_way--;
    if (save->kind == TASK_SAVE)
        editor_find_document(self, save->state.photo)->saved = worked ? save->serial : UINT64_MAX;
    if (worked)
        editor_remark(self, save->kind == TASK_SAVE ? "Saved %s and its project." : "Saved %s.", path_base(save->path));
}

static void take(editor *self, news *item) {
    const bool is_show = item->task.kind == TASK_SHOW, is_current = item->task.visit == self->visit;
    if (!is_show && (item->kind == NEWS_SAVED || item->kind == NEWS_FAILED))
        end_save(self, &item->task, item->kind == NEWS_SAVED);
    if (item->kind == NEWS_FAILED && (is_current || !is_show))
        self->problem = item->error;
    if (!is_current || item->kind == NEWS_SAVED)
        return;
    if (item->kind == NEWS_FAILED)
        self->stage = is_show ? STAGE_FAILED : self->stage;
    else if (item->kind == NEWS_COMPILING)
        self->stage = is_show ? STAGE_COMPILING : self->stage;
    else
        take_pictures(self, item);
}

static void back_up(editor *self, document *each) {
    const revision *present = document_present(each);
    if (document_is_unsaved(each) && (!each->has_backup || each->backed_up != present->number))
        recovery_write(&present->state, &self->problem);
    else if (!document_is_unsaved(each) && each->has_backup)
        recovery_remove(present->state.photo);
    each->has_backup = document_is_unsaved(each);
    each->backed_up = present->number;
}

void editor_update(editor *self) {
    for (news item; worker_collect(self->worker, &item); news_clear(&item))
        take(self, &item);
    for (document *each = self->documents; each; each = each->next)
        back_up(self, each);
}
