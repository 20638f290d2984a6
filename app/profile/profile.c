#include "profile/profile.h"

#include "base/version.h"

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char format_name[] = "cutout-profile";

// The names of one list of weights. A null ends them.
typedef struct weight_names {
    const char *names[CUTOUT_MAX_CUES + 1];
} weight_names;

// A model's weights other than those of its rounds.
static const struct feature_list {
    const char *key;
    const char *(*name_of)(int index);
    size_t offset; // in cutout_hint_model
} feature_lists[] = {
    {"boundary", cutout_boundary_feature_name, offsetof(cutout_hint_model, boundary)},
    {"search", cutout_search_feature_name, offsetof(cutout_hint_model, search)},
    {"confidence", cutout_confidence_feature_name, offsetof(cutout_hint_model, confidence)},
    {NULL, NULL, 0},
};

int profile_cue_count(cutout_hint_kind kind, int round) {
    int count = 0;
    while (count < CUTOUT_MAX_CUES && cutout_cue_name(kind, round, count))
        count++;
    return count;
}

static weight_names cue_names(cutout_hint_kind kind, int round) {
    weight_names list = {0};
    for (int i = 0; i < profile_cue_count(kind, round); i++)
        list.names[i] = cutout_cue_name(kind, round, i);
    return list;
}

static weight_names feature_names(const char *(*name_of)(int)) {
    weight_names list = {0};
    for (int i = 0; i < CUTOUT_MAX_CUES && name_of(i); i++)
        list.names[i] = name_of(i);
    return list;
}

static bool parse_float(const json_t *number, float *value) {
    if (!json_is_number(number) || fabs(json_number_value(number)) > FLT_MAX)
        return false;
    *value = (float)json_number_value(number);
    return true;
}

// A weight that is not named stays 0, so a profile keeps its meaning when the engine gains a cue.
static bool parse_weights(const json_t *parent, const char *key, weight_names list, float *weights, app_error *error) {
    json_t *object = json_object_get(parent, key), *number = NULL;
    if (!json_is_object(object))
        return app_fail(error, APP_BAD_INPUT, "\"%s\" must be an object of names and numbers", key);
    const char *name = NULL;
    json_object_foreach (object, name, number) {
        int i = 0;
        while (list.names[i] && strcmp(list.names[i], name) != 0)
            i++;
        if (!list.names[i])
            return app_fail(error, APP_BAD_INPUT, "\"%s\" has the unknown name \"%s\"", key, name);
        if (!parse_float(number, &weights[i]))
            return app_fail(error, APP_BAD_INPUT, "the weight of \"%s\" must be a number in a float's range", name);
    }
    return true;
}

static bool parse_thresholds(const json_t *round, float thresholds[2], app_error *error) {
    const json_t *pair = json_object_get(round, "thresholds");
    if (json_array_size(pair) == 2 && parse_float(json_array_get(pair, 0), &thresholds[0]) &&
        parse_float(json_array_get(pair, 1), &thresholds[1]) && thresholds[0] < thresholds[1])
        return true;
    return app_fail(error, APP_BAD_INPUT, "\"thresholds\" must be two increasing numbers");
}

static bool parse_model(const json_t *object, cutout_hint_kind kind, cutout_hint_model *model, app_error *error) {
    const json_t *rounds = json_object_get(object, "rounds");
    if (json_array_size(rounds) != CUTOUT_ROUNDS)
        return app_fail(error, APP_BAD_INPUT, "\"rounds\" must be a list of %d", CUTOUT_ROUNDS);
    for (int round = 0; round < CUTOUT_ROUNDS; round++) {
        const json_t *entry = json_array_get(rounds, (size_t)round);
        cutout_regression *regression = &model->rounds[round];
        if (!parse_weights(entry, "weights", cue_names(kind, round), regression->weights, error) ||
            !parse_thresholds(entry, regression->thresholds, error)) {
            char place[32];
            snprintf(place, sizeof place, "round %d", round + 1);
            return app_blame(error, place);
        }
    }
    for (const struct feature_list *list = feature_lists; list->key; list++) {
        float *weights = (float *)((char *)model + list->offset);
        if (!parse_weights(object, list->key, feature_names(list->name_of), weights, error))
            return false;
    }
    return true;
}

