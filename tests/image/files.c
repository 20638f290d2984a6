// Files appear whole or not at all, and nothing is replaced by accident.
#include "image/samples.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const write_policy plain = {0}, forced = {.force = true};

static bool put(const char *path, const char *text, const write_policy *policy) {
    return file_write(path, text, strlen(text), policy, &last_error);
}

static void expect_content(const char *path, const char *text) {
    byte_array file;
    assert_done(file_read(path, &file, &last_error));
    assert_string_equal((char *)file.data, text);
    bytes_free(&file);
}

static int count_files(bool hidden_too) {
    DIR *folder = opendir(".");
    int count = hidden_too ? -2 : 0;
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        count += hidden_too || entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

static int permissions_of(const char *path) {
    struct stat about;
    assert_int_equal(stat(path, &about), 0);
    return (int)(about.st_mode & 0777);
}

static void an_existing_output_is_kept_without_force(void **state) {
    (void)state;
    umask(022);
    assert_done(put("a", "first", &plain));
    assert_int_equal(permissions_of("a"), 0644);
    assert_fails(put("a", "second", &plain), APP_CANNOT_WRITE, "a exists; use --force");
    assert_fails(put("a", "second", &(write_policy){.resumable = true}), APP_CANNOT_WRITE, "--resume");
    expect_content("a", "first");
    chmod("a", 0600);
    assert_done(put("a", "second", &(write_policy){.force = true, .durable = true}));
    expect_content("a", "second");
    assert_int_equal(permissions_of("a"), 0600);
    assert_int_equal(symlink("a", "link"), 0);
    assert_done(put("link", "third", &forced));
    expect_content("a", "third");
    assert_int_equal(count_files(true), 2);
}

static void an_input_is_never_replaced_under_any_name(void **state) {
    (void)state;
    input_set inputs = {0};
    char name[16];
    for (int i = 0; i < 100; i++) {
        snprintf(name, sizeof name, "%d", i);
        assert_done(put(name, "photo", &plain) && (i == 99 || input_set_add(&inputs, name, &last_error)));
    }
    assert_false(symlink("7", "soft") || link("7", "hard") || symlink(".", "here"));
    const write_policy policy = {.inputs = &inputs, .force = true, .make_folders = true};
    static const char *const names[] = {"0", "98", "./7", "soft", "hard", "here/7", "new/../7"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_fails(put(names[i], "result", &policy), APP_CANNOT_WRITE, "is an input");
        expect_content(names[i], "photo");
    }
    assert_done(put("99", "result", &policy));
    input_set_free(&inputs);
}

static void folders_are_made_only_when_asked(void **state) {
    (void)state;
    assert_fails(put("a/b/c", "x", &plain), APP_CANNOT_WRITE, "cannot write a/b/c: No such file or directory");
    assert_done(put("a//b/c", "x", &(write_policy){.make_folders = true}));
    expect_content("a/b/c", "x");
    assert_fails(put("a/b", "x", &forced), APP_CANNOT_WRITE, "Is a directory");
    assert_fails(file_make_folder("a/b/c", &last_error), APP_CANNOT_WRITE, "Not a directory");
    byte_array file;
    assert_fails(file_read("a", &file, &last_error), APP_BAD_INPUT, "a: Is a directory");
}

static void a_read_only_folder_is_refused_before_any_work(void **state) {
    (void)state;
    assert_int_equal(mkdir("locked", 0555) | chmod(".", 0755), 0);
    const pid_t child = fork();
    if (child == 0) { // root may write anywhere, so the check runs as nobody
        const bool refused =
            (getuid() != 0 || setuid(65534) == 0) && !file_check_output("locked/a", &forced, &last_error);
        _exit(!refused || !strstr(last_error.message, "locked/a: Permission denied"));
    }
    int status;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

static void a_full_disk_leaves_the_old_file_and_nothing_else(void **state) {
    (void)state;
    assert_done(put("a", "old", &plain));
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    const bool written = put("b", "too long", &plain) || put("a", "too long", &forced);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_fails(written, APP_CANNOT_WRITE, "cannot write a: ");
    expect_content("a", "old");
    assert_int_equal(count_files(true), 1);
}

static void a_kill_leaves_no_partial_file_in_sight(void **state) {
    (void)state;
    static char text[1 << 20];
    memset(text, 'x', sizeof text - 1);
    assert_done(put("a", text, &plain));
    for (int round = 0; round < 10; round++) {
        const pid_t child = fork();
        if (child == 0)
            for (;;)
                put("a", text, &forced);
        usleep(1000 + 700 * round);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        expect_content("a", text);
        assert_int_equal(count_files(false), 1);
    }
}

enum { RACERS = 4, RACES = 50 };

static void *race(void *wins) {
    for (char name[2] = "A"; *name < 'A' + RACES; ++*name)
        *(int *)wins += file_write(name, "x", 1, &plain, NULL);
    return NULL;
}

static void of_racing_writers_one_wins(void **state) {
    (void)state;
    pthread_t threads[RACERS];
    int wins[RACERS] = {0}, total = 0;
    for (int i = 0; i < RACERS; i++)
        pthread_create(&threads[i], NULL, race, &wins[i]);
    for (int i = 0; i < RACERS; i++) {
        pthread_join(threads[i], NULL);
        total += wins[i];
    }
    assert_int_equal(total, RACES);
    assert_int_equal(count_files(true), RACES);
}

static void a_dash_is_a_pipe_both_ways(void **state) {
    (void)state;
    uint16_t *samples = random_samples(3 * 200 * 200, 8, 1);
    picture sent = decode(make_png((recipe){200, 200, 3, .samples = samples})), received;
    free(samples);
    int ends[2];
    assert_false(pipe(ends) || fflush(stdout));
    const pid_t child = fork();
    if (child == 0)
        _exit(dup2(ends[1], STDOUT_FILENO) < 0 || !picture_write("-", &sent, &plain, NULL));
    dup2(ends[0], STDIN_FILENO);
    close(ends[1]);
    assert_done(picture_read("-", 0, &received, &last_error));
    waitpid(child, NULL, 0);
    assert_memory_equal(received.image.pixels, sent.image.pixels, 4 * 200 * 200);
    picture_free(&sent);
    picture_free(&received);
}

static void a_named_pipe_is_written_into_and_stays(void **state) {
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_done(put("pipe", "abc", &forced));
    char text[8];
    assert_int_equal(read(reader, text, sizeof text), 3);
    close(reader);
}

static void photos_are_known_by_content_and_clutter_is_passed_over(void **state) {
    (void)state;
    byte_array png = make_png((recipe){1, 1, 1, .samples = (uint16_t[]){77}});
    static const char *const photos[] = {"a.JPG", "b.jpeg", "no extension", "\"caf\xc3\xa9\" \xff.dat"};
    for (int i = 0; i < 4; i++) {
        picture photo;
        assert_done(file_write(photos[i], png.data, png.size, &plain, &last_error));
        assert_true(is_picture_file(photos[i]));
        assert_done(picture_read(photos[i], 0, &photo, &last_error));
        assert_int_equal(*pixel_at(&photo, 0, 0), 77);
        picture_free(&photo);
    }
    bytes_free(&png);
    static const char *const others[] = {"./.DS_Store", "._x.jpg", "Thumbs.db", "notes.txt",
                                         "empty.jpg",   "b.HEIC",  "c.nef"};
    for (int i = 0; i < 7; i++) {
        assert_done(put(others[i], i < 4 ? "some text" : "", &plain));
        assert_int_equal(is_picture_file(others[i]), i >= 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(an_existing_output_is_kept_without_force),
        IN_SCRATCH(an_input_is_never_replaced_under_any_name),
        IN_SCRATCH(folders_are_made_only_when_asked),
        IN_SCRATCH(a_read_only_folder_is_refused_before_any_work),
        IN_SCRATCH(a_full_disk_leaves_the_old_file_and_nothing_else),
        IN_SCRATCH(a_kill_leaves_no_partial_file_in_sight),
        IN_SCRATCH(of_racing_writers_one_wins),
        IN_SCRATCH(a_dash_is_a_pipe_both_ways),
        IN_SCRATCH(a_named_pipe_is_written_into_and_stays),
        IN_SCRATCH(photos_are_known_by_content_and_clutter_is_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
