// Counting the draft's scores by class.
#include "segment/solver.h"

_Static_assert((int)SCORE_BINS == (int)CUTOUT_SCORE_BINS, "the kernel and the header must agree");

void cutout_count_scores(solver *s, const cutout_buffer *classes, const cutout_buffer *labels, bool with_mixed,
                         cutout_score_histogram *histogram) {
    const draft *d = &s->draft;
    const int strips = d->size.height / CELL;
    cutout_buffer *counts = cutout_buffer_create(s->context, sizeof histogram->counts * strips);
    CUTOUT_LAUNCH(cutout_program_file(s->context, "segment/histogram.cl"), "count_scores", grid_of(strips),
                  ARG_STRUCT(d->size), cutout_arg_buffer(d->planes), cutout_arg_buffer(classes),
                  cutout_arg_buffer(labels), cutout_arg_int(with_mixed), cutout_arg_buffer(counts));
    const float *strip = cutout_buffer_map(counts, CUTOUT_READ);
    *histogram = (cutout_score_histogram){.lowest = s->middle - SCORE_LIMIT, .highest = s->middle + SCORE_LIMIT};
    for (int i = 0; strip && i < 3 * strips; i++)
        for (int bin = 0; bin < SCORE_BINS; bin++)
            histogram->counts[i % 3][bin] += *strip++;
    cutout_buffer_destroy(counts);
}

cutout_status cutout_photo_histogram(cutout_photo *photo, cutout_score_histogram *histogram, cutout_error *error) {
    if (cutout_check_solved(photo, error) != CUTOUT_OK)
        return CUTOUT_ERROR_ARGUMENT;
    if (!histogram)
        return null_argument("histogram", error);
    cutout_count_scores(photo->solver, photo->solver->draft.mask, photo->solver->draft.labels, true, histogram);
    return cutout_conclude(photo->context, error);
}
