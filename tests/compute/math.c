#include "compute/compute.h"
#include "support/support.h"

#include <float.h>
#include <math.h>

enum { COUNT = 1024 };

static const char source[] = "#include \"compute/math.cl\"\n"
                             "kernel void apply(global float *values, int count) {\n"
                             "    FOR_EACH_VECTOR(x, count) {\n"
                             "        storev(fast_exp(loadv(values + x)), values + x);\n"
                             "        storev(fast_log(loadv(values + count + x)), values + count + x);\n"
                             "        storev(fast_sigmoid(loadv(values + 2 * count + x)), values + 2 * count + x);\n"
                             "    }\n"
                             "}\n";

static void the_polynomials_match_libm_and_saturate(void **state) {
    float in[3][COUNT] = {{-1e30f, 1e30f}, {FLT_MIN, FLT_MAX}, {-1e30f, 1e30f}}, out[3][COUNT];
    uint64_t seed = 1;
    for (int i = 2; i < COUNT; i++) {
        in[0][i] = in[2][i] = (float)((i % 2 ? 160 : 2) * (next_uniform(&seed) - 0.5));
        in[1][i] = expf(in[0][i]);
    }
    cutout_buffer *values = cutout_buffer_upload(*state, in, sizeof in);
    CUTOUT_LAUNCH(cutout_program_build(*state, source, NULL), "apply", cutout_grid_rows(*state, COUNT, 1, 1),
                  cutout_arg_buffer(values), cutout_arg_int(COUNT));
    cutout_buffer_read(values, 0, sizeof out, out);
    assert_ok(cutout_context_wait(*state, &test_error));
    cutout_buffer_destroy(values);

    assert_true(out[0][0] > 0 && out[0][0] < 1e-37f && out[0][1] > 1e38f && isfinite(out[0][1]));
    assert_near(out[2][0], 0, 1e-30);
    assert_near(out[2][1], 1, 0);
    for (int i = 0; i < COUNT; i++)
        assert_near(out[1][i] / log((double)in[1][i]), 1, 5e-7);
    for (int i = 2; i < COUNT; i++) {
        const double x = in[0][i], tolerance = 5e-7 + 8e-8 * fabs(x);
        assert_near(out[0][i] / exp(x), 1, tolerance);
        assert_near(out[2][i] * (1 + exp(-x)), 1, tolerance);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_polynomials_match_libm_and_saturate)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
