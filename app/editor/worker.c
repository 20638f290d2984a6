#include "editor/worker.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct worker {
    pthread_t thread;
    solver *solver;
    doorbell bell;
    _Atomic uint64_t wanted; // the serial of the task to show in full

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t changed;
    byte_array saves; // tasks, oldest first
    task show;
    bool has_show, stopping;
    news *oldest;
};

static void post(void *user, news *item) {
    worker *self = user;
    news *moved = malloc(sizeof *moved);
    if (!moved)
        return;
    *moved = *item;
    *item = (news){0};
    pthread_mutex_lock(&self->lock);
    news **end = &self->oldest;
    while (*end)
        end = &(*end)->next;
    *end = moved;
    pthread_mutex_unlock(&self->lock);
    self->bell.ring(self->bell.user);
}

static bool is_wanted(void *user, const task *work) {
    worker *self = user;
    return atomic_load(&self->wanted) == work->serial;
}

static bool await_task(worker *self, task *work) {
    pthread_mutex_lock(&self->lock);
    while (!self->saves.size && !self->has_show && !self->stopping)
        pthread_cond_wait(&self->changed, &self->lock);
    const bool found = self->saves.size || !self->stopping;
    if (self->saves.size) {
        memcpy(work, self->saves.data, sizeof *work);
        self->saves.size -= sizeof *work;
        memmove(self->saves.data, self->saves.data + sizeof *work, self->saves.size);
    } else {
        *work = self->show;
        self->has_show = false;
    }
    pthread_mutex_unlock(&self->lock);
    return found;
}

static void *serve(void *user) {
    worker *self = user;
    for (task work; await_task(self, &work);)
        solver_run(self->solver, &work);
    return NULL;
}

static void destroy(worker *self) {
    solver_destroy(self->solver);
    for (news item; worker_collect(self, &item);)
        news_clear(&item);
    bytes_free(&self->saves);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

worker *worker_start(const options *general, doorbell bell, app_error *error) {
    worker *self = calloc(1, sizeof *self);
    if (self) {
        self->bell = bell;
        pthread_mutex_init(&self->lock, NULL);
        pthread_cond_init(&self->changed, NULL);
        self->solver = solver_create(general, (solver_link){post, is_wanted, self});
        if (self->solver && pthread_create(&self->thread, NULL, serve, self) == 0)
            return self;
        destroy(self);
    }
    app_fail_memory(error);
    return NULL;
}

void worker_stop(worker *self) {
    if (!self)
        return;
    worker_interrupt(self);
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    destroy(self);
}

bool worker_submit(worker *self, const task *work, app_error *error) {
    bool queued = true;
    pthread_mutex_lock(&self->lock);
    if (work->kind == TASK_SHOW) {
        self->show = *work;
        self->has_show = true;
        atomic_store(&self->wanted, work->serial);
    } else {
        queued = bytes_append(&self->saves, work, sizeof *work);
    }
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return queued || app_fail_memory(error);
}

void worker_interrupt(worker *self) {
    atomic_store(&self->wanted, UINT64_MAX);
}

bool worker_collect(worker *self, news *item) {
    pthread_mutex_lock(&self->lock);
    news *oldest = self->oldest;
    if (oldest)
        self->oldest = oldest->next;
    pthread_mutex_unlock(&self->lock);
    if (!oldest)
        return false;
    *item = *oldest;
    free(oldest);
    return true;
}
