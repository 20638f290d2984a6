// The life of a context.
#include "compute/driver.h"

#include <stdlib.h>
#include <string.h>

cutout_context_settings cutout_context_defaults(void) {
    return (cutout_context_settings){.device = CUTOUT_DEVICE_BEST};
}

static void release_device(shared_device *device) {
    if (atomic_fetch_sub(&device->references, 1) > 1)
        return;
    cutout_release_compiled(device);
    clReleaseContext(device->handle);
    pthread_mutex_destroy(&device->lock);
    free(device);
}

// Takes over one reference to the device. A null queue asks for a new one.
static cutout_status open_queue(shared_device *device, cl_command_queue queue, cutout_context **context,
                                cutout_error *error) {
    cl_int code = CL_OUT_OF_HOST_MEMORY;
    cutout_context *opened = calloc(1, sizeof *opened);
    if (opened && queue)
        code = clRetainCommandQueue(queue);
    else if (opened)
        queue = clCreateCommandQueue(device->handle, device->id, 0, &code);
    if (!opened || code != CL_SUCCESS) {
        free(opened);
        release_device(device);
        return cutout_driver_error(error, code, "opening a queue");
    }
    opened->device = device;
    opened->queue = queue;
    *context = opened;
    return CUTOUT_OK;
}

// Takes over one reference to `handle`.
static cutout_status open_device(cl_context handle, cl_device_id id, cutout_device description, cl_command_queue queue,
                                 const cutout_context_settings *settings, cutout_context **context,
                                 cutout_error *error) {
    shared_device *device = calloc(1, sizeof *device);
    if (!device) {
        clReleaseContext(handle);
        return cutout_set_error(error, CUTOUT_ERROR_MEMORY, "out of memory for a context");
    }
    atomic_init(&device->references, 1);
    pthread_mutex_init(&device->lock, NULL);
    device->handle = handle;
    device->id = id;
    device->settings = settings ? *settings : cutout_context_defaults();
    device->description = description;
    device->description.has_doubles &= !device->settings.without_doubles;
    device->description.has_images &= !device->settings.without_images;
    device->folds_grids = description.is_cpu && strcmp(description.platform, "Portable Computing Language") == 0;
    cutout_cache_locate(device);
    return open_queue(device, queue, context, error);
}

cutout_status cutout_context_create(const cutout_context_settings *settings, cutout_context **context,
                                    cutout_error *error) {
    if (!context)
        return null_argument("context", error);
    *context = NULL;
    cl_device_id id = NULL;
    cutout_device description;
    const cutout_status status =
        cutout_choose_device(settings ? settings->device : CUTOUT_DEVICE_BEST, &id, &description, error);
    if (status != CUTOUT_OK)
        return status;
    cl_int code = CL_SUCCESS;
    cl_context handle = clCreateContext(NULL, 1, &id, NULL, NULL, &code);
    if (code != CL_SUCCESS)
        return cutout_driver_error(error, code, "opening the device");
    return open_device(handle, id, description, NULL, settings, context, error);
}

cutout_status cutout_context_adopt(cl_command_queue queue, const cutout_context_settings *settings,
                                   cutout_context **context, cutout_error *error) {
    if (!context)
        return null_argument("context", error);
    *context = NULL;
    cl_context handle = NULL;
    cl_device_id id = NULL;
    cl_command_queue_properties properties = 0;
    if (clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &handle, NULL) != CL_SUCCESS)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "queue is not an OpenCL command queue");
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &id, NULL);
    clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "queue must run its commands in order");
    clRetainContext(handle);
    return open_device(handle, id, cutout_describe_device(id, -1), queue, settings, context, error);
}

cutout_status cutout_context_fork(const cutout_context *parent, cutout_context **context, cutout_error *error) {
    if (!parent || !context)
        return null_argument(parent ? "context" : "parent", error);
    *context = NULL;
    atomic_fetch_add(&parent->device->references, 1);
    return open_queue(parent->device, NULL, context, error);
}

void cutout_context_destroy(cutout_context *context) {
    if (!context)
        return;
    cutout_dismiss_workers(context);
    cutout_scratch_rewind(context, 0);
    cutout_trim_pool(context, 0);
    cutout_release_staging(context);
    clFinish(context->queue);
    cutout_release_programs(context);
    clReleaseCommandQueue(context->queue);
    release_device(context->device);
    free(context);
}

const cutout_device *cutout_context_device(const cutout_context *context) {
    return &context->device->description;
}

cl_command_queue cutout_context_queue(const cutout_context *context) {
    return context->queue;
}

cutout_status cutout_context_wait(cutout_context *context, cutout_error *error) {
    if (!context)
        return null_argument("context", error);
    cutout_check(context, clFinish(context->queue), "queued work");
    return cutout_conclude(context, error);
}
