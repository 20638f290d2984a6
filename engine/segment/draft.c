// Choosing what the draft shows and how large it is, and sampling it from the pyramid.
#include "segment/solver.h"

#include <math.h>

enum { COMPONENTS = 8 }; // of each mixture

// A draft is stretched rather than be more oblong, which bounds the work on its regions.
static const float most_oblong = 4;

// A draft has as many pixels as the part of the photo that it shows, within these limits. Its margin is the labelled
// photo round the undecided area, as a share of that area's size.
static const struct {
    float fewest_pixels, most_pixels, margin;
} plans[CUTOUT_HINT_KINDS] = {
    [CUTOUT_HINT_NONE] = {80000, 80000, 0},
    [CUTOUT_HINT_BOX] = {56000, 56000, 0.08F},
    [CUTOUT_HINT_STROKES] = {64000, 64000, 0},
    [CUTOUT_HINT_BAND] = {44000, 80000, 0.03F},
};

static cutout_box choose_view(const solver *s) {
    const cutout_box open = s->undecided;
    const int margin = 2 + (int)(plans[s->kind].margin * sqrtf((float)open.width * (float)open.height));
    const int left = open.x > margin ? open.x - margin : 0, top = open.y > margin ? open.y - margin : 0;
    const int right = open.x + open.width + margin, bottom = open.y + open.height + margin;
    return (cutout_box){left, top, (right < s->photo->width ? right : s->photo->width) - left,
                        (bottom < s->photo->height ? bottom : s->photo->height) - top};
}

static plane_size choose_size(cutout_box view, cutout_hint_kind kind) {
    const float pixels =
        fminf(fmaxf((float)view.width * (float)view.height, plans[kind].fewest_pixels), plans[kind].most_pixels);
    const float aspect = fminf(fmaxf((float)view.width / (float)view.height, 1 / most_oblong), most_oblong);
    const int width = TILE * (int)lroundf(sqrtf(pixels * aspect) / TILE);
    return cutout_plane_size(width, TILE * (int)lroundf(pixels / (float)width / TILE));
}

// The finest level that is at most twice as fine as the draft.
static int choose_source(const draft *d) {
    int index = 0;
    for (int64_t scale = 2; d->view.width > scale * d->size.width || d->view.height > scale * d->size.height;
         scale *= 2)
        index++;
    return index;
}

// To a grid of this many pixels for each of the photo's.
static grid_map map_from_draft(const draft *d, float density_x, float density_y) {
    const float x = (float)d->view.width / (float)d->size.width, y = (float)d->view.height / (float)d->size.height;
    return (grid_map){x * density_x, y * density_y, ((float)d->view.x + x / 2) * density_x - 0.5F,
                      ((float)d->view.y + y / 2) * density_y - 0.5F};
}

static void allocate(solver *s) {
    draft *d = &s->draft;
    const size_t area = area_of(d->size);
    d->pixels = cutout_buffer_create(s->context, sizeof(uint32_t) * area);
    d->planes = cutout_buffer_create(s->context, sizeof(float) * PLANE_COUNT * area);
    d->owners = cutout_buffer_create(s->context, sizeof(int32_t) * area);
    d->labels = cutout_buffer_create(s->context, area);
    d->sides = cutout_buffer_create(s->context, area);
    d->mask = cutout_buffer_create(s->context, area);
    d->colours = cutout_new_gmm(s->context, 3, COMPONENTS, 2, false);
    d->placed_colours = cutout_new_gmm(s->context, 5, COMPONENTS, 2, false);
}

void cutout_make_draft(solver *s, const cutout_image *prior) {
    draft *d = &s->draft;
    d->view = choose_view(s);
    d->size = choose_size(d->view, s->kind);
    d->source = choose_source(d);
    allocate(s);

    const level *source = cutout_level(s, d->source);
    const grid_map to_source = map_from_draft(d, ldexpf(1, -d->source), ldexpf(1, -d->source));
    cutout_buffer *belief = prior ? cutout_upload_grey(s->context, prior, "the prior") : NULL;
    const plane_size prior_size = belief ? cutout_plane_size(prior->width, prior->height) : d->size;
    const grid_map to_prior = map_from_draft(d, (float)prior_size.width / (float)s->photo->width,
                                             (float)prior_size.height / (float)s->photo->height);
    s->has_prior = belief != NULL;
    CUTOUT_LAUNCH(s->program, "resample", rows_of_plane(s, d->size), cutout_arg_buffer(source->pixels),
                  cutout_arg_buffer(source->labels), ARG_STRUCT(source->size), ARG_STRUCT(to_source),
                  cutout_arg_buffer(belief), ARG_STRUCT(prior_size), ARG_STRUCT(to_prior), ARG_STRUCT(d->size),
                  cutout_arg_buffer(d->pixels), cutout_arg_buffer(d->labels), cutout_arg_buffer(d->planes));
    CUTOUT_LAUNCH(s->program, "measure_steps", rows_of_plane(s, d->size), ARG_STRUCT(d->size),
                  cutout_arg_buffer(d->planes));
    cutout_buffer_destroy(belief);
}

void cutout_discard_draft(draft *d) {
    cutout_buffer *buffers[] = {d->pixels, d->planes, d->labels, d->corrections, d->owners, d->sides, d->mask};
    for (size_t i = 0; i < CUTOUT_COUNT(buffers); i++)
        cutout_buffer_destroy(buffers[i]);
    cutout_gmm_destroy(d->colours);
    cutout_gmm_destroy(d->placed_colours);
    *d = (draft){0};
}
