#include "project/project.h"
#include "support/support.h"

#include <string.h>
#include <unistd.h>

static project_store store;
static char folder[256];

static int enter_folder(void **state) {
    (void)state;
    return !make_temporary_folder(folder, sizeof folder) || chdir(folder) != 0;
}

static int leave_folder(void **state) {
    (void)state;
    store_free(&store);
    return !remove_folder(folder);
}

static void assert_is_the_sample(const project *opened) {
    enum { U = CUTOUT_UNDECIDED, F = 255 };
    static const unsigned char labels[4][8] = {
        {0, U, U, U, U, U, 0, 0}, {U, U, F, U, F, U, 0, 0}, {U, U, U, U, U, U, 0, 0}, {U, U, U, 0, U, U, 0, F}};
    static const unsigned char edges[4][8] = {{F, F}, {0}, {0, 0, 0, 0, 0, F}};
    job work = {.options = opened->options, .photo.image = {.width = 8, .height = 4}};
    assert_true(project_apply(opened, &work, NULL));
    assert_memory_equal(work.trimap.image.pixels, labels, sizeof labels);
    assert_memory_equal(work.edge_marks.image.pixels, edges, sizeof edges);
    assert_memory_equal(&work.options.box, (&(cutout_box){1, 0, 6, 4}), sizeof(cutout_box));
    assert_near(work.options.thresholds[1], 0.25, 0);
    job_free(&work);
}

static void version_1_opens(void **state) {
    (void)state;
    project opened;
    app_error error;
    assert_true(is_project_file(SAMPLE));
    assert_true(project_read(SAMPLE, &store, &opened, &error));
    assert_non_null(strstr(opened.photo, "tests/project/photos/small.png"));
    assert_non_null(strstr(opened.options.background, "tests/project/wall.jpg"));
    assert_is_the_sample(&opened);
    assert_false(project_check_size(&opened, 4, 8, &error));
    assert_non_null(strstr(error.message, "is 4x8, but the project was made on a photo of 8x4"));
}

static void a_written_project_moves_with_its_files(void **state) {
    (void)state;
    project saved, opened;
    assert_true(project_read(SAMPLE, &store, &saved, NULL));
    saved.photo = "before/in/caf\xe9 \"1\".png";
    saved.options.background = "before/wall.jpg";
    saved.options.feather = 1.0F / 3;
    assert_true(file_make_folder("before/in", NULL) && file_make_folder("before/out", NULL));
    assert_true(project_write("before/out/a.cutout", &saved, &(write_policy){0}, NULL));
    assert_int_equal(rename("before", "after"), 0);
    assert_true(project_read("after/out/a.cutout", &store, &opened, NULL));
    assert_string_equal(opened.photo, "after/out/../in/caf\xe9 \"1\".png");
    assert_string_equal(opened.options.background, "after/out/../wall.jpg");
    assert_near(opened.options.feather, saved.options.feather, 0);
    assert_is_the_sample(&opened);
}

#define HEAD "{\"format\": \"cutout project\", \"version\": 1, \"photo\": \"a.png\", \"width\": 2, \"height\": 1"

static bool parse(const char *text, app_error *error) {
    const byte_array file = {.data = (unsigned char *)text, .size = strlen(text)};
    return project_parse(&file, "a.cutout", &store, &(project){0}, error);
}

static void faults_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"format\": \"cutout project\", \"version\": 2}", "has version 2"},
        {"{\"version\": 1}", "not a cutout project"},
        {"", "line 1"},
        {"{\"format\": \"cutout project\", \"version\": 1}", "needs a \"photo\""},
        {HEAD ", \"options\": {\"output\": \"b.png\"}}", "not an option of a photo"},
        {HEAD ", \"marks\": 1}", "not a list"},
        {HEAD ", \"marks\": [{\"kind\": \"spray\"}]}", "mark 1 has no known"},
        {HEAD ", \"marks\": [{\"kind\": \"keep\", \"size\": 0, \"points\": [1,1]}]}", "\"size\""},
        {HEAD ", \"marks\": [{\"kind\": \"lasso\", \"points\": [1,1, 2]}]}", "not pairs"},
        {HEAD ", \"marks\": [{\"kind\": \"lasso\", \"points\": [1,99999999999]}]}", "not pairs"},
        {HEAD ", \"marks\": [{\"kind\": \"trimap\", \"runs\": [0,3]}]}", "fit the photo"},
    };
    assert_true(parse("\xef\xbb\xbf" HEAD "}\r\n", NULL));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        app_error error;
        assert_false(parse(cases[i][0], &error));
        assert_int_equal(error.code, APP_BAD_INPUT);
        if (strncmp(error.message, "a.cutout: ", 10) != 0 || !strstr(error.message, cases[i][1]))
            fail_msg("%s gave: %s", cases[i][0], error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_opens),
        cmocka_unit_test(a_written_project_moves_with_its_files),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
