// The boson sampling example's simulator, against the exact statistics of Gaussian states.
#include "random/helpers.h"
#include "simulator.h"

#include <math.h>

enum { MODES = 3, CELLS = MODES * MODES, PATTERNS = 1 << MODES };

// Only two of the three modes are fed, and a sanitizer sees any read of a third input.
static const boson_input inputs[] = {{0.6, 0, 0}, {-0.4, 0.3, 0.2}};

// A random unitary, by Gram and Schmidt's method, whose inputs are then dimmed.
static void make_network(uint64_t seed, const double amplitudes[MODES], double complex network[CELLS]) {
    for (size_t i = 0; i < MODES; i++) {
        double complex *row = network + i * MODES;
        for (size_t k = 0; k < MODES; k++) {
            row[k] = next_normal(&seed);
            row[k] += I * next_normal(&seed);
        }
        for (size_t j = 0; j <= i; j++) {
            double complex overlap = 0;
            for (size_t k = 0; k < MODES; k++)
                overlap += row[k] * conj(network[j * MODES + k]);
            for (size_t k = 0; k < MODES; k++)
                row[k] = j < i ? row[k] - overlap * network[j * MODES + k] : row[k] / csqrt(overlap);
        }
    }
    for (size_t i = 0; i < CELLS; i++)
        network[i] *= amplitudes[i % MODES];
}

static boson_experiment experiment_with(const double complex *network, boson_ordering ordering) {
    return (boson_experiment){MODES, 2, inputs, network, ordering, .sub_ensembles = 40, .samples = 2500, .seed = 5};
}

static void simulate(cutout_context *context, boson_experiment experiment, boson_row *rows) {
    if (!cutout_context_device(context)->has_doubles)
        skip();
    assert_ok(boson_simulate(context, &experiment, rows, &test_error));
}

static void assert_estimates(boson_estimate found, double exact) {
    assert_near(found.mean, exact, 5 * found.error + 1e-12);
    assert_near(found.error, 0, 0.01);
}

// <a_i a_j> or, if not `anomalous`, <conj(a_i) a_j>.
static double complex correlation(const double complex *network, int i, int j, bool anomalous) {
    double complex sum = 0;
    for (int k = 0; k < 2; k++) {
        const double r = inputs[k].squeezing;
        sum +=
            anomalous
                ? network[i * MODES + k] * network[j * MODES + k] * (1 - inputs[k].decoherence) * sinh(2 * r) / 2
                : conj(network[i * MODES + k]) * network[j * MODES + k] * ((cosh(2 * r) - 1) / 2 + inputs[k].thermal);
    }
    return sum;
}

// That the modes in `mask` are all dark: the inverse root of the determinant of their Q function's covariance.
static double dark_probability(const double complex *network, unsigned mask) {
    double complex q[2 * MODES][2 * MODES], determinant = 1;
    for (int i = 0; i < MODES; i++)
        for (int j = 0; j < MODES; j++) {
            const double chosen = (mask >> i) & (mask >> j) & 1;
            q[MODES + i][MODES + j] = (i == j) + chosen * correlation(network, i, j, false);
            q[i][j] = conj(q[MODES + i][MODES + j]);
            q[i][MODES + j] = chosen * correlation(network, i, j, true);
            q[MODES + i][j] = conj(q[i][MODES + j]);
        }
    for (int pivot = 0; pivot < 2 * MODES; pivot++) {
        determinant *= q[pivot][pivot];
        for (int i = pivot + 1; i < 2 * MODES; i++)
            for (int j = pivot + 1; j < 2 * MODES; j++)
                q[i][j] -= q[i][pivot] * q[pivot][j] / q[pivot][pivot];
    }
    return 1 / sqrt(creal(determinant));
}

// That just the modes in `clicks` click, by inclusion and exclusion.
static double pattern_probability(const double complex *network, unsigned clicks) {
    double sum = 0;
    for (unsigned subset = 0; subset < PATTERNS; subset++)
        if ((subset & clicks) == subset)
            sum += (__builtin_parity(subset) ? -1 : 1) * dark_probability(network, ~clicks | subset);
    return sum;
}

