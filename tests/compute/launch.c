#include "compute/compute.h"
#include "support/support.h"

static const char red_plus_offset[] =
    "#include \"compute/pixels.cl\"\n"
    "kernel void red(PIXEL_SOURCE pixels, int stride, float offset, global float *out) {\n"
    "    const int y = get_global_id(1);\n"
    "    FOR_EACH_VECTOR(x, stride)\n"
    "        storev(channel_of(read_pixels(pixels, stride, x, y), 0) + offset, out + y * stride + x);\n"
    "}\n";

static void images_and_buffers_read_alike(void **state) {
    enum { STRIDE = 48, HEIGHT = 5, COUNT = STRIDE * HEIGHT };
    cutout_context *context = *state;
    uint32_t pixels[COUNT];
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++)
        pixels[i] = (uint32_t)next_random(&seed);
    cutout_buffer *buffer = cutout_buffer_upload(context, pixels, sizeof pixels);
    cutout_buffer *sources[] = {buffer, cutout_pack_image(buffer, STRIDE, HEIGHT)};
    for (int i = 0; i < 2; i++) {
        float red[COUNT];
        cutout_buffer *out = cutout_buffer_create(context, sizeof red);
        cutout_program *program = cutout_program_build(context, red_plus_offset, i ? "-DPIXELS_IN_IMAGE=1" : NULL);
        CUTOUT_LAUNCH(program, "red", cutout_grid_rows(context, STRIDE, HEIGHT, 1), cutout_arg_buffer(sources[i]),
                      cutout_arg_int(STRIDE), cutout_arg_float((float)i), cutout_arg_buffer(out));
        cutout_buffer_read(out, 0, sizeof red, red);
        assert_ok(cutout_context_wait(context, &test_error));
        for (int p = 0; p < COUNT; p++)
            assert_near(red[p], (pixels[p] & 255) + i, 0);
        cutout_buffer_destroy(out);
        cutout_buffer_destroy(sources[i]);
    }
}

static const char where_am_i[] =
    "kernel void where(global uint *out) {\n"
    "    size_t at = 0, by_group = 0;\n"
    "    for (int axis = 2; axis >= 0; axis--) {\n"
    "        at = at * get_global_size(axis) + get_global_id(axis) + get_global_offset(axis);\n"
    "        by_group = (by_group * get_num_groups(axis) + get_group_id(axis)) * get_local_size(axis) +\n"
    "                   get_local_id(axis);\n"
    "    }\n"
    "    out[at] += by_group + 1;\n"
    "}\n";

static void every_item_of_a_grid_runs_once_and_knows_its_place(void **state) {
    cutout_program *program = cutout_program_build(*state, where_am_i, NULL);
    const size_t two = cutout_kernel_max_group(program, "where") >= 8 ? 2 : 1;
    const cutout_grid grids[] = {{{70001, 1, 1}, {1, 1, 1}}, {{3, 5, 7}, {1, 1, 1}}, {{6, 4, 10}, {two, two, two}}};
    for (size_t i = 0; i < CUTOUT_COUNT(grids); i++) {
        const size_t count = grids[i].items[0] * grids[i].items[1] * grids[i].items[2];
        cutout_buffer *out = cutout_buffer_create(*state, count * sizeof(uint32_t));
        cutout_buffer_fill(out, 0);
        CUTOUT_LAUNCH(program, "where", grids[i], cutout_arg_buffer(out));
        const uint32_t *places = cutout_buffer_map(out, CUTOUT_READ);
        assert_ok(cutout_context_wait(*state, &test_error));
        for (size_t at = 0; at < count; at++)
            assert_int_equal(places[at], at + 1);
        cutout_buffer_destroy(out);
    }
}

static void a_wrong_launch_is_named(void **state) {
    cutout_program *program = cutout_program_build(*state, where_am_i, NULL);
    CUTOUT_LAUNCH(program, "elsewhere", grid_of(1), cutout_arg_buffer(NULL));
    assert_refused(cutout_context_wait(*state, &test_error), CUTOUT_ERROR_ARGUMENT, "no kernel elsewhere");
    CUTOUT_LAUNCH(program, "where", grid_of(1), cutout_arg_buffer(NULL), cutout_arg_int(1));
    assert_refused(cutout_context_wait(*state, &test_error), CUTOUT_ERROR_ARGUMENT, "takes 1 arguments, not 2");
    cutout_launch(program, "where", grid_of(1), NULL, 0);
    assert_refused(cutout_context_wait(*state, &test_error), CUTOUT_ERROR_ARGUMENT, "takes 1 arguments, not 0");
    CUTOUT_LAUNCH(program, "where", ((cutout_grid){.items = {1}, .group = {1 << 20}}), cutout_arg_buffer(NULL));
    assert_refused(cutout_context_wait(*state, &test_error), CUTOUT_ERROR_ARGUMENT, "groups of at most");
    CUTOUT_LAUNCH(program, "where", grid_of(0), cutout_arg_buffer(NULL));
    assert_ok(cutout_context_wait(*state, &test_error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_and_buffers_read_alike),
        cmocka_unit_test(every_item_of_a_grid_runs_once_and_knows_its_place),
        cmocka_unit_test(a_wrong_launch_is_named),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
