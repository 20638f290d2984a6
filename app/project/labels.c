#include "project/labels.h"

#include "project/paint.h"

#include <string.h>

static bool encloses(const mark *newest) {
    return marks_lasso(newest) || marks_find(newest, MARK_TRIMAP);
}

static bool has_labels(const mark *newest) {
    return encloses(newest) || marks_find(newest, MARK_KEEP) || marks_find(newest, MARK_REMOVE);
}

static bool has_edges(const mark *newest) {
    return marks_find(newest, MARK_EDGE) || marks_find(newest, MARK_EDGE_MAP);
}

static bool make_grey(picture *grey, const cutout_image *photo, int value, app_error *error) {
    if (grey->image.pixels)
        return true;
    if (!picture_create(grey, photo->width, photo->height, CUTOUT_GREY, error))
        return false;
    memset(grey->image.pixels, value, (size_t)photo->width * (size_t)photo->height);
    return true;
}

static bool prepare_job(job *work, const mark *newest, paint_target *target, app_error *error) {
    const cutout_image *photo = &work->photo.image;
    if ((has_labels(newest) && !make_grey(&work->trimap, photo, CUTOUT_UNDECIDED, error)) ||
        (has_edges(newest) && !make_grey(&work->edge_marks, photo, 0, error)))
        return false;
    *target = (paint_target){.labels = work->trimap.image,
                             .edges = work->edge_marks.image,
                             .photo = {.scale = 1},
                             .clip = box_of_image(photo)};
    if (has_labels(newest) && !encloses(newest) && !work->options.trimap && !work->options.box.width)
        work->options.box = target->clip;
    return true;
}

bool paint_job(job *work, const mark *newest, app_error *error) {
    paint_target target;
    return prepare_job(work, newest, &target, error) && paint_marks(&target, newest, error);
}

bool repaint_job(job *work, const mark *painted, const mark *newest, app_error *error) {
    if (!has_labels(newest))
        picture_free(&work->trimap);
    if (!has_edges(newest))
        picture_free(&work->edge_marks);
    paint_target target;
    if (!prepare_job(work, newest, &target, error))
        return false;
    target.clip = box_intersection(target.clip, marks_difference(painted, newest));
    paint_clear(&target);
    return paint_marks(&target, newest, error);
}

bool paint_whole_trimap(const job *work, picture *trimap, app_error *error) {
    const cutout_box whole = box_of_image(&work->photo.image);
    const cutout_box box = work->options.box.width ? work->options.box : whole;
    if (!picture_create(trimap, whole.width, whole.height, CUTOUT_GREY, error))
        return false;
    for (int y = 0; y < whole.height; y++) {
        const unsigned char *labels = work->trimap.image.pixels ? cutout_image_row(&work->trimap.image, y) : NULL;
        unsigned char *row = cutout_image_row(&trimap->image, y);
        for (int x = 0; x < whole.width; x++) {
            const bool inside = x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
            const unsigned char label = labels ? labels[x] : CUTOUT_UNDECIDED;
            row[x] = inside || label != CUTOUT_UNDECIDED ? label : 0;
        }
    }
    return true;
}
