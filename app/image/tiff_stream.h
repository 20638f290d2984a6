// libtiff over bytes in memory.
#ifndef APP_IMAGE_TIFF_STREAM_H
#define APP_IMAGE_TIFF_STREAM_H

#include "base/bytes.h"

#include <tiffio.h>

typedef struct tiff_stream {
    byte_array bytes; // borrowed when reading
    uint64_t at;
    bool ran_out;      // a read went past the end
    char message[256]; // libtiff's latest error
} tiff_stream;

// `mode` is that of TIFFOpen().
TIFF *tiff_open(tiff_stream *stream, const char *mode);

#endif
