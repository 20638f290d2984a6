// Metropolis-Hastings on the device, for many independent problems and several chains of each. See docs/mcmc.md.
#ifndef CUTOUT_MCMC_H
#define CUTOUT_MCMC_H

#include <cutout/context.h>

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CUTOUT_MCMC_MAX_PARAMETERS = 256, CUTOUT_MCMC_MAX_DATA = 24, CUTOUT_MCMC_MAX_DEVICES = 16 };

typedef enum cutout_mcmc_type {
    CUTOUT_MCMC_REAL, // double on the host, `real` in the model
    CUTOUT_MCMC_FLOAT,
    CUTOUT_MCMC_INT,  // int32_t
    CUTOUT_MCMC_LONG, // int64_t
    CUTOUT_MCMC_UCHAR,
} cutout_mcmc_type;

// One field of the model's `problem_data`: a `global const` pointer for an array, the value for a scalar. The struct
// also has `problem`, the index, and `observations`.
typedef struct cutout_mcmc_data {
    const char *name;      // a C identifier that no other field has
    cutout_mcmc_type type; // of an element; default CUTOUT_MCMC_REAL
    const void *values;    // not copied: they must outlive the sampler
    size_t length;         // elements of the array, for one problem; 0: a scalar
    bool per_problem;      // `values` holds one array or scalar for each problem in turn; else all problems share one
} cutout_mcmc_data;

// The optional functions that the source defines. `data` is always a `const problem_data *`.
typedef struct cutout_mcmc_hooks {
    // void start(real *x, data, chain_stream *random)
    // The model's starting point, used when the settings give none.
    bool start;
    // void propose(real *to, const real *from, int parameter, real scale, data, chain_stream *random)
    // Replaces the Gaussian step. `to` starts as a copy of `from`. In a joint move `parameter` is ALL_PARAMETERS, and
    // the scale, with its adaptation, is parameter 0's. Draw with draw_uniform(random) and draw_normal(random).
    bool propose;
    // real log_proposal(const real *to, const real *from, int parameter, real scale, data)
    // log q(to | from), up to a constant. An asymmetric proposal needs it. Defining it without this switch
    // is a build error.
    bool log_proposal;
    // void fold(real *x, data)
    // Moves a proposal into range, for instance by reflection. log_proposal() sees the folded point.
    // Reflection would bias the engine's joint moves, so they refuse it.
    bool fold;
    // real adapt(const batch_record *batch, data)
    // The scale after a batch, in place of the settings' rule. The record has int parameter, tried and accepted,
    // ulong number (from 1), real scale and variance (of the chain so far), and bool burning_in.
    bool adapt;
} cutout_mcmc_hooks;

// The source is OpenCL C. It sees `real` (float or double), `realv` (LANES of them), PARAMETERS, `problem_data` and
// the engine's includes, and defines
//
//     real log_prior(const real *x, const problem_data *data)           -INFINITY outside the support
//     real log_likelihood(const real *x, const problem_data *data, long observation)
//
// A proposal whose density is NaN is rejected. Only `source`, `parameters` and `problems` may not be left zero.
typedef struct cutout_mcmc_model {
    const char *source;           // needed only by cutout_mcmc_create()
    const char *options;          // for the compiler; may be null
    int parameters;               // 1 to CUTOUT_MCMC_MAX_PARAMETERS
    size_t problems;              // independent, and told apart by their data; 1 to 2^32 - 1
    size_t observations;          // of each problem; 0 to 2^48
    const cutout_mcmc_data *data; // the fields of `problem_data`
    int data_count;               // 0 to CUTOUT_MCMC_MAX_DATA

    // log_likelihood() returns a `realv` for the LANES observations from `observation`, which is several times faster
    // on a CPU. It may read LANES elements past the end of an array; lanes past the last observation are ignored.
    bool vectorised;
    // Values that are worked out once for each point rather than for each observation, 0 to 1024. The source defines
    // void derive(real *x, data), which writes them from x[PARAMETERS] on, ahead of log_prior() and log_likelihood().
    int derived;
    const double *periods; // a value a parameter: if positive, proposals are wrapped into [0, period); may be null
    cutout_mcmc_hooks hooks;
} cutout_mcmc_model;

