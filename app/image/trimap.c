// Trimaps. One that plainly does not follow black, grey and white is refused, since any guess would be a wrong result.
#include "base/file.h"
#include "image/hint.h"
#include "image/values.h"

static void label_by_brightness(const cutout_image *trimap) {
    unsigned char *pixels = trimap->pixels;
    for (size_t i = 0, count = pixel_count(trimap); i < count; i++)
        pixels[i] = pixels[i] <= CUTOUT_BACKGROUND_MAX   ? 0
                    : pixels[i] >= CUTOUT_FOREGROUND_MIN ? 255
                                                         : CUTOUT_UNDECIDED;
}

static bool label_plainly(hint_file *hint, picture *trimap, app_error *error) {
    const bool shades_of_black =
        !hint->translucent && hint->darkest < hint->brightest && hint->brightest <= CUTOUT_BACKGROUND_MAX;
    if (hint->coloured || hint->indices || shades_of_black)
        return app_fail(error, APP_BAD_INPUT,
                        "a trimap is black, grey and white, but this one has the values %s; say what they mean, as in "
                        "--trimap-values '%s'",
                        hint_list_values(hint).text,
                        hint->coloured ? "fg=#00ff00,bg=#ff0000" : "bg=0,undecided=1,fg=2");
    hint_take_grey(hint, CUTOUT_UNDECIDED, trimap);
    if (hint->decoded.lossy)
        return label_lossy_trimap(trimap, error);
    label_by_brightness(&trimap->image);
    return true;
}

bool trimap_decode(const byte_array *file, const char *name, const char *legend, size_t max_pixels, picture *trimap,
                   app_error *error) {
    *trimap = (picture){0};
    trimap_legend named;
    hint_file hint;
    if ((legend && !trimap_legend_parse(legend, &named, error)) || !hint_decode(file, name, max_pixels, &hint, error))
        return false;
    const bool labelled = legend ? legend_apply(&named, &hint, trimap, error) : label_plainly(&hint, trimap, error);
    picture_free(&hint.decoded.picture);
    if (!labelled)
        picture_free(trimap);
    return labelled || app_blame(error, name);
}

bool trimap_read(const char *path, const char *legend, size_t max_pixels, picture *trimap, app_error *error) {
    *trimap = (picture){0};
    byte_array file;
    const bool decoded =
        file_read(path, &file, error) && trimap_decode(&file, file_input_name(path), legend, max_pixels, trimap, error);
    bytes_free(&file);
    return decoded;
}

bool hint_check_size(const char *path, const picture *hint, const picture *like, const char *role, app_error *error) {
    const cutout_image *found = &hint->image, *wanted = &like->image;
    const bool turned = found->width == wanted->height && found->height == wanted->width;
    return (found->width == wanted->width && found->height == wanted->height) ||
           app_fail(error, APP_BAD_INPUT, "%s is %dx%d, but the %s is %dx%d%s", file_input_name(path), found->width,
                    found->height, role, wanted->width, wanted->height,
                    turned ? " once it is turned upright, as viewers show it" : "");
}
