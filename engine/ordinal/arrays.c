// Arrays that lie on the host or on the device.
#include "compute/reals.h"
#include "ordinal/call.h"

#include <string.h>

size_t cutout_ordinal_element_size(const ordinal_call *call, ordinal_element element) {
    return element == ORDINAL_OUTCOMES ? sizeof(int32_t) : call->real_size;
}

// Whether the host's doubles are floats on the device.
static bool is_narrowed(const ordinal_call *call, ordinal_element element) {
    return element == ORDINAL_REALS && call->real_size == sizeof(float);
}

const cutout_buffer *cutout_ordinal_upload(const ordinal_call *call, cutout_ordinal_input array,
                                           ordinal_element element) {
    if (!array.count)
        return NULL;
    if (array.device)
        return array.device;
    const size_t bytes = array.count * cutout_ordinal_element_size(call, element);
    cutout_buffer *buffer = cutout_scratch(call->context, bytes);
    if (is_narrowed(call, element))
        cutout_write_reals(buffer, 0, call->real_size, array.host, array.count);
    else
        cutout_buffer_queue_write(buffer, bytes, array.host);
    return buffer;
}

bool cutout_ordinal_fetch(const ordinal_call *call, cutout_ordinal_input array, ordinal_element element, size_t first,
                          size_t count, void *values) {
    if (!count || cutout_failed(call->context))
        return !cutout_failed(call->context);
    if (array.host) {
        const size_t size = element == ORDINAL_OUTCOMES ? sizeof(int32_t) : sizeof(double);
        memcpy(values, (const char *)array.host + first * size, count * size);
        return true;
    }
    const size_t size = cutout_ordinal_element_size(call, element);
    return element == ORDINAL_REALS ? cutout_read_reals(array.device, first * size, size, values, count)
                                    : cutout_buffer_read(array.device, first * size, count * size, values);
}

cutout_buffer *cutout_ordinal_room(const ordinal_call *call, const char *name, cutout_ordinal_output array,
                                   ordinal_element element, size_t count) {
    const size_t bytes = count * cutout_ordinal_element_size(call, element);
    if (array.host && array.device)
        cutout_fail(call->context, CUTOUT_ERROR_ARGUMENT, "%s is both on the host and on the device", name);
    if (array.device && cutout_buffer_size(array.device) < bytes)
        cutout_fail(call->context, CUTOUT_ERROR_ARGUMENT, "%s needs a buffer of %zu bytes, not %zu", name, bytes,
                    cutout_buffer_size(array.device));
    return array.host && count ? cutout_scratch(call->context, bytes) : array.device;
}

void cutout_ordinal_collect(const ordinal_call *call, const cutout_buffer *room, cutout_ordinal_output array,
                            ordinal_element element, size_t count) {
    if (!room || !array.host)
        return;
    if (is_narrowed(call, element))
        cutout_read_reals(room, 0, call->real_size, array.host, count);
    else
        cutout_buffer_queue_read(room, count * cutout_ordinal_element_size(call, element), array.host);
}

void cutout_ordinal_deliver(const ordinal_call *call, const char *name, const double *values, size_t count,
                            cutout_ordinal_output array) {
    if (array.device)
        cutout_write_reals(cutout_ordinal_room(call, name, array, ORDINAL_REALS, count), 0, call->real_size, values,
                           count);
    else if (array.host && !cutout_failed(call->context))
        memcpy(array.host, values, count * sizeof *values);
}
