// A whole editor with its worker, on a photo of two red discs on green. The canvas shows it at 100%.
#include "cli/arguments.h"
#include "editor/recovery.h"
#include "editor/waiting.h"
#include "image/read.h"
#include "profile/profile.h"
#include "support/support.h"

#include <getopt.h>
#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 240, HEIGHT = 160, LEFT = 70, RIGHT = 170, MIDDLE = 80, RADIUS = 30 };

static char folder[256];
static editor work;

#define WORDS(...)                                                                                                     \
    (char *[]) {                                                                                                       \
        __VA_ARGS__, NULL                                                                                              \
    }

extern char **environ;

static invocation parse(char **words) {
    const command gui = {.name = "gui", .bit = FOR_GUI, .most_operands = 1};
    int count = 0;
    while (words[count])
        count++;
    invocation call;
    optind = 0;
    assert_true(parse_arguments(&gui, count, words, &call, NULL));
    call.options.device = getenv("CUTOUT_TEST_DEVICE");
    return call;
}

// Runs the built program.
static void segment(char **words) {
    char *device = getenv("CUTOUT_TEST_DEVICE"), *line[16] = {PROGRAM, "segment", "--device", device};
    for (int i = 0, start = device ? 4 : 2; i == 0 || words[i - 1]; i++)
        line[start + i] = words[i];
    pid_t child = 0;
    int status = -1;
    assert_int_equal(posix_spawn(&child, PROGRAM, NULL, NULL, line, environ), 0);
    assert_true(waitpid(child, &status, 0) == child && status == 0);
}

static void settle(void) {
    wait_until_done(&work);
    assert_string_equal(work.problem.message, "");
    work.view = (view){WIDTH, HEIGHT, {0, 0, WIDTH, HEIGHT}, {0, 0, 1}, true};
}

// Stopping leaves on disk just what a kill would.
static void restart(char **words) {
    const invocation call = parse(words);
    editor_stop(&work);
    assert_true(editor_start(&work, &call.options, waiting_bell, NULL));
    editor_open(&work, call.operands[0]);
    settle();
}

static void write_discs(const char *path, int scale, unsigned char blue) {
    picture photo;
    assert_true(picture_create(&photo, scale * WIDTH, scale * HEIGHT, CUTOUT_RGBA, NULL));
    uint64_t seed = 1;
    for (int y = 0; y < scale * HEIGHT; y++)
        for (int x = 0; x < scale * WIDTH; x++) {
            const int centre = x < scale * WIDTH / 2 ? LEFT : RIGHT, noise = (int)(next_random(&seed) % 16);
            const bool red = hypot(x - scale * centre, y - scale * MIDDLE) < scale * RADIUS;
            memcpy(cutout_image_row(&photo.image, y) + 4 * x,
                   (unsigned char[]){(red ? 200 : 40) + noise, (red ? 40 : 150) + noise, blue, 255}, 4);
        }
    assert_true(picture_write(path, &photo, &(write_policy){.make_folders = true}, NULL));
    picture_free(&photo);
}

static void write_photo(const char *path) {
    write_discs(path, 1, 50);
}

static void write_text(const char *path, const char *text) {
    assert_true(file_write(path, text, strlen(text), &(write_policy){0}, NULL));
}

static int enter_folder(void **state) {
    (void)state;
    if (!make_temporary_folder(folder, sizeof folder) || chdir(folder) != 0 || setenv("XDG_STATE_HOME", folder, 1) != 0)
        return 1;
    write_photo("a.png");
    return 0;
}

static int leave_folder(void **state) {
    (void)state;
    editor_stop(&work);
    work = (editor){0};
    return !remove_folder(folder);
}

static void drag(tool used, int x, int y, int to_x, int to_y) {
    editor_press(&work, used, 10, x, y);
    editor_drag(&work, to_x, to_y);
    editor_release(&work, true);
}

static const cutout_image *shown_alpha(void) {
    settle();
    return &work.pictures.result.alpha.levels[0].image;
}

static int alpha_at(int x, int y) {
    return cutout_image_row(shown_alpha(), y)[x];
}

static void save(save_kind kind, const char *path) {
    assert_true(editor_save(&work, kind, path));
    settle();
}

static void assert_same_files(const char *one, const char *other) {
    byte_array files[2];
    assert_true(file_read(one, &files[0], NULL) && file_read(other, &files[1], NULL));
    assert_int_equal(files[0].size, files[1].size);
    assert_memory_equal(files[0].data, files[1].data, files[0].size);
    bytes_free(&files[0]);
    bytes_free(&files[1]);
}

