// A device with one in-order queue: the handle that all other work starts from.
#ifndef CUTOUT_CONTEXT_H
#define CUTOUT_CONTEXT_H

#include <cutout/device.h>

#ifdef __cplusplus
extern "C" {
#endif

// One thread at a time may use a context and what was made from it. Give other threads a fork.
//
// Calls that only queue work (buffer.h, kernel.h) return no status. The context keeps their first failure and skips
// later work; the next call that returns a status reports it, after which the context can be used again.
typedef struct cutout_context cutout_context;

typedef struct cutout_context_settings {
    int device;                     // CUTOUT_DEVICE_BEST (default), _GPU, _CPU or a position in the list
    const char *cache_directory;    // compiled kernels; null (default): $XDG_CACHE_HOME/cutout; "": no cache on disk
    bool without_doubles;           // behave as a device with no fp64; default false
    bool without_images;            // behave as a device with no images; default false
    bool time_kernels;              // wait for each launch and time it as a stage of its own; slow; default false
    int host_threads;               // for a solve, while there are no forks; 0 (default): one a core, up to 4
    void (*on_compile)(void *user); // called before a program is compiled from source, which takes a second or so
    void *user;
} cutout_context_settings;

cutout_context_settings cutout_context_defaults(void);

// Null settings mean the defaults.
cutout_status cutout_context_create(const cutout_context_settings *settings, cutout_context **context,
                                    cutout_error *error);

// A cheap context for another thread: it has its own queue, and shares the device and the compiled programs.
// Any thread may fork a context at any time, and they may be destroyed in any order.
cutout_status cutout_context_fork(const cutout_context *parent, cutout_context **context, cutout_error *error);

// Destroy what was made from the context first. Accepts null.
void cutout_context_destroy(cutout_context *context);

const cutout_device *cutout_context_device(const cutout_context *context);

// Waits for the queued work and reports its first failure.
cutout_status cutout_context_wait(cutout_context *context, cutout_error *error);

enum { CUTOUT_MAX_TIMINGS = 64 };

typedef struct cutout_timing {
    const char *stage; // valid as long as the context
    double seconds;    // wall time
} cutout_timing;

// Moves the time spent in each stage since the last call into `timings`, and returns their number.
int cutout_context_take_timings(cutout_context *context, cutout_timing timings[CUTOUT_MAX_TIMINGS]);

#ifdef __cplusplus
}
#endif
#endif
