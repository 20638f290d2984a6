// Writing JPEG, through libjpeg-turbo. A restart marker follows each row of blocks, so bands of rows owe nothing to
// each other: each is encoded as a file of its own, and their data is joined under the first one's header.
#include "base/parallel.h"
#include "image/codec.h"
#include "image/jpeg_trap.h"

#include <jerror.h>

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_QUALITY = 95, FULL_CHROMA_QUALITY = 90, LEAST_ROOM = 1 << 16 };
enum { BAND_ROWS = 128 }; // restart markers count to 8, and blocks are 8 or 16 rows high
enum { MARKER_SIZE = 2, START_OF_FRAME = 0xc0, START_OF_SCAN = 0xda, LAST_RESTART = JPEG_RST0 + 7 };
enum { HEIGHT_IN_FRAME = 5 };

typedef struct bands {
    const encoder *job;
    byte_array *files;
} bands;

// libjpeg writes straight into the spare room of the byte array in `client_data`.
static void offer_room(j_compress_ptr codec) {
    byte_array *file = codec->client_data;
    if (!bytes_reserve(file, LEAST_ROOM))
        ERREXIT1(codec, JERR_OUT_OF_MEMORY, 0);
    codec->dest->next_output_byte = file->data + file->size;
    codec->dest->free_in_buffer = file->capacity - file->size;
}

static boolean take_all_room(j_compress_ptr codec) {
    byte_array *file = codec->client_data;
    file->size = file->capacity;
    offer_room(codec);
    return TRUE;
}

static void take_used_room(j_compress_ptr codec) {
    byte_array *file = codec->client_data;
    file->size = file->capacity - codec->dest->free_in_buffer;
}

static void place_on_white(unsigned char *restrict flat, const unsigned char *row, int width) {
    for (size_t at = 0; at < 4 * (size_t)width; at += 4)
        for (int c = 0; c < 4; c++) // the fourth is not used, but lets the loop be vectorised
            flat[at + c] = (unsigned char)(255 - scale_sample(255 - row[at + c], row[at + 3]));
}

static void configure(j_compress_ptr codec, const encoder *job, int rows) {
    const cutout_image *image = &job->picture->image;
    codec->image_width = image->width;
    codec->image_height = rows;
    codec->input_components = cutout_format_size(image->format);
    codec->in_color_space = image->format == CUTOUT_GREY ? JCS_GRAYSCALE : JCS_EXT_RGBX;
    jpeg_set_defaults(codec);
    codec->restart_in_rows = 1;
    const int quality = job->quality ? job->quality : DEFAULT_QUALITY;
    jpeg_set_quality(codec, quality, TRUE);
    if (quality >= FULL_CHROMA_QUALITY) // halved chroma would bleed over the new edge
        codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1;
    const resolution dots = job->picture->resolution;
    if (dots.x >= 1 && dots.y >= 1 && dots.x <= UINT16_MAX && dots.y <= UINT16_MAX) {
        codec->density_unit = dots.ratio_only ? JFIF_NO_UNIT : JFIF_INCH;
        codec->X_density = (UINT16)lround(dots.x);
        codec->Y_density = (UINT16)lround(dots.y);
    }
}

static void write_pixels(j_compress_ptr codec, const cutout_image *image, int top, int bottom) {
    JSAMPARRAY flat = codec->mem->alloc_sarray((j_common_ptr)codec, JPOOL_IMAGE, 4 * image->width, 1);
    for (int y = top; y < bottom; y++) {
        JSAMPROW row = cutout_image_row(image, y);
        if (image->format != CUTOUT_GREY)
            place_on_white(*flat, row, image->width);
        jpeg_write_scanlines(codec, image->format == CUTOUT_GREY ? &row : flat, 1);
    }
}

static bool write_band(j_compress_ptr codec, jpeg_trap *errors, const encoder *job, int top, int bottom) {
    struct jpeg_destination_mgr destination = {NULL, 0, offer_room, take_all_room, take_used_room};
    if (setjmp(errors->escape))
        return false;
    jpeg_create_compress(codec);
    codec->dest = &destination;
    configure(codec, job, bottom - top);
    jpeg_start_compress(codec, TRUE);
    if (top == 0 && job->profile->size)
        jpeg_write_icc_profile(codec, job->profile->data, (unsigned)job->profile->size);
    write_pixels(codec, &job->picture->image, top, bottom);
    jpeg_finish_compress(codec);
    return true;
}

static bool encode_band(void *user, size_t top, size_t bottom) {
    const bands *all = user;
    jpeg_trap errors = {0};
    struct jpeg_compress_struct codec = {.err = jpeg_trap_arm(&errors), .client_data = &all->files[top / BAND_ROWS]};
    const bool encoded = write_band(&codec, &errors, all->job, (int)top, (int)bottom);
    jpeg_destroy_compress(&codec);
    return encoded;
}

// A segment of the header is a marker, and then a big-endian length that counts itself.
static unsigned char *after_segment(unsigned char *segment) {
    return segment + MARKER_SIZE + (segment[2] << 8 | segment[3]);
}

static unsigned char *find_segment(const byte_array *file, int marker) {
    unsigned char *segment = file->data + MARKER_SIZE;
    while (segment[1] != marker)
        segment = after_segment(segment);
    return segment;
}

static void join_bands(const byte_array *files, size_t count, int height, byte_array *whole) {
    unsigned char *stated_height = find_segment(files, START_OF_FRAME) + HEIGHT_IN_FRAME;
    stated_height[0] = (unsigned char)(height >> 8);
    stated_height[1] = (unsigned char)height;
    for (size_t i = 0; i < count; i++) {
        unsigned char *start = i ? after_segment(find_segment(&files[i], START_OF_SCAN)) : files[i].data;
        unsigned char *end = files[i].data + files[i].size;
        end[-1] = i + 1 < count ? LAST_RESTART : JPEG_EOI;
        bytes_append(whole, start, (size_t)(end - start));
    }
}

bool encode_jpeg(encoder *job) {
    const int height = job->picture->image.height;
    const size_t count = parallel_parts((size_t)height, BAND_ROWS);
    bands all = {job, calloc(count, sizeof *all.files)};
    const bool encoded = all.files && parallel_for((size_t)height, BAND_ROWS, encode_band, &all);
    if (encoded)
        join_bands(all.files, count, height, job->file);
    for (size_t i = 0; all.files && i < count; i++)
        bytes_free(&all.files[i]);
    free(all.files);
    return encoded || app_fail_memory(job->error);
}
