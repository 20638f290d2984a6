// Telling formats apart, and the steps that are the same for all of them.
#include "image/read.h"

#include "base/file.h"
#include "base/names.h"
#include "base/parallel.h"
#include "image/codec.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct signature {
    const char *format_name;
    const char *start; // '?' stands for any byte
    size_t length;
    bool (*decode)(decoding *job); // null for a format that is only named
} signature;

#define START(text) text, sizeof(text) - 1

static const char raw_name[] = "camera raw";

// The first match counts.
static const signature signatures[] = {
    {"JPEG", START("\xff\xd8\xff"), decode_jpeg},
    {"PNG", START("\x89PNG"), decode_png},
    {"WebP", START("RIFF????WEBP"), decode_webp},
    {"BMP", START("BM?????????????\0\0\0"), decode_bmp},
    {raw_name, START("II*\0????CR\2"), NULL},
    {"TIFF", START("II*\0"), decode_tiff},
    {"TIFF", START("MM\0*"), decode_tiff},
    {"TIFF", START("II+\0"), decode_tiff},
    {"TIFF", START("MM\0+"), decode_tiff},
    {"AVIF", START("????ftypavi"), NULL},
    {"AVIF", START("????ftypmif1????avif"), NULL},
    {"AVIF", START("????ftypmif1????mif1avif"), NULL},
    {"HEIC", START("????ftyphe"), NULL},
    {"HEIC", START("????ftypm?f1"), NULL},
    {raw_name, START("????ftypcrx "), NULL},
    {raw_name, START("FUJIFILMCCD-RAW"), NULL},
    {raw_name, START("II????HEAPCCDR"), NULL},
    {raw_name, START("IIR?\b\0"), NULL},
    {raw_name, START("MMOR\0"), NULL},
    {raw_name, START("IIU\0"), NULL},
    {raw_name, START("FOVb"), NULL},
    {"JPEG XL", START("\xff\x0a"), NULL},
    {"JPEG XL", START("\0\0\0\x0cJXL "), NULL},
    {"JPEG 2000", START("\0\0\0\x0cjP  "), NULL},
    {"GIF", START("GIF8?a"), NULL},
    {"Photoshop", START("8BPS\0"), NULL},
};

enum { LONGEST_SIGNATURE = 24 };

static const char *const picture_extensions[] = {"jpg",  "jpeg", "jpe",  "jfif", "png",  "webp", "tif",
                                                 "tiff", "bmp",  "heic", "heif", "avif", NULL};
static const char *const raw_extensions[] = {"3fr", "arw", "cr2", "cr3", "dcr", "dng", "erf",
                                             "iiq", "kdc", "mef", "mos", "nef", "nrw", "orf",
                                             "pef", "raf", "rw2", "sr2", "srf", "srw", NULL};

static const signature *recognise(const unsigned char *data, size_t size) {
    for (const signature *known = signatures; known < signatures + COUNT_OF(signatures); known++) {
        size_t at = 0;
        while (at < known->length && at < size && (known->start[at] == '?' || known->start[at] == (char)data[at]))
            at++;
        if (at == known->length)
            return known;
    }
    return NULL;
}

static bool has_extension(const char *path, const char *const *extensions) {
    while (*extensions && strcasecmp(path_extension(path), *extensions) != 0)
        extensions++;
    return *extensions;
}

bool is_picture_file(const char *path) {
    if (path_base(path)[0] == '.')
        return false;
    if (has_extension(path, picture_extensions) || has_extension(path, raw_extensions))
        return true;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    unsigned char start[LONGEST_SIGNATURE];
    const size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return recognise(start, size);
}

bool decoding_fail(decoding *job, const char *reason) {
    return app_fail(job->error, APP_BAD_INPUT, "cannot read this %s file: %s", job->format_name, reason);
}

bool decoding_truncated(decoding *job) {
    return decoding_fail(job, "it is truncated");
}

