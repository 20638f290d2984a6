// cutout segment
#include "cli/command.h"

#include "base/names.h"
#include "base/thread.h"
#include "job/device.h"
#include "job/interrupt.h"
#include "job/record.h"
#include "project/project.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct single_run {
    const char *image;
    project_store store;
    project opened; // without a photo unless the operand is a project
    job work;
    job_assets assets;
    input_set inputs;
    write_policy policy;
    char *default_output;
    json_t *record;
    cutout_context *context;
    app_error device_error;
} single_run;

static bool names_an_output(const options *values) {
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++)
        if (values->outputs[kind])
            return true;
    return false;
}

static char *default_output(const char *image, const options *values) {
    if (file_is_standard(image))
        return text_format("-");
    return text_format("%.*s.cutout.%s", path_stem_length(image), image, format_extension(values->format));
}

static bool check_standard_streams(const single_run *run, app_error *error) {
    const options *values = &run->work.options;
    int readers = file_is_standard(run->image), writers = 0;
    for (const option *row = option_table; row->name; row++) {
        const char *path = row->commands & FOR_SEGMENT ? option_path(values, row) : NULL;
        *(row->group == GROUP_OUTPUTS ? &writers : &readers) += path && file_is_standard(path);
    }
    if (readers > 1)
        return app_fail(error, APP_BAD_USAGE, "only one input can come from standard input");
    if (writers + values->json > 1)
        return app_fail(error, APP_BAD_USAGE, "only one result can go to standard output, and --json is one");
    if (values->outputs[OUTPUT_CUTOUT] && file_is_standard(values->outputs[OUTPUT_CUTOUT]) && isatty(STDOUT_FILENO))
        return app_fail(error, APP_BAD_USAGE, "a picture cannot go to a terminal: redirect it, or give -o FILE");
    return true;
}

static bool check_outputs(single_run *run, app_error *error) {
    const options *values = &run->work.options;
    if (!input_set_add(&run->inputs, run->image, error) || !job_list_inputs(values, &run->inputs, error))
        return false;
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
        const char *path = values->outputs[kind];
        if (!path)
            continue;
        for (output_kind earlier = 0; earlier < kind; earlier++)
            if (values->outputs[earlier] && same_destination(values->outputs[earlier], path))
                return app_fail(error, APP_BAD_USAGE, "%s is named for both the %s and the %s", path,
                                output_names[earlier], output_names[kind]);
        if (!job_encoding(values, kind, &(encoding){0}, error) || !file_check_output(path, &run->policy, error))
            return false;
    }
    return true;
}

static void *open_device(void *argument) {
    single_run *run = argument;
    device_open(&run->work.options, &run->context, &run->device_error);
    return NULL;
}

// A driver takes as long to start as a large photo takes to decode, so the two overlap.
static bool read_and_open(single_run *run, app_error *error) {
    errand opener;
    errand_start(&opener, open_device, run);
    double clock = seconds_now();
    const bool read = job_read_all(&run->work, run->image, &run->assets, error) &&
                      (!run->opened.photo || project_apply(&run->opened, &run->work, error));
    record_lap(run->record, "decode", &clock);
    if (!read)
        return false;
    errand_finish(&opener);
    record_lap(run->record, "wait", &clock);
    if (!run->context)
        *error = run->device_error;
    return run->context != NULL;
}

static bool cut_out(single_run *run, app_error *error) {
    job *work = &run->work;
    if (!read_and_open(run, error) || !record_solve(run->record, work, run->context, error))
        return false;
    double clock = seconds_now();
    bool done = job_encode_outputs(work, error);
    record_lap(run->record, "encode", &clock);
    interrupt_defer();
    done = done && job_write_outputs(work, &run->policy, error);
    interrupt_allow();
    record_lap(run->record, "write", &clock);
    return done;
}

// The flags override the project's options.
static bool open_project(single_run *run, app_error *error) {
    if (!input_set_add(&run->inputs, run->image, error) || !project_read(run->image, &run->store, &run->opened, error))
        return false;
    options_overlay(&run->opened.options, &run->work.options);
    run->work.options = run->opened.options;
    run->image = run->opened.photo;
    return true;
}

static bool segment(single_run *run, app_error *error) {
    options *values = &run->work.options;
    if (!file_is_standard(run->image) && is_project_file(run->image) && !open_project(run, error))
        return false;
    if (!names_an_output(values))
        values->outputs[OUTPUT_CUTOUT] = run->default_output = default_output(run->image, values);
    if (!options_check(values, error) || !device_check_single(values, error) || !check_standard_streams(run, error))
        return false;
    double clock = seconds_now();
    const bool done = check_outputs(run, error) && cut_out(run, error);
    record_lap(run->record, "total", &clock);
    if (done)
        record_add_outputs(run->record, values);
    else
        record_fail(run->record, error->code == APP_BAD_INPUT ? run->image : NULL, error);
    if (values->json)
        record_print(run->record);
    else if (done && run->default_output && !values->quiet && !file_is_standard(run->default_output))
        puts(run->default_output);
    return done;
}

bool run_segment(const invocation *call, app_error *error) {
    single_run run = {.image = call->operands[0], .record = record_create(call->operands[0])};
    run.work = (job){.options = call->options, .assets = &run.assets};
    run.policy = (write_policy){.inputs = &run.inputs, .force = call->options.force};
    interrupt_watch();
    leave(segment(&run, error), error);
}
