// What this process may use, and sharing out memory.
#ifndef APP_BASE_RESOURCES_H
#define APP_BASE_RESOURCES_H

#include <pthread.h>
#include <stddef.h>

// Both respect the limits of a container or a scheduler's job.
int available_cores(void);
size_t available_memory(void);

// Threads share it.
typedef struct budget {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t limit, taken;
    size_t next_ticket, served;
} budget;

void budget_start(budget *memory, size_t limit);

// Waits, in order of arrival, until the bytes fit or nothing else is taken.
void budget_take(budget *memory, size_t bytes);
void budget_give(budget *memory, size_t bytes);

#endif
