// Framing the results, and handing them to the caller.
#include "matte/finishing.h"

#include <math.h>

// The default blur, as a share of the photo's longer side.
static const float default_blur = 0.02F;

static bool is_plain(cutout_frame frame, plane_size photo) {
    return frame.width == photo.width && frame.height == photo.height && frame.source.width == photo.width &&
           frame.source.height == photo.height && frame.destination.width == photo.width &&
           frame.destination.height == photo.height;
}

static plane framed(plane source, cutout_frame frame) {
    if (is_plain(frame, source.size))
        return source;
    return cutout_place(source, frame.source, cutout_plane_size(frame.width, frame.height), frame.destination);
}

static plane framed_mask(cutout_photo *photo) {
    const cutout_frame frame = photo->finishing->frame;
    const plane mask = framed(cutout_finished_mask(photo), frame);
    const bool scaled =
        frame.source.width != frame.destination.width || frame.source.height != frame.destination.height;
    return scaled ? cutout_map_levels(mask, -127 * 255, 255) : mask;
}

static plane probability_of(cutout_photo *photo) {
    const plane probability = plane_like(photo_plane(photo, photo->mask));
    cutout_write_probability(photo, probability.buffer);
    return photo->finishing->options.invert ? inverse_of(probability) : probability;
}

static plane picture_backdrop(cutout_context *context, const cutout_image *image, plane_size size) {
    const plane picture = {context, cutout_plane_size(image->width, image->height), 4,
                           cutout_upload_colours(context, image, "picture")};
    const plane backdrop = cutout_cover(picture, size);
    cutout_buffer_destroy(picture.buffer);
    return backdrop;
}

// The blur stays in place behind the subject, and its border continues where the frame reaches beyond the photo.
static plane blurred_backdrop(cutout_photo *photo) {
    const cutout_finishing *finishing = photo->finishing;
    const float chosen = finishing->options.blur;
    const float radius = chosen > 0 ? chosen : default_blur * fmaxf((float)photo->width, (float)photo->height);
    const cutout_frame frame = finishing->frame;
    return cutout_blur_behind(photo_plane(photo, photo->pixels), cutout_finished_alpha(photo).mixed, radius / 2,
                              frame.source, cutout_plane_size(frame.width, frame.height), frame.destination);
}

static plane backdrop_of(cutout_photo *photo, plane_size size) {
    const cutout_finish *options = &photo->finishing->options;
    if (options->backdrop == CUTOUT_BACKDROP_PICTURE)
        return picture_backdrop(photo->context, options->picture, size);
    return options->backdrop == CUTOUT_BACKDROP_BLUR ? blurred_backdrop(photo) : (plane){0};
}

// As RGBA8. It shows through a picture that has alpha, where the format has none.
static uint32_t colour_behind(const cutout_finish *options, cutout_format format) {
    const unsigned char *rgb = options->colour;
    if (options->backdrop == CUTOUT_BACKDROP_COLOUR)
        return 0xff000000U | (uint32_t)rgb[2] << 16U | (uint32_t)rgb[1] << 8U | rgb[0];
    return cutout_format_size(format) == 3 ? UINT32_MAX : 0;
}

static plane exported(cutout_photo *photo, plane cutout, cutout_format format) {
    const cutout_finish *options = &photo->finishing->options;
    if (options->backdrop == CUTOUT_BACKDROP_NONE && format == CUTOUT_RGBA)
        return cutout;
    const plane backdrop = backdrop_of(photo, cutout.size);
    const plane out = scratch_plane(photo->context, cutout.size, cutout_format_size(format));
    CUTOUT_LAUNCH(program_for(out, "matte/export.cl"), "export_pixels", grid_over(out), ARG_STRUCT(out.size),
                  ARG_PLANE(cutout), ARG_PLANE(backdrop), cutout_arg_uint(colour_behind(options, format)),
                  cutout_arg_int(out.channels), cutout_arg_int(format == CUTOUT_BGR || format == CUTOUT_BGRA),
                  ARG_PLANE(out));
    return out;
}

static plane rendered(cutout_photo *photo, cutout_output output, cutout_format format) {
    const cutout_frame frame = photo->finishing->frame;
    switch (output) {
    case CUTOUT_OUTPUT_MASK:
        return framed_mask(photo);
    case CUTOUT_OUTPUT_ALPHA:
        return framed(cutout_finished_alpha(photo).shown, frame);
    case CUTOUT_OUTPUT_PROBABILITY:
        return framed(probability_of(photo), frame);
    default:
        return exported(photo, framed(cutout_finished_cutout(photo), frame), format);
    }
}

static bool check_target(cutout_photo *photo, cutout_output output, const cutout_image *image) {
    cutout_context *context = photo->context;
    const cutout_frame frame = photo->finishing->frame;
    if (!cutout_check_image(context, image, "image"))
        return false;
    if ((unsigned)output > CUTOUT_OUTPUT_PROBABILITY)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "output has the unknown value %d", (int)output);
    else if (image->width != frame.width || image->height != frame.height)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "image is %dx%d, but the frame is %dx%d", image->width,
                    image->height, frame.width, frame.height);
    else if ((output == CUTOUT_OUTPUT_CUTOUT) == (image->format == CUTOUT_GREY))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "image must have %s for this output",
                    image->format == CUTOUT_GREY ? "a colour format" : "the format CUTOUT_GREY");
    return !cutout_failed(context);
}

cutout_status cutout_render(cutout_photo *photo, cutout_output output, const cutout_image *image, cutout_error *error) {
    if (!photo)
        return null_argument("photo", error);
    const size_t mark = cutout_scratch_mark(photo->context);
    if (cutout_finishing_of(photo) && check_target(photo, output, image)) {
        cutout_begin_stage(photo->context, "finishing");
        cutout_download(rendered(photo, output, image->format).buffer, image);
    }
    cutout_scratch_rewind(photo->context, mark);
    return cutout_conclude(photo->context, error);
}
