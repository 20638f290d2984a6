// The signals are blocked in every thread, the OpenCL driver's included, and one thread waits for them. A handler
// would not do: drivers built on LLVM install their own.
#include "job/interrupt.h"

#include "base/thread.h"
#include "job/say.h"

#include <signal.h>

enum { PATIENCE_MILLISECONDS = 3000 }; // a write to a full pipe may never end

static struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    sigset_t signals;
    int writers;
    bool ending;
    const char *farewell;
} watch = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static void *await_signal(void *unused) {
    int number = SIGTERM;
    sigwait(&watch.signals, &number);
    const struct timespec deadline = deadline_after(PATIENCE_MILLISECONDS);
    pthread_mutex_lock(&watch.lock);
    watch.ending = true;
    while (watch.writers > 0 && pthread_cond_timedwait(&watch.changed, &watch.lock, &deadline) == 0)
        continue;
    if (watch.farewell)
        say("%s", watch.farewell);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &watch.signals, NULL);
    raise(number);
    return unused;
}

void interrupt_watch(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&watch.signals);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) // as under nohup
            sigaddset(&watch.signals, numbers[i]);
    }
    pthread_sigmask(SIG_BLOCK, &watch.signals, NULL);
    if (!thread_start_detached(await_signal, NULL))
        pthread_sigmask(SIG_UNBLOCK, &watch.signals, NULL);
}

void interrupt_set_farewell(const char *message) {
    pthread_mutex_lock(&watch.lock);
    watch.farewell = message;
    pthread_mutex_unlock(&watch.lock);
}

void interrupt_defer(void) {
    pthread_mutex_lock(&watch.lock);
    while (watch.ending)
        pthread_cond_wait(&watch.changed, &watch.lock);
    watch.writers++;
    pthread_mutex_unlock(&watch.lock);
}

void interrupt_allow(void) {
    pthread_mutex_lock(&watch.lock);
    watch.writers--;
    pthread_cond_broadcast(&watch.changed);
    pthread_mutex_unlock(&watch.lock);
}
