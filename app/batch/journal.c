#include "batch/journal.h"

#include "base/names.h"
#include "base/version.h"
#include "job/interrupt.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static const char file_prefix[] = ".cutout-resume-";

typedef struct entry {
    uint64_t name, content, recipe; // fingerprints
    double confidence;
} entry;

uint64_t fingerprint(uint64_t seed, const void *data, size_t size) {
    return XXH3_64bits_withSeed(size ? data : "", size, seed);
}

static uint64_t name_key(const char *result) {
    return fingerprint(0, result, strlen(result));
}

static json_t *hex_to_json(uint64_t number) {
    return json_sprintf("%016" PRIx64, number);
}

static uint64_t hex_from_json(const json_t *text) {
    return json_is_string(text) ? strtoull(json_string_value(text), NULL, 16) : 0;
}

static void take_in(journal *history, const json_t *line) {
    entry known = {.recipe = hex_from_json(json_object_get(line, "recipe")),
                   .confidence = json_number_value(json_object_get(line, "confidence"))};
    size_t index = 0;
    const json_t *file = NULL;
    json_array_foreach (json_object_get(line, "files"), index, file) {
        char *result = name_from_json(json_object_get(file, "name"));
        known.name = name_key(result ? result : "");
        known.content = hex_from_json(json_object_get(file, "content"));
        bytes_append(&history->entries, &known, sizeof known);
        free(result);
    }
}

static int by_name(const void *first, const void *second) {
    const uint64_t a = ((const entry *)first)->name, b = ((const entry *)second)->name;
    return (a > b) - (a < b);
}

static bool decode_unsorted(journal *history, const byte_array *text, app_error *error) {
    line_reader lines = lines_of(text);
    const char *start = NULL;
    bool done = true;
    for (size_t length = 0; done && lines_next(&lines, &start, &length);) {
        json_t *line = json_loadb(start, length, 0, NULL);
        done = !line || version_check(line, JOURNAL_VERSION, "resume record", error);
        if (done)
            take_in(history, line);
        json_decref(line);
    }
    return done && (!history->entries.failed || app_fail_memory(error));
}

static void sort(journal *history) {
    if (history->entries.size)
        qsort(history->entries.data, history->entries.size / sizeof(entry), sizeof(entry), by_name);
}

bool journal_decode(journal *history, const byte_array *text, app_error *error) {
    const bool done = decode_unsorted(history, text, error);
    sort(history);
    return done;
}

bool journal_read(journal *history, const char *folder, app_error *error) {
    history->folder = folder;
    DIR *names = opendir(folder);
    bool done = true;
    for (const struct dirent *name = NULL; done && names && (name = readdir(names));) {
        if (strncmp(name->d_name, file_prefix, strlen(file_prefix)) != 0)
            continue;
        char *path = path_join(folder, name->d_name);
        byte_array text;
        done = file_read(path, &text, error) && (decode_unsorted(history, &text, error) || app_blame(error, path));
        bytes_free(&text);
        free(path);
    }
    if (names)
        closedir(names);
    sort(history);
    return done;
}

bool journal_open(journal *history, const int shard[2], app_error *error) {
    char *path = text_format("%s/%s%d-of-%d.jsonl", history->folder, file_prefix, shard[0], shard[1]);
    const bool done = line_log_open(&history->log, path, false, error);
    free(path);
    return done;
}

// The entries of a name lie from the one returned up to `*end`.
static const entry *entries_of(const journal *history, const char *result, const entry **end) {
    const entry key = {.name = name_key(result)}, *all = (const entry *)history->entries.data;
    const size_t count = history->entries.size / sizeof key;
    const entry *first = *end = count ? bsearch(&key, all, count, sizeof key, by_name) : NULL;
    while (first && first > all && first[-1].name == key.name)
        first--;
    while (first && *end < all + count && (*end)->name == key.name)
        (*end)++;
    return first;
}

bool journal_knows(const journal *history, const char *result) {
    const entry *end = NULL;
    return entries_of(history, result, &end) != NULL;
}

