#include "support/support.h"

static const char source[] = "#include \"random/philox.cl\"\n"
                             "kernel void bits(global uint4 *out) {\n"
                             "    *out = random_philox((uint4)(2499, 0, 0, 0), random_philox_key(20111115));\n"
                             "}\n";

static void the_bare_bijection_gives_the_known_answer(void **state) {
    uint32_t words[4];
    cutout_buffer *out = cutout_buffer_create(*state, sizeof words);
    CUTOUT_LAUNCH(cutout_program_build(*state, source, NULL), "bits", (cutout_grid){.items = {1}},
                  cutout_arg_buffer(out));
    cutout_buffer_read(out, 0, sizeof words, words);
    cutout_buffer_destroy(out);
    assert_ok(cutout_context_wait(*state, &test_error));
    assert_int_equal(words[3], 1955073260);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_bare_bijection_gives_the_known_answer)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
