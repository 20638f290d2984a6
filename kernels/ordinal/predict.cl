// Class probabilities and drawn outcomes. A row that is not valid sets `*failed`.
#include "ordinal/model.cl"
#include "random/philox.cl"

static inline realv checked_locations(const model *m, ulong first, global int *failed) {
    real lambda[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        lambda[lane] = location_of(m, min(row_in_lane(first, lane), m->rows - 1));
        if (isnan(lambda[lane]))
            atomic_or(failed, 1);
    }
    return loadv(lambda);
}

kernel void probabilities(ordinal_shape shape, ulong rows, global const real *cuts, global const real *locations,
                          global const real *beta, global int *failed, global real *out) {
    const model m = {shape, rows, cuts, locations, beta};
    FOR_EACH_FIRST_ROW(first, m) {
        const realv lambda = checked_locations(&m, first, failed);
        realv low = -INFINITY;
        for (int k = 1; k <= shape.classes; k++) {
            real lanes[LANES];
            for (int lane = 0; lane < LANES; lane++)
                lanes[lane] = cut_above(&m, min(row_in_lane(first, lane), rows - 1), k);
            const realv high = loadv(lanes);
            storev(ordinal_probability(lambda, low, high), lanes);
            for (int lane = 0; lane < LANES && row_in_lane(first, lane) < rows; lane++)
                out[row_in_lane(first, lane) * shape.classes + k - 1] = lanes[lane];
            low = high;
        }
    }
}

static inline real uniform_for(ulong row, ulong seed) {
    const uint4 bits = random_philox((uint4)((uint)row, (uint)(row >> 32), 0, 0), random_philox_key(seed));
#if REAL_IS_DOUBLE
    return random_open_double(upsample(bits.x, bits.y));
#else
    return random_open_float(bits.x);
#endif
}

// u <= S(cut - lambda) holds from the first cut that reaches lambda + log(u / (1 - u)).
kernel void draw(ordinal_shape shape, ulong rows, global const real *cuts, global const real *locations,
                 global const real *beta, global int *failed, global int *out, ulong seed) {
    const model m = {shape, rows, cuts, locations, beta};
    FOR_EACH_FIRST_ROW(first, m) {
        real lanes[LANES];
        for (int lane = 0; lane < LANES; lane++)
            lanes[lane] = uniform_for(row_in_lane(first, lane), seed);
        const realv u = loadv(lanes);
        storev(checked_locations(&m, first, failed) + log(u / (1 - u)), lanes);
        for (int lane = 0; lane < LANES && row_in_lane(first, lane) < rows; lane++) {
            const ulong row = row_in_lane(first, lane);
            int y = 1;
            for (int k = 1; k < shape.classes; k++)
                y += (cut_above(&m, row, k) < lanes[lane]);
            out[row] = y;
        }
    }
}
