// The program that every soft edge needs, and its solver for
//     minimise  alpha' L alpha + sum of weight (alpha - target)^2,  with alpha from 0 to 1.
#include "matte/colours.cl"
#include "matte/evidence.cl"
#include "matte/laplacian.cl"
#include "matte/samples.cl"
#include "matte/softness.cl"
#include "matte/tiles.cl"
#include "matte/zones.cl"

// One projected step with momentum, which overwrites the values from the step before. L is a sum of at most 9
// projections at any pixel, so dividing by 9 + weight puts the spectrum within 0 to 1. `alpha` may be null.
kernel void relax(global const tile *tiles, plane_size size, global short *stencils, global const float *targets,
                  global const float *weights, float step, float momentum, global const float *values,
                  global float *older, global uchar *alpha) {
    const tile here = tiles[get_global_id(1)];
    FOR_EACH_SPOT (at) {
        const floatv weight = FLOATS_AT(weights + tiled_index(at));
        const intv unknown = weight > 0.0f;
        if (!any_lane(unknown))
            continue;
        const int index = atlas_index(here, at, 0);
        const floatv value = FLOATS_AT(values + index), target = FLOATS_AT(targets + tiled_index(at));
        const floatv force = laplacian_pull(here, at, stencils, values, value) + weight * (target - value);
        const floatv moved = value + step * force / (9.0f + weight) + momentum * (value - FLOATS_AT(older + index));
        const floatv next = unknown ? within(moved, 0.0f, 1.0f) : value;
        FLOATS_AT(older + index) = next;
        store_alpha(here, at, next, size, alpha);
    }
}