bool decoding_refuse(decoding *job, const char *format_name) {
    const char *command = strcmp(format_name, raw_name) == 0 ? "darktable-cli FILE photo.tif"
                          : strcmp(format_name, "HEIC") == 0 ? "heif-convert FILE photo.png"
                          : strcmp(format_name, "AVIF") == 0 ? "avifdec FILE photo.png"
                                                             : "magick FILE photo.png";
    return app_fail(job->error, APP_BAD_INPUT, "%s files are not read; convert it first, for example with `%s`",
                    format_name, command);
}

bool decoding_accept_size(decoding *job, uint64_t width, uint64_t height) {
    const size_t limit = job->max_pixels ? job->max_pixels : DEFAULT_MAX_PIXELS;
    if (!width || !height)
        return decoding_fail(job, "it has no pixels");
    if (width * height > limit)
        return app_fail(job->error, APP_BAD_INPUT,
                        "%" PRIu64 "x%" PRIu64 " is more than the limit of %zu pixels, which --max-pixels sets", width,
                        height, limit);
    if (width > INT_MAX / 8 || height > INT_MAX / 8)
        return decoding_fail(job, "a side is too long");
    job->picture.image.width = (int)width;
    job->picture.image.height = (int)height;
    return true;
}

bool decoding_allocate(decoding *job, cutout_format format, bool deep) {
    picture *stored = &job->picture, blank;
    if (!picture_create(&blank, stored->image.width, stored->image.height, format, job->error))
        return false;
    stored->image = blank.image;
    stored->deep = deep ? allocate_large(4 * pixel_count(&stored->image) * sizeof *stored->deep) : NULL;
    return !deep || stored->deep || app_fail_memory(job->error);
}

static bool run_decoder(decoding *job, const char *name) {
    if (!job->file->size)
        return app_fail(job->error, APP_BAD_INPUT, "the file is empty");
    const signature *format = recognise(job->file->data, job->file->size);
    // Many raw files are TIFF files with a preview in front, and little but their name says so.
    if ((!format || format->decode == decode_tiff) && has_extension(name, raw_extensions))
        return decoding_refuse(job, raw_name);
    if (!format)
        return app_fail(job->error, APP_BAD_INPUT, "not a PNG, JPEG, WebP, TIFF or BMP picture");
    job->format_name = format->format_name;
    return format->decode ? format->decode(job) : decoding_refuse(job, format->format_name);
}

static bool narrow(void *user, size_t first, size_t end) {
    const picture *stored = user;
    unsigned char *samples = stored->image.pixels;
    const uint16_t *deep = stored->deep;
    for (size_t i = first; i < end; i++)
        samples[i] = narrow_sample(deep[i]);
    return true;
}

static bool finish(decoding *job) {
    if (job->picture.space.profile.failed)
        return app_fail_memory(job->error);
    if (job->picture.deep)
        parallel_for(4 * pixel_count(&job->picture.image), parallel_step(sizeof(uint16_t)), narrow, &job->picture);
    return (job->values_only || colour_space_make_rgb(&job->picture.space, job->error)) &&
           turn_upright(&job->picture, job->orientation, job->error);
}

bool decode_file(decoding *job, const char *name) {
    if (run_decoder(job, name) && (job->header_only || finish(job)))
        return true;
    picture_free(&job->picture);
    return app_blame(job->error, name);
}

bool picture_decode(const byte_array *file, const char *name, size_t max_pixels, picture *photo, app_error *error) {
    decoding job = {.file = file, .max_pixels = max_pixels, .error = error};
    const bool decoded = decode_file(&job, name);
    *photo = job.picture;
    return decoded;
}

bool picture_read(const char *path, size_t max_pixels, picture *photo, app_error *error) {
    *photo = (picture){0};
    byte_array file;
    const bool decoded =
        file_read(path, &file, error) && picture_decode(&file, file_input_name(path), max_pixels, photo, error);
    bytes_free(&file);
    return decoded;
}

bool picture_measure(const byte_array *file, const char *name, size_t max_pixels, int *width, int *height,
                     app_error *error) {
    decoding job = {.file = file, .max_pixels = max_pixels, .header_only = true, .error = error};
    const bool decoded = decode_file(&job, name), swapped = orientation_swaps_axes(job.orientation);
    *(swapped ? height : width) = job.picture.image.width;
    *(swapped ? width : height) = job.picture.image.height;
    picture_free(&job.picture);
    return decoded;
}
