#include "batch/fleet.h"

#include "base/thread.h"
#include "job/say.h"

// A GPU's driver takes calls one at a time, and with more threads than this waiting for it, takes them more slowly.
enum { MOST_PHOTOS_ON_A_GPU = 6 };

static void *open_devices(void *argument) {
    fleet *devices = argument;
    cutout_context *contexts[MAX_DEVICES];
    devices->count = device_open_all(&devices->options, contexts, &devices->failure);
    for (int i = 0; i < devices->count; i++) {
        const cutout_device *about = cutout_context_device(contexts[i]);
        devices->devices[i].context = contexts[i];
        budget_start(&devices->devices[i].memory, about->is_cpu ? SIZE_MAX / 2 : about->memory_bytes / 2);
        devices->devices[i].least_claim = about->is_cpu ? 0 : devices->devices[i].memory.limit / MOST_PHOTOS_ON_A_GPU;
    }
    pthread_mutex_lock(&devices->lock);
    devices->is_open = true;
    pthread_cond_broadcast(&devices->opened);
    pthread_mutex_unlock(&devices->lock);
    return NULL;
}

bool fleet_start(fleet *devices, const options *values, app_error *error) {
    *devices = (fleet){*values, .lock = PTHREAD_MUTEX_INITIALIZER, .opened = PTHREAD_COND_INITIALIZER};
    return thread_start_detached(open_devices, devices) || app_fail_memory(error);
}

// A second at a time, so that time spent suspended does not count.
static bool has_opened(fleet *devices) {
    pthread_mutex_lock(&devices->lock);
    for (int waited = 0; !devices->is_open && waited < devices->options.timeout; waited++) {
        const struct timespec deadline = deadline_after(1000);
        pthread_cond_timedwait(&devices->opened, &devices->lock, &deadline);
    }
    const bool is_open = devices->is_open;
    pthread_mutex_unlock(&devices->lock);
    return is_open;
}

static bool await_devices(fleet *devices, app_error *error) {
    if (!has_opened(devices))
        return app_fail(error, APP_NO_DEVICE, "the OpenCL driver did not start in %d seconds",
                        devices->options.timeout);
    return devices->count > 0 || app_fail(error, devices->failure.code, "%s", devices->failure.message);
}

fleet_device *fleet_pick(fleet *devices, int turn, app_error *error) {
    if (!await_devices(devices, error))
        return NULL;
    for (int i = 0; i < devices->count; i++) {
        fleet_device *device = &devices->devices[(turn + i) % devices->count];
        if (!atomic_load(&device->lost))
            return device;
    }
    app_fail(error, APP_NO_DEVICE, "no device is left; --resume goes on from here");
    return NULL;
}

size_t fleet_claim(const fleet_device *device, size_t bytes) {
    return bytes > device->least_claim ? bytes : device->least_claim;
}

bool fleet_responds(const fleet_device *device) {
    static const char source[] = "kernel void answer(global int *word) { *word = 1; }";
    cutout_context *context = NULL;
    if (cutout_context_fork(device->context, &context, NULL) != CUTOUT_OK)
        return false;
    int word = 0;
    cutout_buffer *buffer = cutout_buffer_upload(context, &word, sizeof word);
    const cutout_grid one_item = {.items = {1}, .group = {1}};
    CUTOUT_LAUNCH(cutout_program_build(context, source, NULL), "answer", one_item, cutout_arg_buffer(buffer));
    const bool responds = cutout_buffer_read(buffer, 0, sizeof word, &word) && word == 1;
    cutout_buffer_destroy(buffer);
    cutout_context_destroy(context);
    return responds;
}

void fleet_lose(fleet_device *device, const char *reason) {
    const cutout_device *about = cutout_context_device(device->context);
    if (!atomic_exchange(&device->lost, true))
        say("device %d (%s) is lost: %s", about->index, about->name, reason);
}