// Leaves the file's content in `present`.
static file_state inspect(const journal *history, const char *result, uint64_t recipe, double *confidence,
                          byte_array *present) {
    char *path = path_join(history->folder, result);
    struct stat status;
    const bool absent = lstat(path, &status) != 0;
    const bool readable = !absent && S_ISREG(status.st_mode) && file_read(path, present, NULL);
    free(path);
    const entry *end = NULL, *known = entries_of(history, result, &end);
    if (!readable || !known)
        return absent ? FILE_ABSENT : FILE_FOREIGN;
    const uint64_t content = fingerprint(0, present->data, present->size);
    file_state state = FILE_CHANGED;
    for (; known < end && state != FILE_CURRENT; known++) {
        if (known->content == content)
            state = known->recipe == recipe ? FILE_CURRENT : FILE_OUTDATED;
        if (state == FILE_CURRENT && confidence)
            *confidence = known->confidence;
    }
    return state;
}

file_state journal_inspect(const journal *history, const char *result, uint64_t recipe, double *confidence) {
    byte_array present = {0};
    const file_state state = inspect(history, result, recipe, confidence, &present);
    bytes_free(&present);
    return state;
}

// A power cut can shorten a file, or lose the line that knew it.
static bool replacing_loses_nothing(file_state state, const byte_array *present, const byte_array *fresh) {
    const bool is_a_start =
        present->size <= fresh->size && (!present->size || memcmp(present->data, fresh->data, present->size) == 0);
    return state == FILE_CURRENT || state == FILE_OUTDATED || (state == FILE_CHANGED && is_a_start) ||
           (state == FILE_FOREIGN && is_a_start && present->size == fresh->size);
}

static bool may_replace(const journal *history, const char *result, const byte_array *fresh, bool *replace,
                        app_error *error) {
    byte_array present = {0};
    const file_state state = inspect(history, result, 0, NULL, &present);
    *replace = replacing_loses_nothing(state, &present, fresh);
    bytes_free(&present);
    if (state == FILE_ABSENT || *replace)
        return true;
    return app_fail(error, APP_CANNOT_WRITE, "%s/%s %s, so --resume keeps it; --force replaces it", history->folder,
                    result, state == FILE_CHANGED ? "was changed after cutout wrote it" : "was not written by a batch");
}

static bool note(const journal *history, const journal_files *fresh, app_error *error) {
    json_t *named = json_array();
    for (int i = 0; i < fresh->count; i++) {
        const byte_array *file = &fresh->files[i];
        if (fresh->results[i])
            json_array_append_new(named, json_pack("{so so}", "name", name_to_json(fresh->results[i]), "content",
                                                   hex_to_json(fingerprint(0, file->data, file->size))));
    }
    json_t *line = json_pack("{si so sf so}", "version", JOURNAL_VERSION, "recipe", hex_to_json(fresh->recipe),
                             "confidence", fresh->confidence, "files", named);
    const bool done = line_log_add(&history->log, line, error);
    json_decref(line);
    return done;
}

bool journal_write(const journal *history, const journal_files *fresh, write_policy policy, bool resume,
                   app_error *error) {
    uint32_t replaced = 0;
    for (int i = 0; i < fresh->count; i++) {
        bool replace = policy.force;
        if (fresh->results[i] && resume && !replace &&
            !may_replace(history, fresh->results[i], &fresh->files[i], &replace, error))
            return false;
        replaced |= (uint32_t)replace << i;
    }
    interrupt_defer();
    bool done = note(history, fresh, error);
    for (int i = 0; done && i < fresh->count; i++) {
        char *path = fresh->results[i] ? path_join(history->folder, fresh->results[i]) : NULL;
        policy.force = replaced >> i & 1;
        done = !path || file_write(path, fresh->files[i].data, fresh->files[i].size, &policy, error);
        free(path);
    }
    interrupt_allow();
    return done;
}

void journal_free(journal *history) {
    bytes_free(&history->entries);
}
