#include "base/parallel.h"

#include "base/resources.h"

#include <stdatomic.h>

enum { PART_BYTES = 1 << 19, MOST_HELPERS = 63 };

static atomic_int busy_threads = 1, helping_threads;

typedef struct shared_work {
    size_t count, step;
    parallel_task *task;
    void *user;
    atomic_size_t next;
    atomic_bool failed;
} shared_work;

static void take_parts(shared_work *work) {
    for (size_t first = 0; !work->failed && (first = atomic_fetch_add(&work->next, work->step)) < work->count;)
        if (!work->task(work->user, first, work->count - first > work->step ? first + work->step : work->count))
            work->failed = true;
}

static void *help(void *work) {
    take_parts(work);
    helping_threads--;
    return NULL;
}

static bool start_helper(pthread_t *helper, shared_work *work) {
    const bool started =
        ++helping_threads + busy_threads <= available_cores() && pthread_create(helper, NULL, help, work) == 0;
    helping_threads -= !started;
    return started;
}

bool parallel_for(size_t count, size_t step, parallel_task *task, void *user) {
    shared_work work = {count, step, task, user};
    pthread_t helpers[MOST_HELPERS];
    size_t started = 0;
    while (started + 1 < parallel_parts(count, step) && started < MOST_HELPERS &&
           start_helper(&helpers[started], &work))
        started++;
    take_parts(&work);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
    return !work.failed;
}

size_t parallel_parts(size_t count, size_t step) {
    return (count + step - 1) / step;
}

size_t parallel_step(size_t item_bytes) {
    return parallel_parts(PART_BYTES, item_bytes);
}

void parallel_set_busy(int threads) {
    busy_threads = threads > 1 ? threads : 1;
}
