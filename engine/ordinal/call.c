// The start and the end of a call on a model.
#include "ordinal/call.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#define ORDINAL_REAL double
#include "ordinal/logistic.h"

// A work item adds up this many rows at most, which keeps float sums accurate.
enum { MOST_ROWS_AN_ITEM = 2048, GROUPS_A_UNIT = 8, GPU_GROUP = 128 };

// Of classes or predictors, so that the kernels can count their sums and the class table in an int.
enum { LONGEST_SIDE = INT_MAX / 4 };

static void check_array(const ordinal_call *call, const char *name, cutout_ordinal_input array,
                        ordinal_element element) {
    cutout_context *context = call->context;
    const size_t held = cutout_buffer_size(array.device) / cutout_ordinal_element_size(call, element);
    if (array.host && array.device)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s is both on the host and on the device", name);
    else if (array.count && !is_given(array))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s is null, but has a count of %zu", name, array.count);
    else if (array.device && held < array.count)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s has a count of %zu, but its buffer holds %zu", name,
                    array.count, held);
}

static void measure_regression(ordinal_call *call) {
    const cutout_ordinal_model *model = call->model;
    const size_t predictors = model->beta.count;
    if (is_given(model->lambda))
        cutout_fail(call->context, CUTOUT_ERROR_ARGUMENT, "give either lambda, or x and beta");
    if (predictors > LONGEST_SIDE || (predictors ? model->x.count % predictors : model->x.count) != 0) {
        cutout_fail(call->context, CUTOUT_ERROR_ARGUMENT, "x has %zu elements, which are not rows as long as beta, %zu",
                    model->x.count, predictors);
        return;
    }
    const bool one_row = model->x.count == predictors;
    call->rows = !one_row ? model->x.count / predictors : call->outcomes ? call->outcomes->y.count : 1;
    call->shape.predictors = (int)predictors;
    call->shape.x_step = one_row ? 0 : (int)predictors;
}

static void measure_model(ordinal_call *call) {
    const cutout_ordinal_model *model = call->model;
    if (model->classes < 1 || model->classes > LONGEST_SIDE)
        cutout_fail(call->context, CUTOUT_ERROR_ARGUMENT, "classes is %d, but must be from 1 to %d", model->classes,
                    LONGEST_SIDE);
    check_array(call, "cuts", model->cuts, ORDINAL_REALS);
    check_array(call, "lambda", model->lambda, ORDINAL_REALS);
    check_array(call, "x", model->x, ORDINAL_REALS);
    check_array(call, "beta", model->beta, ORDINAL_REALS);
    call->shape = (ordinal_shape){.classes = model->classes, .predictors = ORDINAL_GIVEN_LAMBDA};
    call->rows = model->lambda.count;
    const bool regression = is_given(model->x) || is_given(model->beta);
    if (regression)
        measure_regression(call);

    const size_t set = (size_t)model->classes - 1;
    call->shape.own_cuts = model->cuts.count != set;
    if (call->shape.own_cuts && (regression || model->cuts.count != set * call->rows))
        cutout_fail(call->context, CUTOUT_ERROR_ARGUMENT, "cuts has %zu elements, but %d classes need one set of %zu%s",
                    model->cuts.count, model->classes, set, regression ? "" : ", or one for each lambda");
}

static void measure_outcomes(ordinal_call *call) {
    const cutout_ordinal_input y = call->outcomes->y, weights = call->outcomes->weights;
    const char *rows = is_regression(&call->shape) ? "rows of x" : "elements of lambda";
    check_array(call, "y", y, ORDINAL_OUTCOMES);
    check_array(call, "weights", weights, ORDINAL_REALS);
    if (y.count != call->rows && y.count != 1)
        cutout_fail(call->context, CUTOUT_ERROR_ARGUMENT, "y has %zu elements for %zu %s", y.count, call->rows, rows);
    if (is_given(weights) && weights.count != call->rows)
        cutout_fail(call->context, CUTOUT_ERROR_ARGUMENT, "weights has %zu elements for %zu observations",
                    weights.count, call->rows);
    call->shape.y_step = y.count != 1;
}

