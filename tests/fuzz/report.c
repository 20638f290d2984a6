// Reports, and the rosters that they name.
#include "fuzz.h"

#include "batch/report.h"

static const byte_array *input;

// Linked in place of json_load_file(), so that a made-up path is never opened: the first record serves as the roster.
json_t *load_roster(const char *path, size_t flags, json_error_t *fault) __asm__("__wrap_json_load_file");

json_t *load_roster(const char *path, size_t flags, json_error_t *fault) {
    (void)path;
    return json_loadb((const char *)input->data, input->size, flags | JSON_DISABLE_EOF_CHECK, fault);
}

// Listing millions of missing photos is right, but slow.
static bool claims_many(const report *merged) {
    const char *key = NULL;
    const json_t *record = NULL;
    bool many = false;
    json_object_foreach (merged->batches, key, record) {
        const double total = json_number_value(json_object_get(record, "total"));
        many |= total > 200 && total < 1e8;
    }
    return many;
}

void fuzz(const byte_array *file) {
    input = file;
    report merged = {0};
    if (accepted(report_decode(&merged, file, "report", &fuzz_error)) && !claims_many(&merged)) {
        json_t *records = report_records(&merged), *missing = report_missing(&merged, &fuzz_error);
        require(json_array_size(records) == json_object_size(merged.photos));
        accepted(missing != NULL);
        json_decref(records);
        json_decref(missing);
    }
    report_free(&merged);
}
