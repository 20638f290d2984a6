// The kernels beside a plain twin that differences the distribution function, on seeded inputs of every layout.
#include "ordinal/cases.h"

#include <stdlib.h>

typedef struct layout {
    size_t rows;
    int classes;
    int predictors; // 0: lambda is given
    bool own_cuts, one_y, one_x, weighted, in_floats;
} layout;

// Inputs, and gradients in the same shapes.
typedef struct arrays {
    double *cuts, *lambda, *x, *beta;
} arrays;

typedef struct problem {
    layout is;
    size_t cut_count, x_count;
    arrays in;
    int32_t *y;
    double *weights;
    cutout_ordinal_model model;
    cutout_ordinal_outcomes outcomes;
} problem;

static arrays make_arrays(const problem *p) {
    return (arrays){calloc(p->cut_count, sizeof(double)), calloc(p->is.rows, sizeof(double)),
                    calloc(p->x_count + 1, sizeof(double)), calloc((size_t)p->is.predictors + 1, sizeof(double))};
}

static void free_arrays(arrays all) {
    free(all.cuts);
    free(all.lambda);
    free(all.x);
    free(all.beta);
}

static size_t first_cut(const problem *p, size_t row) {
    return p->is.own_cuts ? row * (size_t)(p->is.classes - 1) : 0;
}

static size_t first_x(const problem *p, size_t row) {
    return p->is.one_x ? 0 : row * (size_t)p->is.predictors;
}

static problem make_problem(layout is, uint64_t seed) {
    problem p = {.is = is, .y = calloc(is.rows, sizeof(int32_t)), .weights = calloc(is.rows, sizeof(double))};
    p.cut_count = first_cut(&p, is.rows - 1) + (size_t)is.classes - 1;
    p.x_count = first_x(&p, is.rows - 1) + (size_t)is.predictors;
    p.in = make_arrays(&p);
    for (size_t i = 0; i < p.cut_count; i += (size_t)is.classes - 1)
        random_cuts(p.in.cuts + i, is.classes, &seed);
    for (size_t i = 0; i < p.x_count; i++)
        p.in.x[i] = next_normal(&seed);
    for (int j = 0; j < is.predictors; j++)
        p.in.beta[j] = next_normal(&seed) / sqrt(is.predictors);
    for (size_t i = 0; i < is.rows; i++) {
        p.in.lambda[i] = is.predictors ? 0 : 2 * next_normal(&seed);
        for (int j = 0; j < is.predictors; j++)
            p.in.lambda[i] += p.in.x[first_x(&p, i) + j] * p.in.beta[j];
        p.y[i] = is.one_y ? 2 : 1 + (int32_t)(next_random(&seed) % (uint64_t)is.classes);
        p.weights[i] = is.weighted ? floor(8 * next_uniform(&seed)) / 4 : 1;
    }
    p.model = (cutout_ordinal_model){is.classes, on_host(p.in.cuts, p.cut_count), .in_floats = is.in_floats};
    if (is.predictors) {
        p.model.x = on_host(p.in.x, p.x_count);
        p.model.beta = on_host(p.in.beta, (size_t)is.predictors);
    } else {
        p.model.lambda = on_host(p.in.lambda, is.rows);
    }
    p.outcomes.y = on_host(p.y, is.one_y ? 1 : is.rows);
    p.outcomes.weights = on_host(is.weighted ? p.weights : NULL, is.weighted ? is.rows : 0);
    return p;
}

static void free_problem(problem *p) {
    free_arrays(p->in);
    free(p->y);
    free(p->weights);
}

static double twin(const problem *p, arrays gradients) {
    long double sum = 0;
    for (size_t i = 0; i < p->is.rows; i++) {
        const double *cuts = p->in.cuts + first_cut(p, i);
        const int y = p->y[i];
        const long double upper = at_most(cuts, p->is.classes, y, p->in.lambda[i]);
        const long double lower = at_most(cuts, p->is.classes, y - 1, p->in.lambda[i]);
        const double d_high = (double)(p->weights[i] * upper * (1 - upper) / (upper - lower));
        const double d_low = (double)(-p->weights[i] * lower * (1 - lower) / (upper - lower));
        sum += p->weights[i] * logl(upper - lower);
        if (y < p->is.classes)
            gradients.cuts[first_cut(p, i) + y - 1] += d_high;
        if (y > 1)
            gradients.cuts[first_cut(p, i) + y - 2] += d_low;
        gradients.lambda[i] = -d_high - d_low;
        for (int j = 0; j < p->is.predictors; j++) {
            gradients.beta[j] += gradients.lambda[i] * p->in.x[first_x(p, i) + j];
            gradients.x[first_x(p, i) + j] += gradients.lambda[i] * p->in.beta[j];
        }
    }
    return (double)sum;
}

static double tolerance_for(cutout_context *context, layout is) {
    return is.in_floats || !cutout_context_device(context)->has_doubles ? 1e-5 : 1e-11;
}

