// The memory budget and the progress bar.
#include "base/resources.h"
#include "batch/tally.h"
#include "support/support.h"

#include <sched.h>
#include <stdatomic.h>
#include <string.h>

enum { THREADS = 6, LIMIT = 100 };

typedef struct contest {
    budget memory;
    atomic_size_t seeds, held, overdrafts;
} contest;

static void *take_and_give(void *argument) {
    contest *shared = argument;
    uint64_t seed = atomic_fetch_add(&shared->seeds, 1);
    for (int i = 0; i < 50; i++) {
        const size_t bytes = 1 + next_random(&seed) % (LIMIT + LIMIT / 4);
        budget_take(&shared->memory, bytes);
        const size_t others = atomic_fetch_add(&shared->held, bytes);
        atomic_fetch_add(&shared->overdrafts, others && others + bytes > LIMIT);
        sched_yield();
        atomic_fetch_sub(&shared->held, bytes);
        budget_give(&shared->memory, bytes);
    }
    return NULL;
}

static void the_budget_is_exceeded_only_by_one_taker_alone(void **state) {
    (void)state;
    contest shared = {0};
    budget_start(&shared.memory, LIMIT);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, take_and_give, &shared), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(shared.overdrafts, 0);
}

static void the_bar_gives_the_rate_of_real_work_and_fits(void **state) {
    (void)state;
    const tally counts = {.total = 20000, .ok = 50, .skipped = 9947, .failed = 3, .seconds = 25};
    char text[TALLY_TEXT_SIZE];
    tally_bar(&counts, 63, text);
    assert_string_equal(text, "[#####-----] 10000/20000  2.0 photos/s  1:23:20 left  3 failed");
    for (int columns = 1; columns < 400; columns++) {
        tally_bar(&counts, columns, text);
        assert_true((int)strlen(text) < columns);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_budget_is_exceeded_only_by_one_taker_alone),
        cmocka_unit_test(the_bar_gives_the_rate_of_real_work_and_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
