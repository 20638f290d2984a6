// Building programs, and the cache on disk when it is damaged, blocked or shared.
#include "compute/driver.h"
#include "support/support.h"

#include <glob.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const char answer[] = "kernel void answer(global int *out) { *out = ANSWER + HAS_DOUBLES * 100; }";
static const char *this_program;
static char folder[4096];

// For the children: Khronos's loader cuts this list short in the environment as it reads it.
static char drivers[4096] = "NO_DRIVER_LIST=1";

static void count_compile(void *user) {
    ++*(int *)user;
}

// Runs the kernel in a new context, and returns how many times it was compiled.
static int run_answer(cutout_context_settings settings, int expected) {
    int compiles = 0, got = 0;
    settings.on_compile = count_compile;
    settings.user = &compiles;
    settings.without_doubles = true;
    cutout_context *context = NULL;
    char options[32];
    snprintf(options, sizeof options, "-DANSWER=%d", expected);
    assert_ok(cutout_context_create(&settings, &context, &test_error));
    cutout_program *program = cutout_program_build(context, answer, options);
    assert_ptr_equal(cutout_program_build(context, answer, options), program);
    cutout_buffer *out = cutout_buffer_create(context, sizeof got);
    CUTOUT_LAUNCH(program, "answer", grid_of(1), cutout_arg_buffer(out));
    cutout_buffer_read(out, 0, sizeof got, &got);
    assert_ok(cutout_context_wait(context, &test_error));
    assert_int_equal(got, expected);
    cutout_buffer_destroy(out);
    cutout_context_destroy(context);
    return compiles;
}

static int compiles_with_cache(const char *directory, int expected) {
    cutout_context_settings settings = test_settings();
    settings.cache_directory = directory;
    return run_answer(settings, expected);
}

