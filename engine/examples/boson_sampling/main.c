// example-boson-sampling simulates squeezed light in all three orderings, and prints each estimate beside its closed
// form. It fails if one lies more than 5 standard errors off.
#include "simulator.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MODES = 4, SUB_ENSEMBLES = 50, SAMPLES = 8000, EXIT_NO_DOUBLES = 77 };

typedef struct laboratory {
    cutout_context *context;
    cutout_error error;
    int misses;
    boson_row rows[MODES + 1];
} laboratory;

static bool simulate(laboratory *lab, const char *title, boson_experiment experiment) {
    static const char *const orderings[] = {"positive-P", "Wigner", "Q"};
    experiment.sub_ensembles = SUB_ENSEMBLES;
    experiment.samples = SAMPLES;
    experiment.seed = 1;
    if (boson_simulate(lab->context, &experiment, lab->rows, &lab->error))
        return false;
    printf("%s (%s)\n", title, orderings[experiment.ordering]);
    return true;
}

static void compare(laboratory *lab, boson_measure measure, int k, double exact) {
    static const char *const labels[] = {"photons in mode", "moment of order", "click in mode",
                                         "joint clicks of", "only clicks of",  "total clicks"};
    const boson_estimate found = lab->rows[k][measure];
    const bool agrees = fabs(found.mean - exact) <= 5 * found.error;
    printf("  %-15s %d  %8.5f +- %.5f  exact %.5f%s\n", labels[measure], k, found.mean, found.error, exact,
           agrees ? "" : "  WRONG");
    lab->misses += !agrees;
}

// The means of conj(a_i) a_j and of a_i a_j, for the amplitudes a that leave the network.
typedef struct correlation {
    double complex n, m;
} correlation;

static correlation correlation_of(const boson_experiment *experiment, int i, int j) {
    correlation sum = {0, 0};
    for (int k = 0; k < experiment->input_count; k++) {
        const double complex to_i = experiment->network[i * experiment->modes + k];
        const double complex to_j = experiment->network[j * experiment->modes + k];
        sum.n += conj(to_i) * to_j * boson_photons(experiment->inputs[k]);
        sum.m += to_i * to_j * boson_coherence(experiment->inputs[k]);
    }
    return sum;
}

static double squared(double complex value) {
    return creal(value * conj(value));
}

static void compare_modes(laboratory *lab, const boson_experiment *experiment) {
    for (int mode = 0; mode < experiment->modes; mode++) {
        const correlation own = correlation_of(experiment, mode, mode);
        compare(lab, BOSON_PHOTONS, mode, creal(own.n));
        if (experiment->ordering == BOSON_POSITIVE_P)
            compare(lab, BOSON_CLICK, mode, 1 - 1 / sqrt(squared(1 + own.n) - squared(own.m)));
    }
}

static bool one_mode(laboratory *lab, const char *title, double transmission) {
    const boson_experiment experiment = {.modes = 1,
                                         .input_count = 1,
                                         .inputs = &(boson_input){.squeezing = 1},
                                         .network = &(double complex){sqrt(transmission)}};
    if (!simulate(lab, title, experiment))
        return false;
    compare_modes(lab, &experiment);
    return true;
}

// Opposite squeezing on a balanced splitter makes twin beams, which click together or not at all.
static bool twin_beams(laboratory *lab) {
    const double r = 0.5, both = tanh(r) * tanh(r);
    const boson_input inputs[] = {{.squeezing = r}, {.squeezing = -r}};
    const double complex splitter[] = {M_SQRT1_2, M_SQRT1_2, M_SQRT1_2, -M_SQRT1_2};
    if (!simulate(lab, "Twin beams",
                  (boson_experiment){.modes = 2, .input_count = 2, .inputs = inputs, .network = splitter}))
        return false;
    compare(lab, BOSON_JOINT_CLICKS, 2, both);
    compare(lab, BOSON_ONLY_CLICKS, 1, 0);
    compare(lab, BOSON_TOTAL_CLICKS, 0, 1 - both);
    compare(lab, BOSON_TOTAL_CLICKS, 1, 0);
    compare(lab, BOSON_TOTAL_CLICKS, 2, both);
    return true;
}

// A Fourier network whose outputs lose different amounts.
static bool lossy_network(laboratory *lab, boson_ordering ordering) {
    const boson_input inputs[] = {{.squeezing = 1}, {.squeezing = 0.5, .decoherence = 0.1, .thermal = 0.05}};
    double complex network[MODES * MODES];
    for (int j = 0; j < MODES; j++)
        for (int k = 0; k < MODES; k++)
            network[j * MODES + k] = sqrt((0.9 - 0.2 * j) / MODES) * cexp(2 * M_PI * I * j * k / MODES);
    const boson_experiment experiment = {
        .modes = MODES, .input_count = 2, .inputs = inputs, .network = network, .ordering = ordering};
    if (!simulate(lab, "Two inputs in a lossy network of four modes", experiment))
        return false;
    compare_modes(lab, &experiment);
    const correlation between = correlation_of(&experiment, 0, 1);
    const double apart = creal(correlation_of(&experiment, 0, 0).n * correlation_of(&experiment, 1, 1).n);
    compare(lab, BOSON_MOMENT, 2, apart + squared(between.n) + squared(between.m));
    return true;
}

int main(void) {
    cutout_prepare_process();
    laboratory lab = {0};
    const bool ran = cutout_context_create(NULL, &lab.context, &lab.error) == CUTOUT_OK &&
                     one_mode(&lab, "One mode", 1) && one_mode(&lab, "One mode, half lost", 0.5) && twin_beams(&lab) &&
                     lossy_network(&lab, BOSON_POSITIVE_P) && lossy_network(&lab, BOSON_WIGNER) &&
                     lossy_network(&lab, BOSON_Q);
    cutout_context_destroy(lab.context);
    if (ran)
        return lab.misses ? EXIT_FAILURE : EXIT_SUCCESS;
    fprintf(stderr, "example-boson-sampling: %s\n", lab.error.message);
    return lab.error.status == CUTOUT_ERROR_UNSUPPORTED ? EXIT_NO_DOUBLES : EXIT_FAILURE;
}
