// The log-probability and its gradients. kernels/ordinal/logistic.h has the equations.
#include "ordinal/call.h"

#include <math.h>
#include <stdlib.h>

static int take_slots(ordinal_shape *shape, bool wanted, int count) {
    if (!wanted)
        return 0;
    shape->slots += count;
    return shape->slots - count;
}

// Gradients of what all rows share are sums.
static void plan_sums(ordinal_call *call, const cutout_ordinal_gradients *wanted) {
    ordinal_shape *shape = &call->shape;
    const bool regression = is_regression(shape);
    if (!regression && (is_wanted(wanted->x) || is_wanted(wanted->beta)))
        cutout_fail(call->context, CUTOUT_ERROR_ARGUMENT, "gradients of x and beta need a model with x and beta");
    shape->slots = 1;
    shape->cut_slots = take_slots(shape, is_wanted(wanted->cuts) && !shape->own_cuts, shape->classes);
    shape->beta_slot = take_slots(shape, regression && is_wanted(wanted->beta), shape->predictors);
    shape->x_slot = take_slots(shape, regression && is_wanted(wanted->x) && !shape->x_step, shape->predictors);
}

// What a launch leaves: the slots of each group.
typedef struct group_sums {
    cutout_buffer *buffer;
    size_t groups;
} group_sums;

// Returns the totals of the slots, for free().
static double *add_up(const ordinal_call *call, group_sums sums) {
    const size_t slots = (size_t)call->shape.slots, groups = sums.groups;
    double *totals = cutout_allocate(call->context, (groups + 1) * slots, sizeof *totals);
    if (!totals)
        return NULL;
    const cutout_ordinal_input array = {.device = sums.buffer};
    cutout_ordinal_fetch(call, array, ORDINAL_REALS, 0, groups * slots, totals + slots);
    for (size_t group = 1; group <= groups; group++)
        for (size_t slot = 0; slot < slots; slot++)
            totals[slot] += totals[group * slots + slot];
    return totals;
}

typedef struct row_gradients {
    cutout_buffer *cuts, *lambda, *x;
} row_gradients;

static group_sums queue_kernel(ordinal_call *call, row_gradients rooms) {
    if (!call->rows)
        return (group_sums){0};
    // Drivers keep some local memory for themselves.
    const size_t item_bytes = (size_t)call->shape.slots * call->real_size;
    const size_t items_that_fit = cutout_context_device(call->context)->local_memory_bytes / 4 * 3 / item_bytes;
    const bool is_plain = !is_regression(&call->shape) && !call->shape.own_cuts;
    cutout_program *program =
        cutout_program_with(call->context, "ordinal/evaluate.cl", "-DREAL_IS_DOUBLE=%d -DSUMS_ARE_LOCAL=%d%s",
                            call->real_size == sizeof(double), items_that_fit > 0, is_plain ? " -DPLAIN_LAYOUT" : "");
    size_t group = cutout_ordinal_group(call, program, "evaluate");
    while (group > 1 && group > items_that_fit)
        group /= 2;
    const cutout_grid grid = cutout_ordinal_grid(call, group);
    const size_t groups = grid.items[0] / group;
    const group_sums sums = {cutout_scratch(call->context, groups * item_bytes), groups};
    const cutout_buffer *y = cutout_ordinal_upload(call, call->outcomes->y, ORDINAL_OUTCOMES);
    const cutout_buffer *weights = cutout_ordinal_upload(call, call->outcomes->weights, ORDINAL_REALS);
    CUTOUT_LAUNCH(program, "evaluate", grid, ORDINAL_MODEL_ARGS(call), cutout_arg_buffer(y), cutout_arg_buffer(weights),
                  cutout_arg_buffer(rooms.cuts), cutout_arg_buffer(rooms.lambda), cutout_arg_buffer(rooms.x),
                  cutout_arg_local(items_that_fit ? group * item_bytes : call->real_size),
                  cutout_arg_buffer(sums.buffer));
    return sums;
}

static void deliver_sums(const ordinal_call *call, const double *totals, const cutout_ordinal_gradients *wanted) {
    const ordinal_shape *shape = &call->shape;
    const cutout_ordinal_model *model = call->model;
    if (shape->cut_slots)
        cutout_ordinal_deliver(call, "gradients.cuts", totals + shape->cut_slots, model->cuts.count, wanted->cuts);
    if (shape->beta_slot)
        cutout_ordinal_deliver(call, "gradients.beta", totals + shape->beta_slot, model->beta.count, wanted->beta);
    if (shape->x_slot)
        cutout_ordinal_deliver(call, "gradients.x", totals + shape->x_slot, model->x.count, wanted->x);
}

static void evaluate(ordinal_call *call, double *log_probability, const cutout_ordinal_gradients *wanted) {
    const size_t cut_count = call->model->cuts.count, x_count = call->model->x.count;
    plan_sums(call, wanted);
    row_gradients rooms = {
        .lambda = cutout_ordinal_room(call, "gradients.lambda", wanted->lambda, ORDINAL_REALS, call->rows)};
    if (call->shape.own_cuts)
        rooms.cuts = cutout_ordinal_room(call, "gradients.cuts", wanted->cuts, ORDINAL_REALS, cut_count);
    if (call->shape.x_step)
        rooms.x = cutout_ordinal_room(call, "gradients.x", wanted->x, ORDINAL_REALS, x_count);

    const group_sums sums = queue_kernel(call, rooms);
    cutout_ordinal_collect(call, rooms.lambda, wanted->lambda, ORDINAL_REALS, call->rows);
    cutout_ordinal_collect(call, rooms.cuts, wanted->cuts, ORDINAL_REALS, cut_count);
    cutout_ordinal_collect(call, rooms.x, wanted->x, ORDINAL_REALS, x_count);
    double *totals = add_up(call, sums);
    if (!totals)
        return;
    if (!isfinite(totals[0]))
        cutout_ordinal_diagnose(call);
    deliver_sums(call, totals, wanted);
    if (!cutout_failed(call->context))
        *log_probability = totals[0];
    free(totals);
}

cutout_status cutout_ordinal_log_probability(cutout_context *context, const cutout_ordinal_model *model,
                                             const cutout_ordinal_outcomes *outcomes, double *log_probability,
                                             const cutout_ordinal_gradients *gradients, cutout_error *error) {
    if (!context || !outcomes || !log_probability)
        return null_argument(!context ? "context" : !outcomes ? "outcomes" : "log_probability", error);
    ordinal_call call;
    if (cutout_ordinal_begin(&call, context, model, outcomes))
        evaluate(&call, log_probability, gradients ? gradients : &(cutout_ordinal_gradients){0});
    return cutout_ordinal_end(&call, error);
}
