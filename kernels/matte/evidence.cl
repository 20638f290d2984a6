// What the sampled colours say about each pixel's alpha: a posterior mean and variance.
//
// A pixel I is a background sample B, a foreground sample F, or a mixture a F + (1 - a) B of a pair, each with noise
// from Student's t with 2 degrees of freedom. With e the squared misfit plus the noise's scale, a pure colour has the
// density e^-2.5, and a mixture, after integrating over a, e^-2. The heavy tails need no estimate of the noise, and
// never underflow. Misfit along I itself counts little, since light and shade move a surface's colour that way.
// The prior falls off with the distance from the present estimate of alpha, as 1 / (1 + hold distance^2).
// The more a class's samples are spread, the less well its pure pixels fit them, so its prior grows with the spread.
// One more explanation, of constant density, is that no sample applies and alpha stays as it is.
#include "matte/band.cl"

#define SHADING_SHARE 0.25f // of a difference in brightness that counts as misfit
#define DARK 100.0f         // a squared colour below which its direction means little
#define FORE_NOISE 4.0f     // times the background's
#define BACK_PRIOR 10.0f    // against a mixture's, for each level of spread
#define FORE_PRIOR 48.0f
#define THIN_PRIOR 1000.0f // multiplies the stray density in thin parts, whose colours no sample has
#define MISFIT_SPREAD 0.4f // turns a mixture's misfit into a variance of its alpha
#define LEAST_VARIANCE 6e-5f
#define CONTRAST 0.06f // pushes a nearly pure target over the bound, where the solver holds it: no haze

typedef struct posterior {
    floatv present, hold;
    floatv mass, first, second; // sums of weight, weight x alpha and weight x alpha^2
} posterior;

// Adds an explanation whose density is mass / misfit.
static inline posterior with_outcome(posterior sum, floatv alpha, floatv variance, floatv mass, floatv misfit) {
    const floatv weight = mass / (misfit * (1.0f + sum.hold * (alpha - sum.present) * (alpha - sum.present)));
    sum.mass += weight;
    sum.first += weight * alpha;
    sum.second += weight * (alpha * alpha + variance);
    return sum;
}

// The colours are offsets from the pixel's.
static inline posterior with_mixture(posterior sum, colourv back, colourv fore, float noise) {
    const colourv span = minus(fore, back);
    const floatv inverse = 1.0f / (dot_of(span, span) + 1.0f),
                 alpha = within(-dot_of(back, span) * inverse, 0.0f, 1.0f);
    const colourv miss = plus_scaled(back, alpha, span);
    const floatv misfit = dot_of(miss, miss) + noise * (1 + (FORE_NOISE - 1) * alpha * alpha);
    return with_outcome(sum, alpha, MISFIT_SPREAD * misfit * inverse, 1.0f, misfit * misfit);
}

static inline floatv pure_density(colourv offset, float noise) {
    const floatv misfit = dot_of(offset, offset) + noise;
    return 1.0f / (misfit * misfit * sqrt(misfit));
}

// Its mean over a class's samples is one over their spread squared.
static inline floatv likeness(colourv a, colourv b) {
    return 1.0f / (dot_of(minus(a, b), minus(a, b)) + 4.0f);
}

static inline colourv offset_of(global const sample *from, colourv colour, colourv shading) {
    const colourv offset = minus(sample_colour(from), colour);
    return plus_scaled(offset, dot_of(offset, shading), colour);
}

// Gives each unknown pixel a target for its alpha and a positive weight, and the others a weight of 0. `alpha`, unless
// null, takes the targets too.
kernel void weigh_samples(global const tile *tiles, global const uint *colours, global const float *values, int count,
                          global const sample *samples, weighing how, global float *targets, global float *weights,
                          plane_size size, global uchar *alpha) {
    const tile here = tiles[get_global_id(1)];
    global const sample *backs = samples + first_sample(0, count), *fores = samples + first_sample(1, count);
    FOR_EACH_SPOT (at) {
        const int index = atlas_index(here, at, 0);
        const uintv pixel = UINTS_AT(colours + index);
        FLOATS_AT(weights + tiled_index(at)) = 0.0f;
        if (!any_lane(is_unknown(pixel)))
            continue;
        const colourv colour = colour_of(pixel);
        const colourv shading = scaled((SHADING_SHARE - 1) / (dot_of(colour, colour) + DARK), colour);
        posterior sum = {FLOATS_AT(values + index), (floatv)how.hold, 0.0f, 0.0f, 0.0f};
        floatv back_density = 0.0f, fore_density = 0.0f;
        floatv back_likeness = 0.0f, fore_likeness = 0.0f;
        colourv back = offset_of(backs + count - 1, colour, shading),
                fore = offset_of(fores + count - 1, colour, shading);
#pragma unroll 1
        for (int i = 0; i < count; i++) {
            const colourv last_back = back, last_fore = fore;
            back = offset_of(backs + i, colour, shading);
            sum = with_mixture(sum, back, fore, how.noise);
            fore = offset_of(fores + i, colour, shading);
            sum = with_mixture(sum, back, fore, how.noise);
            back_likeness += likeness(back, last_back);
            fore_likeness += likeness(fore, last_fore);
            back_density += pure_density(back, how.noise);
            fore_density += pure_density(fore, FORE_NOISE * how.noise);
        }
        sum = with_outcome(sum, 0.0f, 0.0f, BACK_PRIOR * sqrt(how.noise * count / back_likeness) * back_density, 1.0f);
        sum = with_outcome(sum, 1.0f, 0.0f, FORE_PRIOR * sqrt(how.noise * count / fore_likeness) * fore_density, 1.0f);
        const float stray = how.stray * count;
        sum = with_outcome(sum, sum.present, 0.0f,
                           pixel >> 24 == (uint)THIN ? (floatv)(THIN_PRIOR * stray) : (floatv)stray, 1.0f);
        const floatv mean = sum.first / sum.mass, variance = sum.second / sum.mass - mean * mean;
        const floatv belief = how.trust / (variance + LEAST_VARIANCE), doubt = how.anchor * variance;
        const floatv target = (belief * mean + doubt * sum.present) / (belief + doubt);
        FLOATS_AT(targets + tiled_index(at)) = target + CONTRAST * (target - 0.5f);
        FLOATS_AT(weights + tiled_index(at)) = is_unknown(pixel) ? belief + doubt : 0.0f;
        store_alpha(here, at, is_unknown(pixel) ? target : sum.present, size, alpha);
    }
}