static void one_squeezed_mode_has_its_known_clicks(void **state) {
    const boson_input input = {.squeezing = 1};
    assert_near(boson_photons(input), 1.3810978455418155, 1e-15);
    assert_near(boson_coherence(input), 1.8134302039235093, 1e-15);
    static const double answers[][2] = {{1, 0.351945726336115}, {0.5, 0.299142135961349}};
    for (size_t i = 0; i < CUTOUT_COUNT(answers); i++) {
        const double complex network = sqrt(answers[i][0]);
        boson_row rows[2];
        simulate(*state, (boson_experiment){1, 1, &input, &network, .sub_ensembles = 40, .samples = 10000}, rows);
        assert_estimates(rows[0][BOSON_CLICK], answers[i][1]);
    }
}

static void all_orderings_count_the_same_photons(void **state) {
    static const double amplitudes[][MODES] = {{1, 1, 1}, {0.9, 0.5, 0.7}, {1, 0, 1}};
    for (size_t i = 0; i < CUTOUT_COUNT(amplitudes); i++)
        for (boson_ordering ordering = BOSON_POSITIVE_P; ordering <= BOSON_Q; ordering++) {
            double complex t[CELLS];
            boson_row rows[MODES + 1];
            make_network(i, amplitudes[i], t);
            simulate(*state, experiment_with(t, ordering), rows);
            for (int mode = 0; mode < MODES; mode++)
                assert_estimates(rows[mode][BOSON_PHOTONS], creal(correlation(t, mode, mode, false)));
            assert_estimates(rows[2][BOSON_MOMENT], creal(correlation(t, 0, 0, false) * correlation(t, 1, 1, false)) +
                                                        pow(cabs(correlation(t, 0, 1, false)), 2) +
                                                        pow(cabs(correlation(t, 0, 1, true)), 2));
            assert_int_equal(!isnan(rows[0][BOSON_CLICK].mean), ordering == BOSON_POSITIVE_P);
        }
}

static void click_statistics_match_the_determinants(void **state) {
    double complex network[CELLS];
    boson_row rows[MODES + 1];
    make_network(7, (const double[]){0.95, 0.8, 1}, network);
    simulate(*state, experiment_with(network, BOSON_POSITIVE_P), rows);
    for (int k = 0; k <= MODES; k++) {
        const unsigned first_k = (1U << k) - 1;
        double joint = 0, total = 0;
        for (unsigned clicks = 0; clicks < PATTERNS; clicks++) {
            joint += (clicks & first_k) == first_k ? pattern_probability(network, clicks) : 0;
            total += __builtin_popcount(clicks) == k ? pattern_probability(network, clicks) : 0;
        }
        if (k < MODES)
            assert_estimates(rows[k][BOSON_CLICK], 1 - dark_probability(network, 1U << k));
        assert_estimates(rows[k][BOSON_JOINT_CLICKS], joint);
        assert_estimates(rows[k][BOSON_ONLY_CLICKS], pattern_probability(network, first_k));
        assert_estimates(rows[k][BOSON_TOTAL_CLICKS], total);
    }
}

// Wigner's vacuum has |alpha|^2 exponential with mean 1/2, whatever is lost, if loss and input noise are independent.
static void unfed_modes_are_vacuum(void **state) {
    const double complex network[CELLS] = {1, 0, 0, 0, 1, 0, 0, 0, M_SQRT1_2};
    boson_row rows[MODES + 1];
    simulate(*state, experiment_with(network, BOSON_POSITIVE_P), rows);
    assert_true(rows[2][BOSON_PHOTONS].mean == 0 && rows[2][BOSON_PHOTONS].error == 0);
    simulate(*state, (boson_experiment){1, 0, NULL, network + CELLS - 1, BOSON_WIGNER, 100, .samples = 400}, rows);
    assert_estimates(rows[0][BOSON_PHOTONS], 0);
    assert_near(rows[0][BOSON_PHOTONS].error, 0.5 / sqrt(100 * 400), 0.0007);
}

static void count_compilation(void *count) {
    ++*(int *)count;
}

