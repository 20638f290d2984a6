// Dropping stray pieces and filling holes.
#include "matte/plane.h"

static void flip_pieces(plane mask, plane labels, int value) {
    cutout_context *context = mask.context;
    const size_t mark = cutout_scratch_mark(context), runs = bytes_of(mask) / 2;
    const cutout_arg parents = cutout_arg_buffer(cutout_scratch(context, runs * sizeof(int32_t)));
    const cutout_arg scores = cutout_arg_buffer(cutout_scratch(context, runs * sizeof(int32_t)));
    const int32_t none[2] = {0, INT32_MIN};
    cutout_buffer *best = cutout_scratch(context, sizeof none);
    cutout_buffer_write(best, 0, sizeof none, none);

    cutout_program *program = program_for(mask, "matte/pieces.cl");
    const cutout_grid rows = grid_of(mask.size.height);
    const cutout_arg size = ARG_STRUCT(mask.size), bytes = ARG_PLANE(mask), wanted = cutout_arg_int(value);
    CUTOUT_LAUNCH(program, "start_pieces", rows, size, bytes, wanted, parents, scores);
    CUTOUT_LAUNCH(program, "join_pieces", rows, size, bytes, wanted, parents);
    CUTOUT_LAUNCH(program, "score_pieces", rows, size, bytes, wanted, parents, scores, cutout_arg_buffer(best));
    if (value)
        CUTOUT_LAUNCH(program, "choose_piece", rows, size, bytes, wanted, scores, cutout_arg_buffer(best));
    CUTOUT_LAUNCH(program, "flip_pieces", rows, size, bytes, wanted, parents, scores, cutout_arg_buffer(best),
                  ARG_PLANE(labels));
    cutout_scratch_rewind(context, mark);
}

void cutout_keep_largest(plane mask, plane labels) {
    flip_pieces(mask, labels, 255);
}

void cutout_fill_holes(plane mask, plane labels) {
    flip_pieces(mask, labels, 0);
}
