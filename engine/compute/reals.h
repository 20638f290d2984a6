// Doubles on the host that a device holds as doubles or as floats.
#ifndef CUTOUT_COMPUTE_REALS_H
#define CUTOUT_COMPUTE_REALS_H

#include <cutout/buffer.h>

// As cutout_buffer_write() and cutout_buffer_read(), for `count` reals of `real_size` bytes each on the device.
bool cutout_write_reals(cutout_buffer *buffer, size_t offset, size_t real_size, const double *values, size_t count);
bool cutout_read_reals(const cutout_buffer *buffer, size_t offset, size_t real_size, double *values, size_t count);

#endif
