// Sharing one piece of work out to the cores that are idle. Any thread may call these.
#ifndef APP_BASE_PARALLEL_H
#define APP_BASE_PARALLEL_H

#include <stdbool.h>
#include <stddef.h>

// Does the items from `first` up to `end`, and returns whether that worked.
typedef bool parallel_task(void *user, size_t first, size_t end);

// Runs the task on `count` items, `step` at a time, in any order, and stops early if it fails. The parts do not depend
// on the number of cores, so neither need the result.
bool parallel_for(size_t count, size_t step, parallel_task *task, void *user);

// How many parts that makes.
size_t parallel_parts(size_t count, size_t step);

// The step for items of this size, such as rows: long enough to be worth a thread, and short enough for the cache.
size_t parallel_step(size_t item_bytes);

// Says how many threads the program itself keeps busy; 1 at the start.
void parallel_set_busy(int threads);

#endif
