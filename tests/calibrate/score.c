#include "calibrate/score.h"
#include "image/samples.h"

#include <string.h>

// Outlines match within 2 pixels at this size.
enum { WIDTH = 160, HEIGHT = 120, REACH = 2 };

typedef struct plane {
    unsigned char at[HEIGHT][WIDTH];
} plane;

static void paint(plane *grey, cutout_box box, int value) {
    for (int y = box.y; y < box.y + box.height; y++)
        memset(&grey->at[y][box.x], value, (size_t)box.width);
}

static mask_score score_of(plane *mask, plane *truth, plane *trimap) {
    const cutout_image images[] = {{mask, WIDTH, HEIGHT, 0, CUTOUT_GREY},
                                   {truth, WIDTH, HEIGHT, 0, CUTOUT_GREY},
                                   {trimap, WIDTH, HEIGHT, 0, CUTOUT_GREY}};
    mask_score score;
    assert_done(score_mask(&images[0], &images[1], trimap ? &images[2] : NULL, &score, &last_error));
    return score;
}

static void assert_score(mask_score score, double iou, double error, double boundary) {
    assert_near(score.iou, iou, 1e-9);
    assert_near(score.error, error, 1e-9);
    assert_near(score.boundary, boundary, 1e-9);
}

static void half_planes_have_known_scores(void **state) {
    (void)state;
    plane mask = {0}, truth = {0}, trimap = {0};
    assert_score(score_of(&mask, &truth, NULL), 100, 0, 100);
    paint(&truth, (cutout_box){0, 0, 40, HEIGHT}, 255);
    assert_score(score_of(&mask, &truth, NULL), 0, 25, 0);
    paint(&mask, (cutout_box){0, 0, 40 + REACH, HEIGHT}, 128);
    assert_score(score_of(&mask, &truth, NULL), 100.0 * 40 / 42, 100.0 * 2 / WIDTH, 100);
    paint(&mask, (cutout_box){0, 0, 50, HEIGHT}, 255);
    paint(&trimap, (cutout_box){30, 0, 40, HEIGHT}, 128);
    assert_score(score_of(&mask, &truth, &trimap), 80, 25, 0);
    paint(&truth, (cutout_box){40, 0, 20, HEIGHT}, 128);
    assert_score(score_of(&mask, &truth, NULL), 100, 0, 100);
}

static bool on_outline(const plane *grey, int x, int y) {
    return x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT &&
           ((x + 1 < WIDTH && grey->at[y][x] != grey->at[y][x + 1]) ||
            (y + 1 < HEIGHT && grey->at[y][x] != grey->at[y + 1][x]));
}

static double share_near(const plane *grey, const plane *other) {
    int all = 0, matched = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (!on_outline(grey, i % WIDTH, i / WIDTH))
            continue;
        bool near = false;
        for (int dy = -REACH; dy <= REACH; dy++)
            for (int dx = -REACH; dx <= REACH; dx++)
                near |= dx * dx + dy * dy <= REACH * REACH && on_outline(other, i % WIDTH + dx, i / WIDTH + dy);
        all++;
        matched += near;
    }
    return (double)matched / all;
}

static void the_boundary_score_is_that_of_a_plain_search(void **state) {
    (void)state;
    for (uint64_t trial = 0; trial < 20; trial++) {
        uint64_t seed = trial;
        plane planes[2] = {0};
        for (int i = 0; i < 24; i++) {
            const int x = (int)(next_random(&seed) % (WIDTH - 29)), y = (int)(next_random(&seed) % (HEIGHT - 19));
            paint(&planes[i % 2], (cutout_box){x, y, 30, 20}, 255);
        }
        const double precision = share_near(&planes[0], &planes[1]), recall = share_near(&planes[1], &planes[0]);
        assert_near(score_of(&planes[0], &planes[1], NULL).boundary, 200 * precision * recall / (precision + recall),
                    1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_planes_have_known_scores),
        cmocka_unit_test(the_boundary_score_is_that_of_a_plain_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
