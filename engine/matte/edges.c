// Finding the band in which an edge is soft.
//
// A mask says nothing of how soft its edge is, so a reduced copy of the photo is matted in a narrow band. Where alpha
// reaches out from the mask, the band is widened and matted again. So it follows hair outwards as far as the hair
// goes, and stays narrow round a hard edge.
#include "matte/band.h"
#include "matte/matting.h"

enum { MAX_PROBE_PIXELS = 900000, MIN_PROBE_SIDE = 32 };
enum { PROBES = 3, PROBE_RADIUS = 5, CORE_RADIUS = 2 }; // a hard edge has no alpha beyond its core

typedef struct level {
    plane pixels, mask;
    int scale; // its pixels to one of the reduced photo's
} level;

static int reduction_of(extent size) {
    int scale = 1;
    for (; size.width * size.height > MAX_PROBE_PIXELS && size.width > MIN_PROBE_SIDE && size.height > MIN_PROBE_SIDE;
         scale *= 2)
        size = (extent){size.width / 2, size.height / 2};
    return scale;
}

static level halved(level from) {
    cutout_context *context = from.pixels.context;
    const extent size = {from.pixels.size.width / 2, from.pixels.size.height / 2};
    const level half = {scratch_plane(context, size, 4), scratch_plane(context, size, 1), from.scale / 2};
    CUTOUT_LAUNCH(program_for(from.pixels, "matte/halve.cl"), "halve", grid_over(half.pixels),
                  ARG_STRUCT(from.pixels.size), ARG_PLANE(from.pixels), ARG_PLANE(from.mask), ARG_STRUCT(size),
                  ARG_PLANE(half.pixels), ARG_PLANE(half.mask));
    return half;
}

static void mark_unknown(level at, edge_hints hints, plane softness, int radius, plane trimap) {
    CUTOUT_LAUNCH(band_program(trimap), "mark_unknown", grid_over(trimap), ARG_STRUCT(trimap.size), ARG_PLANE(at.mask),
                  ARG_PLANE(hints.labels), ARG_PLANE(hints.opacity), cutout_arg_int(radius), ARG_STRUCT(softness.size),
                  ARG_PLANE(softness), cutout_arg_int(CELL * at.scale), ARG_PLANE(hints.mixed), ARG_PLANE(hints.marks),
                  ARG_PLANE(trimap));
}

static plane probe_softness(level small, edge_hints hints, progress_span span) {
    if (small.scale > 1)
        hints = (edge_hints){0};
    while (small.scale > 1)
        small = halved(small);
    cutout_context *context = small.mask.context;
    const extent size = small.mask.size, nodes = {stride_of(size) / CELL + 3, size.height / CELL + 3};
    const plane softness = scratch_plane(context, nodes, 1), trimap = plane_like(small.mask),
                alpha = copy_of(small.mask);
    cutout_buffer_fill(softness.buffer, 0);
    const plane core = plane_like(trimap);
    mark_unknown(small, (edge_hints){0}, softness, CORE_RADIUS, core);
    const double share = (span.to - span.from) / PROBES;
    for (int probe = 0; probe < PROBES; probe++) {
        mark_unknown(small, hints, softness, PROBE_RADIUS, trimap);
        cutout_solve_alpha(small.pixels, trimap, alpha, MATTING_PROBE,
                           (progress_span){span.progress, span.from + probe * share, span.from + (probe + 1) * share});
        CUTOUT_LAUNCH(band_program(alpha), "measure_softness", grid_of_rows(context, nodes.width, nodes.height),
                      ARG_STRUCT(size), ARG_PLANE(alpha), ARG_PLANE(core), ARG_STRUCT(nodes), ARG_PLANE(softness));
    }
    return softness;
}

plane cutout_find_edges(plane pixels, plane mask, edge_hints hints, progress_span span) {
    const plane trimap = plane_like(mask);
    const size_t mark = cutout_scratch_mark(mask.context);
    const level whole = {pixels, mask, reduction_of(mask.size)};
    const plane softness = hints.automatic ? probe_softness(whole, hints, span) : (plane){0};
    mark_unknown(whole, hints, softness, 1 + 2 * whole.scale, trimap);
    cutout_scratch_rewind(mask.context, mark);
    return trimap;
}
