// Choosing an encoder.
#include "image/write.h"

#include "base/names.h"
#include "image/codec.h"

#include <limits.h>
#include <strings.h>

static const struct format {
    const char *name, *extension, *other_extension;
    int longest_side;
    bool (*encode)(encoder *job);
} formats[] = {
    [FORMAT_PNG] = {"PNG", "png", "png", INT_MAX, encode_png},
    [FORMAT_JPEG] = {"JPEG", "jpg", "jpeg", 65500, encode_jpeg},
    [FORMAT_WEBP] = {"WebP", "webp", "webp", 16383, encode_webp},
    [FORMAT_TIFF] = {"TIFF", "tif", "tiff", INT_MAX, encode_tiff},
    [FORMAT_COCO] = {"COCO", "json", "coco", INT_MAX, encode_coco},
    [FORMAT_SVG] = {"SVG", "svg", "svg", INT_MAX, encode_svg},
};

static bool format_from_name(const char *name, file_format *format, app_error *error) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcasecmp(name, formats[i].extension) == 0 || strcasecmp(name, formats[i].other_extension) == 0) {
            *format = (file_format)i;
            return true;
        }
    }
    return app_fail(error, APP_BAD_USAGE,
                    "'%s' is not a format that is written: use png, jpg, webp, tif, json (COCO) or svg", name);
}

bool format_from_path(const char *path, file_format *format, app_error *error) {
    const char *extension = path_extension(path);
    return format_from_name(*extension ? extension : "png", format, error) || app_blame(error, path);
}

const char *format_extension(file_format format) {
    return formats[format].extension;
}

bool picture_encode(const picture *result, encoding how, byte_array *file, app_error *error) {
    *file = (byte_array){0};
    const struct format *format = &formats[how.format];
    const cutout_image *image = &result->image;
    if (image->width > format->longest_side || image->height > format->longest_side)
        return app_fail(error, APP_CANNOT_WRITE, "%s holds at most %d pixels a side, not %dx%d; write PNG or TIFF",
                        format->name, format->longest_side, image->width, image->height);
    byte_array described = {0};
    const bool has_profile = result->space.profile.size;
    encoder job = {result, has_profile ? &result->space.profile : &described, how.quality, file, error};
    const bool encoded = (has_profile || colour_space_describe(&result->space, &described, error)) &&
                         format->encode(&job) && (!file->failed || app_fail_memory(error));
    bytes_free(&described);
    if (!encoded)
        bytes_free(file);
    return encoded;
}

bool picture_write(const char *path, const picture *result, const write_policy *policy, app_error *error) {
    encoding how = {0};
    byte_array file = {0};
    const bool written = format_from_path(path, &how.format, error) &&
                         (picture_encode(result, how, &file, error) || app_blame(error, path)) &&
                         file_write(path, file.data, file.size, policy, error);
    bytes_free(&file);
    return written;
}