static bool parse_profile(const json_t *root, cutout_profile *profile, app_error *error) {
    const char *format = json_string_value(json_object_get(root, "format"));
    if (!format || strcmp(format, format_name) != 0)
        return app_fail(error, APP_BAD_INPUT, "not a profile: \"format\" is not \"%s\"", format_name);
    if (!version_check(root, PROFILE_VERSION, "profile", error))
        return false;
    for (cutout_hint_kind kind = 0; kind < CUTOUT_HINT_KINDS; kind++) {
        const char *name = cutout_hint_kind_name(kind);
        const json_t *model = json_object_get(json_object_get(root, "models"), name);
        if (!model)
            return app_fail(error, APP_BAD_INPUT, "\"models\" lacks \"%s\"", name);
        if (!parse_model(model, kind, &profile->models[kind], error))
            return app_blame(error, name);
    }
    return true;
}

bool profile_decode(const byte_array *file, const char *name, cutout_profile *profile, app_error *error) {
    size_t length = 0;
    const char *text = bytes_as_text(file, &length);
    json_error_t syntax;
    json_t *root = json_loadb(text, length, JSON_REJECT_DUPLICATES, &syntax);
    if (!root)
        return app_fail(error, APP_BAD_INPUT, "%s: not a JSON profile: line %d: %s", name, syntax.line, syntax.text);
    cutout_profile parsed = {0};
    const bool valid = parse_profile(root, &parsed, error);
    json_decref(root);
    if (!valid)
        return app_blame(error, name);
    *profile = parsed;
    return true;
}

bool profile_read(const char *path, cutout_profile *profile, app_error *error) {
    byte_array file;
    const bool done = file_read(path, &file, error) && profile_decode(&file, file_input_name(path), profile, error);
    bytes_free(&file);
    return done;
}

// From here on, null stands for a number that is not finite or a lack of memory, and spreads to the root.
static json_t *append(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *set(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *weights_to_json(weight_names list, const float *weights) {
    json_t *object = json_object();
    for (int i = 0; list.names[i]; i++)
        object = set(object, list.names[i], json_real(weights[i]));
    return object;
}

static json_t *model_to_json(cutout_hint_kind kind, const cutout_hint_model *model) {
    json_t *rounds = json_array();
    for (int round = 0; round < CUTOUT_ROUNDS; round++) {
        const cutout_regression *regression = &model->rounds[round];
        const float *pair = regression->thresholds;
        json_t *entry = set(json_object(), "weights", weights_to_json(cue_names(kind, round), regression->weights));
        json_t *thresholds = pair[0] < pair[1] ? json_pack("[ff]", pair[0], pair[1]) : NULL;
        rounds = append(rounds, set(entry, "thresholds", thresholds));
    }
    json_t *object = set(json_object(), "rounds", rounds);
    for (const struct feature_list *list = feature_lists; list->key; list++) {
        const float *weights = (const float *)((const char *)model + list->offset);
        object = set(object, list->key, weights_to_json(feature_names(list->name_of), weights));
    }
    return object;
}

bool profile_write(const char *path, const cutout_profile *profile, const write_policy *policy, app_error *error) {
    json_t *models = json_object();
    for (cutout_hint_kind kind = 0; kind < CUTOUT_HINT_KINDS; kind++)
        models = set(models, cutout_hint_kind_name(kind), model_to_json(kind, &profile->models[kind]));
    json_t *root = set(json_pack("{sssi}", "format", format_name, "version", PROFILE_VERSION), "models", models);
    char *text = json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(FLT_DECIMAL_DIG));
    json_decref(root);
    if (!text)
        return app_fail(error, APP_BAD_INPUT, "%s: a profile needs finite weights and increasing thresholds", path);
    const size_t length = strlen(text);
    text[length] = '\n';
    const bool written = file_write(path, text, length + 1, policy, error);
    free(text);
    return written;
}