typedef enum cutout_mcmc_precision {
    CUTOUT_MCMC_BEST_PRECISION, // double if every device has it
    CUTOUT_MCMC_SINGLE,         // likelihoods are still summed in double, or in compensated float without fp64
    CUTOUT_MCMC_DOUBLE,
} cutout_mcmc_precision;

// What one sweep does.
typedef enum cutout_mcmc_moves {
    CUTOUT_MCMC_IN_ORDER, // moves each parameter in turn
    CUTOUT_MCMC_SHUFFLED, // moves each parameter once, in a new random order
    // Moves all at once: by the model's propose(), or else by Normal(x, 2.38^2 / p (C + epsilon I)). C is the chain's
    // running covariance, taken up after each batch; it forgets the first quarter of the burn-in. Without a starting
    // covariance the first half of the burn-in, and at least 100 sweeps, moves single parameters.
    CUTOUT_MCMC_JOINT,
} cutout_mcmc_moves;

// How the scale changes after batch b of B sweeps with a acceptances.
typedef enum cutout_mcmc_adaptation {
    CUTOUT_MCMC_SCALING, // log scale rises by (damping b)^(-1/2) if a / B > target, else falls as much
    CUTOUT_MCMC_FSL,     // times sqrt((a + 1) / (B - a + 1)), during the burn-in only
    CUTOUT_MCMC_SCAM,    // 2.4 (sd + epsilon) after every sweep past the 100th, once the parameter has moved
    CUTOUT_MCMC_FIXED,   // nothing adapts; nor does a starting covariance
} cutout_mcmc_adaptation;

typedef enum cutout_mcmc_split {
    CUTOUT_MCMC_EVENLY,
    CUTOUT_MCMC_BY_FRACTIONS,
    CUTOUT_MCMC_BY_SPEED, // as measured on the first tenth of the problems
} cutout_mcmc_split;

// Start from cutout_mcmc_defaults(). The arrays are copied, and never written.
typedef struct cutout_mcmc_settings {
    uint64_t seed;                   // of every chain's random numbers; default 0
    int chains;                      // of each problem; 1 to 2^20; default 4
    int64_t burn_in;                 // sweeps before the first draw; 0 to 2^48; default 1000
    int64_t skip;                    // sweeps dropped before each draw; 0 (default) to 2^48
    cutout_mcmc_precision precision; // of `real`; default CUTOUT_MCMC_BEST_PRECISION

    const double *start; // points of `parameters` finite values; null (default): the model's start(), or else zeros
    size_t start_count;  // 1 (default), problems, or problems x chains

    cutout_mcmc_moves moves;           // default CUTOUT_MCMC_IN_ORDER
    cutout_mcmc_adaptation adaptation; // default CUTOUT_MCMC_SCALING; it and FSL keep scales in [1e-15, 1e3]
    const double *scales;              // the first sd of each parameter's steps, positive; null (default): 1
    const double *epsilons;            // positive, one a parameter; null (default): 1e-5 for SCAM, 1e-20 for C
    int batch_sweeps;                  // B; 1 to 10^9; default 50
    double target;                     // the share of moves to accept, between 0 and 1; default 0.44
    double damping;                    // slows the scaling; 1e-9 to 1e15; default 1
    const double *covariance;          // a guess at the posterior's, by rows, positive definite; default null
    double covariance_weight;          // the sweeps that the guess counts for, to 1e15; 0 (default): 10 parameters^2
    // The share of those joint moves, 0 (default) to 1, that instead draw from Student's t about the chain's running
    // mean, from the middle of the burn-in on. On a posterior near a normal, 0.9 gives several times the effective
    // samples. Not with periods.
    double independence;

    cutout_context *const *more_contexts; // other devices to share the problems with; they must outlive the sampler
    int more_context_count;               // 0 (default) to CUTOUT_MCMC_MAX_DEVICES - 1
    cutout_mcmc_split split;              // of the problems between them; default CUTOUT_MCMC_EVENLY
    const double *fractions; // for CUTOUT_MCMC_BY_FRACTIONS: the first context's share, then the others'; none negative
    size_t batch_problems;   // the most problems on a device at once; from 1; default 10000
    // Work items that share a chain's observations: a power of 2 up to 65536, or 0 (default) to choose. Above 256 they
    // span several work groups, and each step takes three launches.
    int team_size;

    cutout_progress progress;                  // of cutout_mcmc_sample(); default: none
    void (*log)(void *user, const char *line); // told of devices, precision, flags and counts; default null
    void *log_user;                            // its first argument
} cutout_mcmc_settings;

