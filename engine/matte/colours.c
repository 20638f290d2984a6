// Foreground colours in the band. kernels/matte/colours.cl has the model.
#include "matte/band.h"
#include "matte/matting.h"

enum { SAMPLES = 32, SWEEPS = 12 };

void cutout_estimate_colours(plane pixels, plane mixed, plane shown, plane cutout) {
    const size_t mark = cutout_scratch_mark(pixels.context);
    const band within = cutout_find_band(pixels, shown, mixed, SAMPLES);
    cutout_gather_samples(&within, mixed, mixed);

    cutout_program *program = band_program(pixels);
    const cutout_arg tiles = cutout_arg_buffer(within.tiles), colours = cutout_arg_buffer(within.colours);
    const cutout_arg values = cutout_arg_buffer(within.values);
    cutout_buffer *fores[2] = {cutout_band_atlas(&within)}, *backs[2] = {cutout_band_atlas(&within)};
    CUTOUT_LAUNCH(program, "start_colours", band_grid(&within), tiles, colours, values,
                  cutout_arg_int(within.sample_count), cutout_arg_buffer(within.samples), cutout_arg_buffer(fores[0]),
                  cutout_arg_buffer(backs[0]));
    fores[1] = cutout_copy_atlas(&within, fores[0]);
    backs[1] = cutout_copy_atlas(&within, backs[0]);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        const int from = sweep % 2, to = 1 - from;
        CUTOUT_LAUNCH(program, "sweep_colours", band_grid(&within), tiles, ARG_STRUCT(pixels.size), colours, values,
                      cutout_arg_buffer(fores[from]), cutout_arg_buffer(backs[from]), cutout_arg_buffer(fores[to]),
                      cutout_arg_buffer(backs[to]), cutout_arg_buffer(sweep + 1 == SWEEPS ? cutout.buffer : NULL));
    }
    cutout_scratch_rewind(pixels.context, mark);
}
