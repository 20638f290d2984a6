// Finding the value that is out of range. Valid data never comes here, shared cuts and a fit's data aside.
#include "compute/require.h"
#include "ordinal/call.h"

#include <stdlib.h>

enum { PIECE = 1 << 16 }; // elements fetched at a time

void cutout_ordinal_check_outcomes(cutout_context *context, const int32_t *y, size_t first, size_t count, int classes) {
    for (size_t i = 0; i < count; i++)
        if (y[i] < 1 || y[i] > classes)
            cutout_fail(context, CUTOUT_ERROR_DOMAIN, "y[%zu] is %d, but must be from 1 to %d", first + i, y[i],
                        classes);
}

void cutout_ordinal_check_cuts(cutout_context *context, const double *cuts, size_t first, size_t count, int classes) {
    cutout_require_numbers(context, "cuts", cuts, first, count, ANY_SIGN);
    for (size_t i = 1; i < count; i++)
        if (i % (size_t)(classes - 1) != 0 && cuts[i] <= cuts[i - 1])
            cutout_fail(context, CUTOUT_ERROR_DOMAIN, "cuts[%zu] is %.15g, but must be above the cut before it, %.15g",
                        first + i, cuts[i], cuts[i - 1]);
}

typedef enum rule { FINITE, WEIGHTS, OUTCOMES, CUTS } rule;

static void check_array(const ordinal_call *call, const char *name, cutout_ordinal_input array, rule kind) {
    cutout_context *context = call->context;
    const int classes = call->model->classes;
    const size_t piece = kind == CUTS && classes > 1 ? round_up(PIECE, (size_t)classes - 1) : PIECE;
    void *values = cutout_allocate(context, piece, sizeof(double));
    for (size_t first = 0; first < array.count; first += piece) {
        const size_t count = array.count - first < piece ? array.count - first : piece;
        if (!cutout_ordinal_fetch(call, array, kind == OUTCOMES ? ORDINAL_OUTCOMES : ORDINAL_REALS, first, count,
                                  values))
            break;
        if (kind == FINITE || kind == WEIGHTS)
            cutout_require_numbers(context, name, values, first, count, kind == WEIGHTS ? NOT_NEGATIVE : ANY_SIGN);
        else if (kind == OUTCOMES)
            cutout_ordinal_check_outcomes(context, values, first, count, classes);
        else
            cutout_ordinal_check_cuts(context, values, first, count, classes);
    }
    free(values);
}

void cutout_ordinal_check_inputs(const ordinal_call *call) {
    if (call->outcomes) {
        check_array(call, "y", call->outcomes->y, OUTCOMES);
        check_array(call, "weights", call->outcomes->weights, WEIGHTS);
    }
    check_array(call, "lambda", call->model->lambda, FINITE);
    check_array(call, "beta", call->model->beta, FINITE);
    check_array(call, "x", call->model->x, FINITE);
    check_array(call, "cuts", call->model->cuts, CUTS);
}

void cutout_ordinal_diagnose(const ordinal_call *call) {
    cutout_ordinal_check_inputs(call);
    const char *locations = is_regression(&call->shape) ? "x times beta" : "lambda";
    cutout_fail(call->context, CUTOUT_ERROR_DOMAIN, "%s, cuts or weights exceed the range or precision of %s",
                locations, call->real_size == sizeof(float) ? "floats" : "doubles");
}
