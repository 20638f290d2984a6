// Each sampler, over 10^4 generators by 100 draws: its range, and its mean and variance to 5 standard errors.
#include "random/helpers.h"

#include <math.h>
#include <stdlib.h>

enum { GENERATORS = 10000, DRAWS = 100, COUNT = GENERATORS * DRAWS };

static double values[COUNT], imaginary[COUNT];

static double value_at(const void *data, cutout_number_type type, size_t i) {
    switch (type) {
    case CUTOUT_TYPE_UINT8:
        return ((const uint8_t *)data)[i];
    case CUTOUT_TYPE_INT8:
        return ((const int8_t *)data)[i];
    case CUTOUT_TYPE_INT16:
        return ((const int16_t *)data)[i];
    case CUTOUT_TYPE_UINT32:
        return ((const uint32_t *)data)[i];
    case CUTOUT_TYPE_INT32:
        return ((const int32_t *)data)[i];
    case CUTOUT_TYPE_UINT64:
        return (double)((const uint64_t *)data)[i];
    case CUTOUT_TYPE_INT64:
        return (double)((const int64_t *)data)[i];
    case CUTOUT_TYPE_FLOAT:
        return ((const float *)data)[i];
    default:
        return ((const double *)data)[i];
    }
}

// Into `values`, and for complex numbers `imaginary`.
static void sample_from(cutout_context *context, cutout_random *random, size_t generators, cutout_sampler sampler) {
    void *data = draw_at(context, random, generators, &sampler, 0, COUNT / generators);
    const size_t parts = sampler.distribution == CUTOUT_SAMPLE_COMPLEX_NORMAL ? 2 : 1;
    for (size_t i = 0; i < COUNT; i++) {
        values[i] = value_at(data, sampler.type, parts * i);
        imaginary[i] = parts == 2 ? value_at(data, sampler.type, 2 * i + 1) : 0;
    }
    free(data);
    cutout_random_destroy(random);
}

static void sample(cutout_context *context, cutout_sampler sampler) {
    sample_from(context, new_counter_based(context, "philox4x64", 2024, GENERATORS), GENERATORS, sampler);
}

static void assert_within(double low, double high) {
    size_t inside = 0;
    for (size_t i = 0; i < COUNT; i++)
        inside += values[i] >= low && values[i] <= high;
    assert_int_equal(inside, COUNT);
}

typedef struct tally {
    double sum, squares;
} tally;

static void add(tally *total, double error) {
    total->sum += error;
    total->squares += error * error;
}

static void assert_no_bias(tally total) {
    assert_near(total.sum, 0, 5 * sqrt(total.squares));
}

static void assert_moments(const double *samples, double mean, double variance) {
    tally first = {0}, second = {0};
    for (size_t i = 0; i < COUNT; i++) {
        add(&first, samples[i] - mean);
        add(&second, (samples[i] - mean) * (samples[i] - mean) - variance);
    }
    assert_no_bias(first);
    assert_no_bias(second);
}

static void assert_share(double value, double probability) {
    tally share = {0};
    for (size_t i = 0; i < COUNT; i++)
        add(&share, (values[i] == value) - probability);
    assert_no_bias(share);
}

// Float, then double if the device has it.
static cutout_number_type last_real(cutout_context *context) {
    return cutout_context_device(context)->has_doubles ? CUTOUT_TYPE_DOUBLE : CUTOUT_TYPE_FLOAT;
}

static void integers_of_any_width_and_range(void **state) {
    static const cutout_sampler ranges[] = {
        {CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_INT32, .as.integer = {0, 5, false}},
        {CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_INT32, .as.integer = {-7, -6, false}},
        {CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_INT32, .as.integer = {INT32_MIN, INT32_MAX + INT64_C(1), false}},
        {CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_INT8, .as.integer = {-128, 128, false}},
        {CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_UINT8, .as.integer = {200, 255, true}},
        {CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_INT16, .as.integer = {-300, 1000, false}},
        {CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_INT64, .as.integer = {-3, 2, false}},
        {CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_INT64, .as.integer = {INT64_MIN, INT64_MAX, true}},
    };
    for (size_t i = 0; i < CUTOUT_COUNT(ranges); i++) {
        const double low = (double)ranges[i].as.integer.low;
        const double count = (double)ranges[i].as.integer.high - low + ranges[i].as.integer.includes_high;
        sample(*state, ranges[i]);
        assert_within(low, low + count - 1);
        assert_moments(values, low + (count - 1) / 2, (count * count - 1) / 12);
    }
}

// Without rejection, a range of three quarters of the type would give one residue of 3 half of the time.
static void wide_ranges_have_no_bias(void **state) {
    sample(*state, (cutout_sampler){CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_UINT32, .as.integer = {0, 3U << 30, false}});
    for (size_t i = 0; i < COUNT; i++)
        values[i] = fmod(values[i], 3);
    assert_share(0, 1.0 / 3);

    const uint64_t high = UINT64_C(3) << 62;
    const cutout_sampler wide = {CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_UINT64, .as.integer = {0, (int64_t)high, false}};
    cutout_random *random = new_counter_based(*state, "philox4x64", 1, GENERATORS);
    uint64_t *longs = draw_at(*state, random, GENERATORS, &wide, 0, DRAWS);
    for (size_t i = 0; i < COUNT; i++)
        values[i] = longs[i] < high ? (double)(longs[i] % 3) : NAN;
    assert_within(0, 2);
    assert_share(0, 1.0 / 3);
    free(longs);
    cutout_random_destroy(random);
}

