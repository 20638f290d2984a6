// Wall time by stage.
#include "compute/driver.h"

#include <string.h>
#include <time.h>

double cutout_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void cutout_add_timing(cutout_context *context, const char *stage, double seconds) {
    int i = 0;
    while (i < context->timing_count && strcmp(context->timings[i].stage, stage) != 0)
        i++;
    if (i == CUTOUT_MAX_TIMINGS)
        return;
    if (i == context->timing_count)
        context->timings[context->timing_count++] = (cutout_timing){stage, 0};
    context->timings[i].seconds += seconds;
}

void cutout_begin_stage(cutout_context *context, const char *stage) {
    cutout_check(context, clFinish(context->queue), "queued work");
    const double now = cutout_now();
    if (context->stage)
        cutout_add_timing(context, context->stage, now - context->stage_start);
    context->stage = stage;
    context->stage_start = now;
}

int cutout_context_take_timings(cutout_context *context, cutout_timing timings[CUTOUT_MAX_TIMINGS]) {
    const int count = context->timing_count;
    memcpy(timings, context->timings, (size_t)count * sizeof *timings);
    context->timing_count = 0;
    return count;
}
