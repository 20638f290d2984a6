// The OpenCL devices of this machine.
#ifndef CUTOUT_DEVICE_H
#define CUTOUT_DEVICE_H

#include <cutout/status.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Optional, and the only call that changes anything outside a handle. Make it first, before any thread starts. It sets
// environment variables so that PoCL compiles in half the time, and so that compiled kernels go to a private temporary
// folder if the user's cache folder cannot be written.
void cutout_prepare_process(void);

// Ways to choose a device. A number from 0 up is a position in cutout_list_devices().
enum {
    CUTOUT_DEVICE_BEST = -1, // the largest GPU, else any other device
    CUTOUT_DEVICE_GPU = -2,
    CUTOUT_DEVICE_CPU = -3,
};

typedef struct cutout_device {
    int index; // its position in the list; -1 for a device that the caller brought
    char name[128];
    char platform[128];
    char driver[128];
    bool is_gpu;
    bool is_cpu;
    bool has_doubles;
    bool has_images;
    bool shares_host_memory; // mapping a buffer copies nothing
    int compute_units;
    int lanes; // floats in the vector type that kernels are built with: 4, 8 or 16
    size_t max_group_size;
    size_t max_image_width, max_image_height; // in texels
    size_t local_memory_bytes;
    size_t max_buffer_bytes;
    size_t memory_bytes;
    const char *unusable; // why the device is passed over, or null
} cutout_device;

// Describes up to `capacity` devices of all platforms and returns how many there are.
int cutout_list_devices(cutout_device *devices, int capacity);

// The position of the first usable device whose name contains `name`, for a context's settings.
cutout_status cutout_find_device(const char *name, int *index, cutout_error *error);

#ifdef __cplusplus
}
#endif
#endif