// How many files of the folder match; the first one's path is left in `path`.
static size_t find_files(const char *pattern, char path[8192]) {
    glob_t found;
    snprintf(path, 8192, "%s/%s", folder, pattern);
    const size_t count = glob(path, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    if (count)
        snprintf(path, 8192, "%s", found.gl_pathv[0]);
    globfree(&found);
    return count;
}

static void a_log_that_ignores_line_directives_is_corrected(void **state) {
    (void)state;
    char located[64];
    cutout_locate_log("<kernel>:2:1: a\n<kernel>:5:7: b", "#line 1 \"x\"\nx\n#line 8 \"y\"\n\ny\n", located,
                      sizeof located);
    assert_string_equal(located, "x:1:1: a\ny:9:7: b");
}

static void a_build_error_gives_the_authors_line(void **state) {
    assert_null(cutout_program_build(*state, "#include \"compute/vector.cl\"\n\nnonsense here;\n", NULL));
    assert_refused(cutout_context_wait(*state, &test_error), CUTOUT_ERROR_BUILD, "source:3");
    assert_ok(cutout_context_wait(*state, &test_error));
}

static void a_program_is_compiled_once_for_each_set_of_options(void **state) {
    (void)state;
    assert_int_equal(compiles_with_cache(folder, 1), 1);
    assert_int_equal(compiles_with_cache(folder, 1), 0);
    assert_int_equal(compiles_with_cache(folder, 2), 1);
    assert_int_equal(compiles_with_cache(folder, 1), 0);
}

static void a_damaged_entry_is_compiled_again_and_replaced(void **state) {
    (void)state;
    char path[8192];
    compiles_with_cache(folder, 1);
    assert_int_equal(find_files("*.bin", path), 1);
    FILE *file = fopen(path, "r+b");
    assert_non_null(file);
    fseek(file, 100, SEEK_SET);
    fputs("damage", file);
    fclose(file);
    assert_int_equal(compiles_with_cache(folder, 1), 1);
    static const off_t lengths[] = {0, 8, 200};
    for (size_t i = 0; i < CUTOUT_COUNT(lengths); i++) {
        assert_int_equal(truncate(path, lengths[i]), 0);
        assert_int_equal(compiles_with_cache(folder, 1), 1);
    }
    assert_int_equal(compiles_with_cache(folder, 1), 0);
}

// Below /dev/null, not even root can write.
static void a_cache_that_is_off_or_unwritable_only_costs_time(void **state) {
    (void)state;
    for (int run = 0; run < 4; run++)
        assert_int_equal(compiles_with_cache(run < 2 ? "" : "/dev/null/cache", 1), 1);
}

// Runs this program's kernel in a process of its own, which exits with the number of compiles plus 10.
static pid_t start_child(const char *home_setting) {
    char temporary[sizeof folder + 8];
    snprintf(temporary, sizeof temporary, "TMPDIR=%s", folder);
    const char *command[] = {"env",        "-u",      "HOME",  "-u",         "XDG_CACHE_HOME", "-u", "POCL_CACHE_DIR",
                             home_setting, temporary, drivers, this_program, "child",          NULL};
    pid_t child = 0;
    assert_int_equal(posix_spawnp(&child, "env", NULL, NULL, (char **)command, environ), 0);
    return child;
}

static int compiles_of(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    assert_in_range(WEXITSTATUS(status), 10, 11);
    return WEXITSTATUS(status) - 10;
}

static void processes_fill_one_cache_at_the_same_time(void **state) {
    (void)state;
    char home[sizeof folder + 8], path[8192];
    snprintf(home, sizeof home, "HOME=%s", folder);
    const pid_t children[] = {start_child(home), start_child(home), start_child(home), start_child(home)};
    for (size_t i = 0; i < CUTOUT_COUNT(children); i++)
        compiles_of(children[i]);
    assert_int_equal(compiles_of(start_child(home)), 0);
    assert_int_equal(find_files(".cache/cutout/*", path), 1);
    assert_int_equal(find_files(".cache/cutout/.??*", path), 0);
}

static void damage_to_the_drivers_cache_as_well_only_costs_time(void **state) {
    (void)state;
    char home[sizeof folder + 8];
    snprintf(home, sizeof home, "HOME=%s", folder);
    assert_int_equal(compiles_of(start_child(home)), 1);
    const char *command[] = {"find", folder, "-type", "f", "-exec", "truncate", "-s", "100", "{}", "+", NULL};
    pid_t damaging = 0;
    assert_int_equal(posix_spawnp(&damaging, "find", NULL, NULL, (char **)command, environ), 0);
    assert_int_equal(waitpid(damaging, NULL, 0), damaging);
    assert_int_equal(compiles_of(start_child(home)), 1);
    assert_int_equal(compiles_of(start_child(home)), 0);
}

static void without_a_writable_home_a_temporary_folder_serves(void **state) {
    (void)state;
    assert_int_equal(compiles_of(start_child("HOME=/dev/null")), 1);
    assert_int_equal(compiles_of(start_child("NO_HOME=1")), 0);
}

static int make_folder(void **state) {
    (void)state;
    return !make_temporary_folder(folder, sizeof folder);
}

static int drop_folder(void **state) {
    (void)state;
    return !remove_folder(folder);
}

#define in_new_folder(test) cmocka_unit_test_setup_teardown(test, make_folder, drop_folder)

int main(int argc, char **argv) {
    if (argc > 1) {
        cutout_prepare_process();
        return 10 + run_answer(test_settings(), 1);
    }
    this_program = argv[0];
    if (getenv("OCL_ICD_FILENAMES"))
        snprintf(drivers, sizeof drivers, "OCL_ICD_FILENAMES=%s", getenv("OCL_ICD_FILENAMES"));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_that_ignores_line_directives_is_corrected),
        cmocka_unit_test(a_build_error_gives_the_authors_line),
        in_new_folder(a_program_is_compiled_once_for_each_set_of_options),
        in_new_folder(a_damaged_entry_is_compiled_again_and_replaced),
        cmocka_unit_test(a_cache_that_is_off_or_unwritable_only_costs_time),
        in_new_folder(processes_fill_one_cache_at_the_same_time),
        in_new_folder(damage_to_the_drivers_cache_as_well_only_costs_time),
        in_new_folder(without_a_writable_home_a_temporary_folder_serves),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
