#include "image/samples.h"
#include "profile/profile.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The build takes the weights by position and the parser by name, so this also holds the file to the engine's order.
static void the_embedded_profile_is_the_parsed_file(void **state) {
    (void)state;
    cutout_profile parsed;
    assert_done(profile_read(BUILTIN, &parsed, &last_error));
    assert_memory_equal(&parsed, cutout_builtin_profile(), sizeof parsed);
}

static void assert_features(json_t *weights, const char *(*name_of)(int)) {
    int count = 0;
    for (void *at = json_object_iter(weights); at; at = json_object_iter_next(weights, at))
        assert_string_equal(json_object_iter_key(at), name_of(count++));
    assert_null(name_of(count));
}

static void the_builtin_file_has_the_engines_names(void **state) {
    (void)state;
    json_t *root = json_load_file(BUILTIN, 0, NULL);
    for (cutout_hint_kind kind = 0; kind < CUTOUT_HINT_KINDS; kind++) {
        const json_t *model = json_object_get(json_object_get(root, "models"), cutout_hint_kind_name(kind));
        for (int round = 0; round < CUTOUT_ROUNDS; round++) {
            json_t *weights = json_object_get(json_array_get(json_object_get(model, "rounds"), round), "weights");
            assert_int_equal(json_object_size(weights), profile_cue_count(kind, round));
            int index = 0;
            for (void *at = json_object_iter(weights); at; at = json_object_iter_next(weights, at))
                assert_string_equal(json_object_iter_key(at), cutout_cue_name(kind, round, index++));
        }
        assert_features(json_object_get(model, "boundary"), cutout_boundary_feature_name);
        assert_features(json_object_get(model, "search"), cutout_search_feature_name);
        assert_features(json_object_get(model, "confidence"), cutout_confidence_feature_name);
    }
    json_decref(root);
}

static void every_bit_survives_a_file(void **state) {
    (void)state;
    cutout_profile written = *cutout_builtin_profile(), read;
    uint64_t seed = 1;
    for (cutout_hint_kind kind = 0; kind < CUTOUT_HINT_KINDS; kind++)
        for (int round = 0; round < CUTOUT_ROUNDS; round++)
            for (int i = 0; i < profile_cue_count(kind, round); i++)
                written.models[kind].rounds[round].weights[i] =
                    (float)(next_normal(&seed) * exp(9 * next_normal(&seed)));
    char path[] = "profile-XXXXXX";
    close(mkstemp(path));
    assert_fails(profile_write(path, &written, &(write_policy){0}, &last_error), APP_CANNOT_WRITE, "--force");
    assert_done(profile_write(path, &written, &(write_policy){.force = true}, &last_error));

    cutout_profile broken = written;
    broken.models[1].rounds[0].weights[0] = NAN;
    assert_fails(profile_write(path, &broken, &(write_policy){.force = true}, &last_error), APP_BAD_INPUT, "finite");
    assert_done(profile_read(path, &read, &last_error));
    assert_memory_equal(&read, &written, sizeof read);
    unlink(path);
}

static void version_1_opens_and_unnamed_weights_are_zero(void **state) {
    (void)state;
    cutout_profile profile;
    assert_done(profile_read(VERSION_1, &profile, &last_error));
    const cutout_regression *last = &profile.models[CUTOUT_HINT_BOX].rounds[CUTOUT_ROUNDS - 1];
    for (int i = 0; i < profile_cue_count(CUTOUT_HINT_BOX, CUTOUT_ROUNDS - 1); i++)
        assert_near(last->weights[i],
                    strcmp(cutout_cue_name(CUTOUT_HINT_BOX, CUTOUT_ROUNDS - 1, i), "previous") ? 0 : 1.5, 0);
    assert_near(last->thresholds[0], -0.25, 0);
    assert_near(last->thresholds[1], 0.75, 0);
}

// Parses the sample with the first `from` in it replaced.
static bool parse_edited(const char *from, const char *to, cutout_profile *profile) {
    byte_array sample, edited = {0};
    assert_done(file_read(VERSION_1, &sample, &last_error));
    const long at = find_text(&sample, from);
    assert_true(at >= 0);
    bytes_print(&edited, "%.*s%s%s", (int)at, (char *)sample.data, to, (char *)sample.data + at + strlen(from));
    const bool parsed = profile_decode(&edited, "edited", profile, &last_error);
    bytes_free(&sample);
    bytes_free(&edited);
    return parsed;
}

static void faults_are_named_and_change_nothing(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"\"version\": 1", "\"version\": 2", "version 2, and this cutout reads up to 1"},
        {"\"version\": 1", "\"version\": \"1\"", "\"version\" must be"},
        {"cutout-profile", "cutout-project", "not a profile"},
        {"\"box\"", "\"boxes\"", "lacks \"box\""},
        {"previous", "prevous", "unknown name \"prevous\""},
        {"1.5", "1e300", "weight of \"previous\""},
        {"1.5", "1,5", "not a JSON profile: line"},
        {"1.5", "1, \"previous\": 2", "duplicate"},
        {"0.75", "-0.25", "edited: none: round 1: \"thresholds\" must be two increasing"},
        {"\"rounds\": [", "\"rounds\": [{},", "\"rounds\" must be a list"},
        {"\"search\": {}", "\"search\": []", "\"search\" must be an object"},
    };
    cutout_profile profile = *cutout_builtin_profile();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_fails(parse_edited(cases[i][0], cases[i][1], &profile), APP_BAD_INPUT, cases[i][2]);
    assert_fails(profile_decode(&(byte_array){0}, "empty", &profile, &last_error), APP_BAD_INPUT, "not a JSON profile");
    assert_memory_equal(&profile, cutout_builtin_profile(), sizeof profile);
    assert_done(parse_edited("{\n", "\xef\xbb\xbf{\r\n", &profile));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_embedded_profile_is_the_parsed_file),
        cmocka_unit_test(the_builtin_file_has_the_engines_names),
        cmocka_unit_test(every_bit_survives_a_file),
        cmocka_unit_test(version_1_opens_and_unnamed_weights_are_zero),
        cmocka_unit_test(faults_are_named_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