static void a_dab_changes_the_result_only_nearby_and_can_be_undone(void **state) {
    (void)state;
    static unsigned char before[HEIGHT][WIDTH];
    restart(WORDS("gui", "a.png"));
    drag(TOOL_BOX, 30, 40, 210, 120);
    assert_true(alpha_at(LEFT, MIDDLE) == 255 && alpha_at(RIGHT, MIDDLE) == 255 && alpha_at(WIDTH / 2, 50) == 0);
    memcpy(before, shown_alpha()->pixels, sizeof before);
    drag(TOOL_REMOVE, RIGHT, MIDDLE, RIGHT + 10, MIDDLE);
    assert_int_equal(alpha_at(RIGHT, MIDDLE), 0);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH / 2; x++)
            assert_int_equal(cutout_image_row(shown_alpha(), y)[x] > 127, before[y][x] > 127);
    editor_step(&work, -1);
    assert_memory_equal(shown_alpha()->pixels, before, sizeof before);
}

// Nothing waits between the edits, so most of their work is cancelled.
static void segment_turns_the_project_into_the_same_bytes(void **state) {
    (void)state;
    restart(WORDS("gui", "a.png", "--feather", "1.3"));
    uint64_t seed = 2;
    for (int i = 0; i < 24; i++) {
        const int x = (int)(next_random(&seed) % WIDTH), y = (int)(next_random(&seed) % HEIGHT);
        drag((tool)(TOOL_KEEP + i % 4), x, y, x + 25, y + 9);
        editor_set_mode(&work, (view_mode)(i % VIEW_ORIGINAL));
        editor_step(&work, i % 5 ? 0 : -1);
        usleep((useconds_t)(next_random(&seed) % 8000));
    }
    save(SAVE_CUTOUT, "first.png");
    segment(WORDS("first.cutout", "-o", "first-again.png"));
    assert_same_files("first.png", "first-again.png");

    drag(TOOL_BOX, 30, 40, 210, 120);
    editor_set_option(&work, "thresholds", "-0.37,0.81", false);
    settle(); // the rest then changes a result that the engine has kept
    drag(TOOL_EDGE, LEFT - RADIUS, MIDDLE - 9, LEFT - RADIUS, MIDDLE + 9);
    editor_set_option(&work, "canvas", "90x70", false);
    editor_set_option(&work, "margin", "5", false);
    editor_set_option(&work, "canvas", NULL, false);
    editor_set_option(&work, "crop", "true", false);
    editor_set_option(&work, "background", "#336699", false);
    save(SAVE_CUTOUT, "second.png");
    segment(WORDS("second.cutout", "-o", "second-again.png"));
    assert_same_files("second.png", "second-again.png");
}

// The strokes are in the photo's pixels, and their previews are coarser.
static void a_large_photo_is_previewed_and_gives_the_same_bytes_too(void **state) {
    (void)state;
    enum { SCALE = 4 };
    write_discs("large.png", SCALE, 50);
    restart(WORDS("gui", "large.png", "--box", "120,160,720,320"));
    for (int i = 0; i < 12; i++) {
        const int x = SCALE * (LEFT + 9 * i), y = SCALE * (MIDDLE - RADIUS + 5 * i);
        drag(i % 2 ? TOOL_KEEP : TOOL_REMOVE, x, y, x + 40, y + 9);
        editor_step(&work, i % 5 ? 0 : -1);
        wait_for_preview(&work);
        assert_true(work.stage == STAGE_DONE || work.summary.width < SCALE * WIDTH);
    }
    assert_int_equal(shown_alpha()->width, SCALE * WIDTH);
    save(SAVE_CUTOUT, "out.png");
    segment(WORDS("out.cutout", "-o", "again.png"));
    assert_same_files("out.png", "again.png");
}

