#include "editor/waiting.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static bool has_rung;

static void ring(void *user) {
    (void)user;
    pthread_mutex_lock(&lock);
    has_rung = true;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&lock);
}

const doorbell waiting_bell = {ring, NULL};

static void take_news(editor *self) {
    pthread_mutex_lock(&lock);
    while (!has_rung)
        pthread_cond_wait(&changed, &lock);
    has_rung = false;
    pthread_mutex_unlock(&lock);
    editor_update(self);
}

static bool is_at_rest(const editor *self) {
    return self->stage == STAGE_DONE || self->stage == STAGE_FAILED;
}

void wait_for_preview(editor *self) {
    editor_update(self);
    while (self->stage != STAGE_REFINING && !is_at_rest(self))
        take_news(self);
}

void wait_until_done(editor *self) {
    editor_update(self);
    while (self->saves_under_way || !is_at_rest(self))
        take_news(self);
}
