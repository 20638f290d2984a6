#include "segment/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_A_PIXEL = 8, DEEPEST = 15 };

shape disc(float x, float y, float radius) {
    return (shape){x, y, x, y, radius, false};
}

shape hole(float x, float y, float radius) {
    return (shape){x, y, x, y, radius, true};
}

shape line(float x0, float y0, float x1, float y1, float width) {
    return (shape){x0, y0, x1, y1, width / 2, false};
}

shape ray(float x, float y, float angle, float from, float to, float width) {
    const float dx = cosf(2 * (float)M_PI * angle), dy = sinf(2 * (float)M_PI * angle);
    return line(x + from * dx, y + from * dy, x + to * dx, y + to * dy, width);
}

static float within(float value, float lowest, float highest) {
    return value < lowest ? lowest : value > highest ? highest : value;
}

static float depth_in(const shape *part, int x, int y) {
    const float dx = part->x1 - part->x0, dy = part->y1 - part->y0, u = (float)x - part->x0, v = (float)y - part->y0;
    const float along = within((u * dx + v * dy) / (dx * dx + dy * dy + 1e-6F), 0, 1);
    return part->radius - sqrtf((u - along * dx) * (u - along * dx) + (v - along * dy) * (v - along * dy));
}

static cutout_box surroundings(const shape *part, const cutout_image *image) {
    const float reach = part->radius + DEEPEST + 1, width = (float)image->width, height = (float)image->height;
    const int left = (int)within(fminf(part->x0, part->x1) - reach, 0, width);
    const int top = (int)within(fminf(part->y0, part->y1) - reach, 0, height);
    return (cutout_box){left, top, (int)within(fmaxf(part->x0, part->x1) + reach, 0, width) - left,
                        (int)within(fmaxf(part->y0, part->y1) + reach, 0, height) - top};
}

static void add_shape(const scene *made, const shape *part) {
    const cutout_box near = surroundings(part, &made->picture);
    for (int y = near.y; y < near.y + near.height; y++) {
        for (int x = near.x; x < near.x + near.width; x++) {
            signed char *depth = &made->depths[(size_t)y * made->picture.width + x];
            const int own = (int)(STEPS_A_PIXEL * within(depth_in(part, x, y), -DEEPEST, DEEPEST));
            if (part->is_hole ? -own < *depth : own > *depth)
                *depth = (signed char)(part->is_hole ? -own : own);
        }
    }
}

float depth_at(const scene *given, int x, int y) {
    return (float)given->depths[(size_t)y * given->picture.width + x] / STEPS_A_PIXEL;
}

// From -1 to 1 and back, once for each whole number.
static float zigzag(float phase) {
    return 4 * fabsf(phase - (float)(int)phase - 0.5F) - 1;
}

static void render(const scene *made) {
    static const float subject[3] = {190, 110, 60}, ground[3] = {80, 125, 140}, mottle[3] = {8, 14, -16};
    const cutout_image *picture = &made->picture;
    uint64_t seed = 1;
    for (int y = 0; y < picture->height; y++) {
        unsigned char *out = cutout_image_row(picture, y);
        for (int x = 0; x < picture->width; x++) {
            const float u = (float)x / (float)picture->width, v = (float)y / (float)picture->height;
            const float alpha = within(depth_at(made, x, y) + 0.5F, 0, 1), light = 1.1F - 0.1F * u - 0.15F * v;
            const float blotch = zigzag(7 * u + 2 * v) * zigzag(u + 6 * v), grain = 12 * zigzag(9 * u + 13 * v);
            const uint64_t noise = next_random(&seed);
            for (int c = 0; c < 3; c++) {
                const float clean = alpha * (subject[c] + grain) + (1 - alpha) * (ground[c] + mottle[c] * blotch);
                *out++ = (unsigned char)(light * clean + (float)(noise >> 8 * c & 15) - 7);
            }
        }
    }
}

scene make_scene(cutout_context *context, int width, int height, const shape *shapes, size_t count) {
    scene made = {new_image(width, height, CUTOUT_RGB, 0),
                  new_image(width, height, CUTOUT_GREY, -DEEPEST * STEPS_A_PIXEL).pixels, NULL};
    for (size_t i = 0; i < count; i++)
        add_shape(&made, &shapes[i]);
    render(&made);
    assert_ok(cutout_photo_create(context, &made.picture, &made.photo, &test_error));
    return made;
}

void free_scene(scene *made) {
    cutout_photo_destroy(made->photo);
    free(made->picture.pixels);
    free(made->depths);
}

const cutout_box figure_box = {75, 35, 180, 170};

scene make_figure(cutout_context *context) {
    const shape parts[] = {line(135, 145, 180, 140, 100), disc(210, 80, 36)};
    return make_scene(context, 321, 241, parts, 2);
}

cutout_image new_image(int width, int height, cutout_format format, int value) {
    cutout_image image = {.width = width, .height = height, .format = format};
    image.pixels = malloc(bytes_of(&image));
    if (!image.pixels)
        abort();
    memset(image.pixels, value, bytes_of(&image));
    return image;
}

