#include "editor/worker.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct worker {
    solver *solver;
    doorbell bell;
    _Atomic uint64_t wanted; // the serial of the task to show in full

    background shared; // its lock guards the rest
    byte_array saves;  // tasks, oldest first
    task show;
    bool has_show;
    news *oldest;
};

static void post(void *user, news *item) {
    worker *self = user;
    news *moved = malloc(sizeof *moved);
    if (!moved)
        return;
    *moved = *item;
    *item = (news){0};
    pthread_mutex_lock(&self->shared.lock);
    news **end = &self->oldest;
    while (*end)
        end = &(*end)->next;
    *end = moved;
    pthread_mutex_unlock(&self->shared.lock);
    self->bell.ring(self->bell.user);
}

static bool is_wanted(void *user, const task *work) {
    worker *self = user;
    return atomic_load(&self->wanted) == work->serial;
}

static bool await_task(worker *self, task *work) {
    pthread_mutex_lock(&self->shared.lock);
    while (!self->saves.size && !self->has_show && !self->shared.stopping)
        pthread_cond_wait(&self->shared.changed, &self->shared.lock);
    const bool found = self->saves.size || !self->shared.stopping;
    if (self->saves.size) {
        memcpy(work, self->saves.data, sizeof *work);
        self->saves.size -= sizeof *work;
        memmove(self->saves.data, self->saves.data + sizeof *work, self->saves.size);
    } else {
        *work = self->show;
        self->has_show = false;
    }
    pthread_mutex_unlock(&self->shared.lock);
    return found;
}

static void *serve(void *user) {
    worker *self = user;
    solver_start(self->solver);
    for (task work; await_task(self, &work);)
        solver_run(self->solver, &work);
    return NULL;
}

worker *worker_start(const options *general, doorbell bell, app_error *error) {
    worker *self = calloc(1, sizeof *self);
    if (self) {
        self->bell = bell;
        self->solver = solver_create(general, (solver_link){post, is_wanted, self});
        if (self->solver && background_start(&self->shared, serve, self))
            return self;
        solver_destroy(self->solver);
        free(self);
    }
    app_fail_memory(error);
    return NULL;
}

void worker_stop(worker *self) {
    if (!self)
        return;
    worker_interrupt(self);
    background_stop(&self->shared);
    solver_destroy(self->solver);
    while (self->oldest) {
        news *unread = self->oldest;
        self->oldest = unread->next;
        news_clear(unread);
        free(unread);
    }
    bytes_free(&self->saves);
    free(self);
}

bool worker_submit(worker *self, const task *work, app_error *error) {
    bool queued = true;
    pthread_mutex_lock(&self->shared.lock);
    if (work->kind == TASK_SHOW) {
        self->show = *work;
        self->has_show = true;
        atomic_store(&self->wanted, work->serial);
    } else {
        queued = bytes_append(&self->saves, work, sizeof *work);
    }
    pthread_cond_signal(&self->shared.changed);
    pthread_mutex_unlock(&self->shared.lock);
    return queued || app_fail_memory(error);
}

void worker_interrupt(worker *self) {
    atomic_store(&self->wanted, UINT64_MAX);
}

bool worker_collect(worker *self, news *item) {
    pthread_mutex_lock(&self->shared.lock);
    news *oldest = self->oldest;
    if (oldest)
        self->oldest = oldest->next;
    pthread_mutex_unlock(&self->shared.lock);
    if (!oldest)
        return false;
    *item = *oldest;
    free(oldest);
    return true;
}
