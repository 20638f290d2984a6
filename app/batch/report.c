#include "batch/report.h"

#include "base/names.h"
#include "base/version.h"
#include "batch/journal.h"
#include "job/record.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *report_write_roster(const plan *photos, const char *folder, app_error *error) {
    byte_array text = {0};
    bytes_print(&text, "{\"version\":%d,\"photos\":[", ROSTER_VERSION);
    for (size_t i = 0; i < photos->count; i++) { // one at a time, so that memory stays flat
        const item *photo = &photos->items[i];
        json_t *entry = json_pack("{so so}", "image", name_to_json(photo->image), "name", name_to_json(photo->name));
        char *line = json_dumps(entry, JSON_COMPACT);
        text.failed |= !line;
        bytes_print(&text, "%s\n%s", i ? "," : "", line ? line : "");
        free(line);
        json_decref(entry);
    }
    bytes_print(&text, "]}\n");
    char *path = text_format("%s/.cutout-roster-%016" PRIx64 ".json", folder, fingerprint(0, text.data, text.size));
    if (!(text.failed ? app_fail_memory(error)
                      : file_write(path, text.data, text.size, &(write_policy){.force = true}, error))) {
        free(path);
        path = NULL;
    }
    bytes_free(&text);
    return path;
}

static const char *text_of(const json_t *record, const char *key) {
    const char *text = json_string_value(json_object_get(record, key));
    return text ? text : "";
}

static double number_of(const json_t *record, const char *key) {
    return json_number_value(json_object_get(record, key));
}

// One image may be cut out under several names.
static char *photo_key(const json_t *record) {
    return text_format("%s\n%s", text_of(record, "image"), text_of(record, "name"));
}

// A photo that was skipped keeps the fuller record of when it was done.
static bool supersedes(const json_t *record, const json_t *known) {
    return !known || (number_of(record, "finished") >= number_of(known, "finished") &&
                      !(record_has_status(record, "skipped") && record_has_status(known, "ok")));
}

static bool take_in(report *merged, json_t *record, app_error *error) {
    if (!version_check(record, RECORD_VERSION, "report", error))
        return false;
    if (!text_of(record, "image")[0] || !(record_has_status(record, "ok") || record_has_status(record, "failed") ||
                                          record_has_status(record, "skipped")))
        return app_fail(error, APP_BAD_INPUT, "a record needs an \"image\" and a \"status\" of ok, failed or skipped");
    char *key = photo_key(record);
    if (supersedes(record, json_object_get(merged->photos, key)))
        json_object_set(merged->photos, key, record);
    free(key);
    return true;
}

bool report_decode(report *merged, const byte_array *text, const char *name, app_error *error) {
    if (!merged->photos)
        *merged = (report){json_object(), json_object()};
    line_reader lines = lines_of(text);
    json_t *last = NULL;
    const char *start = NULL;
    bool done = true;
    for (size_t length = 0; done && lines_next(&lines, &start, &length);) {
        json_error_t fault;
        json_t *record = json_loadb(start, length, 0, &fault);
        if (!record && start + length == lines.end && line_is_torn_record(start, length))
            break;
        done = record ? take_in(merged, record, error)
                      : app_fail(error, APP_BAD_INPUT, "this is not a line of JSON in UTF-8: %s", fault.text);
        json_decref(last);
        last = record;
    }
    if (done && json_object_get(last, "total"))
        json_object_set(merged->batches, path_base(text_of(last, "roster")), last);
    json_decref(last);
    if (!done) {
        char *place = text_format("%s:%zu", name, lines.number);
        app_blame(error, place);
        free(place);
    }
    return done;
}

bool report_read(report *merged, const char *path, app_error *error) {
    byte_array text;
    const bool done = file_read(path, &text, error) && report_decode(merged, &text, file_input_name(path), error);
    bytes_free(&text);
    return done;
}

typedef struct sort_entry {
    double number;
    json_t *record;
} sort_entry;

static int by_number(const void *first, const void *second) {
    const sort_entry *a = first, *b = second;
    const int order = (a->number > b->number) - (a->number < b->number);
    return order ? order : strcmp(text_of(a->record, "image"), text_of(b->record, "image"));
}

