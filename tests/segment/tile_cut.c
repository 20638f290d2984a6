// The cut over a list of tiles, against the same energy on a plain graph of the whole image.
#include "segment/bare.h"
#include "segment/mincut.h"
#include "segment/scene.h"

#include <math.h>
#include <string.h>

enum { STRIDE = 48, ROWS = 48, PIXELS = STRIDE * ROWS, TILES = PIXELS / TILE_AREA, UNIT = 1 << 16 };

static const float smoothness = 1.5F, contrast = 15;

typedef struct posed {
    plane_size size;
    unsigned char pixels[PIXELS][4], mask[PIXELS], expected[PIXELS];
    float evidence[PIXELS];
} posed;

static int tile_of(const posed *given, int at) {
    return at / given->size.stride / TILE * (given->size.stride / TILE) + at % given->size.stride / TILE;
}

static bool is_real(const posed *given, int at) {
    return at % given->size.stride < given->size.width && at / given->size.stride < given->size.height;
}

// Lists the tiles that hold free pixels, last first.
static void cut_in_tiles(cutout_context *context, const posed *given, unsigned char mask[PIXELS]) {
    const size_t area = area_of(given->size);
    int tiles[TILES], count = 0;
    float evidence[TILES][TILE_AREA] = {0};
    for (int tile = TILES - 1; tile >= 0; tile--) {
        bool busy = false;
        for (int at = 0; at < (int)area; at++) {
            if (tile_of(given, at) != tile)
                continue;
            evidence[count][at / given->size.stride % TILE * TILE + at % TILE] = given->evidence[at];
            busy |= is_real(given, at) && given->mask[at] == LABEL_UNDECIDED;
        }
        tiles[count] = tile;
        count += busy;
    }
    solver s = bare_solver(context);
    cutout_buffer *buffers[] = {
        cutout_buffer_upload(context, given->mask, area), cutout_buffer_upload(context, given->pixels, 4 * area),
        cutout_buffer_upload(context, given->expected, area), cutout_buffer_upload(context, tiles, sizeof(int) * count),
        cutout_buffer_upload(context, evidence, sizeof evidence)};
    const tile_cut cut = {.size = given->size,
                          .pixels = buffers[1],
                          .expected = buffers[2],
                          .tiles = tiles,
                          .tile_count = count,
                          .tile_list = buffers[3],
                          .evidence = buffers[4],
                          .smoothness = smoothness,
                          .contrast = contrast};
    cutout_cut_tiles(&s, &cut, buffers[0]);
    cutout_buffer_read(buffers[0], 0, area, mask);
    for (size_t i = 0; i < CUTOUT_COUNT(buffers); i++)
        cutout_buffer_destroy(buffers[i]);
    assert_ok(cutout_context_wait(context, &test_error));
}

static double price_of_parting(const unsigned char *a, const unsigned char *b) {
    const double red = a[0] - b[0], green = a[1] - b[1], blue = a[2] - b[2];
    const double distance = pow(0.3 * red + 0.5 * green + 0.2 * blue, 2) + pow(1.5 * (red - green), 2) +
                            pow(0.6 * (red + green) - 1.2 * blue, 2);
    return smoothness / (1 + distance / (contrast * contrast));
}

// Every pixel is a node, and decided ones are tied to their side.
static cut_problem plain_graph(const posed *given) {
    static const int dx[] = {1, -1, 0, 1}, dy[] = {0, 1, 1, 1};
    static int terminals[PIXELS];
    static cut_edge edges[4 * PIXELS];
    cut_problem problem = {(int)area_of(given->size), 0, terminals, edges};
    for (int at = 0; at < problem.node_count; at++) {
        const int state = given->mask[at];
        terminals[at] = (int)(UNIT * (state == LABEL_UNDECIDED ? given->evidence[at] : state ? 100.0F : -100.0F));
        for (int link = 0; link < 4 && is_real(given, at); link++) {
            const int x = at % given->size.stride + dx[link], other = at + dy[link] * given->size.stride + dx[link];
            if (x < 0 || x >= given->size.width || !is_real(given, other))
                continue;
            const double price = price_of_parting(given->pixels[at], given->pixels[other]) / hypot(dx[link], dy[link]);
            edges[problem.edge_count++] = (cut_edge){at, other, (int)(UNIT * price)};
        }
    }
    return problem;
}

