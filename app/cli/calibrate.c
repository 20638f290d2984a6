// cutout calibrate. A round's cues depend on the rounds before it, so the rounds are observed and fitted in order.
#include "cli/command.h"

#include "calibrate/observe.h"
#include "calibrate/summary.h"
#include "job/device.h"
#include "job/interrupt.h"
#include "job/say.h"
#include "profile/profile.h"

#include <stdlib.h>

enum { FEW_PHOTOS = 5 };

typedef struct calibration {
    const options *values;
    const char *output;
    example_list examples;
    job_assets assets; // holds the profile as fitted so far
    write_policy policy;
    cutout_context *context;
    byte_array draws;
    bool stalled; // a fit has not converged
} calibration;

static bool check_usage(const invocation *call, app_error *error) {
    const options *values = &call->options;
    const char *output = values->outputs[OUTPUT_CUTOUT];
    if (!call->operand_count && !values->sets)
        return app_fail(error, APP_BAD_USAGE, "calibrate needs IMAGES or --sets FILE");
    if (call->operand_count && !values->truth)
        return app_fail(error, APP_BAD_USAGE, "calibrate needs --truth DIR");
    if (!call->operand_count && (values->truth || values->trimaps || values->priors))
        return app_fail(error, APP_BAD_USAGE, "--truth, --trimaps and --priors go with IMAGES; each set names its own");
    if (!output)
        return app_fail(error, APP_BAD_USAGE, "calibrate needs -o PROFILE");
    if (values->draws && same_destination(values->draws, output))
        return app_fail(error, APP_BAD_USAGE, "%s is named for both the profile and the draws", output);
    return true;
}

static bool find_examples(const invocation *call, example_list *examples, app_error *error) {
    const options *values = &call->options;
    for (int i = 0; i < call->operand_count; i++)
        if (!examples_add_set(examples,
                              (example_set){call->operands[i], values->truth, values->trimaps, values->priors}, error))
            return false;
    if (call->operand_count && !examples->count)
        return app_fail(error, APP_BAD_INPUT, "no photo has a truth of its name in %s", values->truth);
    if (values->sets && !examples_add_sets(examples, values->sets, error))
        return false;
    if (examples->without_truth && !values->quiet)
        say("photos left out for want of a truth: %zu", examples->without_truth);
    return examples->count || app_fail(error, APP_BAD_INPUT, "%s names no sets", values->sets);
}

static bool check_outputs(calibration *run, app_error *error) {
    run->policy = (write_policy){.inputs = &run->examples.files, .force = run->values->force};
    return job_list_inputs(run->values, &run->examples.files, error) &&
           file_check_output(run->output, &run->policy, error) &&
           (!run->values->draws || file_check_output(run->values->draws, &run->policy, error));
}

static bool fit(calibration *run, round_result *result, app_error *error) {
    const options *values = run->values;
    const regression_settings settings = {values->weak_prior, values->prior_sd, values->samples, values->seed};
    cutout_regression *regression = &run->assets.profile.models[result->kind].rounds[result->round];
    if (!regression_update(run->context, result->rows, settings, regression, &result->fit, error))
        return false;
    const bool standard_is_taken = file_is_standard(run->output) || (values->draws && file_is_standard(values->draws));
    summary_print(standard_is_taken ? stderr : stdout, result);
    if (values->draws && !summary_add_draws(&run->draws, result, values->samples, error))
        return false;
    run->stalled = !result->fit.converged;
    const cutout_ordinal_fit_settings needed = cutout_ordinal_fit_defaults();
    return result->fit.converged ||
           app_fail(error, APP_BAD_INPUT,
                    "round %d for the hint %s has not converged (R-hat below %g, ESS from %g), so %s is not written: "
                    "raise --samples, or lower --prior-sd",
                    result->round + 1, cutout_hint_kind_name(result->kind), needed.most_rhat, needed.least_ess,
                    run->output);
}

// The odd photo among many, such as one whose box covers it all, must not rewrite the model of another kind of hint.
static bool is_worth_fitting(const calibration *run, const round_result *result) {
    const int photos = result->rows->photos;
    const bool is_stray = photos < FEW_PHOTOS && (size_t)photos * FEW_PHOTOS < run->examples.count - (size_t)photos;
    if (photos && is_stray && result->round == 0 && !run->values->quiet)
        say("the hint %s keeps its numbers: only %d of the photos have it", cutout_hint_kind_name(result->kind),
            photos);
    return photos && !is_stray;
}

static bool fit_round(calibration *run, int round, app_error *error) {
    regression_rows rows[CUTOUT_HINT_KINDS] = {{0}};
    bool done = observe_round(run->context, &run->examples, run->values, &run->assets, round, rows, error);
    bool any = false;
    for (cutout_hint_kind kind = 0; kind < CUTOUT_HINT_KINDS; kind++) {
        round_result result = {.kind = kind, .round = round, .rows = &rows[kind]};
        if (done && is_worth_fitting(run, &result)) {
            done = fit(run, &result, error);
            any = true;
        }
        free(result.fit.draws);
        regression_rows_free(&rows[kind]);
    }
    return done && (any || app_fail(error, APP_BAD_INPUT, "the trimaps leave too little undecided to learn from"));
}

// The draws of a fit that has not converged are still written, since they show why.
static bool fit_and_save(calibration *run, app_error *error) {
    bool fitted = true;
    for (int round = 0; fitted && round < CUTOUT_ROUNDS; round++)
        fitted = fit_round(run, round, error);
    interrupt_defer();
    const bool has_draws = run->values->draws && (fitted || run->stalled);
    const bool saved = fitted && profile_write(run->output, &run->assets.profile, &run->policy, error);
    const bool exported =
        !has_draws || file_write(run->values->draws, run->draws.data, run->draws.size, &run->policy, error);
    interrupt_allow();
    return saved && exported;
}

bool run_calibrate(const invocation *call, app_error *error) {
    calibration run = {.values = &call->options, .output = call->options.outputs[OUTPUT_CUTOUT]};
    interrupt_watch();
    const bool done = check_usage(call, error) && find_examples(call, &run.examples, error) &&
                      check_outputs(&run, error) && job_assets_read(run.values, &run.assets, error) &&
                      device_open(run.values, &run.context, error) && fit_and_save(&run, error);
    cutout_context_destroy(run.context);
    bytes_free(&run.draws);
    job_assets_free(&run.assets);
    examples_free(&run.examples);
    return done;
}
