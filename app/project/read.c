#include "project/project.h"

#include "base/names.h"
#include "base/version.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool read_int(const json_t *number, int least, int *value) {
    const json_int_t wide = json_integer_value(number);
    const bool valid = json_is_integer(number) && wide >= least && wide <= MARK_LIMIT;
    *value = valid ? (int)wide : 0;
    return valid;
}

static bool runs_cover_photo(const mark *map, const project *parsed) {
    size_t rows = 0;
    int x = 0;
    for (size_t i = 0; i < map->count; i++) {
        const mark_pair run = map->pairs[i];
        x += run.length;
        if (run.value < 0 || run.value > 255 || run.length < 1 || x > parsed->width)
            return false;
        rows += x == parsed->width;
        x = x == parsed->width ? 0 : x;
    }
    return x == 0 && rows == (size_t)parsed->height;
}

// `pairs` has room for all of the numbers.
static bool read_pairs(const json_t *numbers, mark_pair *pairs) {
    const size_t count = json_array_size(numbers);
    bool valid = json_is_array(numbers) && count % 2 == 0;
    for (size_t i = 0; valid && i < count; i++)
        valid = read_int(json_array_get(numbers, i), -MARK_LIMIT, i % 2 ? &pairs[i / 2].y : &pairs[i / 2].x);
    return valid;
}

static bool read_mark(const json_t *object, project_store *store, project *parsed, app_error *error) {
    const size_t position = parsed->marks ? parsed->marks->position + 1 : 1;
    const char *name = json_string_value(json_object_get(object, "kind"));
    mark draft = {.previous = parsed->marks, .size = parsed->width};
    while (name && draft.kind < MARK_KINDS && strcmp(name, mark_kind_names[draft.kind]) != 0)
        draft.kind++;
    if (!name || draft.kind == MARK_KINDS)
        return app_fail(error, APP_BAD_INPUT, "mark %zu has no known \"kind\"", position);
    if (mark_is_stroke(draft.kind) && !read_int(json_object_get(object, "size"), 1, &draft.size))
        return app_fail(error, APP_BAD_INPUT, "mark %zu needs a \"size\" of 1 or more", position);

    const char *key = mark_is_map(draft.kind) ? "runs" : "points";
    const json_t *numbers = json_object_get(object, key);
    draft.count = json_array_size(numbers) / 2;
    mark_pair *pairs = calloc(draft.count + 1, sizeof *pairs);
    if (!pairs)
        return app_fail_memory(error);
    draft.pairs = pairs;
    const bool valid = read_pairs(numbers, pairs) && (!mark_is_map(draft.kind) || runs_cover_photo(&draft, parsed));
    parsed->marks = valid ? store_mark(store, &draft) : NULL;
    free(pairs);
    if (!valid)
        return app_fail(error, APP_BAD_INPUT,
                        "the \"%s\" of mark %zu are not pairs of whole numbers that fit the photo", key, position);
    return parsed->marks || app_fail_memory(error);
}

static bool check_version(const json_t *root, app_error *error) {
    const char *format = json_string_value(json_object_get(root, "format"));
    if (!format || strcmp(format, PROJECT_FORMAT) != 0)
        return app_fail(error, APP_BAD_INPUT, "this JSON is not a cutout project");
    return version_check(root, PROJECT_VERSION, "project", error);
}

static bool read_photo(const json_t *root, const char *folder, project_store *store, project *parsed,
                       app_error *error) {
    const json_t *name = json_object_get(root, "photo");
    if (!json_string_length(name) || !read_int(json_object_get(root, "width"), 1, &parsed->width) ||
        !read_int(json_object_get(root, "height"), 1, &parsed->height))
        return app_fail(error, APP_BAD_INPUT, "the project needs a \"photo\" with its \"width\" and \"height\"");
    char *relative = name_from_json(name);
    parsed->photo = store_text(store, path_join(folder, relative));
    free(relative);
    return true;
}

static bool read_root(json_t *root, const char *folder, project_store *store, project *parsed, app_error *error) {
    if (!store_json(store, root))
        return app_fail_memory(error);
    if (!check_version(root, error) || !read_photo(root, folder, store, parsed, error))
        return false;
    json_t *values = json_object_get(root, "options");
    if (values && !options_from_json(&parsed->options, values, folder, error))
        return false;
    const json_t *marks = json_object_get(root, "marks");
    if (marks && !json_is_array(marks))
        return app_fail(error, APP_BAD_INPUT, "\"marks\" is not a list");
    for (size_t i = 0; i < json_array_size(marks); i++)
        if (!read_mark(json_array_get(marks, i), store, parsed, error))
            return false;
    return true;
}

bool is_project_file(const char *path) {
    struct stat about;
    FILE *file = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    char head[64] = "";
    const byte_array bytes = {.data = (unsigned char *)head, .size = fread(head, 1, sizeof head - 1, file)};
    fclose(file);
    const char *text = bytes_as_text(&bytes, &(size_t){0});
    return text[strspn(text, " \t\r\n")] == '{';
}

bool project_parse(const byte_array *file, const char *path, project_store *store, project *parsed, app_error *error) {
    *parsed = (project){.options = options_defaults()};
    size_t length = 0;
    const char *text = bytes_as_text(file, &length);
    json_error_t cause;
    json_t *root = json_loadb(text, length, 0, &cause);
    if (!root)
        return app_fail(error, APP_BAD_INPUT, "%s: line %d of the project: %s", path, cause.line, cause.text);
    char *folder = path_folder(path);
    const bool done = read_root(root, folder, store, parsed, error);
    free(folder);
    if (!done && error)
        error->code = APP_BAD_INPUT;
    return done || app_blame(error, path);
}

bool project_read(const char *path, project_store *store, project *parsed, app_error *error) {
    byte_array file;
    const bool done = file_read(path, &file, error) && project_parse(&file, path, store, parsed, error);
    bytes_free(&file);
    return done;
}
