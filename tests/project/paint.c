// Painted marks against their definitions, evaluated pixel by pixel.
#include "project/project.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 61, HEIGHT = 43, MAX_POINTS = 9 };

static int below(uint64_t *seed, int limit) {
    return (int)(next_random(seed) % (uint64_t)limit);
}

static const mark *random_mark(uint64_t *seed, project_store *store, mark_kind kind, const mark *previous) {
    mark_pair points[MAX_POINTS];
    for (int i = 0; i < MAX_POINTS; i++) {
        points[i].x = below(seed, WIDTH + 20) - 10;
        points[i].y = below(seed, HEIGHT + 20) - 10;
    }
    mark draft = {.previous = previous, .kind = kind, .size = 1 + below(seed, 14), .pairs = points};
    draft.count = kind == MARK_LASSO ? MAX_POINTS : 1 + (size_t)below(seed, 3);
    return store_mark(store, &draft);
}

static job blank_job(void) {
    return (job){.photo.image = {.width = WIDTH, .height = HEIGHT}};
}

static int label_at(const job *work, int x, int y) {
    return cutout_image_row(&work->trimap.image, y)[x];
}

static double distance_to_line(const mark *line, bool closed, int x, int y) {
    double least = INFINITY;
    for (size_t i = 0; i < line->count; i++) {
        const mark_pair a = line->pairs[i ? i - 1 : closed ? line->count - 1 : 0], b = line->pairs[i];
        const double dx = b.x - a.x, dy = b.y - a.y;
        const double t = fmin(fmax(((x - a.x) * dx + (y - a.y) * dy) / fmax(dx * dx + dy * dy, 1), 0), 1);
        least = fmin(least, hypot(x - a.x - t * dx, y - a.y - t * dy));
    }
    return least;
}

static void a_stroke_covers_the_pixels_within_its_radius(void **state) {
    (void)state;
    project_store store = {0};
    for (uint64_t trial = 0, seed = 1; trial < 200; trial++) {
        const mark *stroke = random_mark(&seed, &store, MARK_KEEP, NULL);
        job work = blank_job();
        assert_true(paint_job(&work, stroke, NULL));
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                const double depth = stroke->size / 2.0 - distance_to_line(stroke, false, x, y);
                if (fabs(depth) > 1e-9)
                    assert_int_equal(label_at(&work, x, y), depth > 0 ? 255 : CUTOUT_UNDECIDED);
            }
        job_free(&work);
    }
    store_free(&store);
}

static long turns_round(const mark *loop, int x, int y) {
    double angle = 0;
    for (size_t i = 0; i < loop->count; i++) {
        const mark_pair a = loop->pairs[i], b = loop->pairs[(i + 1) % loop->count];
        angle += atan2((a.x - x) * (b.y - y) - (a.y - y) * (b.x - x), (a.x - x) * (b.x - x) + (a.y - y) * (b.y - y));
    }
    return lround(angle / (2 * M_PI));
}

static void the_newest_lasso_rules_out_what_it_does_not_wind_round(void **state) {
    (void)state;
    project_store store = {0};
    for (uint64_t trial = 0, seed = 2; trial < 40; trial++) {
        const mark *lasso = random_mark(&seed, &store, MARK_LASSO, random_mark(&seed, &store, MARK_LASSO, NULL));
        job work = blank_job();
        assert_true(paint_job(&work, lasso, NULL));
        assert_int_equal(work.options.box.width, 0);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                if (distance_to_line(lasso, true, x, y) > 1e-9)
                    assert_int_equal(label_at(&work, x, y), turns_round(lasso, x, y) ? CUTOUT_UNDECIDED : 0);
        job_free(&work);
    }
    store_free(&store);
}

static void assert_same_picture(const picture *one, const picture *other) {
    assert_int_equal(one->image.width, other->image.width);
    if (one->image.width)
        assert_memory_equal(one->image.pixels, other->image.pixels, WIDTH * HEIGHT);
}

static void repainting_what_differs_equals_painting_afresh(void **state) {
    (void)state;
    project_store store = {0};
    job kept = blank_job();
    const mark *painted = NULL;
    for (uint64_t step = 0, seed = 3; step < 500; step++) {
        const mark *newest = painted;
        for (int undone = below(&seed, 3); undone && newest; undone--)
            newest = newest->previous;
        for (int added = below(&seed, 3); added; added--)
            newest = random_mark(&seed, &store, (mark_kind)below(&seed, MARK_LASSO + 1), newest);
        job fresh = blank_job();
        kept.options.box = fresh.options.box;
        assert_true(repaint_job(&kept, painted, newest, NULL) && paint_job(&fresh, newest, NULL));
        assert_same_picture(&kept.trimap, &fresh.trimap);
        assert_same_picture(&kept.edge_marks, &fresh.edge_marks);
        assert_memory_equal(&kept.options.box, &fresh.options.box, sizeof(cutout_box));
        job_free(&fresh);
        painted = newest;
    }
    job_free(&kept);
    store_free(&store);
}

static void a_picture_survives_as_runs(void **state) {
    (void)state;
    static unsigned char pixels[WIDTH * HEIGHT];
    static mark_pair runs[WIDTH * HEIGHT];
    uint64_t seed = 4;
    for (int i = 1; i < WIDTH * HEIGHT; i++)
        pixels[i] = below(&seed, 30) ? pixels[i - 1] : (unsigned char)below(&seed, 256);
    const size_t count = runs_of_picture(&(cutout_image){pixels, WIDTH, HEIGHT, 0, CUTOUT_GREY}, runs, WIDTH * HEIGHT);
    job work = blank_job();
    assert_true(paint_job(&work, &(mark){NULL, 1, MARK_TRIMAP, WIDTH, count, runs}, NULL));
    assert_memory_equal(work.trimap.image.pixels, pixels, sizeof pixels);
    assert_in_range(count, HEIGHT, sizeof pixels / 10);
    job_free(&work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stroke_covers_the_pixels_within_its_radius),
        cmocka_unit_test(the_newest_lasso_rules_out_what_it_does_not_wind_round),
        cmocka_unit_test(repainting_what_differs_equals_painting_afresh),
        cmocka_unit_test(a_picture_survives_as_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
