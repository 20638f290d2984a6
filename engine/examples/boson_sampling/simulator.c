// Running simulator.cl, a sub-ensemble at a time.
#include "simulator.h"

#include <cutout/bijection.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

extern const struct cutout_embedded_file {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} boson_kernel_files[];

// Samples are summed in this many runs, always in the same order.
enum { RUNS = 256 };

enum { ROOTS, NETWORK, LOSS, ALPHA, BETA, NOISE, PHOTONS, CLICKS, SUMS, BUFFERS };

typedef double complex measure_row[BOSON_MEASURES];

typedef struct simulation {
    const boson_experiment *experiment;
    size_t modes;
    double s;
    int rank; // of the loss noise
    cutout_random_key key;
    cutout_program *program;
    cutout_buffer *buffers[BUFFERS];
} simulation;

static cutout_status refuse(cutout_error *error, cutout_status status, const char *message) {
    if (error) {
        error->status = status;
        snprintf(error->message, sizeof error->message, "%s", message);
    }
    return status;
}

double boson_photons(boson_input input) {
    return sinh(input.squeezing) * sinh(input.squeezing) + input.thermal;
}

double boson_coherence(boson_input input) {
    return (1 - input.decoherence) * sinh(input.squeezing) * cosh(input.squeezing);
}

// What is wrong with an experiment, or null.
static const char *fault(const boson_experiment *experiment) {
    if (experiment->modes < 1 || !experiment->network)
        return "modes must be 1 or more, with a network";
    if (experiment->input_count < 0 || experiment->input_count > experiment->modes ||
        (experiment->input_count && !experiment->inputs))
        return "input_count must be from 0 to modes, with that many inputs";
    if ((unsigned)experiment->ordering > BOSON_Q)
        return "ordering is unknown";
    if (experiment->sub_ensembles < 2 || experiment->samples < 1)
        return "sub_ensembles must be 2 or more, and samples 1 or more";
    for (int i = 0; i < experiment->input_count; i++) {
        const boson_input input = experiment->inputs[i];
        if (!(isfinite(boson_photons(input)) && input.thermal >= 0 && input.decoherence >= 0 && input.decoherence <= 1))
            return "inputs need finite squeezing, decoherence from 0 to 1, and thermal noise from 0 up";
    }
    return NULL;
}

static void write_roots(const simulation *run) {
    double complex *roots = cutout_buffer_map(run->buffers[ROOTS], CUTOUT_OVERWRITE);
    for (size_t mode = 0; roots && mode < run->modes; mode++) {
        const bool fed = mode < (size_t)run->experiment->input_count;
        const boson_input input = fed ? run->experiment->inputs[mode] : (boson_input){0, 0, 0};
        roots[2 * mode] = csqrt((boson_photons(input) + boson_coherence(input) + run->s) / 2);
        roots[2 * mode + 1] = csqrt((boson_photons(input) - boson_coherence(input) + run->s) / 2);
    }
    cutout_buffer_unmap(run->buffers[ROOTS]);
}

static void prepare(cutout_context *context, simulation *run, const double complex *loss) {
    const size_t row_bytes = run->modes * sizeof(double complex);
    run->program = cutout_random_program(context, NULL, (const char *)boson_kernel_files[0].bytes, NULL);
    run->buffers[ROOTS] = cutout_buffer_create(context, 2 * row_bytes);
    run->buffers[NETWORK] = cutout_buffer_upload(context, run->experiment->network, run->modes * row_bytes);
    run->buffers[LOSS] = cutout_buffer_upload(context, loss, run->modes * row_bytes);
    for (int i = ALPHA; i <= CLICKS; i++)
        run->buffers[i] = cutout_buffer_create(context, (size_t)run->experiment->samples * row_bytes);
    run->buffers[SUMS] = cutout_buffer_create(context, RUNS * (run->modes + 1) * sizeof(measure_row));
    write_roots(run);
}

static void queue_sub_ensemble(const simulation *run, int number) {
    const int samples = run->experiment->samples, lit = run->s > 0 ? (int)run->modes : run->experiment->input_count;
    const cutout_arg modes = cutout_arg_int((int)run->modes), rank = cutout_arg_int(run->rank);
    cutout_arg buffers[BUFFERS];
    for (int i = 0; i < BUFFERS; i++)
        buffers[i] = cutout_arg_buffer(run->buffers[i]);
    const cutout_grid each = {.items = {run->modes, (size_t)samples}}, rows = {.items = {run->modes + 1, RUNS}};

    CUTOUT_LAUNCH(run->program, "draw", each, cutout_arg_bytes(&run->key, sizeof run->key), cutout_arg_int(number),
                  modes, rank, buffers[ROOTS], buffers[ALPHA], buffers[BETA], buffers[NOISE]);
    CUTOUT_LAUNCH(run->program, "transmit", each, modes, cutout_arg_int(lit), rank, cutout_arg_double(run->s),
                  buffers[NETWORK], buffers[LOSS], buffers[ALPHA], buffers[BETA], buffers[NOISE], buffers[PHOTONS],
                  buffers[CLICKS]);
    CUTOUT_LAUNCH(run->program, "measure", rows, modes, cutout_arg_int(samples),
                  cutout_arg_int((samples - 1) / RUNS + 1), cutout_arg_double(run->s), buffers[PHOTONS],
                  buffers[CLICKS], buffers[SUMS]);
}

