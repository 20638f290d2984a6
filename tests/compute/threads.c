// Contexts on several threads at once.
#include "compute/compute.h"
#include "support/support.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { THREADS = 4, ROUNDS = 200 };

// The loop keeps a launch in flight for long enough to overlap with those of other threads.
static const char count_visits[] = "kernel void visit(global int *visits) {\n"
                                   "    for (volatile int i = 0; i < 200000 * (get_global_id(0) == 0); i++) {}\n"
                                   "    visits[get_global_id(0)]++;\n"
                                   "}\n";

typedef struct worker {
    pthread_t thread;
    const cutout_context *parent; // null: open a context of its own
    atomic_size_t *launches;      // by all workers
    cutout_status status;
    int first_visits;
} worker;

// Ever wider launches of one kernel make PoCL 3 abort, unless their grids are folded.
static void *launch_ever_wider(void *user) {
    worker *self = user;
    const cutout_context_settings settings = test_settings();
    cutout_context *context = NULL;
    self->status = self->parent ? cutout_context_fork(self->parent, &context, NULL)
                                : cutout_context_create(&settings, &context, NULL);
    if (self->status != CUTOUT_OK)
        return NULL;
    cutout_program *program = cutout_program_build(context, count_visits, self->parent ? "-DFORKED" : NULL);
    cutout_buffer *visits = cutout_buffer_create(context, (THREADS * ROUNDS + 256) * sizeof(int));
    cutout_buffer_fill(visits, 0);
    for (size_t round = 0; round < ROUNDS; round++) {
        CUTOUT_LAUNCH(program, "visit", grid_of(1 + atomic_fetch_add(self->launches, 1)), cutout_arg_buffer(visits));
        cutout_buffer_read(visits, 0, sizeof self->first_visits, &self->first_visits);
    }
    self->status = cutout_context_wait(context, NULL);
    cutout_buffer_destroy(visits);
    cutout_context_destroy(context);
    return NULL;
}

static void run_workers(const cutout_context *parent) {
    atomic_size_t launches = 0;
    worker workers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        workers[i] = (worker){.parent = parent, .launches = &launches};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, launch_ever_wider, &workers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(workers[i].status, CUTOUT_OK);
        assert_int_equal(workers[i].first_visits, ROUNDS);
    }
}

static void forks_share_a_kernel(void **state) {
    run_workers(*state);
}

static void separate_contexts_share_a_kernel(void **state) {
    (void)state;
    run_workers(NULL);
}

static void a_fork_outlives_its_parent(void **state) {
    (void)state;
    void *parent = NULL;
    cutout_context *fork = NULL;
    assert_int_equal(open_context(&parent), 0);
    assert_non_null(cutout_program_build(parent, count_visits, "-DFORKED"));
    assert_ok(cutout_context_fork(parent, &fork, &test_error));
    cutout_context_destroy(parent);
    atomic_size_t launches = 0;
    worker last = {.parent = fork, .launches = &launches};
    launch_ever_wider(&last);
    assert_int_equal(last.first_visits, ROUNDS);
    cutout_context_destroy(fork);
}

int main(void) {
    setenv("POCL_MAX_PTHREAD_COUNT", "4", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forks_share_a_kernel),
        cmocka_unit_test(separate_contexts_share_a_kernel),
        cmocka_unit_test(a_fork_outlives_its_parent),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