// How much more than `best` a labelling of the real pixels costs.
static double extra_cost(const posed *given, const cut_problem *problem, const unsigned char *mask,
                         const unsigned char *best) {
    double extra = 0;
    for (int at = 0; at < problem->node_count; at++)
        extra += is_real(given, at) ? (double)problem->terminals[at] * (best[at] - !!mask[at]) : 0;
    for (const cut_edge *edge = problem->edges; edge < problem->edges + problem->edge_count; edge++)
        extra += edge->capacity * ((mask[edge->a] != mask[edge->b]) - (best[edge->a] != best[edge->b]));
    return extra / UNIT;
}

// The padding is random too. One tile has no free pixel, if there are several.
static void pose_at_random(posed *made, uint64_t *seed) {
    const int quiet_tile = 1 + (int)(next_random(seed) % 4);
    for (int at = 0; at < PIXELS; at++) {
        const uint64_t bits = next_random(seed);
        for (int c = 0; c < 4; c++)
            made->pixels[at][c] = 100 + (bits >> 8 * c & 15);
        const bool decided = at > 0 && (next_uniform(seed) < 0.2 || tile_of(made, at) == quiet_tile);
        made->mask[at] = !decided ? LABEL_UNDECIDED : bits >> 63 ? LABEL_FOREGROUND : LABEL_BACKGROUND;
        made->expected[at] = LABEL_UNDECIDED;
        made->evidence[at] = 2 * (float)next_normal(seed);
    }
}

// Capacities are rounded to bytes on the device, so near ties may go the other way.
static void tiles_give_the_whole_images_cut(void **state) {
    static const int sizes[][2] = {{1, 1}, {16, 16}, {17, 33}, {48, 32}, {45, 35}, {3, 47}};
    static posed given;
    for (uint64_t i = 0, seed = 1; i < CUTOUT_COUNT(sizes); i++) {
        given.size = cutout_plane_size(sizes[i][0], sizes[i][1]);
        pose_at_random(&given, &seed);
        unsigned char mask[PIXELS], best[PIXELS];
        cut_in_tiles(*state, &given, mask);
        const cut_problem problem = plain_graph(&given);
        cutout_minimum_cut(*state, &problem, best);
        for (int at = 0; at < problem.node_count; at++)
            if (is_real(&given, at))
                assert_int_equal(mask[at], given.mask[at] == LABEL_UNDECIDED ? 255 * !!mask[at] : given.mask[at]);
        assert_near(extra_cost(&given, &problem, mask, best), 0, 0.05);
    }
}

// A square of free pixels with strong evidence for `side`.
static void pose_square(posed *made, int left, int top, int length, int side) {
    for (int at = top * STRIDE; at < (top + length) * STRIDE; at += STRIDE) {
        for (int x = left; x < left + length; x++) {
            made->mask[at + x] = LABEL_UNDECIDED;
            made->evidence[at + x] = side ? 20 : -20;
        }
    }
}

static void specks_that_are_neither_expected_nor_attached_are_dropped(void **state) {
    static posed given = {.size = {STRIDE, ROWS, STRIDE}};
    for (int side = 0; side <= 255; side += 255) {
        memset(given.expected, 255 - side, PIXELS);
        pose_square(&given, 0, 0, ROWS, 255 - side);
        for (int corner = 15; corner < ROWS - 3; corner += 8)
            pose_square(&given, corner, corner, 3, side);
        given.expected[25 * STRIDE + 25] = (unsigned char)side;
        given.mask[30 * STRIDE + 30] = (unsigned char)side;
        unsigned char mask[PIXELS];
        cut_in_tiles(*state, &given, mask);
        assert_int_equal(mask[16 * STRIDE + 16], 255 - side);
        assert_int_equal(mask[23 * STRIDE + 23], side);
        assert_int_equal(mask[33 * STRIDE + 33], side);
        assert_int_equal(mask[40 * STRIDE + 40], 255 - side);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_give_the_whole_images_cut),
        cmocka_unit_test(specks_that_are_neither_expected_nor_attached_are_dropped),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