bool records_sort(json_t *records, const char *key) {
    const size_t count = json_array_size(records);
    sort_entry *entries = calloc(count + 1, sizeof *entries);
    if (!entries)
        return false;
    for (size_t i = 0; i < count; i++)
        entries[i] = (sort_entry){number_of(json_array_get(records, i), key), json_incref(json_array_get(records, i))};
    qsort(entries, count, sizeof *entries, by_number);
    for (size_t i = 0; i < count; i++)
        json_array_set_new(records, i, entries[i].record);
    free(entries);
    return true;
}

json_t *report_records(const report *merged) {
    json_t *records = json_array(), *record = NULL;
    const char *key = NULL;
    json_object_foreach (merged->photos, key, record)
        json_array_append(records, record);
    records_sort(records, "index");
    return records;
}

char *record_path(const json_t *record, const json_t *name) {
    char *path = name_from_json(name), *directory = name_from_json(json_object_get(record, "directory"));
    char *whole = path ? path_join(directory, path) : NULL;
    const bool has_moved = whole && access(whole, F_OK) != 0;
    free(directory);
    free(has_moved ? whole : path);
    return has_moved ? path : whole;
}

static json_t *missing_record(const json_t *sample, size_t index, const json_t *listed) {
    const char *shard = strchr(text_of(sample, "shard"), '/');
    const unsigned long shards = shard ? strtoul(shard + 1, NULL, 10) : 0;
    return json_pack("{si sO? ss sO? sI so}", "version", RECORD_VERSION, "image", json_object_get(listed, "image"),
                     "status", "missing", "name", json_object_get(listed, "name"), "index", (json_int_t)index, "shard",
                     shards ? json_sprintf("%zu/%lu", index % shards, shards) : json_string("0/1"));
}

static void find_by_roster(const report *merged, const json_t *sample, const json_t *roster, json_t *missing) {
    size_t index = 0;
    const json_t *listed = NULL;
    json_array_foreach (json_object_get(roster, "photos"), index, listed) {
        char *key = photo_key(listed);
        if (!json_object_get(merged->photos, key))
            json_object_set_new(missing, key, missing_record(sample, index, listed));
        free(key);
    }
}

static bool find_by_index(const report *merged, const json_t *sample, json_t *missing, app_error *error) {
    enum { MOST_PHOTOS = 10000000 };
    const double total = number_of(sample, "total");
    if (!(total >= 0 && total <= MOST_PHOTOS))
        return app_fail(error, APP_BAD_INPUT, "a report claims %.0f photos, and the limit is %d", total, MOST_PHOTOS);
    bool *seen = calloc((size_t)total + 1, sizeof *seen);
    if (!seen)
        return app_fail_memory(error);
    const char *key = NULL;
    const json_t *record = NULL;
    json_object_foreach (merged->photos, key, record) {
        const double index = number_of(record, "index");
        if (number_of(record, "total") == total && index >= 0 && index < total)
            seen[(size_t)index] = true;
    }
    for (size_t index = 0; index < (size_t)total; index++) {
        char *place = text_format("%zu of %.0f", index, total);
        if (!seen[index])
            json_object_set_new(missing, place, missing_record(sample, index, NULL));
        free(place);
    }
    free(seen);
    return true;
}

static bool find_missing(const report *merged, const json_t *sample, json_t *missing, app_error *error) {
    char *path = record_path(sample, json_object_get(sample, "roster"));
    json_t *roster = path ? json_load_file(path, 0, NULL) : NULL;
    const bool done = roster ? version_check(roster, ROSTER_VERSION, "roster", error) || app_blame(error, path)
                             : find_by_index(merged, sample, missing, error);
    if (done && roster)
        find_by_roster(merged, sample, roster, missing);
    json_decref(roster);
    free(path);
    return done;
}

json_t *report_missing(const report *merged, app_error *error) {
    report missing = {json_object(), NULL};
    const char *key = NULL;
    const json_t *sample = NULL;
    bool done = true;
    json_object_foreach (merged->batches, key, sample)
        done = done && find_missing(merged, sample, missing.photos, error);
    json_t *records = done ? report_records(&missing) : NULL;
    report_free(&missing);
    return records;
}

void report_free(report *merged) {
    json_decref(merged->photos);
    json_decref(merged->batches);
    *merged = (report){0};
}
