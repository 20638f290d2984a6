#include "editor/waiting.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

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

void wait_for_photo(editor *self) {
    editor_update(self);
    while (!self->pictures.photo.count && !is_at_rest(self))
        take_news(self);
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

static char state_folder[] = "/tmp/cutout-state-XXXXXX";

static void remove_state_folder(void) {
    if (chdir(state_folder) == 0)
        rmdir("cutout");
    rmdir(state_folder);
}

bool isolate_recovery(void) {
    return mkdtemp(state_folder) && setenv("XDG_STATE_HOME", state_folder, true) == 0 &&
           atexit(remove_state_folder) == 0;
}