static void uniforms_never_reach_the_top(void **state) {
    for (cutout_number_type type = CUTOUT_TYPE_FLOAT; type <= last_real(*state); type++) {
        sample(*state, (cutout_sampler){CUTOUT_SAMPLE_UNIFORM, type, .as.uniform = {-2, 6}});
        assert_within(-2, nextafter(6, 0));
        assert_moments(values, 2, 64.0 / 12);
    }
    sample(*state, (cutout_sampler){CUTOUT_SAMPLE_UNIFORM, CUTOUT_TYPE_FLOAT, .as.uniform = {0x1p23, 0x1p23 + 4}});
    assert_within(0x1p23, 0x1p23 + 3);
    assert_share(0x1p23, 0.25);
}

static void assert_uncorrelated(const double *first, const double *second, size_t count) {
    tally product = {0};
    for (size_t i = 0; i < count; i++)
        add(&product, (first[i] - 3) * second[i]);
    assert_no_bias(product);
}

static void normals_real_and_complex(void **state) {
    for (cutout_number_type type = CUTOUT_TYPE_FLOAT; type <= last_real(*state); type++) {
        sample(*state, (cutout_sampler){CUTOUT_SAMPLE_NORMAL, type, .as.normal = {3, 2}});
        assert_moments(values, 3, 4);
        assert_uncorrelated(values, values + 1, COUNT - 1);
        assert_uncorrelated(values, values + GENERATORS, COUNT - GENERATORS);
    }
    sample(*state, (cutout_sampler){CUTOUT_SAMPLE_COMPLEX_NORMAL, last_real(*state), .as.normal = {3, 2}});
    assert_moments(values, 3, 2);
    assert_moments(imaginary, 0, 2);
    assert_uncorrelated(values, imaginary, COUNT);
}

static void gamma_of_small_and_large_shapes(void **state) {
    static const double shapes[] = {0.01, 1.0 / 3, 0.5, 1, 2.5, 100, 1e8};
    for (cutout_number_type type = CUTOUT_TYPE_FLOAT; type <= last_real(*state); type++)
        for (size_t i = 0; i < CUTOUT_COUNT(shapes); i++) {
            sample(*state, (cutout_sampler){CUTOUT_SAMPLE_GAMMA, type, .as.gamma = {shapes[i], 2}});
            assert_within(0, INFINITY);
            assert_moments(values, 2 * shapes[i], 4 * shapes[i]);
        }
}

static void von_mises_wraps_and_has_its_known_cosines(void **state) {
    static const double cases[][3] = {// mu, kappa, E cos(x - mu)
                                      {-3, 1, 0.446389965896535},
                                      {3, 2, 0.697774657964008},
                                      {100, 10, 0.948599825954846},
                                      {1, 1e-8, 0},
                                      {M_PI, 0, 0}};
    for (cutout_number_type type = CUTOUT_TYPE_FLOAT; type <= last_real(*state); type++) {
        for (size_t c = 0; c < CUTOUT_COUNT(cases); c++) {
            const double mu = cases[c][0], kappa = cases[c][1], cosine = cases[c][2];
            sample(*state, (cutout_sampler){CUTOUT_SAMPLE_VON_MISES, type, .as.von_mises = {mu, kappa}});
            assert_within(-M_PI, M_PI);
            for (size_t i = 0; i < COUNT; i++) {
                imaginary[i] = sin(values[i] - mu);
                values[i] = cos(values[i] - mu);
            }
            const double sine_squared = cosine > 0 ? cosine / kappa : 0.5;
            assert_moments(values, cosine, 1 - sine_squared - cosine * cosine);
            assert_moments(imaginary, 0, sine_squared);
        }
        sample(*state, (cutout_sampler){CUTOUT_SAMPLE_VON_MISES, type, .as.von_mises = {0, 1e12}});
        assert_moments(values, 0, 1e-12);
    }
}

static void bernoulli_and_discrete(void **state) {
    static const double chances[] = {0, 0.3, 1}, weights[] = {0, 2, 0, 0, 5, 1, 0};
    for (size_t i = 0; i < CUTOUT_COUNT(chances); i++) {
        sample(*state, (cutout_sampler){CUTOUT_SAMPLE_BERNOULLI, CUTOUT_TYPE_UINT8, .as.bernoulli = {chances[i]}});
        assert_within(ceil(chances[i] - 0.99), ceil(chances[i]));
        assert_share(1, chances[i]);
    }
    const cutout_sampler discrete = {CUTOUT_SAMPLE_DISCRETE, CUTOUT_TYPE_INT32, .as.discrete = {weights, 7}};
    for (int twister = 0; twister < 2; twister++) {
        if (twister)
            sample_from(*state, new_mt19937(*state, 1), 1, discrete);
        else
            sample(*state, discrete);
        for (size_t i = 0; i < CUTOUT_COUNT(weights); i++)
            assert_share((double)i, weights[i] / 8);
    }
}

static void mt19937_takes_the_same_samplers(void **state) {
    const cutout_number_type type = last_real(*state);
    sample_from(*state, new_mt19937(*state, 1), 1, (cutout_sampler){CUTOUT_SAMPLE_UNIFORM, type, .as.uniform = {0, 1}});
    assert_within(0, nextafter(1, 0));
    assert_moments(values, 0.5, 1.0 / 12);
    sample_from(*state, new_mt19937(*state, 1), 1, (cutout_sampler){CUTOUT_SAMPLE_GAMMA, type, .as.gamma = {0.5, 2}});
    assert_moments(values, 1, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_of_any_width_and_range), cmocka_unit_test(wide_ranges_have_no_bias),
        cmocka_unit_test(uniforms_never_reach_the_top),    cmocka_unit_test(normals_real_and_complex),
        cmocka_unit_test(gamma_of_small_and_large_shapes), cmocka_unit_test(von_mises_wraps_and_has_its_known_cosines),
        cmocka_unit_test(bernoulli_and_discrete),          cmocka_unit_test(mt19937_takes_the_same_samplers),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
