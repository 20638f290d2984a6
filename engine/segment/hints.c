// From the caller's hints to a plane of labels, and to the kind of hint that they amount to.
#include "segment/solver.h"

#include <stdlib.h>

_Static_assert((int)MOST_BLACK == (int)CUTOUT_BACKGROUND_MAX && (int)LEAST_WHITE == (int)CUTOUT_FOREGROUND_MIN,
               "the kernel and the header must agree");

typedef struct label_census {
    double background, foreground, undecided;
    cutout_box bounds;   // of the undecided pixels
    double open_rim;     // the share of those bounds' rim that is undecided
    double closed_frame; // the share of rows that start and end with labels, or are labelled throughout
    bool has_alpha;
} label_census;

static int clamped(int64_t value, int highest) {
    return value < 0 ? 0 : value > highest ? highest : (int)value;
}

// Left, top, right and bottom, within the photo.
static void clip_box(const cutout_photo *photo, const cutout_box *box, int32_t edges[4]) {
    const cutout_box whole = {0, 0, photo->width, photo->height};
    box = box ? box : &whole;
    edges[0] = clamped(box->x, photo->width);
    edges[1] = clamped(box->y, photo->height);
    edges[2] = clamped((int64_t)box->x + box->width, photo->width);
    edges[3] = clamped((int64_t)box->y + box->height, photo->height);
    if (edges[2] <= edges[0] || edges[3] <= edges[1])
        cutout_fail(photo->context, CUTOUT_ERROR_ARGUMENT, "the box %d,%d,%d,%d holds no pixel of the %dx%d photo",
                    box->x, box->y, box->width, box->height, photo->width, photo->height);
}

static cutout_buffer *upload_trimap(const cutout_photo *photo, const cutout_image *trimap) {
    if (!trimap)
        return NULL;
    if (trimap->width != photo->width || trimap->height != photo->height)
        cutout_fail(photo->context, CUTOUT_ERROR_ARGUMENT, "the trimap is %dx%d, but the photo is %dx%d", trimap->width,
                    trimap->height, photo->width, photo->height);
    return cutout_upload_grey(photo->context, trimap, "the trimap");
}

static label_census take_census(const row_tally *rows, int width, int height) {
    label_census census = {0};
    int left = width, right = -1, top = height, bottom = -1;
    for (int y = 0; y < height; y++) {
        census.background += rows[y].background;
        census.foreground += rows[y].foreground;
        census.has_alpha |= rows[y].has_alpha;
        census.closed_frame += ((rows[y].first > 0) + (rows[y].last < width - 1)) / (2.0 * height);
        if (rows[y].last < 0)
            continue;
        left = rows[y].first < left ? rows[y].first : left;
        right = rows[y].last > right ? rows[y].last : right;
        top = y < top ? y : top;
        bottom = y;
    }
    census.undecided = (double)width * height - census.background - census.foreground;
    if (bottom < 0)
        return census;
    census.bounds = (cutout_box){left, top, right - left + 1, bottom - top + 1};
    double open =
        2.0 * width - rows[top].background - rows[top].foreground - rows[bottom].background - rows[bottom].foreground;
    for (int y = top; y <= bottom; y++)
        open += (rows[y].first == left) + (rows[y].last == right);
    census.open_rim = open / (2.0 * (census.bounds.width + census.bounds.height));
    return census;
}

static void classify(solver *s, const label_census *census, bool box_given) {
    const double pixels = (double)s->photo->width * s->photo->height;
    const double bounded = (double)census->bounds.width * census->bounds.height;
    const double labelled = census->background + census->foreground;
    const bool sparse_inside = census->undecided > 0.6 * bounded && census->open_rim > 0.6;
    const bool black_outside = bounded < pixels && census->background > 0.5 * (pixels - bounded);
    const bool enclosed = census->closed_frame > 0.5 && census->background > 0.05 * pixels;
    const bool little_foreground = census->foreground < 0.07 * census->undecided;

    s->undecided = census->bounds;
    s->is_rectangle = sparse_inside && (box_given || (black_outside && census->foreground < 0.25 * census->undecided));
    if (s->is_rectangle)
        s->kind = bounded < pixels ? CUTOUT_HINT_BOX : CUTOUT_HINT_NONE;
    else if (enclosed && little_foreground)
        s->kind = CUTOUT_HINT_BOX;
    else if (census->foreground == 0)
        s->kind = CUTOUT_HINT_NONE;
    else if (census->background > 0 && (enclosed || labelled > 0.3 * pixels))
        s->kind = CUTOUT_HINT_BAND;
    else
        s->kind = CUTOUT_HINT_STROKES;
    s->lacks_background = s->kind == CUTOUT_HINT_STROKES && census->background == 0;
    s->is_corrected =
        s->is_rectangle ? census->undecided < bounded || census->foreground > 0 : s->kind == CUTOUT_HINT_BOX;
}

void cutout_read_hints(solver *s, const cutout_hints *hints) {
    cutout_photo *photo = s->photo;
    const plane_size size = cutout_plane_size(photo->width, photo->height);
    int32_t box[4];
    clip_box(photo, hints->box, box);
    cutout_buffer *trimap = upload_trimap(photo, hints->trimap);
    cutout_buffer *tallies = cutout_buffer_create(s->context, sizeof(row_tally) * size.height);
    CUTOUT_LAUNCH(s->program, "read_hints", spread_out(size.height), cutout_arg_buffer(trimap), ARG_STRUCT(box),
                  cutout_arg_buffer(photo->has_alpha ? photo->pixels : NULL), ARG_STRUCT(size),
                  cutout_arg_buffer(photo->labels), cutout_arg_buffer(tallies));
    const row_tally *rows = cutout_buffer_map(tallies, CUTOUT_READ);
    if (rows) {
        const label_census census = take_census(rows, size.width, size.height);
        photo->has_alpha = census.has_alpha;
        classify(s, &census, hints->box != NULL);
    }
    cutout_buffer_destroy(tallies);
    cutout_buffer_destroy(trimap);
}
