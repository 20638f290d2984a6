// BMP, through stb_image, which is handed a run-length encoded file only after its runs are written out.
#include "image/codec.h"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#define STBI_MALLOC allocate_large
#define STBI_REALLOC realloc
#define STBI_FREE free
#include <stb/stb_image.h>

#include <string.h>

// Offsets in the file. The last three exist only in the longest header.
enum {
    PIXELS_AT = 10,
    HEADER_SIZE = 14,
    WIDTH = 18,
    HEIGHT = 22,
    BITS = 28,
    COMPRESSION = 30,
    X_RESOLUTION = 38,
    Y_RESOLUTION = 42,
    SPACE = 70,
    PROFILE_AT = 126,
    PROFILE_SIZE = 130,
};
enum { OS2_HEADER = 12, V5_HEADER = 124, RLE8 = 1, RLE4 = 2, EMBEDDED_PROFILE = 0x4d424544 };

// A little-endian number. Bytes past the end are 0.
static uint32_t field(const byte_array *file, size_t at, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size && at + i < file->size; i++)
        value |= (uint32_t)file->data[at + i] << 8 * i;
    return value;
}

static void read_description(decoding *job) {
    const byte_array *file = job->file;
    const uint32_t x = field(file, X_RESOLUTION, 4), y = field(file, Y_RESOLUTION, 4);
    if (x && y)
        job->picture.resolution = (resolution){x / inches_per_metre, y / inches_per_metre, false};
    const size_t header = field(file, HEADER_SIZE, 4), size = field(file, PROFILE_SIZE, 4);
    const size_t profile = HEADER_SIZE + (size_t)field(file, PROFILE_AT, 4);
    if (header == V5_HEADER && field(file, SPACE, 4) == EMBEDDED_PROFILE && profile + size <= file->size)
        bytes_append(&job->picture.space.profile, file->data + profile, size);
    const size_t end = field(file, BITS, 2) <= 8 ? field(file, PIXELS_AT, 4) : 0;
    for (size_t at = HEADER_SIZE + header; at + 4 <= end && job->palette_size < 256; at += 4, job->palette_size++)
        for (int c = 0; c < 3; c++)
            job->palette[job->palette_size][c] = (unsigned char)field(file, at + 2 - c, 1);
}

// A pair of bytes is a count and the index to repeat. After a count of 0 comes the end of a row, the end of all, a
// jump, or the length of a literal run. Returns whether the file held all rows.
static bool expand_runs(const byte_array *file, const cutout_image *indices, bool nibbles) {
    enum { END_OF_ROW, END_OF_ALL, JUMP };
    size_t at = field(file, PIXELS_AT, 4), x = 0;
    for (int y = 0; y < indices->height;) {
        if (at + 2 > file->size)
            return false;
        const unsigned repeats = file->data[at], code = file->data[at + 1];
        at += 2;
        if (!repeats && code == END_OF_ALL)
            break;
        if (!repeats && code <= JUMP) {
            x = code == JUMP ? x + field(file, at, 1) : 0;
            y += code == JUMP ? (int)field(file, at + 1, 1) : 1;
            at += code == JUMP ? 2 : 0;
            continue;
        }
        for (unsigned i = 0; i < (repeats ? repeats : code) && x < (size_t)indices->width; i++) {
            const unsigned byte = repeats ? code : field(file, at + (i >> nibbles), 1);
            cutout_image_row(indices, y)[x++] = (unsigned char)(!nibbles ? byte : i % 2 ? byte & 15 : byte >> 4);
        }
        at += repeats ? 0 : (((code + nibbles) >> nibbles) + 1) & ~1U;
    }
    return true;
}

// The same file with a byte a pixel.
static bool decompress(decoding *job, byte_array *plain) {
    const cutout_image *image = &job->picture.image;
    const size_t start = field(job->file, PIXELS_AT, 4), stride = (image->width + 3) & ~3U;
    if (start < X_RESOLUTION || start > job->file->size)
        return decoding_truncated(job);
    if (!bytes_append(plain, job->file->data, start) || !bytes_reserve(plain, stride * image->height))
        return app_fail_memory(job->error);
    plain->data[BITS] = 8;
    plain->data[COMPRESSION] = 0;
    plain->size += stride * image->height;
    memset(plain->data + start, 0, stride * image->height);
    const cutout_image indices = {plain->data + start, image->width, image->height, stride, CUTOUT_GREY};
    return expand_runs(job->file, &indices, field(job->file, COMPRESSION, 4) == RLE4) || decoding_truncated(job);
}

// stb_image would read zeros past the end.
static bool read_pixels(decoding *job, const byte_array *file, uint64_t bits) {
    cutout_image *image = &job->picture.image;
    const uint64_t row = image->width * bits, stride = (row + 31) / 32 * 4;
    if (field(file, PIXELS_AT, 4) + stride * (image->height - 1) + (row + 7) / 8 > file->size)
        return decoding_truncated(job);
    if (file->size > INT_MAX)
        return decoding_fail(job, "it is larger than 2 GiB");
    image->format = CUTOUT_RGBA;
    image->pixels = stbi_load_from_memory(file->data, (int)file->size, &image->width, &image->height, NULL, 4);
    return image->pixels || decoding_fail(job, stbi_failure_reason());
}

bool decode_bmp(decoding *job) {
    const byte_array *file = job->file;
    const bool os2 = field(file, HEADER_SIZE, 4) == OS2_HEADER; // has 16-bit sizes, and nothing after the depth
    const int64_t height = os2 ? (int64_t)field(file, WIDTH + 2, 2) : (int32_t)field(file, HEIGHT, 4);
    if (file->size < BITS)
        return decoding_truncated(job);
    if (!decoding_accept_size(job, field(file, WIDTH, os2 ? 2 : 4), (uint64_t)llabs(height)))
        return false;
    if (job->header_only)
        return true;
    if (os2)
        return read_pixels(job, file, field(file, WIDTH + 6, 2));
    read_description(job);
    const uint32_t compression = field(file, COMPRESSION, 4);
    if (compression != RLE8 && compression != RLE4)
        return read_pixels(job, file, field(file, BITS, 2));
    byte_array plain = {0};
    const bool decoded = decompress(job, &plain) && read_pixels(job, &plain, 8);
    bytes_free(&plain);
    return decoded;
}