cutout_mcmc_settings cutout_mcmc_defaults(void);

// The chains of a model. One thread at a time may use it, and no other may use any of its contexts during a call.
typedef struct cutout_mcmc cutout_mcmc;

// Compiles the model; a CUTOUT_ERROR_BUILD names its lines as "model:LINE". Null settings mean the defaults. An array
// that holds a number out of range gives CUTOUT_ERROR_DOMAIN.
cutout_status cutout_mcmc_create(cutout_context *context, const cutout_mcmc_model *model,
                                 const cutout_mcmc_settings *settings, cutout_mcmc **sampler, cutout_error *error);

// Accepts null.
void cutout_mcmc_destroy(cutout_mcmc *sampler);

// The caller's arrays. Each may be null.
typedef struct cutout_mcmc_output {
    double *samples;         // [problem][chain][draw][parameter]
    double *log_likelihoods; // [problem][chain][draw]
    double *log_priors;      // [problem][chain][draw]
} cutout_mcmc_output;

// Finishes the burn-in, then takes `draws` draws from every chain. Two calls give the same bits as one call for their
// sum, however the problems are batched or split between like devices. A failed or cancelled call moves no chain.
// CUTOUT_ERROR_DOMAIN names a problem whose density is NaN at the start, or still zero at a draw. `output` may be null.
cutout_status cutout_mcmc_sample(cutout_mcmc *sampler, int64_t draws, const cutout_mcmc_output *output,
                                 cutout_error *error);

// One parameter of one chain, as it stands.
typedef struct cutout_mcmc_parameter {
    double position, scale;   // the scale is the sd of its own steps
    double mean, variance;    // over the sweeps so far (see CUTOUT_MCMC_JOINT); the variance is 0 before the second
    uint64_t tried, accepted; // a joint move counts for every parameter
} cutout_mcmc_parameter;

// Fills one record for each of the model's parameters.
cutout_status cutout_mcmc_chain(const cutout_mcmc *sampler, size_t problem, int chain,
                                cutout_mcmc_parameter *parameters, cutout_error *error);

// The sweeps that each chain has made.
uint64_t cutout_mcmc_sweeps(const cutout_mcmc *sampler);

// Saved state is cutout_mcmc_state_size() bytes, the same on every machine.
size_t cutout_mcmc_state_size(const cutout_mcmc *sampler);
cutout_status cutout_mcmc_save(const cutout_mcmc *sampler, void *bytes, size_t size, cutout_error *error);

// Continues from saved state, with its seed and burn-in, in a sampler made from the same model and settings.
// Damaged state, a newer version or another shape is refused, and the sampler stays as it was.
cutout_status cutout_mcmc_load(cutout_mcmc *sampler, const void *bytes, size_t size, cutout_error *error);

typedef struct cutout_mcmc_state_info {
    size_t problems;
    int chains, parameters;          // of each problem
    cutout_mcmc_precision precision; // single or double
    bool has_covariance;             // the chains make the engine's joint moves
    uint64_t seed, burn_in;          // as in the settings
    uint64_t sweeps;                 // as cutout_mcmc_sweeps()
} cutout_mcmc_state_info;

// Checks saved state and says what it holds. It needs no device.
cutout_status cutout_mcmc_inspect(const void *bytes, size_t size, cutout_mcmc_state_info *info, cutout_error *error);

#ifdef __cplusplus
}
#endif
#endif