cutout_image random_image(const int size[2], cutout_format format, uint64_t *seed) {
    const cutout_image image = new_image(size[0], size[1], format, 0);
    for (size_t i = 0; i < bytes_of(&image); i++)
        ((unsigned char *)image.pixels)[i] = (unsigned char)next_random(seed);
    return image;
}

size_t bytes_of(const cutout_image *image) {
    return (size_t)image->width * image->height * cutout_format_size(image->format);
}

unsigned char *pixel_at(const cutout_image *image, int x, int y) {
    return cutout_image_row(image, y) + (size_t)x * cutout_format_size(image->format);
}

void paint(const cutout_image *grey, shape brush, int value) {
    const cutout_box near = surroundings(&brush, grey);
    for (int y = near.y; y < near.y + near.height; y++)
        for (int x = near.x; x < near.x + near.width; x++)
            if (depth_in(&brush, x, y) >= 0)
                *pixel_at(grey, x, y) = (unsigned char)value;
}

cutout_image blank_trimap(const scene *given) {
    return new_image(given->picture.width, given->picture.height, CUTOUT_GREY, CUTOUT_UNDECIDED);
}

cutout_image box_trimap(const scene *given, cutout_box box) {
    const cutout_image trimap = new_image(given->picture.width, given->picture.height, CUTOUT_GREY, 0);
    for (int y = box.y; y < box.y + box.height; y++)
        memset(pixel_at(&trimap, box.x, y), CUTOUT_UNDECIDED, box.width);
    return trimap;
}

cutout_image band_trimap(const scene *given, float reach) {
    const cutout_image trimap = new_image(given->picture.width, given->picture.height, CUTOUT_GREY, 0);
    for (int y = 0; y < trimap.height; y++) {
        for (int x = 0; x < trimap.width; x++) {
            const float depth = depth_at(given, x, y);
            *pixel_at(&trimap, x, y) = depth >= reach ? 255 : depth < -reach ? 0 : CUTOUT_UNDECIDED;
        }
    }
    return trimap;
}

result solve(cutout_photo *photo, cutout_hints hints, const cutout_segment_settings *settings) {
    result solved = {0};
    assert_ok(cutout_segment(photo, &hints, settings, &solved.summary, &test_error));
    solved.mask = new_image(solved.summary.width, solved.summary.height, CUTOUT_GREY, 1);
    solved.probability = new_image(solved.summary.width, solved.summary.height, CUTOUT_GREY, 1);
    assert_ok(cutout_photo_mask(photo, &solved.mask, &test_error));
    assert_ok(cutout_photo_probability(photo, &solved.probability, &test_error));
    return solved;
}

void free_result(result *solved) {
    free(solved->mask.pixels);
    free(solved->probability.pixels);
}

static int count_differences(const cutout_image *a, const cutout_image *b) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    int count = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            count += *pixel_at(a, x, y) != *pixel_at(b, x, y);
    return count;
}

void assert_same_result(const result *expected, result found) {
    assert_int_equal(found.summary.kind, expected->summary.kind);
    assert_int_equal(count_differences(&found.mask, &expected->mask), 0);
    assert_int_equal(count_differences(&found.probability, &expected->probability), 0);
    assert_near(found.summary.confidence, expected->summary.confidence, 0);
    for (int i = 0; i < 2; i++)
        assert_near(found.summary.thresholds[i].mean, expected->summary.thresholds[i].mean, 0);
    free_result(&found);
}

double overlap(const scene *given, const cutout_image *mask) {
    double both = 0, either = 0;
    for (int y = 0; y < mask->height; y++) {
        const unsigned char *row = cutout_image_row(mask, y);
        for (int x = 0; x < mask->width; x++) {
            both += row[x] && depth_at(given, x, y) >= 0;
            either += row[x] || depth_at(given, x, y) >= 0;
        }
    }
    return both / either;
}

int count_wrong(const scene *given, const cutout_image *mask, float margin) {
    int count = 0;
    for (int y = 0; y < mask->height; y++) {
        const unsigned char *row = cutout_image_row(mask, y);
        for (int x = 0; x < mask->width; x++)
            count += (row[x] ? -depth_at(given, x, y) : depth_at(given, x, y)) > margin;
    }
    return count;
}

double share_held(const cutout_image *mask, shape part) {
    const cutout_box near = surroundings(&part, mask);
    double held = 0, area = 0;
    for (int y = near.y; y < near.y + near.height; y++) {
        for (int x = near.x; x < near.x + near.width; x++) {
            if (depth_in(&part, x, y) < 0)
                continue;
            held += *pixel_at(mask, x, y) == 255;
            area++;
        }
    }
    return held / area;
}

void check_bounds(double value, double least, double most, const char *what, const char *file, int line) {
    if (value >= least && value <= most)
        return;
    print_error("%s is %g, beyond %g\n", what, value, value < least ? least : most);
    _fail(file, line);
}
