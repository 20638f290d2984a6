// Photos are gathered in JSON objects that map their absolute paths to their records, or to null.
#include "editor/album.h"

#include "base/names.h"
#include "batch/folder.h"
#include "batch/report.h"
#include "job/record.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The absolute path of a file that a record names, for free(); null if it is not there.
static char *locate(const json_t *record, const json_t *name) {
    char *path = record_path(record, name), *found = path && access(path, F_OK) == 0 ? path_absolute(path) : NULL;
    free(path);
    return found;
}

// Files of JSON lines that are no reports, such as lists, are passed over.
static void read_reports_in(report *merged, const char *folder) {
    DIR *entries = folder ? opendir(folder) : NULL;
    for (const struct dirent *entry = NULL; entries && (entry = readdir(entries));) {
        char *path = path_join(folder, entry->d_name);
        if (entry->d_name[0] != '.' && strcmp(path + path_stem_length(path), ".jsonl") == 0)
            report_read(merged, path, NULL);
        free(path);
    }
    if (entries)
        closedir(entries);
}

static void add_photo(json_t *photos, const char *path) {
    char *absolute = path_absolute(path);
    json_object_set_new_nocheck(photos, absolute, json_null());
    free(absolute);
}

static bool list_photos(json_t *photos, const char *folder, const char *results, app_error *error) {
    input_set avoid = {0};
    listing found = {0};
    const bool done = input_set_add(&avoid, results, error) && listing_read(folder, &avoid, &found, error);
    for (size_t i = 0; i < found.count; i++)
        if (!found.files[i].problem && !strstr(path_base(found.files[i].path), PROJECT_EXTENSION "."))
            add_photo(photos, found.files[i].path);
    listing_free(&found);
    input_set_free(&avoid);
    return done;
}

static void drop_results(json_t *photos, const report *merged) {
    const char *key = NULL, *kind = NULL;
    const json_t *record = NULL, *name = NULL;
    json_object_foreach (merged->photos, key, record)
        json_object_foreach (json_object_get(record, "outputs"), kind, name) {
            char *output = locate(record, name);
            json_object_del(photos, output);
            free(output);
        }
}

static void attach_records(json_t *photos, const report *merged) {
    const bool only_results = json_object_size(photos) == 0;
    const char *key = NULL;
    json_t *record = NULL;
    json_object_foreach (merged->photos, key, record) {
        char *photo = locate(record, json_object_get(record, "image"));
        if (photo && (only_results || json_object_get(photos, photo)))
            json_object_set_nocheck(photos, photo, record);
        free(photo);
    }
}

static int compare_entries(const void *a, const void *b) {
    const album_entry *one = a, *other = b;
    if (one->rating != other->rating)
        return one->rating < other->rating ? -1 : 1;
    if (one->confidence != other->confidence)
        return one->confidence < other->confidence ? -1 : 1;
    return strcmp(one->photo, other->photo);
}

static album_entry entry_of(const char *photo, json_t *record, project_store *store) {
    const json_t *confidence = json_object_get(record, "confidence");
    char *output = locate(record, json_object_get(json_object_get(record, "outputs"), "cutout"));
    album_entry entry = {.photo = store_text(store, text_format("%s", photo)),
                         .output = store_text(store, output),
                         .record = record,
                         .rating = json_is_number(confidence) ? ENTRY_RATED : ENTRY_UNRATED,
                         .confidence = json_number_value(confidence)};
    if (record_has_status(record, "failed"))
        entry.rating = ENTRY_FAILED;
    return entry;
}

static bool make_entries(album *opened, json_t *photos, project_store *store, app_error *error) {
    if (!json_object_size(photos))
        return app_fail(error, APP_BAD_INPUT, "found no photos to open in %s", opened->folder);
    opened->entries =
        store_json(store, json_incref(photos)) ? calloc(json_object_size(photos), sizeof(album_entry)) : NULL;
    if (!opened->entries)
        return app_fail_memory(error);
    const char *path = NULL;
    json_t *record = NULL;
    json_object_foreach (photos, path, record)
        opened->entries[opened->count++] = entry_of(path, record, store);
    qsort(opened->entries, (size_t)opened->count, sizeof *opened->entries, compare_entries);
    return true;
}

bool album_open(album *opened, const char *folder, const options *values, project_store *store, app_error *error) {
    *opened = (album){.folder = store_text(store, realpath(folder, NULL))};
    if (!opened->folder)
        return app_fail(error, APP_BAD_INPUT, "%s: %s", folder, strerror(errno));
    report merged = {0};
    json_t *photos = json_object();
    const char *results = values->outputs[OUTPUT_CUTOUT];
    if (!values->report) {
        read_reports_in(&merged, folder);
        read_reports_in(&merged, results);
    }
    bool done = (!values->report || report_read(&merged, values->report, error)) &&
                list_photos(photos, opened->folder, results, error);
    drop_results(photos, &merged);
    attach_records(photos, &merged);
    done = done && make_entries(opened, photos, store, error) &&
           (!values->trimaps || listing_read(values->trimaps, NULL, &opened->trimaps, error));
    if (!done)
        album_free(opened);
    json_decref(photos);
    report_free(&merged);
    return done;
}

bool album_of_files(album *opened, const char *const *paths, size_t count, project_store *store, app_error *error) {
    *opened = (album){.folder = store_text(store, path_folder(paths[0]))};
    json_t *photos = json_object();
    bool done = true;
    for (size_t i = 0; i < count && done; i++)
        if (is_folder(paths[i]))
            done = list_photos(photos, paths[i], NULL, error);
        else if (!is_project_file(paths[i]))
            add_photo(photos, paths[i]);
    done = done && make_entries(opened, photos, store, error);
    json_decref(photos);
    return done;
}

const char *album_name(const album *photos, int position, project_store *store) {
    const char *photo = photos->entries[position].photo;
    const size_t length = strlen(photos->folder);
    const bool inside = strncmp(photo, photos->folder, length) == 0 && photo[length] == '/';
    const char *name = inside ? photo + length + 1 : path_base(photo);
    return store_text(store, text_format("%.*s", path_stem_length(name), name));
}

bool album_options(const album *photos, int position, project_store *store, options *values, app_error *error) {
    const json_t *record = photos->entries[position].record;
    json_t *used = json_deep_copy(json_object_get(record, "options"));
    const char *directory = store_text(store, name_from_json(json_object_get(record, "directory")));
    if (used && !(store_json(store, used) ? options_from_json(values, used, directory, error) : app_fail_memory(error)))
        return false;
    const char *name = album_name(photos, position, store);
    if (!listing_has(&photos->trimaps, name))
        return true;
    const char *trimap = listing_find(&photos->trimaps, name, "trimap", error);
    return trimap && option_set(values, option_find("trimap", FOR_GUI), trimap, error);
}

void album_free(album *unwanted) {
    free(unwanted->entries);
    listing_free(&unwanted->trimaps);
    *unwanted = (album){0};
}
