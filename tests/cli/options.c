#include "options/options.h"
#include "base/names.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static app_error error;

static bool set(options *values, const char *name, const char *text) {
    return option_set(values, option_find(name, FOR_ALL), text, &error);
}

static void the_table_is_consistent(void **state) {
    (void)state;
    for (const option *row = option_table; row->name; row++) {
        options values = {0};
        assert_true(!row->initial || option_set(&values, row, row->initial, &error));
        assert_true(row == option_table || row[-1].group <= row->group);
        assert_int_equal(row->argument == NULL, row->type == OPTION_SWITCH || row->type == OPTION_CHOICE);
        for (const option *earlier = option_table; earlier < row; earlier++)
            if (earlier->commands & row->commands)
                assert_true(strcmp(earlier->name, row->name) != 0 && (!row->letter || earlier->letter != row->letter));
    }
}

static void wrong_values_are_refused_and_change_nothing(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"box", "1,2,3"},
        {"box", "1,2,3,4,5"},
        {"box", "1,2,3,x"},
        {"box", "1,2,nan,4"},
        {"box", "0.1,0.1,0.5,0.5"},
        {"box", "2000000000,0,2000000000,5"},
        {"grow", "-1"},
        {"grow", "1.5"},
        {"grow", ""},
        {"feather", "inf"},
        {"feather", "2px"},
        {"canvas", "0x5"},
        {"canvas", "800"},
        {"seed", "-1"},
        {"seed", "18446744073709551616"},
        {"shard", "-1/2"},
        {"shard", "0/0"},
        {"write", "mask,"},
        {"thresholds", "1,1"},
        {"device", "0,"},
        {"device", "-1"},
        {"trimap", ""},
        {"trimap-values", "sky=1"},
        {"background", "#ggg"},
    };
    const options untouched = options_defaults();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        options values;
        memcpy(&values, &untouched, sizeof values);
        assert_false(set(&values, cases[i][0], cases[i][1]));
        assert_int_equal(error.code, APP_BAD_USAGE);
        assert_memory_equal(&values, &untouched, sizeof values);
    }
}

static void a_fractional_box_takes_in_every_pixel_that_it_touches(void **state) {
    (void)state;
    options values = options_defaults();
    assert_true(set(&values, "box", "-0.5, 2.9, 10, 4.2"));
    assert_memory_equal(&values.box, (&(cutout_box){-1, 2, 11, 6}), sizeof values.box);
}

static void json_gives_back_the_same_values(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < 200; trial++) {
        options values = options_defaults(), again = options_defaults();
        values.seed = next_random(&seed);
        values.feather = (float)(next_uniform(&seed) * 30);
        values.thresholds[0] = (float)next_normal(&seed);
        values.thresholds[1] = values.thresholds[0] + 0.01F;
        values.box = (cutout_box){-trial, trial, trial + 1, 7};
        values.canvas[0] = values.canvas[1] = trial;
        values.edge = trial % 3;
        values.crop = trial % 2;
        values.trimap = "caf\xE9.png";
        values.background = "#102030";

        json_t *object = options_to_json(&values);
        char *text = json_dumps(object, 0);
        json_t *parsed = json_loads(text, 0, NULL);
        assert_true(options_from_json(&again, parsed, "folder", &error));
        assert_string_equal(again.trimap, "folder/caf\xE9.png");
        assert_string_equal(again.background, values.background);
        assert_true(again.seed == values.seed && again.feather == values.feather && again.crop == values.crop);
        assert_true(again.edge == values.edge && again.canvas[1] == values.canvas[1]);
        assert_memory_equal(again.thresholds, values.thresholds, sizeof values.thresholds);
        assert_memory_equal(&again.box, &values.box, sizeof values.box);
        json_decref(parsed);
        json_decref(object);
        free(text);
    }
}

static void json_cannot_name_outputs_or_force(void **state) {
    (void)state;
    static const char *const texts[] = {"{\"output\": \"x.png\"}", "{\"force\": true}", "{\"trimap\": 5}", "[]"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        options values = options_defaults();
        json_t *object = json_loads(texts[i], 0, NULL);
        assert_false(options_from_json(&values, object, NULL, &error));
        json_decref(object);
    }
}

static void an_overlay_brings_only_what_was_given(void **state) {
    (void)state;
    options project = options_defaults(), flags = options_defaults();
    assert_true(set(&project, "grow", "3") && set(&project, "edge", "hard") && set(&flags, "edge", "auto"));
    options_overlay(&project, &flags);
    assert_true(project.grow == 3 && project.edge == CUTOUT_EDGE_AUTO);
}

static void any_name_survives_json(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int trial = 0; trial < 2000; trial++) {
        char name[9] = "";
        for (int i = 0; i < trial % 9; i++)
            name[i] = (char)(1 + next_random(&seed) % 255);
        json_t *text = name_to_json(name);
        char *again = name_from_json(text);
        assert_string_equal(again, name);
        free(again);
        json_decref(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_is_consistent),
        cmocka_unit_test(wrong_values_are_refused_and_change_nothing),
        cmocka_unit_test(a_fractional_box_takes_in_every_pixel_that_it_touches),
        cmocka_unit_test(json_gives_back_the_same_values),
        cmocka_unit_test(json_cannot_name_outputs_or_force),
        cmocka_unit_test(an_overlay_brings_only_what_was_given),
        cmocka_unit_test(any_name_survives_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