// One sub-ensemble's sum of a measure. The total clicks are the discrete Fourier transform of their generating
// function.
static double sum_of(const simulation *run, measure_row *sums, size_t k, boson_measure measure) {
    const bool of_one_mode = measure == BOSON_PHOTONS || measure == BOSON_CLICK;
    if ((of_one_mode && k == run->modes) || (measure >= BOSON_CLICK && run->s > 0))
        return NAN;
    if (measure != BOSON_TOTAL_CLICKS)
        return creal(sums[k][measure]);
    const double points = (double)run->modes + 1;
    double complex total = 0;
    for (size_t j = 0; j <= run->modes; j++)
        total += sums[j][measure] * cexp(-2 * M_PI * I * (double)(j * k) / points);
    return creal(total) / points;
}

// Welford's update. Until the end, `error` holds the sum of squared deviations.
static void add_sub_ensemble(const simulation *run, int number, boson_row *rows) {
    measure_row *sums = cutout_buffer_map(run->buffers[SUMS], CUTOUT_READ_WRITE);
    if (!sums)
        return;
    for (size_t i = run->modes + 1; i < RUNS * (run->modes + 1); i++)
        for (int measure = 0; measure < BOSON_MEASURES; measure++)
            sums[i % (run->modes + 1)][measure] += sums[i][measure];
    for (size_t k = 0; k <= run->modes; k++)
        for (boson_measure measure = 0; measure < BOSON_MEASURES; measure++) {
            boson_estimate *estimate = &rows[k][measure];
            const double value = sum_of(run, sums, k, measure) / run->experiment->samples;
            const boson_estimate before = number ? *estimate : (boson_estimate){0, 0};
            estimate->mean = before.mean + (value - before.mean) / (number + 1);
            estimate->error = before.error + (value - before.mean) * (value - estimate->mean);
            if (number + 1 == run->experiment->sub_ensembles)
                estimate->error = sqrt(estimate->error / number / (number + 1));
        }
    cutout_buffer_unmap(run->buffers[SUMS]);
}

static cutout_status run_all(cutout_context *context, const simulation *run, boson_row *rows, cutout_error *error) {
    const boson_experiment *experiment = run->experiment;
    for (int number = 0; number < experiment->sub_ensembles; number++) {
        queue_sub_ensemble(run, number);
        add_sub_ensemble(run, number, rows);
        const cutout_status status = cutout_context_wait(context, error);
        if (status)
            return status;
        const cutout_progress progress = experiment->progress;
        if (progress.report && !progress.report(progress.user, (number + 1.0) / experiment->sub_ensembles))
            return refuse(error, CUTOUT_ERROR_CANCELLED, "cancelled");
    }
    return CUTOUT_OK;
}

cutout_status boson_simulate(cutout_context *context, const boson_experiment *experiment, boson_row *rows,
                             cutout_error *error) {
    const char *wrong = fault(experiment);
    if (wrong)
        return refuse(error, CUTOUT_ERROR_ARGUMENT, wrong);
    if (!cutout_context_device(context)->has_doubles)
        return refuse(error, CUTOUT_ERROR_UNSUPPORTED, "boson sampling needs a device with doubles");
    simulation run = {.experiment = experiment, .modes = (size_t)experiment->modes, .s = experiment->ordering / 2.0};
    double complex *loss = calloc(2 * run.modes * run.modes, sizeof *loss);
    if (!loss)
        return refuse(error, CUTOUT_ERROR_MEMORY, "out of memory for the network's loss");

    const int rank = boson_factor_loss(experiment->network, experiment->modes, loss + run.modes * run.modes, loss);
    cutout_status status = rank < 0
                               ? refuse(error, CUTOUT_ERROR_DOMAIN, "network must be finite and have no gain")
                               : cutout_random_key_from_seed(NULL, CUTOUT_WHOLE_KEY, experiment->seed, &run.key, error);
    if (!status) {
        run.rank = run.s > 0 ? rank : 0;
        prepare(context, &run, loss);
        status = run_all(context, &run, rows, error);
    }
    for (int i = 0; i < BUFFERS; i++)
        cutout_buffer_destroy(run.buffers[i]);
    free(loss);
    return status;
}
