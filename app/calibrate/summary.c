#include "calibrate/summary.h"

enum { DRAWS_VERSION = 1 };

static const char *parameter_name(const round_result *result, int parameter) {
    const int threshold = parameter - result->rows->cue_count;
    return threshold < 0 ? cutout_cue_name(result->kind, result->round, parameter)
           : threshold   ? "threshold_high"
                         : "threshold_low";
}

void summary_print(FILE *out, const round_result *result) {
    fprintf(out, "hint %s, round %d of %d: %zu rows from %d photo%s\n", cutout_hint_kind_name(result->kind),
            result->round + 1, CUTOUT_ROUNDS, result->rows->count, result->rows->photos,
            result->rows->photos == 1 ? "" : "s");
    fprintf(out, "%-32s %9s %9s %9s %7s %6s\n", "parameter", "mean", "2.5%", "97.5%", "R-hat", "ESS");
    for (int j = 0; j < result->fit.parameters; j++) {
        const cutout_estimate *estimate = &result->fit.estimates[j];
        fprintf(out, "%-32s %9.4f %9.4f %9.4f %7.4f %6.0f\n", parameter_name(result, j), estimate->mean, estimate->low,
                estimate->high, estimate->rhat, estimate->ess);
    }
    fputc('\n', out);
    fflush(out);
}

// The names are the engine's identifiers, which need no escapes.
bool summary_add_draws(byte_array *text, const round_result *result, int count, app_error *error) {
    const size_t parameters = (size_t)result->fit.parameters;
    for (size_t j = 0; j < parameters; j++) {
        bytes_print(text, "{\"version\": %d, \"hint\": \"%s\", \"round\": %d, \"parameter\": \"%s\", \"chains\": [[",
                    DRAWS_VERSION, cutout_hint_kind_name(result->kind), result->round + 1,
                    parameter_name(result, (int)j));
        for (size_t i = 0; i < (size_t)REGRESSION_CHAINS * (size_t)count; i++)
            bytes_print(text, "%s%.9g",
                        !i                  ? ""
                        : i % (size_t)count ? ","
                                            : "], [",
                        result->fit.draws[i * parameters + j]);
        bytes_print(text, "]]}\n");
    }
    return !text->failed || app_fail_memory(error);
}
