// Starting threads, and waiting for them.
#ifndef APP_BASE_THREAD_H
#define APP_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

// A thread that does a single thing. Starts as {0}.
typedef struct errand {
    pthread_t thread;
    bool running;
} errand;

// Where no thread can be started, the caller's does the work.
void errand_start(errand *self, void *(*run)(void *user), void *user);

// Waits for the work, if there is any.
void errand_finish(errand *self);

// Starts one that nobody waits for.
bool thread_start_detached(void *(*run)(void *user), void *user);

// For pthread_cond_timedwait().
struct timespec deadline_after(long milliseconds);

#endif
