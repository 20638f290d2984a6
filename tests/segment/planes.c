// The kernels that read hints and halve the photo and its labels, against plain twins on seeded odd sizes.
#include "segment/bare.h"
#include "segment/scene.h"

#include <stdlib.h>

enum { MOST_PIXELS = 80 * 40 };

static const int sizes[][2] = {{1, 1}, {2, 7}, {15, 3}, {16, 4}, {33, 18}, {67, 9}};

// A view of `bytes`, which take the plane.
static cutout_image read_plane(const cutout_buffer *plane, plane_size size, cutout_format format, void *bytes) {
    const size_t element = cutout_format_size(format);
    assert_true(cutout_buffer_read(plane, 0, element * area_of(size), bytes));
    return (cutout_image){
        .pixels = bytes, .width = size.width, .height = size.height, .stride = element * size.stride, .format = format};
}

typedef struct hinted {
    cutout_image picture, trimap;
    cutout_box box;
    cutout_photo *photo;
} hinted;

// Trimap values crowd round the two limits, and one pixel in eight is transparent.
static hinted read_random_hints(cutout_context *context, const int size[2], uint64_t *seed) {
    static const unsigned char values[] = {0, 32, 33, 33, 127, 128, 128, 129, 223, 223, 224, 255};
    hinted made = {random_image(size, CUTOUT_RGBA, seed),
                   random_image(size, CUTOUT_GREY, seed),
                   {size[0] / 4, size[1] / 5, size[0] - size[0] / 3, size[1]},
                   NULL};
    for (int y = 0; y < size[1]; y++) {
        for (int x = 0; x < size[0]; x++) {
            *pixel_at(&made.trimap, x, y) = values[next_random(seed) % CUTOUT_COUNT(values)];
            pixel_at(&made.picture, x, y)[3] *= next_random(seed) % 8 > 0;
        }
    }
    assert_ok(cutout_photo_create(context, &made.picture, &made.photo, &test_error));
    if (!made.photo)
        abort();
    made.photo->solver->program = bare_solver(context).program;
    cutout_read_hints(made.photo->solver, &(cutout_hints){.trimap = &made.trimap, .box = &made.box});
    return made;
}

static void free_hinted(hinted *made) {
    cutout_photo_destroy(made->photo);
    free(made->picture.pixels);
    free(made->trimap.pixels);
}

static bool holds(cutout_box box, int x, int y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

static int plain_label(const hinted *given, int x, int y) {
    const int value = *pixel_at(&given->trimap, x, y);
    if (value >= CUTOUT_FOREGROUND_MIN)
        return LABEL_FOREGROUND;
    return value > CUTOUT_BACKGROUND_MAX && holds(given->box, x, y) ? LABEL_UNDECIDED : LABEL_BACKGROUND;
}

static cutout_box including(cutout_box box, int x, int y) {
    if (box.width == 0)
        return (cutout_box){x, y, 1, 1};
    const int left = x < box.x ? x : box.x, right = x < box.x + box.width ? box.x + box.width : x + 1;
    return (cutout_box){left, box.y, right - left, y + 1 - box.y};
}

static void hints_become_labels_and_bounds(void **state) {
    for (uint64_t i = 0, seed = 2; i < CUTOUT_COUNT(sizes); i++) {
        hinted given = read_random_hints(*state, sizes[i], &seed);
        unsigned char bytes[MOST_PIXELS];
        const cutout_image labels =
            read_plane(given.photo->labels, cutout_plane_size(sizes[i][0], sizes[i][1]), CUTOUT_GREY, bytes);
        cutout_box bounds = {0};
        for (int y = 0; y < labels.height; y++) {
            for (int x = 0; x < labels.width; x++) {
                const int label = plain_label(&given, x, y);
                assert_int_equal(*pixel_at(&labels, x, y),
                                 pixel_at(&given.picture, x, y)[3] ? label : LABEL_BACKGROUND);
                bounds = label == LABEL_UNDECIDED ? including(bounds, x, y) : bounds;
            }
        }
        assert_memory_equal(&given.photo->solver->undecided, &bounds, sizeof bounds);
        free_hinted(&given);
    }
}

// The border repeats. Colours are rounded means; any label wins over none, and opposite ones cancel.
static int plain_half(const cutout_image *fine, int x, int y, int channel) {
    int sum = 2;
    bool seen[256] = {0};
    for (int corner = 0; corner < 4; corner++) {
        const int u = 2 * x + corner % 2, v = 2 * y + corner / 2;
        const int value = pixel_at(fine, u - (u == fine->width), v - (v == fine->height))[channel];
        sum += value;
        seen[value] = true;
    }
    if (fine->format == CUTOUT_RGBA)
        return sum / 4;
    return seen[0] == seen[255] ? LABEL_UNDECIDED : seen[0] ? LABEL_BACKGROUND : LABEL_FOREGROUND;
}

static void assert_halved(const level *from, const level *to, cutout_format format) {
    uint32_t words[2][MOST_PIXELS];
    const bool colours = format == CUTOUT_RGBA;
    const cutout_image fine = read_plane(colours ? from->pixels : from->labels, from->size, format, words[0]);
    const cutout_image coarse = read_plane(colours ? to->pixels : to->labels, to->size, format, words[1]);
    assert_int_equal(coarse.width, (fine.width + 1) / 2);
    assert_int_equal(coarse.height, (fine.height + 1) / 2);
    for (int y = 0; y < coarse.height; y++)
        for (int x = 0; x < coarse.width; x++)
            for (int c = 0; c < cutout_format_size(format); c++)
                assert_int_equal(pixel_at(&coarse, x, y)[c], plain_half(&fine, x, y, c));
}

static void each_level_halves_the_one_before(void **state) {
    for (uint64_t i = 0, seed = 3; i < CUTOUT_COUNT(sizes); i++) {
        hinted given = read_random_hints(*state, sizes[i], &seed);
        for (int index = 1; index <= 3; index++) {
            const level *coarse = cutout_level(given.photo->solver, index);
            assert_halved(coarse - 1, coarse, CUTOUT_RGBA);
            assert_halved(coarse - 1, coarse, CUTOUT_GREY);
        }
        free_hinted(&given);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hints_become_labels_and_bounds),
        cmocka_unit_test(each_level_halves_the_one_before),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
