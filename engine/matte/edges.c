// Finding the band in which an edge is soft.
//
// A mask says nothing of how soft its edge is, so a reduced copy of the photo is probed in a narrow band. Where that
// finds soft alpha (zones.cl), the band is widened and probed again. So it follows hair outwards as far as the hair
// goes, and stays narrow round a hard edge.
#include "matte/band.h"
#include "matte/matting.h"

enum { MAX_PROBE_PIXELS = 900000, MIN_PROBE_SIDE = 32 };
enum { PROBES = 3, PROBE_RADIUS = 7, CORE_RADIUS = 2 }; // a hard edge has no alpha beyond its core
enum { FULL_RADIUS = 12 };                              // of a full edge that has no trimap to go by

// What mark_unknown goes by. A plane without a buffer is absent.
typedef struct edge_cues {
    plane pixels, mask, labels, opacity, softness, mixed, marks;
    int scale; // pixels to one of the reduced photo's
} edge_cues;

static void mark_unknown(edge_cues by, int radius, plane trimap) {
    CUTOUT_LAUNCH(band_program(trimap), "mark_unknown", grid_over(trimap), ARG_STRUCT(trimap.size),
                  ARG_PLANE(by.pixels), ARG_PLANE(by.mask), ARG_PLANE(by.labels), ARG_PLANE(by.opacity),
                  cutout_arg_int(radius), ARG_STRUCT(by.softness.size), ARG_PLANE(by.softness),
                  cutout_arg_int(by.scale), ARG_PLANE(by.mixed), ARG_PLANE(by.marks), ARG_PLANE(trimap));
}

static plane probe_softness(plane pixels, edge_cues cues) {
    cutout_context *context = pixels.context;
    const plane_size nodes = cutout_plane_size(pixels.size.stride / CELL + 3, pixels.size.height / CELL + 3);
    const plane softness = scratch_plane(context, nodes, 1), alpha = copy_of(cues.mask);
    const plane trimap = plane_like(alpha), core = plane_like(alpha);
    cutout_buffer_fill(softness.buffer, 0);
    mark_unknown((edge_cues){.mask = cues.mask, .softness = softness, .scale = 1}, CORE_RADIUS, core);
    cues.softness = softness;
    for (int probe = 0; probe < PROBES; probe++) {
        mark_unknown(cues, PROBE_RADIUS, trimap);
        cutout_probe_alpha(pixels, trimap, alpha);
        CUTOUT_LAUNCH(band_program(alpha), "measure_softness", grid_of_rows(context, nodes.width, nodes.height),
                      ARG_STRUCT(alpha.size), ARG_PLANE(alpha), ARG_PLANE(core), ARG_STRUCT(nodes),
                      ARG_PLANE(softness));
    }
    return softness;
}

static plane probe_reduced(cutout_photo *photo, plane mask, int halvings) {
    const reduced_photo small = cutout_reduce_photo(photo, mask.buffer, halvings);
    const edge_cues cues = {.mask = {photo->context, small.size, 1, small.mask},
                            .labels = {photo->context, small.size, 1, small.labels},
                            .scale = 1};
    const plane softness = probe_softness((plane){photo->context, small.size, 4, small.pixels}, cues);
    cutout_buffer_destroy(small.mask);
    return softness;
}

static int halvings_for(plane_size size) {
    int count = 0;
    while ((size.width >> count) * (size.height >> count) > MAX_PROBE_PIXELS && size.width >> count > MIN_PROBE_SIDE &&
           size.height >> count > MIN_PROBE_SIDE)
        count++;
    return count;
}

plane cutout_find_edges(cutout_photo *photo, plane mask, plane labels, const cutout_finish *options) {
    const plane pixels = photo_plane(photo, photo->pixels), trimap = plane_like(mask);
    const size_t mark = cutout_scratch_mark(photo->context);
    const int halvings = halvings_for(mask.size);
    edge_cues cues = {.mask = mask, .labels = labels, .scale = 1 << halvings};
    if (photo->has_alpha)
        cues.opacity = cutout_alpha_of(pixels, mask);
    if (options->edge != CUTOUT_EDGE_HARD) {
        cues.mixed = plane_like(mask);
        cutout_write_posterior(photo, POSTERIOR_MIXED, cues.mixed.buffer);
        cues.softness = halvings ? probe_reduced(photo, mask, halvings) : probe_softness(pixels, cues);
    }
    if (options->edge_marks)
        cues.marks = photo_plane(photo, cutout_upload_grey(photo->context, options->edge_marks, "edge_marks"));
    cues.pixels = pixels;
    const int radius = options->edge == CUTOUT_EDGE_FULL ? FULL_RADIUS : CORE_RADIUS;
    mark_unknown(cues, 1 + radius * cues.scale, trimap);
    cutout_buffer_destroy(cues.marks.buffer);
    cutout_scratch_rewind(photo->context, mark);
    return trimap;
}
