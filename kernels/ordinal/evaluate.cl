// The log-probability and all its gradients in one pass. Each item adds into sums of its own, so no order depends on
// scheduling, and one barrier serves any number of cuts. An element that is not valid makes the first sum NaN.
#include "ordinal/model.cl"

// Sums too many for local memory lie in the result itself, with one item a group.
#if SUMS_ARE_LOCAL
#define SUMS local
#else
#define SUMS global
#endif

// Unrolling keeps a GPU's lanes in registers; on a CPU it would only slow the compiler.
#if ON_CPU
#define UNROLL_ON_GPU _Pragma("nounroll")
#else
#define UNROLL_ON_GPU _Pragma("unroll")
#endif

typedef struct gathered {
    real lambda[LANES], weight[LANES], fields[CLASS_FIELDS][LANES];
    int y[LANES];
} gathered;

typedef struct terms {
    real log_p[LANES], d_lambda[LANES], d_low[LANES], d_high[LANES];
} terms;

typedef struct gradients {
    global real *cuts, *lambda, *x; // those with an entry for each row; each may be null
} gradients;

static inline void gather(const model *m, global const int *y, global const real *weights, ulong row, int lane,
                          gathered *rows) {
    const int given = y[row * m->shape.y_step];
    const real weight = weights ? weights[row] : 1;
    const bool valid = given >= 1 && given <= m->shape.classes && weight >= 0 && weight < INFINITY;
    const int k = valid ? given : 1;
    rows->y[lane] = k;
    rows->weight[lane] = valid ? weight : NAN;
    rows->lambda[lane] = location_of(m, row);
    if (m->shape.own_cuts) {
        rows->fields[CLASS_LOW][lane] = cut_above(m, row, k - 1);
        rows->fields[CLASS_HIGH][lane] = cut_above(m, row, k);
    } else {
        for (int field = 0; field < CLASS_FIELDS; field++)
            rows->fields[field][lane] = m->cuts[(k - 1) * CLASS_FIELDS + field];
    }
}

static inline void work_out(const gathered *rows, bool own_cuts, terms *result) {
    const realv low = loadv(rows->fields[CLASS_LOW]), high = loadv(rows->fields[CLASS_HIGH]);
    const realv weight = loadv(rows->weight);
    const realv gap_term = own_cuts ? ordinal_gap_term(high - low) : loadv(rows->fields[CLASS_GAP_TERM]);
    const realv gap_slope = own_cuts ? ordinal_gap_slope(high - low) : loadv(rows->fields[CLASS_GAP_SLOPE]);
    const ordinal_tails tails = ordinal_tails_at(loadv(rows->lambda), low, high);
    storev(weight * (tails.log_p + gap_term), result->log_p);
    storev(weight * (tails.below - tails.above), result->d_lambda);
    storev(weight * -(tails.below + gap_slope), result->d_low);
    storev(weight * (tails.above + gap_slope), result->d_high);
}

// An item's sums lie a group's size apart.
static inline void add(SUMS real *sums, int slot, real value) {
    sums[slot * get_local_size(0)] += value;
}

static inline void add_scaled(SUMS real *restrict sums, int slot, global const real *restrict values, int count,
                              real factor) {
    for (int j = 0; j < count; j++)
        add(sums, slot + j, factor * values[j]);
}

static inline void scatter(const model *m, ulong row, int y, const terms *result, int lane, SUMS real *sums,
                           gradients out) {
    const int cut_count = m->shape.classes - 1, predictors = m->shape.predictors;
    const real d_lambda = result->d_lambda[lane];
    if (m->shape.cut_slots) { // an absent cut's derivative is 0, so slots 0 and K come to no harm
        add(sums, y - 1, result->d_low[lane]);
        add(sums, y, result->d_high[lane]);
    }
    if (out.lambda)
        out.lambda[row] = d_lambda;
    for (int k = 1; out.cuts && k <= cut_count; k++)
        out.cuts[row * cut_count + k - 1] = (k == y) ? result->d_high[lane] : (k == y - 1) ? result->d_low[lane] : 0;
    if (m->shape.beta_slot)
        add_scaled(sums, m->shape.beta_slot, m->locations + row * m->shape.x_step, predictors, d_lambda);
    if (m->shape.x_slot)
        add_scaled(sums, m->shape.x_slot, m->beta, predictors, d_lambda);
    for (int j = 0; out.x && j < predictors; j++)
        out.x[row * predictors + j] = d_lambda * m->beta[j];
}

kernel void evaluate(ordinal_shape shape, ulong rows, global const real *cuts, global const real *locations,
                     global const real *beta, global const int *y, global const real *weights, global real *d_cuts,
                     global real *d_lambda, global real *d_x, local real *local_sums, global real *group_sums) {
#ifdef PLAIN_LAYOUT // given lambda and shared cuts: knowing so frees registers and lets a GPU issue its loads together
    shape.predictors = ORDINAL_GIVEN_LAMBDA;
    shape.own_cuts = shape.beta_slot = shape.x_slot = 0;
    d_cuts = d_x = 0;
#endif
    const model m = {shape, rows, cuts, locations, beta};
    const gradients out = {d_cuts, d_lambda, d_x};
    const int item = get_local_id(0), items = get_local_size(0);
    group_sums += get_group_id(0) * (ulong)shape.slots;
#if SUMS_ARE_LOCAL
    SUMS real *all_sums = local_sums;
#else
    SUMS real *all_sums = group_sums;
#endif
    for (int slot = 0; slot < shape.slots; slot++)
        all_sums[slot * items + item] = 0;

    real log_p = 0;
    FOR_EACH_FIRST_ROW(first, m) {
        gathered batch;
        terms result;
        UNROLL_ON_GPU
        for (int lane = 0; lane < LANES; lane++)
            gather(&m, y, weights, min(row_in_lane(first, lane), rows - 1), lane, &batch);
        work_out(&batch, shape.own_cuts, &result);
        UNROLL_ON_GPU
        for (int lane = 0; lane < LANES; lane++) {
            if (row_in_lane(first, lane) < rows) {
                log_p += result.log_p[lane];
                scatter(&m, row_in_lane(first, lane), batch.y[lane], &result, lane, all_sums + item, out);
            }
        }
    }
    all_sums[item] = log_p;

    barrier(CLK_LOCAL_MEM_FENCE);
    for (int slot = item; slot < shape.slots; slot += items) {
        real sum = 0;
        for (int other = 0; other < items; other++)
            sum += all_sums[slot * items + other];
        group_sums[slot] = sum;
    }
}
