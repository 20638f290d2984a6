// COCO run lengths and SVG outlines give their mask back exactly.
#include "image/samples.h"

#include <jansson.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 61, HEIGHT = 47, PIXELS = WIDTH * HEIGHT, SHAPES = 12, MAX_EDGES = 4 * PIXELS };

static unsigned char pixels[PIXELS];
static const picture mask = {.image = {pixels, WIDTH, HEIGHT, 0, CUTOUT_GREY}};

static double radius_of(double x, double y) {
    return hypot(x - 30.5, y - 23.5);
}

// A ring, nothing, everything, then noise of growing density.
static void draw(int shape) {
    uint64_t seed = shape;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const double radius = radius_of(x + 0.5, y + 0.5);
            const bool covered = shape == 0  ? radius >= 9 && radius < 20
                                 : shape < 3 ? shape == 2
                                             : next_uniform(&seed) < (shape - 2) / 10.0;
            pixels[y * WIDTH + x] = 255 * covered;
        }
    }
}

static void expect_runs(const char *text) {
    long runs[PIXELS + 1], at = 0;
    for (int count = 0; *text; count++) {
        long value = 0, weight = 1;
        int group;
        do {
            group = *text++ - '0';
            value += weight * (group & 31);
            weight *= 32;
        } while (group & 32);
        runs[count] = value - (group & 16 ? weight : 0) + (count > 2 ? runs[count - 2] : 0);
        assert_in_range(runs[count], 0, PIXELS - at);
        for (const long end = at + runs[count]; at < end; at++)
            assert_int_equal(pixels[at % HEIGHT * WIDTH + at / HEIGHT], count % 2 * 255);
    }
    assert_int_equal(at, PIXELS);
}

static void coco_round_trips(void **state) {
    (void)state;
    for (int shape = 0; shape < SHAPES; shape++) {
        draw(shape);
        byte_array file = encode(&mask, FORMAT_COCO);
        json_t *record = json_loadb((char *)file.data, file.size, 0, NULL);
        int height, width;
        const char *counts;
        assert_int_equal(json_unpack(record, "{s:[ii], s:s}", "size", &height, &width, "counts", &counts), 0);
        assert_true(height == HEIGHT && width == WIDTH);
        expect_runs(counts);
        json_decref(record);
        bytes_free(&file);
    }
}

static void coco_matches_pycocotools(void **state) {
    (void)state;
    draw(0);
    byte_array counts;
    assert_done(coco_counts(&mask.image, &counts, &last_error));
    assert_string_equal((char *)counts.data,
                        "f`0=P14L4M2M4M2N2O0O2N2O0O["
                        "ON01O10N040KO70IO90G090G090G090G090G090G090G090G090G170I150L020O1O02e0101N2N101N2N3L3N3L4Lf?");
    bytes_free(&counts);
}

typedef struct outline {
    int loops, count;
    double edges[MAX_EDGES][4];
} outline;

static const outline *trace(void) {
    static outline path;
    path.loops = path.count = 0;
    byte_array file = encode(&mask, FORMAT_SVG);
    assert_true(find_text(&file, "viewBox=\"0 0 61 47\"") > 0);
    double start[2] = {0}, from[2] = {0}, to[2];
    for (char *at = (char *)file.data + find_text(&file, " d=\"") + 4; *at != '"'; at += *at == '\n') {
        const char command = *at++;
        assert_non_null(strchr("MLZ", command));
        for (int i = 0; i < 2; i++)
            to[i] = command == 'Z' ? start[i] : strtod(at, &at);
        if (command == 'M')
            memcpy(start, to, sizeof to);
        else
            memcpy(path.edges[path.count++], (double[]){from[0], from[1], to[0], to[1]}, sizeof *path.edges);
        path.loops += command == 'Z';
        memcpy(from, to, sizeof to);
    }
    bytes_free(&file);
    return &path;
}

static int winding(const outline *path, double x, double y) {
    int turns = 0;
    for (int i = 0; i < path->count; i++) {
        const double *edge = path->edges[i];
        if ((edge[1] > y) != (edge[3] > y) && edge[0] + (y - edge[1]) / (edge[3] - edge[1]) * (edge[2] - edge[0]) > x)
            turns += edge[3] > y ? 1 : -1;
    }
    return turns;
}

static void svg_fills_exactly_the_mask_under_either_rule(void **state) {
    (void)state;
    for (int shape = 0; shape < SHAPES; shape++) {
        draw(shape);
        const outline *path = trace();
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                assert_int_equal(255 * winding(path, x + 0.5, y + 0.5), pixels[y * WIDTH + x]);
    }
}

static void a_soft_ring_gives_two_smooth_loops(void **state) {
    (void)state;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            pixels[y * WIDTH + x] =
                (unsigned char)fmin(255, fmax(0, 128 + 100 * (5 - fabs(radius_of(x + 0.5, y + 0.5) - 15))));
    const outline *path = trace();
    assert_int_equal(path->loops, 2);
    assert_in_range(path->count, 24, 60);
    for (int i = 0; i < path->count; i++)
        assert_near(fabs(radius_of(path->edges[i][0], path->edges[i][1]) - 15), 5, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coco_round_trips),
        cmocka_unit_test(coco_matches_pycocotools),
        cmocka_unit_test(svg_fills_exactly_the_mask_under_either_rule),
        cmocka_unit_test(a_soft_ring_gives_two_smooth_loops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
