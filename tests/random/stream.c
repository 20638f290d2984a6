// Samplers inside a caller's kernel: against bulk fills and the textbook formulas, on a device without doubles.
#include "random/helpers.h"

#include <math.h>
#include <stdlib.h>

enum { SEED = 31, GENERATORS = 19, DRAWS = 24, COUNT = GENERATORS * DRAWS };
typedef enum sampler_kind { UNIFORM, NORMAL, GAMMA, VON_MISES, INTEGER, LONG_INTEGER, BERNOULLI } sampler_kind;

typedef struct probe {
    uint64_t next[GENERATORS][4];
    float values[COUNT], first, second;
    int32_t kind, generators, draws;
} probe;

static const char source[] =
    "#include \"random/stream.cl\"\n"
    "typedef struct { random_counter next[19]; float values[19 * 24], first, second; int kind, generators, draws; } "
    "data;\n"
    "kernel void probe(global data *d, ulong4 base) {\n"
    "    for (int id = 0; id < d->generators; id++) {\n"
    "        random_stream s = random_start(random_key_from_id(base, id), random_counter_from_int(0));\n"
    "        float pair[2];\n"
    "        for (int i = 0; i < d->draws; i++) {\n"
    "            if (d->kind == 1 && i % 2 == 0)\n"
    "                random_normals(&s, pair);\n"
    "            d->values[i * d->generators + id] = d->kind == 0   ? random_uniform(&s, d->first, d->second)\n"
    "                                                : d->kind == 1 ? pair[i % 2]\n"
    "                                                : d->kind == 2 ? random_gamma(&s, d->first, d->second)\n"
    "                                                : d->kind == 3 ? random_von_mises(&s, d->first, d->second)\n"
    "                                                : d->kind == 4 ? random_uint_below(&s, d->first)\n"
    "                                                : d->kind == 5 ? random_ulong_below(&s, d->first)\n"
    "                                                               : random_bernoulli(&s, d->first);\n"
    "        }\n"
    "        d->next[id] = random_next_counter(&s);\n"
    "    }\n"
    "}\n";

static int set_up(void **state) {
    *state = open_without_doubles();
    return 0;
}

static probe run(cutout_context *context, sampler_kind kind, float first, float second) {
    probe data = {.kind = kind, .first = first, .second = second, .generators = GENERATORS, .draws = DRAWS};
    run_probe(context, cutout_program_build(context, source, NULL), &data, sizeof data, &(cutout_random_key){{SEED}});
    return data;
}

static void assert_like_fill(cutout_context *context, probe streamed, cutout_sampler sampler) {
    cutout_random *random = new_counter_based(context, "philox4x64", SEED, GENERATORS);
    void *filled = draw_at(context, random, GENERATORS, &sampler, 0, DRAWS);
    for (int i = 0; i < COUNT; i++) {
        const float value = sampler.type == CUTOUT_TYPE_FLOAT ? ((float *)filled)[i] : (float)((uint32_t *)filled)[i];
        assert_near(streamed.values[i], value, 1e-5);
    }
    uint64_t counters[GENERATORS][4];
    assert_ok(cutout_random_read_state(random, counters, sizeof counters, &test_error));
    assert_memory_equal(counters, streamed.next, sizeof counters);
    free(filled);
    cutout_random_destroy(random);
}

static void streams_and_fills_agree_on_values_and_counters(void **state) {
    assert_like_fill(*state, run(*state, NORMAL, 0, 1),
                     (cutout_sampler){CUTOUT_SAMPLE_NORMAL, CUTOUT_TYPE_FLOAT, .as.normal = {0, 1}});
    assert_like_fill(*state, run(*state, GAMMA, 0.5F, 2),
                     (cutout_sampler){CUTOUT_SAMPLE_GAMMA, CUTOUT_TYPE_FLOAT, .as.gamma = {0.5, 2}});
    assert_like_fill(*state, run(*state, INTEGER, 0x3p30F, 0),
                     (cutout_sampler){CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_UINT32, .as.integer = {0, 3U << 30, false}});
}

