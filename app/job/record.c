#include "job/record.h"

#include "base/names.h"

#include <math.h>
#include <string.h>
#include <time.h>

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static json_t *rounded(double value, double steps_a_unit) {
    return isfinite(value) ? json_real(round(value * steps_a_unit) / steps_a_unit) : json_null();
}

json_t *record_create(const char *image) {
    return json_pack("{si so ss sn sn sn s{}}", "version", RECORD_VERSION, "image", name_to_json(image), "status", "ok",
                     "error", "confidence", "device", "times");
}

static void add_time(json_t *record, const char *stage, double seconds) {
    json_t *times = json_object_get(record, "times");
    json_object_set_new(times, stage, rounded(json_number_value(json_object_get(times, stage)) + seconds, 1e6));
}

void record_lap(json_t *record, const char *stage, double *clock) {
    const double start = *clock;
    *clock = seconds_now();
    add_time(record, stage, *clock - start);
}

static void add_device(json_t *record, cutout_context *context) {
    const cutout_device *device = cutout_context_device(context);
    json_object_set_new(record, "device", name_to_json(device->name));
    json_object_set_new(record, "device_index", json_integer(device->index));
    cutout_timing timings[CUTOUT_MAX_TIMINGS];
    const int count = cutout_context_take_timings(context, timings);
    for (int i = 0; i < count; i++)
        add_time(record, timings[i].stage, timings[i].seconds);
}

static json_t *threshold_to_json(const cutout_threshold *threshold, bool updated) {
    return json_pack("{so so so so so so}", "mean", rounded(threshold->mean, 1e4), "sd", rounded(threshold->sd, 1e4),
                     "low", rounded(threshold->low, 1e4), "high", rounded(threshold->high, 1e4), "rhat",
                     updated ? rounded(threshold->rhat, 1e3) : json_null(), "ess",
                     updated ? rounded(threshold->ess, 1) : json_null());
}

static void add_summary(json_t *record, const job *work) {
    const cutout_summary *summary = &work->summary;
    json_object_update_new(record, json_pack("{so ss si si sb s[oo]}", "confidence", rounded(summary->confidence, 1e4),
                                             "hint", cutout_hint_kind_name(summary->kind), "width", work->frame.width,
                                             "height", work->frame.height, "thresholds_updated", summary->updated,
                                             "thresholds", threshold_to_json(&summary->thresholds[0], summary->updated),
                                             threshold_to_json(&summary->thresholds[1], summary->updated)));
}

bool record_solve(json_t *record, job *work, cutout_context *context, app_error *error) {
    const bool uploaded = job_upload(work, context, error);
    job_recycle_photo(work);
    const bool done = uploaded && job_solve(work, error) && job_render_outputs(work, error);
    job_release(work);
    add_device(record, context);
    if (done)
        add_summary(record, work);
    return done;
}

void record_add_outputs(json_t *record, const options *values) {
    json_t *outputs = json_object();
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++)
        if (values->outputs[kind])
            json_object_set_new(outputs, output_names[kind], name_to_json(values->outputs[kind]));
    json_object_set_new(record, "options", options_to_json(values));
    json_object_set_new(record, "outputs", outputs);
}

static bool starts_with_name(const char *message, const char *name) {
    const size_t length = strlen(name);
    return strncmp(message, name, length) == 0 && strchr(": ", message[length]);
}

void record_fail(json_t *record, const char *image, app_error *error) {
    if (image && !starts_with_name(error->message, file_input_name(image)))
        app_blame(error, file_input_name(image));
    json_object_set_new(record, "status", json_string("failed"));
    json_object_set_new(record, "error", name_to_json(error->message));
    json_object_set_new(record, "confidence", json_null());
}

bool record_has_status(const json_t *record, const char *status) {
    return same_text(json_string_value(json_object_get(record, "status")), status);
}

void record_print(const json_t *record) {
    json_dumpf(record, stdout, RECORD_STYLE);
    putchar('\n');
}