// If the seed were added to a counter, neighbouring seeds would share most of their draws.
static void seeds_repeat_stay_apart_and_share_one_program(void **state) {
    (void)state;
    int compilations = 0;
    cutout_context_settings settings = test_settings();
    settings.cache_directory = "";
    settings.on_compile = count_compilation;
    settings.user = &compilations;
    cutout_context *context = NULL;
    assert_ok(cutout_context_create(&settings, &context, &test_error));
    enum { SEEDS = 100 };
    const double complex network = M_SQRT1_2;
    double means[SEEDS + 1], lagged = 0, squares = 0;
    for (int i = 0; i <= SEEDS; i++) {
        boson_row rows[2];
        simulate(context, (boson_experiment){1, 0, NULL, &network, BOSON_Q, 4, 8, .seed = (uint64_t)(i % SEEDS)}, rows);
        means[i] = rows[0][BOSON_PHOTONS].mean;
        squares += means[i] * means[i];
        lagged += i ? means[i] * means[i - 1] : 0;
    }
    assert_true(means[SEEDS] == means[0]);
    assert_near(lagged / squares, 0, 0.35);
    assert_int_equal(compilations, 1);
    cutout_context_destroy(context);
}

static void the_loss_factor_multiplies_back(void **state) {
    (void)state;
    static const double amplitudes[][MODES] = {{1, 1, 1}, {1, 0.5, 1}, {0, 1, 0.99}, {0.9, 0.5, 0.7}};
    for (int rank = 0; rank <= MODES; rank++) {
        double complex t[CELLS], work[CELLS], b[CELLS];
        make_network(3, amplitudes[rank], t);
        assert_int_equal(boson_factor_loss(t, MODES, work, b), rank);
        for (int i = 0; i < MODES; i++)
            for (int j = 0; j < MODES; j++) {
                double complex sum = 0;
                for (int k = 0; k < MODES; k++)
                    sum += t[i * MODES + k] * conj(t[j * MODES + k]) + b[i * MODES + k] * conj(b[j * MODES + k]);
                assert_near(cabs(sum - (i == j)), 0, 1e-12);
            }
    }
}

static bool stop(void *user, double done) {
    *(double *)user = done;
    return false;
}

static void gain_and_bad_inputs_are_refused_and_runs_can_stop(void **state) {
    if (!cutout_context_device(*state)->has_doubles)
        skip();
    double complex network[CELLS];
    boson_row rows[MODES + 1];
    boson_experiment experiment = experiment_with(network, BOSON_POSITIVE_P);
    static const double bad[][MODES] = {{0.5, 1.001, 0.5}, {1, NAN, 1}};
    for (size_t i = 0; i < CUTOUT_COUNT(bad); i++) {
        make_network(1, bad[i], network);
        assert_refused(boson_simulate(*state, &experiment, rows, &test_error), CUTOUT_ERROR_DOMAIN, "no gain");
    }
    make_network(1, (const double[]){1, 1, 1}, network);
    double done = 0;
    experiment.progress = (cutout_progress){stop, &done};
    assert_refused(boson_simulate(*state, &experiment, rows, &test_error), CUTOUT_ERROR_CANCELLED, "cancelled");
    assert_near(done, 1.0 / 40, 0);
    experiment.inputs = (const boson_input[]){{1, 0, 0}, {1, 2, 0}};
    assert_refused(boson_simulate(*state, &experiment, rows, &test_error), CUTOUT_ERROR_ARGUMENT, "decoherence");
    experiment.input_count = MODES + 1;
    assert_refused(boson_simulate(*state, &experiment, rows, &test_error), CUTOUT_ERROR_ARGUMENT, "input_count");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_squeezed_mode_has_its_known_clicks),
        cmocka_unit_test(all_orderings_count_the_same_photons),
        cmocka_unit_test(click_statistics_match_the_determinants),
        cmocka_unit_test(unfed_modes_are_vacuum),
        cmocka_unit_test(seeds_repeat_stay_apart_and_share_one_program),
        cmocka_unit_test(the_loss_factor_multiplies_back),
        cmocka_unit_test(gain_and_bad_inputs_are_refused_and_runs_can_stop),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
