// Gaussian boson sampling in phase space: squeezed light goes through a lossy network, and photons or clicks are
// counted. simulator.cl has the equations. It needs a device with doubles.
#ifndef BOSON_SIMULATOR_H
#define BOSON_SIMULATOR_H

#include <cutout/context.h>

#include <complex.h>
#include <stdint.h>

// The operator ordering s is half of the value.
typedef enum boson_ordering { BOSON_POSITIVE_P, BOSON_WIGNER, BOSON_Q } boson_ordering;

typedef struct boson_input {
    double squeezing;   // r
    double decoherence; // e, from 0 to 1
    double thermal;     // mean photons of thermal noise, from 0 up
} boson_input;

typedef struct boson_experiment {
    int modes;
    int input_count; // the first modes are fed, and the rest start as vacuum
    const boson_input *inputs;
    const double complex *network; // T, modes x modes by rows: a unitary times amplitude transmissions
    boson_ordering ordering;
    int sub_ensembles; // 2 or more; their spread gives the error bars
    int samples;       // in each
    uint64_t seed;
    cutout_progress progress;
} boson_experiment;

// Row k of the results, from 0 to `modes`, holds the measures below. Those from BOSON_CLICK on need positive-P, and
// are NaN otherwise, as are those of a single mode in the last row.
typedef enum boson_measure {
    BOSON_PHOTONS,      // the photon number of mode k
    BOSON_MOMENT,       // the product of the photon numbers of the first k modes
    BOSON_CLICK,        // the probability that mode k clicks
    BOSON_JOINT_CLICKS, // that the first k modes all click
    BOSON_ONLY_CLICKS,  // that they do, and the others stay dark
    BOSON_TOTAL_CLICKS, // that exactly k modes click
    BOSON_MEASURES,
} boson_measure;

typedef struct boson_estimate {
    double mean, error; // the standard error of the mean
} boson_estimate;

typedef boson_estimate boson_row[BOSON_MEASURES];

// `rows` has room for modes + 1.
cutout_status boson_simulate(cutout_context *context, const boson_experiment *experiment, boson_row *rows,
                             cutout_error *error);

// n, the mean photon number of an input, and m, the mean of its amplitude squared.
double boson_photons(boson_input input);
double boson_coherence(boson_input input);

// Writes a `factor` B, modes x modes by rows, with B B^H = I - T T^H, and returns how many of its first columns are not
// zero: none for a unitary. Returns -1 if the network has gain or is not finite. `work` is as large as `factor`.
int boson_factor_loss(const double complex *network, int modes, double complex *work, double complex *factor);

#endif
