// Sharing the host's work out to idle cores.
//
// Tasks are claimed one at a time, by the caller too, so nobody waits for a worker that is slow to wake. Most tasks
// take about as long as waking does, so beside a GPU a worker stays awake for a moment after its last one.
#include "compute/driver.h"

#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

// More threads than the default gain less than they cost the caller's in shared caches and clock speed.
enum { DEFAULT_THREADS = 4, MOST_THREADS = 64 };

static const double wakeful_seconds = 0.002;

typedef struct worker {
    struct workforce *force;
    pthread_t thread;
    cutout_context context; // holds the device and a failure, nothing else
} worker;

typedef struct workforce {
    cutout_task *task;
    void *user;
    int task_count;
    atomic_int unclaimed, unfinished;

    pthread_mutex_t lock; // sleepers see `unclaimed` rise and `dismissed` set under it
    pthread_cond_t wake;
    atomic_bool dismissed;
    int worker_count;
    worker workers[];
} workforce;

static void take_tasks(workforce *force, cutout_context *context) {
    for (int left = atomic_load(&force->unclaimed); left > 0;) {
        if (!atomic_compare_exchange_weak(&force->unclaimed, &left, left - 1))
            continue;
        force->task(context, force->user, force->task_count - left);
        atomic_fetch_sub(&force->unfinished, 1);
    }
}

static bool is_idle(workforce *force) {
    return atomic_load(&force->unclaimed) == 0 && !atomic_load(&force->dismissed);
}

static void await_tasks(workforce *force, double seconds_awake) {
    for (const double bedtime = cutout_now() + seconds_awake; cutout_now() < bedtime; sched_yield())
        if (!is_idle(force))
            return;
    pthread_mutex_lock(&force->lock);
    if (is_idle(force))
        pthread_cond_wait(&force->wake, &force->lock);
    pthread_mutex_unlock(&force->lock);
}

static void *work(void *user) {
    worker *self = user;
    const bool kernels_need_cores = cutout_context_device(&self->context)->is_cpu;
    while (!atomic_load(&self->force->dismissed)) {
        take_tasks(self->force, &self->context);
        await_tasks(self->force, kernels_need_cores ? 0 : wakeful_seconds);
    }
    return NULL;
}

static int thread_count(const shared_device *device) {
    const long wanted = device->settings.host_threads, most = wanted > 0 ? MOST_THREADS : DEFAULT_THREADS;
    const long count = wanted > 0 ? wanted : sysconf(_SC_NPROCESSORS_ONLN);
    return (int)(count < 1 ? 1 : count < most ? count : most);
}

// Going without some threads, or all, is no failure.
static workforce *hire(shared_device *device) {
    const int wanted = thread_count(device) - 1;
    workforce *force = calloc(1, sizeof *force + (size_t)wanted * sizeof(worker));
    if (!force)
        return NULL;
    pthread_mutex_init(&force->lock, NULL);
    pthread_cond_init(&force->wake, NULL);
    for (worker *hired = force->workers; force->worker_count < wanted; hired++, force->worker_count++) {
        *hired = (worker){.force = force, .context.device = device};
        if (pthread_create(&hired->thread, NULL, work, hired) != 0)
            break;
    }
    return force;
}

void cutout_dismiss_workers(cutout_context *context) {
    workforce *force = context->workforce;
    if (!force)
        return;
    pthread_mutex_lock(&force->lock);
    atomic_store(&force->dismissed, true);
    pthread_cond_broadcast(&force->wake);
    pthread_mutex_unlock(&force->lock);
    for (int i = 0; i < force->worker_count; i++)
        pthread_join(force->workers[i].thread, NULL);
    pthread_cond_destroy(&force->wake);
    pthread_mutex_destroy(&force->lock);
    free(force);
}

static void share_out(cutout_context *context, int count, cutout_task *task, void *user) {
    workforce *force = context->workforce;
    force->task = task;
    force->user = user;
    force->task_count = count;
    atomic_store(&force->unfinished, count - 1);
    pthread_mutex_lock(&force->lock);
    atomic_store(&force->unclaimed, count - 1);
    pthread_cond_broadcast(&force->wake);
    pthread_mutex_unlock(&force->lock);

    task(context, user, 0);
    take_tasks(force, context);
    while (atomic_load(&force->unfinished) > 0)
        sched_yield();
    for (int i = 0; i < force->worker_count; i++) {
        cutout_error failure;
        if (cutout_conclude(&force->workers[i].context, &failure) != CUTOUT_OK)
            cutout_fail(context, failure.status, "%s", failure.message);
    }
}

void cutout_run_tasks(cutout_context *context, int count, cutout_task *task, void *user) {
    // Forks mean that the caller keeps the cores busy with threads of its own.
    const bool shared = count > 1 && atomic_load(&context->device->references) == 1;
    if (shared && !context->workforce)
        context->workforce = hire(context->device);
    if (shared && context->workforce)
        share_out(context, count, task, user);
    else
        for (int index = 0; index < count; index++)
            task(context, user, index);
}
