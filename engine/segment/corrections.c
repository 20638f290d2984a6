// Labels inside a box or a lasso are corrections. The photo is solved without them, and then each one that the result
// contradicts changes the scores within a geodesic reach of itself, so the rest of the result stays as it was.
#include "segment/pieces.h"
#include "segment/solver.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Along one axis, a rectangle of the photo and the view of it that the draft has.
typedef struct axis {
    int start, end, photo;
    int view_start, view_length, draft;
} axis;

// Whether both pixels of the source level that a draft's pixel was sampled from lie wholly inside.
static bool is_inside(axis along, int source, int pixel) {
    const float step = (float)along.view_length / (float)along.draft;
    const float at = ldexpf((float)along.view_start + step * ((float)pixel + 0.5F), -source) - 0.5F;
    const int first = at > 0 ? (int)at : 0;
    return first << source >= along.start && (along.end == along.photo || (first + 2) << source <= along.end);
}

// The draft's own labels cannot tell where the box is: a white dab outside it cancels the black to undecided.
static void clear_rectangle(const solver *s, unsigned char *labels) {
    const draft *d = &s->draft;
    const cutout_box box = s->undecided;
    const axis across = {box.x, box.x + box.width, s->photo->width, d->view.x, d->view.width, d->size.width};
    const axis down = {box.y, box.y + box.height, s->photo->height, d->view.y, d->view.height, d->size.height};
    int left = 0, right = d->size.width;
    while (left < right && !is_inside(across, d->source, left))
        left++;
    while (left < right && !is_inside(across, d->source, right - 1))
        right--;
    memset(labels, LABEL_BACKGROUND, area_of(d->size));
    for (int y = 0; y < d->size.height; y++)
        if (is_inside(down, d->source, y))
            memset(labels + (size_t)y * d->size.stride + left, LABEL_UNDECIDED, right - left);
}

// Keeps the background that reaches the draft's rim.
static void clear_lasso(cutout_context *context, plane_size size, unsigned char *labels) {
    const run_list list = cutout_find_pieces(context, labels, size, LABEL_BACKGROUND);
    memset(labels, LABEL_UNDECIDED, area_of(size));
    for (int i = 0; i < list.count; i++)
        if (list.runs[i].reaches_rim)
            memset(labels + list.runs[i].start, LABEL_BACKGROUND, list.runs[i].length);
    free(list.runs);
}

void cutout_set_corrections_aside(solver *s) {
    draft *d = &s->draft;
    cutout_buffer *all = cutout_buffer_create(s->context, area_of(d->size));
    unsigned char *labels = cutout_buffer_map(d->labels, CUTOUT_READ_WRITE);
    unsigned char *copy = cutout_buffer_map(all, CUTOUT_OVERWRITE);
    if (labels && copy) {
        memcpy(copy, labels, area_of(d->size));
        if (s->is_rectangle)
            clear_rectangle(s, labels);
        else
            clear_lasso(s->context, d->size, labels);
        if (memcmp(copy, labels, area_of(d->size)) != 0)
            d->corrections = all;
    }
    cutout_buffer_unmap(d->labels);
    cutout_buffer_unmap(all);
    if (!d->corrections)
        cutout_buffer_destroy(all);
}

void cutout_apply_corrections(solver *s) {
    draft *d = &s->draft;
    cutout_program *program = cutout_program_file(s->context, "segment/corrections.cl");
    const size_t mark = cutout_scratch_mark(s->context);
    cutout_buffer *fields = cutout_scratch_fields(s);
    // A correction reaches to a distance below 1: at most 115 pixels of the draft, over a flat colour.
    field_costs costs = {0};
    for (int i = 0; i < FIELD_WIDTH; i++) {
        costs.of[FIELD_DISTANCES].plain[i] = 0.007F;
        costs.of[FIELD_DISTANCES].colour[i] = 0.001F;
        costs.ratio[i] = 0.05F;
    }
    CUTOUT_LAUNCH(program, "seed_corrections", rows_of_plane(s, d->size), ARG_STRUCT(d->size),
                  cutout_arg_buffer(d->labels), cutout_arg_buffer(d->corrections), cutout_arg_buffer(d->mask),
                  cutout_arg_buffer(fields));
    cutout_sweep_fields(s, &costs, FIELD_DISTANCES + 1, 6, fields);
    CUTOUT_LAUNCH(program, "spread_corrections", rows_of_plane(s, d->size), ARG_STRUCT(d->size),
                  cutout_arg_buffer(fields), cutout_arg_float(s->cut_level), cutout_arg_buffer(d->planes));
    cutout_scratch_rewind(s->context, mark);

    cutout_buffer_destroy(d->labels);
    d->labels = d->corrections;
    d->corrections = NULL;
}
