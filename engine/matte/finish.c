// From the solved mask to the finished mask, alpha and frame.
#include "matte/finishing.h"
#include "matte/matting.h"

#include <math.h>
#include <stdlib.h>

// Fainter pixels are invisible on any backdrop, so the crop ignores them.
enum { FAINTEST_VISIBLE = 8 };

static void forget(cutout_buffer **buffer) {
    cutout_buffer_destroy(*buffer);
    *buffer = NULL;
}

static void drop_finishing(cutout_finishing *finishing) {
    if (!finishing)
        return;
    forget(&finishing->mask);
    forget(&finishing->labels);
    forget(&finishing->matte);
    forget(&finishing->cutout);
    free(finishing);
}

static cutout_frame whole_frame(const cutout_photo *photo) {
    const cutout_box whole = {0, 0, photo->width, photo->height};
    return (cutout_frame){photo->width, photo->height, whole, whole};
}

cutout_finishing *cutout_finishing_of(cutout_photo *photo) {
    if (!photo->solved) {
        cutout_fail(photo->context, CUTOUT_ERROR_ARGUMENT, "photo is not solved at full size: call cutout_segment()");
        return NULL;
    }
    if (!photo->finishing) {
        photo->finishing = cutout_allocate(photo->context, 1, sizeof *photo->finishing);
        photo->drop_finishing = drop_finishing;
        if (photo->finishing)
            photo->finishing->frame = whole_frame(photo);
    }
    return photo->finishing;
}

// A plane that outlives scratch, once keep() has stored it.
static plane lasting_like(plane model) {
    model.buffer = cutout_buffer_create(model.context, bytes_of(model));
    return model;
}

static plane lasting_copy(plane source) {
    const plane copy = lasting_like(source);
    cutout_buffer_copy(copy.buffer, 0, source.buffer, 0, bytes_of(source));
    return copy;
}

// What a failure or a cancellation left half made is dropped.
static void keep(plane made, cutout_buffer **slot) {
    *slot = made.buffer;
    if (cutout_failed(made.context))
        forget(slot);
}

static plane tidy_mask(cutout_photo *photo) {
    cutout_finishing *finishing = photo->finishing;
    const cutout_finish *options = &finishing->options;
    if (!options->keep_largest && !options->fill_holes)
        return photo_plane(photo, photo->mask);
    if (!finishing->mask) {
        const plane mask = lasting_copy(photo_plane(photo, photo->mask));
        const plane labels = lasting_copy(photo_plane(photo, photo->labels));
        if (options->keep_largest)
            cutout_keep_largest(mask, labels);
        if (options->fill_holes)
            cutout_fill_holes(mask, labels);
        keep(mask, &finishing->mask);
        keep(labels, &finishing->labels);
    }
    return photo_plane(photo, finishing->mask);
}

static bool wants_matting(const cutout_finish *options) {
    return options->edge != CUTOUT_EDGE_HARD || options->edge_marks;
}

static plane matte_of(cutout_photo *photo) {
    cutout_finishing *finishing = photo->finishing;
    const cutout_finish *options = &finishing->options;
    const plane mask = tidy_mask(photo),
                labels = photo_plane(photo, finishing->labels ? finishing->labels : photo->labels);
    if (!wants_matting(options))
        return mask;
    if (!finishing->matte) {
        cutout_begin_stage(photo->context, "matting");
        const size_t mark = cutout_scratch_mark(photo->context);
        const bool open = options->edge == CUTOUT_EDGE_FULL;
        const plane trimap =
            open && cutout_knows_both_classes(labels) ? labels : cutout_find_edges(photo, mask, labels, options);
        const plane matte = lasting_copy(mask);
        cutout_solve_alpha(photo_plane(photo, photo->pixels), trimap, matte, open ? MATTING_OPEN : MATTING_EDGE,
                           &options->progress);
        cutout_scratch_rewind(photo->context, mark);
        keep(matte, &finishing->matte);
        cutout_begin_stage(photo->context, "finishing");
    }
    return photo_plane(photo, finishing->matte);
}

static plane within_own_alpha(const cutout_photo *photo, plane grey) {
    return photo->has_alpha ? cutout_limit_to_alpha(grey, photo_plane(photo, photo->pixels)) : grey;
}

plane cutout_finished_mask(cutout_photo *photo) {
    const cutout_finish *options = &photo->finishing->options;
    const plane tidy = tidy_mask(photo);
    const plane mask = cutout_grow(options->invert ? inverse_of(tidy) : tidy, options->grow);
    // The solver's own mask leaves out what is transparent.
    const bool may_uncover = photo->has_alpha && mask.buffer != photo->mask;
    return may_uncover ? cutout_map_levels(within_own_alpha(photo, mask), 0, 255) : mask;
}

finished_alpha cutout_finished_alpha(cutout_photo *photo) {
    const cutout_finish *options = &photo->finishing->options;
    const plane matte = options->invert ? inverse_of(matte_of(photo)) : matte_of(photo);
    const plane grown = cutout_grow(matte, options->grow);
    const plane feathered = options->feather > 0 ? cutout_blur_grey(grown, options->feather / 2) : grown;
    return (finished_alpha){within_own_alpha(photo, feathered), options->grow > 0 ? grown : matte};
}

plane cutout_finished_cutout(cutout_photo *photo) {
    cutout_finishing *finishing = photo->finishing;
    plane cutout = photo_plane(photo, photo->pixels);
    if (!finishing->cutout) {
        const plane pixels = cutout;
        const finished_alpha alpha = cutout_finished_alpha(photo);
        cutout = lasting_like(pixels);
        cutout_attach_alpha(pixels, alpha.shown, cutout);
        if (wants_matting(&finishing->options) || finishing->options.feather > 0)
            cutout_estimate_colours(pixels, alpha.mixed, alpha.shown, cutout);
        keep(cutout, &finishing->cutout);
    }
    cutout.buffer = finishing->cutout;
    return cutout;
}

