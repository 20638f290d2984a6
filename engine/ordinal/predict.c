// Class probabilities and drawn outcomes.
#include "ordinal/call.h"

typedef struct prediction {
    const char *kernel, *output_name;
    ordinal_element element;
    uint64_t seed;
} prediction;

static void run_kernel(ordinal_call *call, const prediction *what, cutout_ordinal_output output) {
    cutout_context *context = call->context;
    const size_t count = call->rows * (what->element == ORDINAL_REALS ? (size_t)call->shape.classes : 1);
    if (!is_wanted(output))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s is null", what->output_name);
    cutout_buffer *room = cutout_ordinal_room(call, what->output_name, output, what->element, count);
    cutout_program *program =
        cutout_program_with(context, "ordinal/predict.cl", "-DREAL_IS_DOUBLE=%d", call->real_size == sizeof(double));
    const cutout_grid grid = cutout_ordinal_grid(call, cutout_ordinal_group(call, program, what->kernel));

    int32_t failed = 0;
    cutout_buffer *flag = cutout_scratch(context, sizeof failed);
    cutout_buffer_fill(flag, 0);
    const cutout_arg args[] = {ORDINAL_MODEL_ARGS(call), cutout_arg_buffer(flag), cutout_arg_buffer(room),
                               cutout_arg_ulong(what->seed)};
    const bool takes_seed = what->element == ORDINAL_OUTCOMES;
    cutout_launch(program, what->kernel, grid, args, CUTOUT_COUNT(args) - (takes_seed ? 0 : 1));
    cutout_ordinal_collect(call, room, output, what->element, count);
    cutout_buffer_read(flag, 0, sizeof failed, &failed);
    if (failed)
        cutout_ordinal_diagnose(call);
}

static cutout_status predict(cutout_context *context, const cutout_ordinal_model *model, prediction what,
                             cutout_ordinal_output output, cutout_error *error) {
    if (!context)
        return null_argument("context", error);
    ordinal_call call;
    if (cutout_ordinal_begin(&call, context, model, NULL) && call.rows)
        run_kernel(&call, &what, output);
    return cutout_ordinal_end(&call, error);
}

cutout_status cutout_ordinal_probabilities(cutout_context *context, const cutout_ordinal_model *model,
                                           cutout_ordinal_output probabilities, cutout_error *error) {
    return predict(context, model, (prediction){"probabilities", "probabilities", ORDINAL_REALS, 0}, probabilities,
                   error);
}

cutout_status cutout_ordinal_draw(cutout_context *context, const cutout_ordinal_model *model, uint64_t seed,
                                  cutout_ordinal_output y, cutout_error *error) {
    return predict(context, model, (prediction){"draw", "y", ORDINAL_OUTCOMES, seed}, y, error);
}
