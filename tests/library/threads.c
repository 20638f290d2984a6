// Two handles on two threads. CI runs this under ThreadSanitizer too.
#include "library/scene.h"
#include "support/support.h"

#include <pthread.h>

typedef struct worker {
    const cutout_context *parent; // null: open a context of its own
    const cutout_image *scene;
    canvas result;
    cutout_status status;
} worker;

static void *work(void *user) {
    worker *self = user;
    const cutout_context_settings settings = test_settings();
    const cutout_image view = view_of(&self->result, CUTOUT_RGBA);
    cutout_context *context = NULL;
    self->status = self->parent ? cutout_context_fork(self->parent, &context, NULL)
                                : cutout_context_create(&settings, &context, NULL);
    for (int run = 0; run < 3 && self->status == CUTOUT_OK; run++)
        self->status = cut_out_scene(context, self->scene, &view, NULL);
    cutout_context_destroy(context);
    return NULL;
}

static void run_pair(const cutout_context *parent) {
    canvas pixels;
    const cutout_image scene = paint_scene(&pixels, CUTOUT_RGB);
    worker workers[2] = {{.parent = parent, .scene = &scene}, {.parent = parent, .scene = &scene}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(workers[i].status, CUTOUT_OK);
        assert_true(shows_the_ball(&workers[i].result));
    }
    assert_memory_equal(&workers[0].result, &workers[1].result, sizeof(canvas));
}

// First, so that the two threads also race to start the driver.
static void separate_contexts_agree(void **state) {
    (void)state;
    run_pair(NULL);
}

static void forks_agree(void **state) {
    run_pair(*state);
}

int main(void) {
    cutout_prepare_process();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separate_contexts_agree),
        cmocka_unit_test_setup_teardown(forks_agree, open_context, close_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