static void trimaps_and_profiles_carry_over_to_segment(void **state) {
    (void)state;
    restart(WORDS("gui", "a.png", "--box", "30,40,80,80"));
    drag(TOOL_KEEP, LEFT, MIDDLE, LEFT, MIDDLE);
    save(SAVE_TRIMAP, "t.png");
    assert_true(editor_load_trimap(&work, "t.png"));
    assert_true(alpha_at(LEFT, MIDDLE) == 255 && alpha_at(RIGHT, MIDDLE) == 0);
    save(SAVE_CUTOUT, "out.png");
    segment(WORDS("a.png", "--trimap", "t.png", "-o", "from-trimap.png"));
    assert_int_equal(unlink("t.png"), 0);
    segment(WORDS("out.cutout", "-o", "from-project.png"));
    assert_same_files("out.png", "from-trimap.png");
    assert_same_files("out.png", "from-project.png");

    editor_set_option(&work, "thresholds", "1,2.5", false);
    save(SAVE_PROFILE, "p.json");
    cutout_profile profile;
    assert_true(profile_read("p.json", &profile, NULL));
    assert_near(profile.models[CUTOUT_HINT_BOX].rounds[CUTOUT_ROUNDS - 1].thresholds[1], 2.5, 0);
}

static void refining_samples_the_thresholds_and_a_handle_overrides_them(void **state) {
    (void)state;
    restart(WORDS("gui", "a.png", "--box", "30,40,180,80"));
    drag(TOOL_KEEP, LEFT - 10, MIDDLE, LEFT + 10, MIDDLE);
    drag(TOOL_REMOVE, WIDTH / 2, 50, WIDTH / 2, 110);
    editor_free_thresholds(&work, true);
    settle();
    const cutout_threshold sampled = work.posterior[1];
    assert_true(work.summary.updated && sampled.sd > 0 && sampled.ess > 100);
    assert_near(sampled.rhat, 1, 0.05);
    editor_set_option(&work, "thresholds", "3,4", false);
    settle();
    assert_near(work.summary.thresholds[1].mean, 4, 1e-5);
    assert_near(work.posterior[1].mean, sampled.mean, 0);
}

static void unsaved_work_comes_back_until_it_is_saved_or_discarded(void **state) {
    (void)state;
    restart(WORDS("gui", "a.png"));
    assert_null(editor_find_unsaved(&work));
    drag(TOOL_BOX, 30, 40, 110, 120);
    editor_update(&work);
    restart(WORDS("gui", "a.png"));
    assert_true(editor_state(&work)->options.box.width == 81 && editor_find_unsaved(&work));
    assert_string_equal(recovery_latest(&work.store), editor_state(&work)->photo);
    save(SAVE_CUTOUT, editor_suggest_path(&work, SAVE_CUTOUT));
    assert_true(!recovery_latest(&work.store) && !editor_find_unsaved(&work) && access("a.cutout.png", F_OK) == 0);
    editor_clear_hints(&work);
    editor_update(&work);
    editor_discard(&work);
    restart(WORDS("gui", "a.png"));
    assert_true(editor_state(&work)->options.box.width == 81 && !editor_find_unsaved(&work));
}

static void assert_problem(bool done, const char *words) {
    wait_until_done(&work);
    if (done || !strstr(work.problem.message, words))
        fail_msg("wanted '%s', got '%s'", words, work.problem.message);
}

static void failures_are_shown_and_lose_nothing(void **state) {
    (void)state;
    write_text("notes.png", "no picture");
    restart(WORDS("gui", "a.png", "--box", "30,40,80,80"));
    assert_problem(editor_open(&work, "notes.png"), "notes.png");
    assert_problem(editor_load_trimap(&work, "none.png"), "none.png");
    assert_problem(editor_save(&work, SAVE_CUTOUT, "a.png"), "input");
    assert_problem(editor_save(&work, SAVE_CUTOUT, "a.gif"), "gif");
    assert_problem(editor_set_option(&work, "grow", "much", false), "--grow");
    assert_problem(!editor_set_option(&work, "background", "notes.png", false), "notes.png");
    editor_step(&work, -1);
    assert_int_equal(alpha_at(LEFT, MIDDLE), 255);

    write_text("other.cutout", "{}");
    assert_string_equal(editor_would_replace(&work, SAVE_CUTOUT, "notes.png", NULL), "notes.png");
    assert_string_equal(editor_would_replace(&work, SAVE_CUTOUT, "other.png", NULL), "other.cutout");
    save(SAVE_CUTOUT, "new.png");
    assert_null(editor_would_replace(&work, SAVE_CUTOUT, work.current->output, NULL));
}

static void without_a_device_the_project_is_still_saved(void **state) {
    (void)state;
    options general = options_defaults();
    general.device = "99";
    assert_true(editor_start(&work, &general, waiting_bell, NULL) && editor_open(&work, "a.png"));
    assert_problem(!editor_save(&work, SAVE_CUTOUT, "out.png"), "device");
    assert_true(access("out.cutout", F_OK) == 0 && access("out.png", F_OK) != 0 && editor_find_unsaved(&work));
}

