// cutout report
#include "cli/command.h"

#include "base/names.h"
#include "batch/report.h"
#include "batch/sheet.h"
#include "job/record.h"
#include "job/say.h"

#include <stdlib.h>

static bool write_merged(const char *path, const json_t *records, const write_policy *policy, app_error *error) {
    byte_array text = {0};
    for (size_t i = 0; i < json_array_size(records); i++) {
        char *line = json_dumps(json_array_get(records, i), RECORD_STYLE);
        text.failed |= !line;
        bytes_print(&text, "%s\n", line ? line : "");
        free(line);
    }
    const bool done = text.failed ? app_fail_memory(error) : file_write(path, text.data, text.size, policy, error);
    bytes_free(&text);
    return done;
}

static char *describe(const json_t *record) {
    const char *image = json_string_value(json_object_get(record, "image"));
    const char *shard = json_string_value(json_object_get(record, "shard"));
    const char *reason = json_string_value(json_object_get(record, "error"));
    if (record_has_status(record, "failed"))
        return text_format("failed   %s", reason ? reason : image);
    if (image)
        return text_format("missing  %s (shard %s)", image, shard);
    return text_format("missing  photo %lld, counting from 0 (shard %s)",
                       (long long)json_integer_value(json_object_get(record, "index")), shard);
}

// Returns whether all is well.
static bool list_problems(const json_t *records, const options *values, FILE *out) {
    size_t failed = 0, missing = 0, index = 0;
    const json_t *record = NULL;
    json_array_foreach (records, index, record) {
        const bool has_failed = record_has_status(record, "failed"), is_missing = record_has_status(record, "missing");
        failed += has_failed;
        missing += is_missing;
        char *line = (has_failed || is_missing) && !values->json ? describe(record) : NULL;
        if (line)
            fprintf(out, "%s\n", text_printable(line));
        else if (has_failed || is_missing)
            record_print(record);
        free(line);
    }
    if (!values->quiet)
        fprintf(values->json ? stderr : out, "%zu of %zu photos done, %zu failed, %zu missing\n",
                index - failed - missing, index, failed, missing);
    return failed + missing == 0;
}

static bool present(const report *merged, const options *values, const write_policy *policy, app_error *error) {
    const char *output = values->outputs[OUTPUT_CUTOUT];
    const bool piped = (output && file_is_standard(output)) || (values->sheet && file_is_standard(values->sheet));
    if (piped && values->json)
        return app_fail(error, APP_BAD_USAGE, "only one result can go to standard output, and --json is one");
    json_t *records = report_records(merged), *missing = report_missing(merged, error);
    bool done = missing && (!output || write_merged(output, records, policy, error));
    json_array_extend(records, missing);
    done = done && (!values->sheet || sheet_write(values->sheet, records, values->thumbnails, policy, error)) &&
           (list_problems(records, values, piped ? stderr : stdout) || app_fail(error, APP_BAD_INPUT, "%s", ""));
    json_decref(missing);
    json_decref(records);
    return done;
}

bool run_report(const invocation *call, app_error *error) {
    const options *values = &call->options;
    input_set inputs = {0};
    const write_policy policy = {.inputs = &inputs, .force = values->force};
    report merged = {0};
    bool done = true, all_read = true;
    for (int i = 0; done && i < call->operand_count; i++)
        done = input_set_add(&inputs, call->operands[i], error);
    done = done && (!values->sheet || file_check_output(values->sheet, &policy, error));
    for (int i = 0; done && i < call->operand_count; i++)
        if (!report_read(&merged, call->operands[i], error)) { // a shard that never started has no report
            say("%s", error->message);
            all_read = false;
        }
    if (done && json_object_size(merged.photos) == 0)
        done = app_fail(error, APP_BAD_INPUT, "%s", all_read ? "the reports hold no records" : "");
    done = done && present(&merged, values, &policy, error) && (all_read || app_fail(error, APP_BAD_INPUT, "%s", ""));
    report_free(&merged);
    input_set_free(&inputs);
    return done;
}
