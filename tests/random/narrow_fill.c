// A fill whose calls need more than a block each, against Random123 on the host.
#include "random/helpers.h"

#include <Random123/philox.h>
#include <math.h>
#include <stdlib.h>

enum { SEED = 77, COUNT = 1000001 };

static double narrow_uniform(uint32_t block) {
    const philox2x32_ctr_t bits = philox2x32(((philox2x32_ctr_t){{0, block}}), (philox2x32_key_t){{SEED}});
    return (double)(((uint64_t)bits.v[0] << 32 | bits.v[1]) >> 11) * 0x1p-53;
}

static void a_call_can_span_two_blocks(void **state) {
    if (!cutout_context_device(*state)->has_doubles)
        skip();
    const cutout_sampler normal = {CUTOUT_SAMPLE_NORMAL, CUTOUT_TYPE_DOUBLE, .as.normal = {0, 1}};
    cutout_random *random = NULL;
    assert_ok(cutout_random_create(*state, &(cutout_bijection){CUTOUT_PHILOX, 2, 32, 0}, &(cutout_random_key){{SEED}},
                                   1, &random, &test_error));
    double *values = draw_at(*state, random, 1, &normal, 0, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        const double angle = 2 * M_PI * narrow_uniform(i | 1);
        assert_near(values[i], sqrt(-2 * log(narrow_uniform(i & ~1U))) * (i % 2 ? sin(angle) : cos(angle)), 1e-14);
    }
    free(values);
    uint32_t counter[2];
    assert_ok(cutout_random_read_state(random, counter, sizeof counter, &test_error));
    assert_int_equal(counter[1], COUNT + 1);
    cutout_random_destroy(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_call_can_span_two_blocks)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
