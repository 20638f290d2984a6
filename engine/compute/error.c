// Recording and naming failures.
#include "compute/driver.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *cutout_version(void) {
    return CUTOUT_VERSION;
}

static void CUTOUT_PRINTF(3, 0) describe(cutout_error *error, cutout_status status, const char *format, va_list args) {
    error->status = status;
    vsnprintf(error->message, sizeof error->message, format, args);
}

cutout_status cutout_set_error(cutout_error *error, cutout_status status, const char *format, ...) {
    if (error) {
        va_list args;
        va_start(args, format);
        describe(error, status, format, args);
        va_end(args);
    }
    return status;
}

void cutout_fail(cutout_context *context, cutout_status status, const char *format, ...) {
    if (cutout_failed(context))
        return;
    va_list args;
    va_start(args, format);
    describe(&context->failure, status, format, args);
    va_end(args);
}

bool cutout_failed(const cutout_context *context) {
    return context->failure.status != CUTOUT_OK;
}

cutout_status cutout_conclude(cutout_context *context, cutout_error *error) {
    if (context->stage)
        cutout_begin_stage(context, NULL);
    const cutout_status status = context->failure.status;
    if (status != CUTOUT_OK && error)
        *error = context->failure;
    context->failure.status = CUTOUT_OK;
    return status;
}

bool cutout_proceed(cutout_context *context, const cutout_progress *progress, double done) {
    if (!cutout_failed(context) && progress && progress->report && !progress->report(progress->user, done))
        cutout_fail(context, CUTOUT_ERROR_CANCELLED, "cancelled");
    return !cutout_failed(context);
}

void *cutout_allocate(cutout_context *context, size_t count, size_t size) {
    if (cutout_failed(context))
        return NULL;
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        cutout_fail(context, CUTOUT_ERROR_MEMORY, "out of memory for %zu items of %zu bytes", count, size);
    return memory;
}

#define NAMED(code)                                                                                                    \
    { code, #code }

static const char *code_name(cl_int code) {
    static const struct {
        cl_int code;
        const char *name;
    } names[] = {
        NAMED(CL_DEVICE_NOT_FOUND),
        NAMED(CL_DEVICE_NOT_AVAILABLE),
        NAMED(CL_COMPILER_NOT_AVAILABLE),
        NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
        NAMED(CL_OUT_OF_RESOURCES),
        NAMED(CL_OUT_OF_HOST_MEMORY),
        NAMED(CL_MEM_COPY_OVERLAP),
        NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
        NAMED(CL_BUILD_PROGRAM_FAILURE),
        NAMED(CL_MAP_FAILURE),
        NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
        NAMED(CL_INVALID_VALUE),
        NAMED(CL_INVALID_DEVICE),
        NAMED(CL_INVALID_CONTEXT),
        NAMED(CL_INVALID_COMMAND_QUEUE),
        NAMED(CL_INVALID_MEM_OBJECT),
        NAMED(CL_INVALID_IMAGE_SIZE),
        NAMED(CL_INVALID_BUILD_OPTIONS),
        NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
        NAMED(CL_INVALID_KERNEL_NAME),
        NAMED(CL_INVALID_ARG_INDEX),
        NAMED(CL_INVALID_ARG_VALUE),
        NAMED(CL_INVALID_ARG_SIZE),
        NAMED(CL_INVALID_KERNEL_ARGS),
        NAMED(CL_INVALID_WORK_GROUP_SIZE),
        NAMED(CL_INVALID_WORK_ITEM_SIZE),
        NAMED(CL_INVALID_OPERATION),
        NAMED(CL_INVALID_BUFFER_SIZE),
        NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
    };
    for (size_t i = 0; i < CUTOUT_COUNT(names); i++)
        if (names[i].code == code)
            return names[i].name;
    return "driver error";
}

cutout_status cutout_driver_error(cutout_error *error, cl_int code, const char *action) {
    const bool memory =
        code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY || code == CL_INVALID_BUFFER_SIZE;
    return cutout_set_error(error, memory ? CUTOUT_ERROR_MEMORY : CUTOUT_ERROR_DEVICE, "OpenCL failed in %s: %s (%d)",
                            action, code_name(code), code);
}

bool cutout_check(cutout_context *context, cl_int code, const char *action) {
    if (code != CL_SUCCESS && !cutout_failed(context))
        cutout_driver_error(&context->failure, code, action);
    return code == CL_SUCCESS;
}
