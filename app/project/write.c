// A project is written with a line for each mark, which keeps it small and still easy to compare and edit.
#include "project/project.h"

#include "base/names.h"

#include <stdlib.h>

static json_t *file_to_json(const char *origin, const char *path) {
    char *way = path_relative(origin, path);
    json_t *name = name_to_json(way);
    free(way);
    return name;
}

static void print_field(byte_array *text, const char *key, json_t *value) {
    char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    if (dumped)
        bytes_print(text, "  \"%s\": %s,\n", key, dumped);
    else
        text->failed = true;
    free(dumped);
    json_decref(value);
}

static json_t *options_seen_from(const char *origin, const options *values) {
    json_t *object = options_to_json(values);
    for (const option *row = option_table; row->name && row->group < PHOTO_GROUPS; row++)
        if (option_path(values, row))
            json_object_set_new(object, row->name, file_to_json(origin, option_path(values, row)));
    return object;
}

static void print_mark(byte_array *text, const mark *drawn) {
    bytes_print(text, "%s\n    {\"kind\": \"%s\", ", drawn->previous ? "," : "", mark_kind_names[drawn->kind]);
    if (mark_is_stroke(drawn->kind))
        bytes_print(text, "\"size\": %d, ", drawn->size);
    bytes_print(text, "\"%s\": [", mark_is_map(drawn->kind) ? "runs" : "points");
    for (size_t i = 0; i < drawn->count; i++)
        bytes_print(text, "%s%d,%d", i ? ", " : "", drawn->pairs[i].x, drawn->pairs[i].y);
    bytes_print(text, "]}");
}

bool project_write(const char *path, const project *saved, const write_policy *policy, app_error *error) {
    const mark **order = marks_in_order(saved->marks);
    if (!order)
        return app_fail_memory(error);
    byte_array text = {0};
    bytes_print(&text, "{\n  \"format\": \"%s\",\n  \"version\": %d,\n", PROJECT_FORMAT, PROJECT_VERSION);
    print_field(&text, "photo", file_to_json(path, saved->photo));
    bytes_print(&text, "  \"width\": %d,\n  \"height\": %d,\n", saved->width, saved->height);
    print_field(&text, "options", options_seen_from(path, &saved->options));
    bytes_print(&text, "  \"marks\": [");
    for (const mark **next = order; *next; next++)
        print_mark(&text, *next);
    bytes_print(&text, "\n  ]\n}\n");
    const bool done = text.failed ? app_fail_memory(error) : file_write(path, text.data, text.size, policy, error);
    bytes_free(&text);
    free((void *)order);
    return done;
}
