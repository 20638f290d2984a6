// A photo's options as a JSON object, for lists and projects. A value is what would be typed, or its natural JSON form.
#include "options/options.h"

#include "base/bytes.h"
#include "base/names.h"

#include <stdlib.h>
#include <string.h>

static json_t *value_to_json(const options *values, const option *row, const char *text) {
    const void *value = option_value(values, row);
    const cutout_box *box = value;
    const int *integers = value;
    const float *reals = value;
    switch (row->type) {
    case OPTION_SWITCH:
        return json_boolean(*(const bool *)value);
    case OPTION_INTEGER:
        return json_integer(integers[0]);
    case OPTION_REAL:
        return json_real(reals[0]);
    case OPTION_BOX:
        return json_pack("[iiii]", box->x, box->y, box->width, box->height);
    case OPTION_SIZE:
        return json_pack("[ii]", integers[0], integers[1]);
    case OPTION_THRESHOLDS:
        return json_pack("[ff]", reals[0], reals[1]);
    default: // a seed too, which may not fit JSON's integers
        return name_to_json(text);
    }
}

json_t *options_to_json(const options *values) {
    const options defaults = options_defaults();
    json_t *object = json_object();
    for (const option *row = option_table; row->name && row->group < PHOTO_GROUPS; row++) {
        char buffers[2][OPTION_TEXT_SIZE];
        const char *text = option_text(values, row, buffers[0]), *usual = option_text(&defaults, row, buffers[1]);
        if ((row->commands & FOR_SEGMENT) && text && (!usual || strcmp(text, usual) != 0))
            json_object_set_new(object, row->name, value_to_json(values, row, text));
    }
    return object;
}

// Keys may be spelled with underscores, as programs that write JSON prefer.
static const option *row_for_key(const char *key) {
    char name[OPTION_TEXT_SIZE];
    snprintf(name, sizeof name, "%s", key);
    for (char *c = strchr(name, '_'); c; c = strchr(c, '_'))
        *c = '-';
    const option *row = option_find(name, FOR_SEGMENT);
    return row && row->group < PHOTO_GROUPS ? row : NULL;
}

static bool set_from_string(options *values, const option *row, json_t *value, const char *folder, app_error *error) {
    if (!option_set(values, row, json_string_value(value), error))
        return false;
    if (!option_path(values, row))
        return true;
    char *name = name_from_json(value), *path = path_join(folder, name);
    const bool stored = json_string_set_nocheck(value, path) == 0;
    free(name);
    free(path);
    return stored ? option_set(values, row, json_string_value(value), error) : app_fail_memory(error);
}

static bool set_from_numbers(options *values, const option *row, const json_t *value, app_error *error) {
    if (row->type >= OPTION_TEXT)
        return app_fail(error, APP_BAD_USAGE, "\"%s\" takes a string", row->name);
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    if (!text)
        return app_fail_memory(error);
    char *end = text; // what is left without brackets and quotes is what would be typed
    for (const char *c = text; *c; c++)
        if (!strchr("[]\"", *c))
            *end++ = *c;
    *end = '\0';
    const bool done = option_set(values, row, text, error);
    free(text);
    return done;
}

bool options_from_json(options *values, json_t *object, const char *folder, app_error *error) {
    if (!json_is_object(object))
        return app_fail(error, APP_BAD_USAGE, "the options are not a JSON object");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value) {
        const option *row = row_for_key(key);
        if (!row)
            return app_fail(error, APP_BAD_USAGE, "\"%s\" is not an option of a photo", key);
        if (json_is_null(value))
            continue;
        if (!(json_is_string(value) ? set_from_string(values, row, value, folder, error)
                                    : set_from_numbers(values, row, value, error)))
            return false;
    }
    return true;
}
