#define _GNU_SOURCE // NOLINT: for sched_getaffinity()
#include "base/resources.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char control_groups[] = "/sys/fs/cgroup";

static void read_line(const char *path, char *line, int size) {
    FILE *file = fopen(path, "re");
    if (!file || !fgets(line, size, file))
        line[0] = '\0';
    if (file)
        fclose(file);
}

// The tightest limit in a file of this process's control group or of those above it, as "LIMIT" or "LIMIT PERIOD".
static double group_limit(const char *name) {
    char group[PATH_MAX], path[2 * PATH_MAX], text[64];
    read_line("/proc/self/cgroup", group, sizeof group);
    group[strcspn(group, "\n")] = '\0';
    double tightest = INFINITY;
    for (char *end = strncmp(group, "0::", 3) == 0 ? group + strlen(group) : NULL; end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(path, sizeof path, "%s%s/%s", control_groups, group + 3, name);
        read_line(path, text, sizeof text);
        char *rest = NULL;
        const double limit = strtod(text, &rest), period = strtod(rest, NULL);
        if (limit > 0)
            tightest = fmin(tightest, period > 0 ? limit / period : limit);
    }
    return tightest;
}

static int core_count;

static void count_cores(void) {
    double cores = (double)sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    core_count = (int)fmax(1, ceil(fmin(cores, group_limit("cpu.max"))));
}

int available_cores(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count_cores);
    return core_count;
}

size_t available_memory(void) {
    return (size_t)fmin((double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE), group_limit("memory.max"));
}

void budget_start(budget *memory, size_t limit) {
    *memory = (budget){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .limit = limit};
}

void budget_take(budget *memory, size_t bytes) {
    pthread_mutex_lock(&memory->lock);
    const size_t ticket = memory->next_ticket++;
    while (ticket != memory->served || (memory->taken && memory->taken + bytes > memory->limit))
        pthread_cond_wait(&memory->changed, &memory->lock);
    memory->served++;
    memory->taken += bytes;
    pthread_cond_broadcast(&memory->changed);
    pthread_mutex_unlock(&memory->lock);
}

void budget_give(budget *memory, size_t bytes) {
    pthread_mutex_lock(&memory->lock);
    memory->taken -= bytes;
    pthread_cond_broadcast(&memory->changed);
    pthread_mutex_unlock(&memory->lock);
}