static int scaled_side(int side, double scale) {
    return (int)fmax(round(side * scale), 1);
}

static cutout_frame frame_round(cutout_box subject, const cutout_finish *options) {
    const int margins = 2 * options->margin;
    const int width = options->canvas_width ? options->canvas_width : subject.width + margins;
    const int height = options->canvas_height ? options->canvas_height : subject.height + margins;
    const double scale =
        fmin(1, fmin((double)(width - margins) / subject.width, (double)(height - margins) / subject.height));
    const plane_size shown = cutout_plane_size(scaled_side(subject.width, scale), scaled_side(subject.height, scale));
    return (cutout_frame){
        width, height, subject, {(width - shown.width) / 2, (height - shown.height) / 2, shown.width, shown.height}};
}

static int least(int a, int b) {
    return a < b ? a : b;
}

// An unscaled frame also shows what lies in its margin, so that the faintest hair is not cut off along a line.
static cutout_frame with_surroundings(cutout_frame frame, cutout_box photo) {
    const cutout_box from = frame.source, to = frame.destination;
    if (from.width != to.width || from.height != to.height)
        return frame;
    const int left = least(from.x, to.x), top = least(from.y, to.y);
    const int width = left + least(photo.width - from.x, frame.width - to.x);
    const int height = top + least(photo.height - from.y, frame.height - to.y);
    frame.source = (cutout_box){from.x - left, from.y - top, width, height};
    frame.destination = (cutout_box){to.x - left, to.y - top, width, height};
    return frame;
}

static cutout_frame choose_frame(cutout_photo *photo) {
    const cutout_finish *options = &photo->finishing->options;
    const cutout_frame whole = whole_frame(photo);
    if (!options->crop && !options->canvas_width)
        return whole;
    const cutout_box subject = cutout_find_bounds(cutout_finished_alpha(photo).shown, FAINTEST_VISIBLE);
    return with_surroundings(frame_round(subject.width ? subject : whole.source, options), whole.source);
}

static void check_range(cutout_context *context, const char *name, double value, int lowest, int highest) {
    if (!(value >= lowest && value <= highest))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s is %g, and must be from %d to %d", name, value, lowest,
                    highest);
}

static void check_canvas(cutout_context *context, const cutout_finish *options) {
    const int width = options->canvas_width, height = options->canvas_height;
    if (!width && !height)
        return;
    check_range(context, "canvas_width", width, 1, CUTOUT_MAX_CANVAS);
    check_range(context, "canvas_height", height, 1, CUTOUT_MAX_CANVAS);
    if (!cutout_failed(context) && 2 * options->margin >= least(width, height))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "a margin of %d leaves no room on a canvas of %dx%d",
                    options->margin, width, height);
}

static bool check_options(const cutout_photo *photo, const cutout_finish *options) {
    cutout_context *context = photo->context;
    check_range(context, "edge", options->edge, CUTOUT_EDGE_AUTO, CUTOUT_EDGE_FULL);
    check_range(context, "backdrop", options->backdrop, CUTOUT_BACKDROP_NONE, CUTOUT_BACKDROP_BLUR);
    check_range(context, "grow", options->grow, -CUTOUT_MAX_RADIUS, CUTOUT_MAX_RADIUS);
    check_range(context, "feather", options->feather, 0, CUTOUT_MAX_RADIUS);
    check_range(context, "blur", options->blur, 0, CUTOUT_MAX_RADIUS);
    check_range(context, "margin", options->margin, 0, CUTOUT_MAX_MARGIN);
    check_canvas(context, options);
    if (options->backdrop == CUTOUT_BACKDROP_PICTURE)
        cutout_check_image(context, options->picture, "picture");
    const cutout_image *marks = options->edge_marks;
    if (marks && cutout_check_grey(context, marks, "edge_marks") &&
        (marks->width != photo->width || marks->height != photo->height))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "edge_marks is %dx%d, but the photo is %dx%d", marks->width,
                    marks->height, photo->width, photo->height);
    return !cutout_failed(context);
}

static void adopt_options(cutout_finishing *finishing, const cutout_finish *options) {
    const cutout_finish *old = &finishing->options;
    const bool other_mask = old->keep_largest != options->keep_largest || old->fill_holes != options->fill_holes;
    if (other_mask) {
        forget(&finishing->mask);
        forget(&finishing->labels);
    }
    const bool other_matte = other_mask || old->edge != options->edge || old->edge_marks || options->edge_marks;
    if (other_matte)
        forget(&finishing->matte);
    if (other_matte || old->invert != options->invert || old->grow != options->grow || old->feather != options->feather)
        forget(&finishing->cutout);
    finishing->options = *options;
}

cutout_status cutout_photo_finish(cutout_photo *photo, const cutout_finish *finish, cutout_frame *frame,
                                  cutout_error *error) {
    if (!photo)
        return null_argument("photo", error);
    const cutout_finish options = finish ? *finish : (cutout_finish){0};
    cutout_finishing *finishing = cutout_finishing_of(photo);
    if (!finishing || !check_options(photo, &options))
        return cutout_conclude(photo->context, error);

    const size_t mark = cutout_scratch_mark(photo->context);
    cutout_begin_stage(photo->context, "finishing");
    adopt_options(finishing, &options);
    finishing->frame = choose_frame(photo);
    cutout_scratch_rewind(photo->context, mark);
    if (frame && !cutout_failed(photo->context))
        *frame = finishing->frame;
    return cutout_conclude(photo->context, error);
}