static void assert_alike(const double *values, const double *expected, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++)
        assert_near(values[i], expected[i], tolerance * fmax(1, fabs(expected[i])));
}

static void check_gradients(cutout_context *context, layout is) {
    problem p = make_problem(is, is.rows);
    const arrays got = make_arrays(&p), expected = make_arrays(&p);
    const double expected_sum = twin(&p, expected), tolerance = tolerance_for(context, is);
    const cutout_ordinal_gradients wanted = {.cuts.host = got.cuts,
                                             .lambda.host = got.lambda,
                                             .x.host = is.predictors ? got.x : NULL,
                                             .beta.host = is.predictors ? got.beta : NULL};
    double sum = NAN, again = NAN;
    assert_ok(cutout_ordinal_log_probability(context, &p.model, &p.outcomes, &again, &wanted, &test_error));
    assert_ok(cutout_ordinal_log_probability(context, &p.model, &p.outcomes, &sum, &wanted, &test_error));
    assert_near(again, sum, 0);
    assert_alike(&sum, &expected_sum, 1, tolerance);
    assert_alike(got.lambda, expected.lambda, is.rows, tolerance);
    assert_alike(got.cuts, expected.cuts, p.cut_count, tolerance * sqrt((double)is.rows));
    assert_alike(got.x, expected.x, p.x_count, tolerance * sqrt((double)is.rows));
    assert_alike(got.beta, expected.beta, (size_t)is.predictors, tolerance * sqrt((double)is.rows));
    free_arrays(got);
    free_arrays(expected);
    free_problem(&p);
}

static void every_layout_has_the_twins_gradients(void **state) {
    const layout layouts[] = {
        {.rows = 1, .classes = 2},
        {.rows = 37, .classes = 7, .weighted = true},
        {.rows = 70001, .classes = 5},
        {.rows = 1025, .classes = 3, .one_y = true},
        {.rows = 531, .classes = 6, .own_cuts = true, .weighted = true},
        {.rows = 1001, .classes = 4, .predictors = 3, .weighted = true},
        {.rows = 333, .classes = 4, .predictors = 37, .one_y = true},
        {.rows = 99, .classes = 4, .predictors = 17, .one_x = true, .weighted = true},
    };
    for (size_t i = 0; i < 2 * CUTOUT_COUNT(layouts); i++) {
        layout is = layouts[i / 2];
        is.in_floats = i % 2;
        check_gradients(*state, is);
    }
}

static void more_sums_than_local_memory_holds(void **state) {
    const int fit = (int)(cutout_context_device(*state)->local_memory_bytes / sizeof(double));
    check_gradients(*state, (layout){.rows = 300, .classes = 100});
    check_gradients(*state, (layout){.rows = 19, .classes = 3, .predictors = fit + 1});
}

static void arrays_may_stay_on_the_device(void **state) {
    const float lambda[] = {-2.95F, -1.68F, 0.96F, 2.68F}, cuts[] = {-2.68F, -1.53F, 0.46F};
    const int32_t y[] = {1, 2, 3, 4}, bad = 5;
    cutout_buffer *buffers[] = {cutout_buffer_upload(*state, lambda, sizeof lambda),
                                cutout_buffer_upload(*state, cuts, sizeof cuts),
                                cutout_buffer_upload(*state, y, sizeof y), cutout_buffer_create(*state, sizeof lambda),
                                cutout_buffer_create(*state, sizeof cuts)};
    const cutout_ordinal_model model = {4, {NULL, 3, buffers[1]}, {NULL, 4, buffers[0]}, .in_floats = true};
    const cutout_ordinal_outcomes outcomes = {.y = {NULL, 4, buffers[2]}};
    const cutout_ordinal_gradients wanted = {.lambda.device = buffers[3], .cuts.device = buffers[4]};
    double sum = NAN;
    float d_lambda[4], d_cuts[3];
    assert_ok(cutout_ordinal_log_probability(*state, &model, &outcomes, &sum, &wanted, &test_error));
    cutout_buffer_read(buffers[3], 0, sizeof d_lambda, d_lambda);
    cutout_buffer_read(buffers[4], 0, sizeof d_cuts, d_cuts);
    assert_near(sum, -3.18600232948363, 1e-5);
    assert_near(d_lambda[3], 0.0979688042975539, 1e-6);
    assert_near(d_cuts[2], 0.682830271039293, 1e-6);

    cutout_buffer_write(buffers[2], 2 * sizeof bad, sizeof bad, &bad);
    assert_refused(cutout_ordinal_log_probability(*state, &model, &outcomes, &sum, NULL, &test_error),
                   CUTOUT_ERROR_DOMAIN, "y[2] is 5");
    for (size_t i = 0; i < CUTOUT_COUNT(buffers); i++)
        cutout_buffer_destroy(buffers[i]);
}

