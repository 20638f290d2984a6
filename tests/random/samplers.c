// What samplers declare, and what they refuse.
#include "random/helpers.h"

#include <math.h>

static void samplers_declare_their_use_of_the_counter(void **state) {
    (void)state;
    static const struct {
        cutout_sampler sampler;
        cutout_sampler_traits traits;
    } cases[] = {
        {{CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_INT16, .as.integer = {0, 5, false}}, {2, 1, 1, false}},
        {{CUTOUT_SAMPLE_UNIFORM, CUTOUT_TYPE_DOUBLE, .as.uniform = {0, 1}}, {8, 1, 2, true}},
        {{CUTOUT_SAMPLE_NORMAL, CUTOUT_TYPE_FLOAT, .as.normal = {0, 1}}, {4, 2, 2, true}},
        {{CUTOUT_SAMPLE_COMPLEX_NORMAL, CUTOUT_TYPE_DOUBLE, .as.normal = {0, 1}}, {16, 1, 4, true}},
        {{CUTOUT_SAMPLE_GAMMA, CUTOUT_TYPE_FLOAT, .as.gamma = {1, 1}}, {4, 1, 4, false}},
    };
    for (size_t i = 0; i < CUTOUT_COUNT(cases); i++) {
        cutout_sampler_traits traits;
        assert_ok(cutout_sampler_describe(&cases[i].sampler, &traits, &test_error));
        assert_int_equal(traits.value_bytes, cases[i].traits.value_bytes);
        assert_int_equal(traits.values_per_call, cases[i].traits.values_per_call);
        assert_int_equal(traits.words_per_try, cases[i].traits.words_per_try);
        assert_int_equal(traits.fixed_use, cases[i].traits.fixed_use);
    }
}

static void a_refusal_names_the_field(void **state) {
    (void)state;
    static const double zeros[300], negative[] = {1, -1, 1}, unknown[] = {1, NAN};
    static const struct {
        cutout_sampler sampler;
        const char *field;
    } cases[] = {
        {{CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_UINT64, .as.integer = {0, 0, false}}, "integer.high"},
        {{CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_INT32, .as.integer = {3, 2, true}}, "integer.high"},
        {{CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_UINT8, .as.integer = {0, 257, false}}, "integer.high"},
        {{CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_INT8, .as.integer = {0, 128, true}}, "integer.high"},
        {{CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_UINT32, .as.integer = {-1, 5, false}}, "integer.low"},
        {{CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_FLOAT, .as.integer = {0, 5, false}}, "type"},
        {{CUTOUT_SAMPLE_NORMAL, CUTOUT_TYPE_INT32, .as.normal = {0, 1}}, "type"},
        {{CUTOUT_SAMPLE_NORMAL, CUTOUT_TYPE_FLOAT, .as.normal = {1e39, 1}}, "normal.mean"},
        {{CUTOUT_SAMPLE_NORMAL, CUTOUT_TYPE_DOUBLE, .as.normal = {0, -1}}, "normal.sd"},
        {{CUTOUT_SAMPLE_UNIFORM, CUTOUT_TYPE_FLOAT, .as.uniform = {1, 1 + 1e-12}}, "uniform.high"},
        {{CUTOUT_SAMPLE_UNIFORM, CUTOUT_TYPE_FLOAT, .as.uniform = {-3e38, 3e38}}, "finite"},
        {{CUTOUT_SAMPLE_GAMMA, CUTOUT_TYPE_FLOAT, .as.gamma = {0, 1}}, "gamma.shape"},
        {{CUTOUT_SAMPLE_GAMMA, CUTOUT_TYPE_FLOAT, .as.gamma = {1, NAN}}, "gamma.scale"},
        {{CUTOUT_SAMPLE_VON_MISES, CUTOUT_TYPE_FLOAT, .as.von_mises = {INFINITY, 1}}, "von_mises.mu"},
        {{CUTOUT_SAMPLE_VON_MISES, CUTOUT_TYPE_FLOAT, .as.von_mises = {0, -1}}, "von_mises.kappa"},
        {{CUTOUT_SAMPLE_BERNOULLI, CUTOUT_TYPE_UINT8, .as.bernoulli = {1.1}}, "bernoulli.p"},
        {{CUTOUT_SAMPLE_DISCRETE, CUTOUT_TYPE_UINT8, .as.discrete = {zeros, 300}}, "discrete.count"},
        {{CUTOUT_SAMPLE_DISCRETE, CUTOUT_TYPE_UINT8, .as.discrete = {zeros, 3}}, "discrete.weights"},
        {{CUTOUT_SAMPLE_DISCRETE, CUTOUT_TYPE_UINT8, .as.discrete = {negative, 3}}, "discrete.weights"},
        {{CUTOUT_SAMPLE_DISCRETE, CUTOUT_TYPE_UINT8, .as.discrete = {unknown, 2}}, "discrete.weights"},
        {{CUTOUT_SAMPLE_TRANSFORM, .as.transform = {NULL, "int", 4}}, "transform"},
    };
    for (size_t i = 0; i < CUTOUT_COUNT(cases); i++) {
        cutout_sampler_traits traits;
        assert_refused(cutout_sampler_describe(&cases[i].sampler, &traits, &test_error), CUTOUT_ERROR_ARGUMENT,
                       cases[i].field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samplers_declare_their_use_of_the_counter),
        cmocka_unit_test(a_refusal_names_the_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
