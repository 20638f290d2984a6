// Reading and merging reports. A record names its batch's roster, a dot file in the output folder that lists the
// photos of all shards, so that those without a record can be named.
#ifndef APP_BATCH_REPORT_H
#define APP_BATCH_REPORT_H

#include "batch/plan.h"

enum { ROSTER_VERSION = 1 };

// Returns the file's path, which the caller frees, or null.
char *report_write_roster(const plan *photos, const char *folder, app_error *error);

// Starts as {0}.
typedef struct report {
    json_t *photos;  // an object with the latest record of each
    json_t *batches; // an object with a record for each roster that a report ends with
} report;

bool report_read(report *merged, const char *path, app_error *error);
bool report_decode(report *merged, const byte_array *text, const char *name, app_error *error);

// A new array of the records, in the order of their batch.
json_t *report_records(const report *merged);

// A new array with a record of status "missing" for each photo that has none. Without the roster, "image" is null.
json_t *report_missing(const report *merged, app_error *error);

// A path in a record, as seen from here; null unless `name` is a string. The caller frees it.
char *record_path(const json_t *record, const json_t *name);

// Sorts an array of records by a number in them, and then by image.
bool records_sort(json_t *records, const char *key);

void report_free(report *merged);

#endif