// Shared cuts have their gap terms worked out once a class, and in doubles whatever the kernel computes in.
static const cutout_buffer *upload_class_table(ordinal_call *call) {
    const size_t classes = (size_t)call->model->classes;
    double *table = cutout_allocate(call->context, classes, (CLASS_FIELDS + 1) * sizeof *table);
    if (!table)
        return NULL;
    call->class_table = table;
    double *cuts = table + classes * CLASS_FIELDS;
    cutout_ordinal_fetch(call, call->model->cuts, ORDINAL_REALS, 0, classes - 1, cuts);
    cutout_ordinal_check_cuts(call->context, cuts, 0, classes - 1, call->model->classes);
    cuts[classes - 1] = INFINITY;
    for (size_t k = 0; k < classes; k++) {
        double *fields = table + k * CLASS_FIELDS;
        fields[CLASS_LOW] = k ? cuts[k - 1] : -INFINITY;
        fields[CLASS_HIGH] = cuts[k];
        fields[CLASS_GAP_TERM] = ordinal_gap_term(cuts[k] - fields[CLASS_LOW]);
        fields[CLASS_GAP_SLOPE] = ordinal_gap_slope(cuts[k] - fields[CLASS_LOW]);
    }
    const cutout_ordinal_input array = {.host = table, .count = classes * CLASS_FIELDS};
    return cutout_ordinal_upload(call, array, ORDINAL_REALS);
}

bool cutout_ordinal_begin(ordinal_call *call, cutout_context *context, const cutout_ordinal_model *model,
                          const cutout_ordinal_outcomes *outcomes) {
    *call = (ordinal_call){
        .context = context, .model = model, .outcomes = outcomes, .scratch_mark = cutout_scratch_mark(context)};
    if (!model) {
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "model is null");
        return false;
    }
    const bool in_doubles = cutout_context_device(context)->has_doubles && !model->in_floats;
    call->real_size = in_doubles ? sizeof(double) : sizeof(float);
    measure_model(call);
    if (outcomes)
        measure_outcomes(call);
    if (!call->rows) // no kernel will see the rest
        cutout_ordinal_check_inputs(call);
    if (cutout_failed(context))
        return false;
    call->cuts =
        call->shape.own_cuts ? cutout_ordinal_upload(call, model->cuts, ORDINAL_REALS) : upload_class_table(call);
    call->locations =
        cutout_ordinal_upload(call, is_regression(&call->shape) ? model->x : model->lambda, ORDINAL_REALS);
    call->beta = cutout_ordinal_upload(call, model->beta, ORDINAL_REALS);
    return !cutout_failed(context);
}

cutout_status cutout_ordinal_end(const ordinal_call *call, cutout_error *error) {
    cutout_scratch_rewind(call->context, call->scratch_mark);
    const cutout_status status = cutout_context_wait(call->context, error);
    free(call->class_table);
    return status;
}

cutout_grid cutout_ordinal_grid(ordinal_call *call, size_t group) {
    const cutout_device *device = cutout_context_device(call->context);
    const size_t groups = (size_t)device->compute_units * GROUPS_A_UNIT;
    const size_t even_share = round_up(call->rows / groups + 1, group * (size_t)device->lanes);
    const size_t share = even_share < group * MOST_ROWS_AN_ITEM ? even_share : group * MOST_ROWS_AN_ITEM;
    call->shape.rows_a_group = (int)share;
    return (cutout_grid){.items = {divide_up(call->rows, share) * group}, .group = {group}};
}

size_t cutout_ordinal_group(const ordinal_call *call, cutout_program *program, const char *kernel) {
    const size_t wanted = cutout_context_device(call->context)->is_cpu ? 1 : GPU_GROUP;
    const size_t limit = cutout_kernel_max_group(program, kernel);
    return wanted < limit ? wanted : limit;
}
