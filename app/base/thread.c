#include "base/thread.h"

#include <time.h>

void errand_start(errand *self, void *(*run)(void *user), void *user) {
    self->running = pthread_create(&self->thread, NULL, run, user) == 0;
    if (!self->running)
        run(user);
}

void errand_finish(errand *self) {
    if (self->running)
        pthread_join(self->thread, NULL);
    self->running = false;
}

bool thread_start_detached(void *(*run)(void *user), void *user) {
    pthread_t thread;
    return pthread_create(&thread, NULL, run, user) == 0 && pthread_detach(thread) == 0;
}

struct timespec deadline_after(long milliseconds) {
    const long long millisecond = 1000000, second = 1000 * millisecond;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const long long nanoseconds = now.tv_nsec + milliseconds * millisecond;
    return (struct timespec){.tv_sec = now.tv_sec + nanoseconds / second, .tv_nsec = nanoseconds % second};
}
