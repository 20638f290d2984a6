// Reading a row's location and cuts. Rows are gathered one at a time, which hides the layouts, and worked on in
// vectors.
#include "compute/real.cl"
#include "ordinal/shape.h"

#define ORDINAL_REAL realv
#include "ordinal/logistic.h"

typedef struct model {
    ordinal_shape shape;
    ulong rows;
    global const real *cuts, *locations, *beta; // `locations` is lambda or x
} model;

// A group takes a run of rows, and its items' lanes take turns so that neighbouring items read neighbouring rows.
#define FOR_EACH_FIRST_ROW(first, m)                                                                                   \
    for (ulong first = get_group_id(0) * (ulong)(m).shape.rows_a_group + get_local_id(0),                              \
               end = min((get_group_id(0) + 1) * (ulong)(m).shape.rows_a_group, (m).rows);                             \
         first < end; first += LANES * get_local_size(0))

static inline ulong row_in_lane(ulong first, int lane) {
    return first + lane * get_local_size(0);
}

static inline real dot_product(global const real *a, global const real *b, int count) {
    realv products = 0;
    int j = 0;
    for (; j + LANES <= count; j += LANES)
        products += loadv(a + j) * loadv(b + j);
    real sum = sum_reals(products);
    for (; j < count; j++)
        sum += a[j] * b[j];
    return sum;
}

static inline bool cuts_are_valid(global const real *cuts, int count) {
    bool valid = true;
    real last = -INFINITY;
    for (int k = 0; k < count; k++) {
        valid &= (cuts[k] > last);
        last = cuts[k];
    }
    return valid && last < INFINITY;
}

// NaN if the location or the row's own cuts are not valid.
static inline real location_of(const model *m, ulong row) {
    const int cut_count = m->shape.classes - 1;
    const real lambda = is_regression(&m->shape)
                            ? dot_product(m->locations + row * m->shape.x_step, m->beta, m->shape.predictors)
                            : m->locations[row];
    const bool valid = !m->shape.own_cuts || cuts_are_valid(m->cuts + row * cut_count, cut_count);
    return (valid && fabs(lambda) < INFINITY) ? lambda : NAN;
}

// The cut above class k, from 0 to K.
static inline real cut_above(const model *m, ulong row, int k) {
    if (k == 0)
        return -INFINITY;
    if (!m->shape.own_cuts)
        return m->cuts[(k - 1) * CLASS_FIELDS + CLASS_HIGH];
    return k == m->shape.classes ? INFINITY : m->cuts[row * (m->shape.classes - 1) + k - 1];
}
