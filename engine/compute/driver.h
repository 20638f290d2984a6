// The compute layer's own types. Outside this folder only its tests include this file.
#ifndef CUTOUT_COMPUTE_DRIVER_H
#define CUTOUT_COMPUTE_DRIVER_H

#include "compute/compute.h"

#include <cutout/opencl.h>

#include <pthread.h>
#include <stdatomic.h>

enum { MAX_FOLDER = 4096 };

typedef struct compiled_program {
    struct compiled_program *next;
    char *source, *options;
    cl_program handle;
} compiled_program;

// What a context shares with its forks.
typedef struct shared_device {
    atomic_int references;
    cl_context handle;
    cl_device_id id;
    cutout_device description;
    cutout_context_settings settings;
    bool folds_grids;                 // see kernels/compute/folded_grid.cl
    char cache_directory[MAX_FOLDER]; // empty: no cache on disk
    pthread_mutex_t lock;             // guards `programs`
    compiled_program *programs;
} shared_device;

typedef struct named_kernel {
    struct named_kernel *next;
    cl_kernel handle;
    size_t max_group;
    cl_uint argument_count;
    char name[];
} named_kernel;

// Kernels hold their arguments, so each context makes its own.
struct cutout_program {
    cutout_program *next;
    cutout_context *context;
    const compiled_program *compiled;
    named_kernel *kernels;
};

struct cutout_buffer {
    cutout_buffer *next; // in the context's idle list or on its scratch stack
    cutout_context *context;
    cl_mem handle;
    size_t size;
    size_t capacity; // 0 for memory that the pool does not own
    bool is_image;
    size_t image_width; // in texels, if it is an image of the pool's
    void *mapped;
};

struct cutout_context {
    shared_device *device;
    cl_command_queue queue;
    cutout_error failure;
    cutout_program *programs;

    cutout_buffer *idle; // the most recently used first
    size_t idle_bytes, live_bytes, peak_bytes;
    cutout_buffer *scratch;
    size_t scratch_count;
    cl_mem staging; // pinned host memory, made at the first large transfer
    unsigned char *staging_bytes;
    struct workforce *workforce; // threads for cutout_run_tasks(), started at its first call

    cutout_timing timings[CUTOUT_MAX_TIMINGS];
    int timing_count;
    const char *stage;
    double stage_start;
};

// Records a failure of `action` unless `code` is CL_SUCCESS, and says whether it is.
bool cutout_check(cutout_context *context, cl_int code, const char *action);
cutout_status cutout_driver_error(cutout_error *error, cl_int code, const char *action);

cutout_device cutout_describe_device(cl_device_id id, int index);
cutout_status cutout_choose_device(int choice, cl_device_id *id, cutout_device *description, cutout_error *error);

// `source` with the embedded files that it includes written out; for free().
char *cutout_expand_includes(cutout_context *context, const char *source);

// A compiler's log for the expanded `text`, with "<kernel>:LINE" turned into the file and line of the author.
void cutout_locate_log(const char *log, const char *text, char *located, size_t size);

// The cache on disk is only ever a short cut: whatever goes wrong with it, the program is compiled.
uint64_t cutout_cache_key(const shared_device *device, const char *source, const char *options);
bool cutout_cache_holds(const shared_device *device, uint64_t key);
cl_program cutout_cache_load(const shared_device *device, uint64_t key, const char *options);
void cutout_cache_store(const shared_device *device, uint64_t key, cl_program program);
void cutout_cache_locate(shared_device *device);

// The folder `name` in the user's cache folder; false if there is none.
bool cutout_user_cache(const char *name, char path[MAX_FOLDER]);

// Makes a folder and its parents, and says whether it can be written to.
bool cutout_make_folders(const char *folder);

// Records a failure unless the range lies in the buffer. False if the buffer is null or anything has failed.
bool cutout_can_reach(const cutout_buffer *buffer, size_t offset, size_t bytes);

void cutout_dismiss_workers(cutout_context *context);
void cutout_release_staging(cutout_context *context);
void cutout_release_programs(cutout_context *context);
void cutout_release_compiled(shared_device *device);
cutout_buffer *cutout_create_image(cutout_context *context, size_t width, size_t height); // of RGBA32UI texels
void cutout_trim_pool(cutout_context *context, size_t idle_bytes);
void cutout_add_timing(cutout_context *context, const char *stage, double seconds);

#endif