static void check_probabilities(cutout_context *context, layout is) {
    problem p = make_problem(is, 5);
    double *chances = calloc(is.rows * (size_t)is.classes, sizeof *chances);
    assert_ok(cutout_ordinal_probabilities(context, &p.model, (cutout_ordinal_output){.host = chances}, &test_error));
    for (size_t i = 0; i < is.rows; i++)
        for (int y = 1; y <= is.classes; y++)
            assert_near(chances[i * is.classes + y - 1],
                        (double)chance_of(p.in.cuts + first_cut(&p, i), is.classes, y, p.in.lambda[i]),
                        tolerance_for(context, is));
    free(chances);
    free_problem(&p);
}

// Each class is drawn as often as its chances add up to, among the rows with a positive lambda and among the rest.
static void check_draws(cutout_context *context, layout is) {
    problem p = make_problem(is, 6);
    assert_ok(cutout_ordinal_draw(context, &p.model, 1, (cutout_ordinal_output){.host = p.y}, &test_error));
    for (int group = 0; group < 2 * is.classes; group++) {
        const int y = 1 + group / 2;
        double excess = 0, variance = 0;
        for (size_t i = 0; i < is.rows; i++) {
            if ((p.in.lambda[i] > 0) != group % 2)
                continue;
            const double chance = (double)chance_of(p.in.cuts + first_cut(&p, i), is.classes, y, p.in.lambda[i]);
            excess += (p.y[i] == y) - chance;
            variance += chance * (1 - chance);
        }
        assert_near(excess, 0, 4.5 * sqrt(variance));
    }
    free_problem(&p);
}

static void probabilities_and_draws_follow_the_model(void **state) {
    const layout layouts[] = {{.rows = 20011, .classes = 5},
                              {.rows = 5003, .classes = 3, .own_cuts = true},
                              {.rows = 5003, .classes = 4, .predictors = 19},
                              {.rows = 20011, .classes = 2, .in_floats = true}};
    for (size_t i = 0; i < CUTOUT_COUNT(layouts); i++) {
        check_probabilities(*state, layouts[i]);
        check_draws(*state, layouts[i]);
    }
}

static void a_draw_depends_on_its_seed_and_index_alone(void **state) {
    enum { ROWS = 700, FEW = 90 };
    problem p = make_problem((layout){.rows = ROWS, .classes = 5}, 7);
    int32_t few[FEW], other[FEW];
    assert_ok(cutout_ordinal_draw(*state, &p.model, 1, (cutout_ordinal_output){.host = p.y}, &test_error));
    p.model.lambda.count = FEW;
    assert_ok(cutout_ordinal_draw(*state, &p.model, 1, (cutout_ordinal_output){.host = few}, &test_error));
    assert_ok(cutout_ordinal_draw(*state, &p.model, 1 + (1ULL << 40), (cutout_ordinal_output){.host = other}, NULL));
    assert_memory_equal(few, p.y, sizeof few);
    assert_memory_not_equal(few, other, sizeof few);

    p.in.lambda[FEW - 1] = NAN;
    assert_refused(cutout_ordinal_draw(*state, &p.model, 1, (cutout_ordinal_output){.host = few}, &test_error),
                   CUTOUT_ERROR_DOMAIN, "lambda[89]");
    free_problem(&p);
}

static void a_device_without_doubles_takes_the_same_calls(void **state) {
    (void)state;
    cutout_context *context = open_without_doubles();
    check_gradients(context, (layout){.rows = 201, .classes = 4, .predictors = 5, .weighted = true});
    cutout_context_destroy(context);
}

// The cuts of such a row lie 48 GB into their array, so the kernel is given a pointer that starts as far before them.
static void offsets_go_beyond_32_bits(void **state) {
    static const char source[] = "#include \"ordinal/model.cl\"\n"
                                 "kernel void far_cut(global float *cuts, ulong row) {\n"
                                 "    const model m = {{.classes = 4, .own_cuts = 1}, row + 1, cuts - 3 * row};\n"
                                 "    cuts[0] = cut_above(&m, row, 3);\n"
                                 "}\n";
    float cuts[] = {1, 2, 3};
    cutout_buffer *buffer = cutout_buffer_upload(*state, cuts, sizeof cuts);
    CUTOUT_LAUNCH(cutout_program_build(*state, source, "-DREAL_IS_DOUBLE=0"), "far_cut", ((cutout_grid){{1}, {1}}),
                  cutout_arg_buffer(buffer), cutout_arg_ulong((1ULL << 32) + 1));
    cutout_buffer_read(buffer, 0, sizeof cuts, cuts);
    assert_ok(cutout_context_wait(*state, &test_error));
    assert_near(cuts[0], 3, 0);
    cutout_buffer_destroy(buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_has_the_twins_gradients),
        cmocka_unit_test(more_sums_than_local_memory_holds),
        cmocka_unit_test(offsets_go_beyond_32_bits),
        cmocka_unit_test(arrays_may_stay_on_the_device),
        cmocka_unit_test(probabilities_and_draws_follow_the_model),
        cmocka_unit_test(a_draw_depends_on_its_seed_and_index_alone),
        cmocka_unit_test(a_device_without_doubles_takes_the_same_calls),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
