// Finding the band in which an edge is soft.
//
// A mask says nothing of how soft its edge is, so a reduced copy of the photo is probed in a narrow band. Where that
// finds soft alpha (softness.cl), the band is widened and probed again. So it follows hair outwards as far as the hair
// goes, and stays narrow round a hard edge.
#include "matte/band.h"
#include "matte/matting.h"

enum { MAX_PROBE_PIXELS = 900000, MIN_PROBE_SIDE = 32 };
enum { PROBES = 3, PROBE_RADIUS = 7, CORE_RADIUS = 2 }; // a hard edge has no alpha beyond its core
enum { FULL_RADIUS = 12 };                              // of a full edge that has no trimap to go by

// What mark_unknown goes by. A plane without a buffer is absent. `softness` and `mixed` are of the reduced photo.
typedef struct edge_cues {
    plane pixels, mask, labels, opacity, softness, mixed, marks;
    const cutout_buffer *calm; // of the mask
    int halvings;              // from the mask to the reduced photo
} edge_cues;

static void mark_unknown(edge_cues cues, int radius, plane trimap) {
    const zoning by = {radius, cues.halvings, cues.mixed.size.stride, cues.softness.size.stride};
    CUTOUT_LAUNCH(band_program(trimap), "mark_unknown", grid_over(trimap), ARG_STRUCT(trimap.size), ARG_STRUCT(by),
                  ARG_PLANE(cues.pixels), ARG_PLANE(cues.mask), cutout_arg_buffer(cues.calm), ARG_PLANE(cues.labels),
                  ARG_PLANE(cues.opacity), ARG_PLANE(cues.softness), ARG_PLANE(cues.mixed), ARG_PLANE(cues.marks),
                  ARG_PLANE(trimap));
}

static void raise_softness(plane alpha, plane core, plane softness) {
    cutout_context *context = alpha.context;
    const plane_size squares = cutout_plane_size((int)divide_up(alpha.size.width, NODE_SPACING),
                                                 (int)divide_up(alpha.size.height, NODE_SPACING));
    const cutout_buffer *signs = cutout_scratch(context, sizeof(int32_t) * area_of(squares));
    CUTOUT_LAUNCH(band_program(alpha), "count_signs", grid_of_rows(context, squares.width, squares.height),
                  ARG_STRUCT(alpha.size), ARG_PLANE(alpha), ARG_PLANE(core), ARG_STRUCT(squares),
                  cutout_arg_buffer(signs));
    CUTOUT_LAUNCH(band_program(alpha), "measure_softness",
                  grid_of_rows(context, softness.size.width, softness.size.height), ARG_STRUCT(squares),
                  cutout_arg_buffer(signs), ARG_STRUCT(softness.size), ARG_PLANE(softness));
}

// The first probe covers the whole edge, and later ones only the zones that have turned out soft.
static plane probe_softness(plane pixels, edge_cues cues) {
    const plane_size nodes =
        cutout_plane_size(pixels.size.stride / NODE_SPACING + 3, pixels.size.height / NODE_SPACING + 3);
    const plane softness = scratch_plane(pixels.context, nodes, 1), alpha = copy_of(cues.mask);
    const plane trimap = plane_like(alpha), core = plane_like(alpha), zones = plane_like(alpha);
    cutout_buffer_fill(softness.buffer, 0);
    cues.calm = cutout_find_calm(cues.mask, PROBE_RADIUS);
    mark_unknown((edge_cues){.mask = cues.mask, .calm = cues.calm}, CORE_RADIUS, core);
    cues.softness = softness;
    for (int probe = 0; probe < PROBES; probe++) {
        mark_unknown(cues, PROBE_RADIUS, trimap);
        if (probe > 0)
            mark_unknown((edge_cues){.mask = cues.mask, .labels = cues.labels, .softness = softness}, 0, zones);
        cutout_probe_alpha(pixels, trimap, probe > 0 ? zones : trimap, alpha);
        raise_softness(alpha, core, softness);
    }
    return softness;
}

static int halvings_for(plane_size size) {
    int count = 0;
    while ((size.width >> count) * (size.height >> count) > MAX_PROBE_PIXELS && size.width >> count > MIN_PROBE_SIDE &&
           size.height >> count > MIN_PROBE_SIDE)
        count++;
    return count;
}

static plane opacity_of(const cutout_photo *photo, plane pixels, plane mask) {
    return photo->has_alpha ? cutout_alpha_of(pixels, mask) : (plane){0};
}

// Sets `mixed` and `softness`.
static void study_reduced_photo(cutout_photo *photo, edge_cues *cues) {
    const reduced_photo small = cutout_reduce_photo(photo, cues->mask.buffer, cues->halvings);
    const plane pixels = {photo->context, small.size, 4, small.pixels};
    const plane mask = {photo->context, small.size, 1, small.mask};
    cues->mixed = plane_like(mask);
    cutout_write_mixed(photo, cues->halvings, cues->mixed.buffer);
    cues->softness = probe_softness(pixels, (edge_cues){.mask = mask,
                                                        .labels = {photo->context, small.size, 1, small.labels},
                                                        .opacity = opacity_of(photo, pixels, mask),
                                                        .mixed = cues->mixed});
}

plane cutout_find_edges(cutout_photo *photo, plane mask, plane labels, const cutout_finish *options) {
    const plane pixels = photo_plane(photo, photo->pixels), trimap = plane_like(mask);
    const size_t mark = cutout_scratch_mark(photo->context);
    edge_cues cues = {pixels, mask, labels, opacity_of(photo, pixels, mask), .halvings = halvings_for(mask.size)};
    int radius = 0;
    if (options->edge != CUTOUT_EDGE_HARD) {
        radius = 1 + ((options->edge == CUTOUT_EDGE_FULL ? FULL_RADIUS : CORE_RADIUS) << cues.halvings);
        cues.calm = cutout_find_calm(mask, radius + RAMP_DEPTH);
        study_reduced_photo(photo, &cues);
    }
    if (options->edge_marks)
        cues.marks = photo_plane(photo, cutout_upload_grey(photo->context, options->edge_marks, "edge_marks"));
    mark_unknown(cues, radius, trimap);
    cutout_buffer_destroy(cues.marks.buffer);
    cutout_scratch_rewind(photo->context, mark);
    return trimap;
}
