#include "compute/reals.h"

#include "compute/compute.h"

#include <stdlib.h>

static float *room_for_floats(const cutout_buffer *buffer, size_t count) {
    return buffer ? cutout_allocate(cutout_buffer_context(buffer), count, sizeof(float)) : NULL;
}

bool cutout_write_reals(cutout_buffer *buffer, size_t offset, size_t real_size, const double *values, size_t count) {
    if (real_size == sizeof *values)
        return cutout_buffer_write(buffer, offset, count * real_size, values);
    float *narrow = room_for_floats(buffer, count);
    for (size_t i = 0; narrow && i < count; i++)
        narrow[i] = (float)values[i];
    const bool written = narrow && cutout_buffer_write(buffer, offset, count * real_size, narrow);
    free(narrow);
    return written;
}

bool cutout_read_reals(const cutout_buffer *buffer, size_t offset, size_t real_size, double *values, size_t count) {
    if (real_size == sizeof *values)
        return cutout_buffer_read(buffer, offset, count * real_size, values);
    float *narrow = room_for_floats(buffer, count);
    const bool read = narrow && cutout_buffer_read(buffer, offset, count * real_size, narrow);
    for (size_t i = 0; read && i < count; i++)
        values[i] = narrow[i];
    free(narrow);
    return read;
}