// The stream gives the uniforms of generator 0; the tests below spend them by the published formulas.
static void uniforms_of_first_generator(cutout_context *context, double uniforms[DRAWS]) {
    const probe found = run(context, UNIFORM, 0, 1);
    for (size_t i = 0; i < DRAWS; i++)
        uniforms[i] = found.values[i * GENERATORS];
}

static void gamma_follows_marsaglia_and_tsang(void **state) {
    double u[DRAWS];
    uniforms_of_first_generator(*state, u);
    const probe found = run(*state, GAMMA, 2.5F, 3);
    size_t accepted = 0;
    for (int i = 0; i < DRAWS; i += 4) {
        const double d = 2.5 - 1.0 / 3, z = sqrt(-2 * log(u[i])) * cos(2 * M_PI * u[i + 1]);
        const double v = pow(1 + z / sqrt(9 * d), 3);
        if (v > 0 && log(u[i + 2]) < z * z / 2 + d - d * v + d * log(v))
            assert_near(found.values[GENERATORS * accepted++], d * v * 3, 1e-4);
    }
    assert_true(accepted > 3);
}

static void von_mises_follows_best_and_fisher(void **state) {
    double u[DRAWS];
    uniforms_of_first_generator(*state, u);
    const double kappa = 2, t = 1 + sqrt(1 + 4 * kappa * kappa), rho = (t - sqrt(2 * t)) / (2 * kappa);
    const probe found = run(*state, VON_MISES, 10, (float)kappa);
    size_t accepted = 0;
    for (int i = 0; i < DRAWS; i += 2) {
        const double r = (1 + rho * rho) / (2 * rho), w = cos(4 * M_PI * u[i]);
        const double f = (1 + r * w) / (r + w), c = kappa * (r - f);
        if (log(c / u[i + 1]) + 1 >= c)
            assert_near(found.values[GENERATORS * accepted++],
                        remainder(10 + copysign(acos(f), sin(4 * M_PI * u[i])), 2 * M_PI), 1e-5);
    }
    assert_true(accepted > 5);
}

// Both take 64-bit draws, whose top bits are every second uniform.
static void long_integers_and_bernoulli_use_the_top_bits(void **state) {
    double u[DRAWS];
    uniforms_of_first_generator(*state, u);
    const probe integers = run(*state, LONG_INTEGER, 5, 0), coins = run(*state, BERNOULLI, 0.3F, 0);
    for (size_t i = 0; i < DRAWS / 2; i++) {
        assert_near(integers.values[i * GENERATORS], floor(5 * u[2 * i + 1]), 0);
        assert_near(coins.values[i * GENERATORS], u[2 * i + 1] < 0.3, 0);
    }
}

static void bad_parameters_give_nan_and_do_not_hang(void **state) {
    static const float bad[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < CUTOUT_COUNT(bad); i++) {
        assert_true(isnan(run(*state, GAMMA, bad[i], 1).values[0]));
        assert_true(isnan(run(*state, VON_MISES, 0, bad[i]).values[0]));
    }
}

static void doubles_are_refused_by_name(void **state) {
    const cutout_sampler sampler = {CUTOUT_SAMPLE_UNIFORM, CUTOUT_TYPE_DOUBLE, .as.uniform = {0, 1}};
    cutout_random *random = new_mt19937(*state, 1);
    cutout_buffer *out = cutout_buffer_create(*state, sizeof(double));
    assert_refused(cutout_random_fill(random, &sampler, out, 0, 1, &test_error), CUTOUT_ERROR_UNSUPPORTED,
                   "sampler.type");
    cutout_buffer_destroy(out);
    cutout_random_destroy(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streams_and_fills_agree_on_values_and_counters),
        cmocka_unit_test(gamma_follows_marsaglia_and_tsang),
        cmocka_unit_test(von_mises_follows_best_and_fisher),
        cmocka_unit_test(long_integers_and_bernoulli_use_the_top_bits),
        cmocka_unit_test(bad_parameters_give_nan_and_do_not_hang),
        cmocka_unit_test(doubles_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, set_up, close_context);
}
