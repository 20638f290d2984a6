// Listing the devices of all platforms, and choosing one.
#include "compute/driver.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64 };

// Every numeric property is an unsigned integer of 32 or 64 bits.
static uint64_t number(cl_device_id id, cl_device_info property) {
    union {
        uint32_t narrow;
        uint64_t wide;
    } value = {.wide = 0};
    size_t size = 0;
    clGetDeviceInfo(id, property, sizeof value, &value, &size);
    return size == sizeof value.narrow ? value.narrow : value.wide;
}

static const char *reason_to_pass_over(cl_device_id id) {
    char version[256] = "";
    clGetDeviceInfo(id, CL_DEVICE_OPENCL_C_VERSION, sizeof version, version, NULL);
    if (!number(id, CL_DEVICE_AVAILABLE))
        return "it is not available";
    if (!number(id, CL_DEVICE_COMPILER_AVAILABLE))
        return "its driver has no compiler";
    if (strcmp(version, "OpenCL C 1.2") < 0)
        return "it lacks OpenCL C 1.2";
    if (!number(id, CL_DEVICE_ENDIAN_LITTLE))
        return "it is big-endian";
    return NULL;
}

cutout_device cutout_describe_device(cl_device_id id, int index) {
    const uint64_t type = number(id, CL_DEVICE_TYPE), width = number(id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    cutout_device device = {
        .index = index,
        .is_gpu = type & CL_DEVICE_TYPE_GPU,
        .is_cpu = (type & CL_DEVICE_TYPE_CPU) && !(type & CL_DEVICE_TYPE_GPU),
        .has_doubles = number(id, CL_DEVICE_DOUBLE_FP_CONFIG),
        .has_images = number(id, CL_DEVICE_IMAGE_SUPPORT),
        .shares_host_memory = number(id, CL_DEVICE_HOST_UNIFIED_MEMORY),
        .compute_units = (int)number(id, CL_DEVICE_MAX_COMPUTE_UNITS),
        .max_group_size = number(id, CL_DEVICE_MAX_WORK_GROUP_SIZE),
        .max_image_width = number(id, CL_DEVICE_IMAGE2D_MAX_WIDTH),
        .max_image_height = number(id, CL_DEVICE_IMAGE2D_MAX_HEIGHT),
        .local_memory_bytes = number(id, CL_DEVICE_LOCAL_MEM_SIZE),
        .max_buffer_bytes = number(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .memory_bytes = number(id, CL_DEVICE_GLOBAL_MEM_SIZE),
        .unusable = reason_to_pass_over(id),
    };
    device.lanes = !device.is_cpu ? 4 : width >= 16 ? 16 : 8;

    cl_platform_id platform = NULL;
    clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof device.platform, device.platform, NULL);
    clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof device.name, device.name, NULL);
    clGetDeviceInfo(id, CL_DRIVER_VERSION, sizeof device.driver, device.driver, NULL);
    return device;
}

static int ask_platforms(cl_device_id ids[MAX_DEVICES]) {
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0, count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        return 0;
    for (cl_uint i = 0; i < platform_count && i < MAX_PLATFORMS && count < MAX_DEVICES; i++) {
        cl_uint found = 0;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MAX_DEVICES - count, ids + count, &found) == CL_SUCCESS)
            count += found;
    }
    return count < MAX_DEVICES ? (int)count : MAX_DEVICES;
}

// While one thread starts PoCL, it shows other threads devices that are half made. The engine has no global to lock, so
// threads take turns on the process's own folder, where there is one.
static int find_devices(cl_device_id ids[MAX_DEVICES]) {
    const int process = open("/proc/self", O_RDONLY | O_CLOEXEC);
    while (process >= 0 && flock(process, LOCK_EX) != 0 && errno == EINTR)
        continue;
    const int count = ask_platforms(ids);
    if (process >= 0) {
        flock(process, LOCK_UN);
        close(process);
    }
    return count;
}

int cutout_list_devices(cutout_device *devices, int capacity) {
    cl_device_id ids[MAX_DEVICES];
    const int count = find_devices(ids);
    for (int i = 0; i < count && i < capacity; i++)
        devices[i] = cutout_describe_device(ids[i], i);
    return count;
}

cutout_status cutout_find_device(const char *name, int *index, cutout_error *error) {
    if (!name || !index)
        return null_argument(name ? "index" : "name", error);
    cl_device_id ids[MAX_DEVICES];
    const int count = find_devices(ids);
    for (int i = 0; i < count; i++) {
        const cutout_device device = cutout_describe_device(ids[i], i);
        if (!device.unusable && strstr(device.name, name)) {
            *index = i;
            return CUTOUT_OK;
        }
    }
    return cutout_set_error(error, CUTOUT_ERROR_NO_DEVICE, "no usable OpenCL device has \"%s\" in its name", name);
}

static bool matches(const cutout_device *device, int choice) {
    return choice == CUTOUT_DEVICE_BEST || choice == device->index || (choice == CUTOUT_DEVICE_GPU && device->is_gpu) ||
           (choice == CUTOUT_DEVICE_CPU && device->is_cpu);
}

// A GPU with its own memory beats an integrated one, which beats the rest; then size decides.
static int merit(const cutout_device *device) {
    const int rank = device->unusable ? 0 : !device->is_gpu ? 1 : device->shares_host_memory ? 2 : 3;
    return rank * 100000 + device->compute_units;
}

cutout_status cutout_choose_device(int choice, cl_device_id *id, cutout_device *description, cutout_error *error) {
    cl_device_id ids[MAX_DEVICES];
    const int count = find_devices(ids);
    if (count == 0)
        return cutout_set_error(error, CUTOUT_ERROR_NO_DEVICE,
                                "no OpenCL device: install your GPU's OpenCL driver, or pocl-opencl-icd for the CPU");
    int best = -1;
    for (int i = 0; i < count; i++) {
        const cutout_device device = cutout_describe_device(ids[i], i);
        if (matches(&device, choice) && merit(&device) > best) {
            best = merit(&device);
            *id = ids[i];
            *description = device;
        }
    }
    if (best < 0 && choice == CUTOUT_DEVICE_GPU)
        return cutout_set_error(error, CUTOUT_ERROR_NO_DEVICE, "no OpenCL GPU: install its maker's OpenCL driver");
    if (best < 0 && choice == CUTOUT_DEVICE_CPU)
        return cutout_set_error(error, CUTOUT_ERROR_NO_DEVICE, "no OpenCL CPU device: install pocl-opencl-icd");
    if (best < 0)
        return cutout_set_error(error, CUTOUT_ERROR_NO_DEVICE, "no device %d: they are numbered 0 to %d", choice,
                                count - 1);
    if (description->unusable)
        return cutout_set_error(error, CUTOUT_ERROR_NO_DEVICE, "cannot use %s: %s", description->name,
                                description->unusable);
    return CUTOUT_OK;
}
