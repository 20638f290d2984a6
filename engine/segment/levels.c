// The pyramid of the photo and its labels, built as far as it is asked for.
#include "segment/solver.h"

#include <math.h>

static void halve(solver *s, const char *kernel, const cutout_buffer *plane, const level *fine, cutout_buffer *coarse) {
    CUTOUT_LAUNCH(s->program, kernel, rows_of_plane(s, fine[1].size), cutout_arg_buffer(plane), ARG_STRUCT(fine->size),
                  cutout_arg_buffer(coarse), ARG_STRUCT(fine[1].size));
}

static cutout_buffer *halved(solver *s, const char *kernel, const cutout_buffer *plane, const level *fine,
                             size_t element) {
    cutout_buffer *coarse = cutout_buffer_create(s->context, element * area_of(fine[1].size));
    halve(s, kernel, plane, fine, coarse);
    // What a failure cut short must not be mistaken for a level by the next solve.
    if (!cutout_failed(s->context))
        return coarse;
    cutout_buffer_destroy(coarse);
    return NULL;
}

const level *cutout_level(solver *s, int index) {
    const cutout_photo *photo = s->photo;
    s->levels[0] = (level){{photo->width, photo->height, photo->stride}, photo->pixels, photo->labels};
    for (level *coarse = s->levels + 1; coarse <= s->levels + index; coarse++) {
        const level *fine = coarse - 1;
        coarse->size = cutout_plane_size((fine->size.width + 1) / 2, (fine->size.height + 1) / 2);
        if (!coarse->pixels)
            coarse->pixels = halved(s, "halve_colours", fine->pixels, fine, sizeof(uint32_t));
        if (!coarse->labels)
            coarse->labels = halved(s, "halve_labels", fine->labels, fine, 1);
    }
    return &s->levels[index];
}

reduced_photo cutout_reduce_photo(cutout_photo *photo, cutout_buffer *mask, int halvings) {
    solver *s = photo->solver;
    const level *last = cutout_level(s, halvings);
    for (const level *fine = s->levels; fine < last; fine++) {
        cutout_buffer *coarse = cutout_scratch(s->context, area_of(fine[1].size));
        halve(s, "halve_labels", mask, fine, coarse);
        mask = coarse;
    }
    return (reduced_photo){last->size, last->pixels, last->labels, mask};
}

void cutout_forget_labels(solver *s) {
    for (int i = 1; i < MAX_LEVELS; i++) {
        cutout_buffer_destroy(s->levels[i].labels);
        s->levels[i].labels = NULL;
    }
}

grid_map cutout_map_to_draft(const draft *d, int level_index) {
    const float step = ldexpf(1, level_index);
    const float x = (float)d->size.width / (float)d->view.width, y = (float)d->size.height / (float)d->view.height;
    return (grid_map){step * x, step * y, (step / 2 - (float)d->view.x) * x - 0.5F,
                      (step / 2 - (float)d->view.y) * y - 0.5F};
}