static void a_photo_that_is_cut_short_says_so(void **state) {
    (void)state;
    restart(WORDS("gui", "a.png"));
    write_photo("short.png");
    assert_int_equal(truncate("short.png", 999), 0);
    assert_problem(!editor_open(&work, "short.png"), "truncated");
    assert_non_null(strstr(editor_advice(&work), "cannot be opened"));
}

static void assert_album(const char *initials) {
    assert_int_equal(work.album.count, strlen(initials));
    for (int i = 0; i < work.album.count; i++)
        assert_int_equal(strrchr(work.album.entries[i].photo, '/')[1], initials[i]);
}

static void a_folder_is_ordered_by_its_report_and_keeps_each_history(void **state) {
    (void)state;
    const char *const photos[] = {"in/a.png", "in/b.png", "in/sub/c.png", "in/d.png", "in/a.cutout.png", "out/a.png"};
    for (size_t i = 0; i < sizeof photos / sizeof *photos; i++)
        write_photo(photos[i]);
    restart(WORDS("gui", "in"));
    assert_album("abdc");
    write_text("out/report.jsonl",
               "{\"version\":1,\"image\":\"in/a.png\",\"status\":\"ok\",\"confidence\":0.9,"
               "\"outputs\":{\"cutout\":\"out/a.png\"}}\n"
               "{\"version\":1,\"image\":\"in/sub/c.png\",\"status\":\"ok\",\"confidence\":0.4,"
               "\"options\":{\"box\":[130,40,80,80]}}\n"
               "{\"version\":1,\"image\":\"in/d.png\",\"status\":\"failed\",\"confidence\":null}\n");
    restart(WORDS("gui", "out"));
    assert_album("dca");
    restart(WORDS("gui", "in", "-o", "out"));
    assert_album("dcab");
    drag(TOOL_BOX, 30, 40, 110, 120);
    editor_go_to(&work, 1);
    assert_true(alpha_at(LEFT, MIDDLE) == 0 && alpha_at(RIGHT, MIDDLE) == 255);
    save(SAVE_CUTOUT, work.current->output);
    assert_int_equal(access("out/sub/c.png", F_OK), 0);
    editor_return_to(&work, editor_find_unsaved(&work));
    assert_true(work.album_position == 0 && alpha_at(LEFT, MIDDLE) == 255 && document_can_step(work.current, -1));
}

static int blue_on_show(void) {
    settle();
    return cutout_image_row(&work.pictures.photo.levels[0].image, 0)[2];
}

static void each_photo_of_a_folder_is_its_own_whichever_was_read_ahead(void **state) {
    (void)state;
    const int route[] = {1, 2, 0, 2, 1, 3, 0, 1};
    for (int i = 0; i < 4; i++) {
        char path[32];
        snprintf(path, sizeof path, "in/%d.png", i);
        write_discs(path, 1, (unsigned char)(10 * i));
    }
    restart(WORDS("gui", "in"));
    for (size_t i = 0; i < sizeof route / sizeof *route; i++) {
        editor_go_to(&work, route[i]);
        assert_int_equal(blue_on_show(), 10 * route[i]);
    }
    save(SAVE_TRIMAP, "t.png"); // the worker comes to it once it has started reading ahead
    write_discs("edited.png", 1, 99);
    assert_int_equal(rename("edited.png", "in/2.png"), 0);
    editor_go_to(&work, 2);
    assert_int_equal(blue_on_show(), 99);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void) {
    cutout_prepare_process();
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_dab_changes_the_result_only_nearby_and_can_be_undone),
        IN_FOLDER(segment_turns_the_project_into_the_same_bytes),
        IN_FOLDER(a_large_photo_is_previewed_and_gives_the_same_bytes_too),
        IN_FOLDER(trimaps_and_profiles_carry_over_to_segment),
        IN_FOLDER(refining_samples_the_thresholds_and_a_handle_overrides_them),
        IN_FOLDER(unsaved_work_comes_back_until_it_is_saved_or_discarded),
        IN_FOLDER(failures_are_shown_and_lose_nothing),
        IN_FOLDER(without_a_device_the_project_is_still_saved),
        IN_FOLDER(a_photo_that_is_cut_short_says_so),
        IN_FOLDER(each_photo_of_a_folder_is_its_own_whichever_was_read_ahead),
        IN_FOLDER(a_folder_is_ordered_by_its_report_and_keeps_each_history),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
