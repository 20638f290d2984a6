// Sharing the host's work out to threads.
#include "compute/compute.h"
#include "support/support.h"

#include <sched.h>
#include <stdatomic.h>

enum { TASKS = 40, ROUNDS = 500 };

typedef struct roll {
    int visits[TASKS];
    cutout_context *contexts[TASKS];
} roll;

static cutout_context *open_with_threads(int count) {
    cutout_context_settings settings = test_settings();
    settings.host_threads = count;
    cutout_context *context = NULL;
    assert_ok(cutout_context_create(&settings, &context, &test_error));
    return context;
}

static void sign(cutout_context *context, void *user, int index) {
    roll *signed_by = user;
    signed_by->visits[index]++;
    signed_by->contexts[index] = context;
}

static void every_task_runs_once_and_the_first_has_the_context(void **state) {
    (void)state;
    for (int threads = 1; threads <= 5; threads += 2) {
        cutout_context *context = open_with_threads(threads);
        for (int round = 0; round < ROUNDS; round++) {
            const int count = round % TASKS;
            roll seen = {0};
            cutout_run_tasks(context, count, sign, &seen);
            for (int i = 0; i < TASKS; i++)
                assert_int_equal(seen.visits[i], i < count);
            assert_ptr_equal(seen.contexts[0], count ? context : NULL);
        }
        cutout_context_destroy(context);
    }
}

// Task 0 holds the caller until a worker has run the other.
static void fail_on_a_worker(cutout_context *context, void *user, int index) {
    atomic_bool *failed = user;
    if (index > 0) {
        cutout_fail(context, CUTOUT_ERROR_MEMORY, "no room");
        atomic_store(failed, true);
    }
    while (!atomic_load(failed))
        sched_yield();
}

static void a_workers_failure_reaches_the_caller_once(void **state) {
    (void)state;
    cutout_context *context = open_with_threads(2);
    atomic_bool failed = false;
    cutout_run_tasks(context, 2, fail_on_a_worker, &failed);
    assert_int_equal(cutout_conclude(context, &test_error), CUTOUT_ERROR_MEMORY);
    assert_string_equal(test_error.message, "no room");
    cutout_run_tasks(context, TASKS, sign, &(roll){0});
    assert_ok(cutout_conclude(context, &test_error));
    cutout_context_destroy(context);
}

static void a_forked_context_works_alone(void **state) {
    (void)state;
    cutout_context *context = open_with_threads(4), *fork = NULL;
    assert_ok(cutout_context_fork(context, &fork, &test_error));
    for (int round = 0; round < ROUNDS; round++) {
        roll seen = {0};
        cutout_run_tasks(fork, TASKS, sign, &seen);
        for (int i = 0; i < TASKS; i++)
            assert_ptr_equal(seen.contexts[i], fork);
    }
    cutout_context_destroy(context);
    cutout_context_destroy(fork);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once_and_the_first_has_the_context),
        cmocka_unit_test(a_workers_failure_reaches_the_caller_once),
        cmocka_unit_test(a_forked_context_works_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
