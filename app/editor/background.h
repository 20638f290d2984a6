// The threads that serve the window.
#ifndef APP_EDITOR_BACKGROUND_H
#define APP_EDITOR_BACKGROUND_H

#include <pthread.h>
#include <stdbool.h>

// Rung from any thread when there is something to collect.
typedef struct doorbell {
    void (*ring)(void *user);
    void *user;
} doorbell;

// One that waits for work, with the lock for what it shares.
typedef struct background {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed; // there is new work, or `stopping` is set
    bool stopping;
} background;

bool background_start(background *self, void *(*serve)(void *user), void *user);

// Sets `stopping`, waits for the thread to return, and destroys the lock.
void background_stop(background *self);

#endif
