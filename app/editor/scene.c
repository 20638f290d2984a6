// The layers are sampled into planes of the canvas's size. Shading then makes each row of the output from them.
#include "editor/scene.h"

#include <math.h>
#include <stdlib.h>

enum { OUTLINE_COLOUR = 0xffd84a, DIM_COLOUR = 0x0b1020, DIM = 170, HINT_TINT = 110, CHECKER_SIDE = 10 };

// One row of every plane. The cover is the alpha with the preview laid over it.
typedef struct row {
    int y, first, end;
    uint32_t *output;
    const unsigned char *photo, *extra, *weight, *cover, *labels, *edges;
} row;

static inline uint32_t pack(const unsigned char *pixel) {
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

// `share` is from 0 to 255. Red and blue share each multiplication.
static inline uint32_t mix(uint32_t from, uint32_t to, uint32_t share) {
    const uint32_t weight = share + (share >> 7), outer = 0xff00ff, inner = 0xff00;
    return (((from & outer) * (256 - weight) + (to & outer) * weight) >> 8 & outer) |
           (((from & inner) * (256 - weight) + (to & inner) * weight) >> 8 & inner);
}

static inline uint32_t over(const unsigned char *premultiplied, uint32_t ground) {
    return pack(premultiplied) + mix(ground, 0, premultiplied[3]);
}

static void fill_ground(const scene_settings *settings, const row *line) {
    const int side = CHECKER_SIDE * settings->unit;
    for (int x = line->first; x < line->end;) {
        const uint32_t checker = (x / side + line->y / side) % 2 ? 0xcfd2d8 : 0xf4f5f7;
        const uint32_t colour = settings->mode == VIEW_SOLID ? settings->solid : checker;
        for (const int end = (x / side + 1) * side; x < end && x < line->end; x++)
            line->output[x] = colour;
    }
}

static void shade_photo(const row *line) {
    for (ptrdiff_t x = line->first; x < line->end; x++)
        line->output[x] = over(line->photo + 4 * x, line->output[x]);
}

static void shade_overlay(const row *line) {
    for (ptrdiff_t x = line->first; x < line->end; x++) {
        const uint32_t photo = over(line->photo + 4 * x, line->output[x]);
        line->output[x] = mix(photo, DIM_COLOUR, (255U - line->cover[x]) * DIM >> 8);
    }
}

static void shade_cutout(const row *line, bool finished) {
    for (ptrdiff_t x = line->first; x < line->end; x++) {
        const uint32_t ground = line->output[x], rough = mix(ground, over(line->photo + 4 * x, ground), line->cover[x]);
        line->output[x] = finished ? mix(over(line->extra + 4 * x, ground), rough, line->weight[x]) : rough;
    }
}

static void shade_alpha(const row *line) {
    for (int x = line->first; x < line->end; x++)
        line->output[x] = line->cover[x] * 0x010101U;
}

// A grey photo that glows red, then yellow, as the probability nears a half.
static void shade_uncertainty(const row *line, bool known) {
    for (ptrdiff_t x = line->first; x < line->end; x++) {
        const unsigned char *pixel = line->photo + 4 * x;
        const uint32_t light = (pixel[0] + 2U * pixel[1] + pixel[2]) * (70U + line->cover[x] / 3) >> 10;
        const uint32_t doubt = known ? line->extra[x] * (255U - line->extra[x]) / 64 : 0;
        line->output[x] = mix(light * 0x010101, mix(0xe0306a, 0xffe14a, doubt), doubt < 128 ? 2 * doubt : 255);
    }
}

// The distance to where the cover is a half is about its difference from a half over its slope.
static void draw_outline(const cutout_image *cover, const row *line, int unit) {
    if (line->y < unit || line->y + unit >= cover->height)
        return;
    const unsigned char *above = cutout_image_row(cover, line->y - unit),
                        *below = cutout_image_row(cover, line->y + unit);
    const int end = line->end < cover->width - unit ? line->end : cover->width - unit;
    for (int x = line->first > unit ? line->first : unit; x < end; x++) {
        const int across = line->cover[x + unit] - line->cover[x - unit], down = below[x] - above[x];
        if (!across && !down)
            continue;
        const float slope = sqrtf((float)(across * across + down * down)) / 2;
        const float strength = 1.5F - fabsf((float)line->cover[x] - 127.5F) / slope;
        if (strength > 0)
            line->output[x] = mix(line->output[x], OUTLINE_COLOUR, strength < 1 ? (uint32_t)(255 * strength) : 255);
    }
}

static void tint_hints(const row *line) {
    for (int x = line->first; x < line->end; x++) {
        if (line->labels[x] != CUTOUT_UNDECIDED)
            line->output[x] = mix(line->output[x], line->labels[x] ? KEEP_COLOUR : REMOVE_COLOUR, HINT_TINT);
        if (line->edges[x])
            line->output[x] = mix(line->output[x], EDGE_COLOUR, HINT_TINT);
    }
}

static const cutout_image *plane(const scene *self, int index) {
    return &self->planes[index].image;
}

// The extra plane has room for colours, and holds either those or grey values.
static cutout_image extra_plane(const scene *self, extra kind) {
    cutout_image image = *plane(self, PLANE_EXTRA);
    image.format = kind == EXTRA_CUTOUT ? CUTOUT_RGBA : CUTOUT_GREY;
    image.stride = 0;
    return image;
}

static void shade_row(const scene *self, const shown *pictures, const row *line) {
    const scene_settings *settings = &self->settings;
    const bool solved = pictures->result.alpha.count || pictures->preview.mask.count;
    const bool has_extra = pictures->result.extra_kind == extra_of_mode(settings->mode);
    fill_ground(settings, line);
    switch (solved ? settings->mode : VIEW_ORIGINAL) {
    case VIEW_OVERLAY:
        shade_overlay(line);
        draw_outline(plane(self, PLANE_COVER), line, settings->unit);
        break;
    case VIEW_CHECKERBOARD:
    case VIEW_SOLID:
        shade_cutout(line, has_extra);
        break;
    case VIEW_ALPHA:
        shade_alpha(line);
        break;
    case VIEW_UNCERTAINTY:
        shade_uncertainty(line, has_extra);
        break;
    case VIEW_ORIGINAL:
        shade_photo(line);
        break;
    }
    if (settings->marks || settings->stroke)
        tint_hints(line);
}

static void shade(const scene *self, const shown *pictures, cutout_box part) {
    const result *full = &pictures->result;
    const bool finished = full->extra_kind == EXTRA_CUTOUT && extra_of_mode(self->settings.mode) == EXTRA_CUTOUT;
    const cutout_box area = finished ? full->frame : pictures->photo.area;
    const cutout_box inside = box_intersection(part, view_box(&self->settings.view, area));
    const cutout_image extras = extra_plane(self, full->extra_kind);
    for (int y = part.y; y < part.y + part.height; y++) {
        const row line = {.y = y,
                          .first = inside.x,
                          .end = inside.x + inside.width,
                          .output = (void *)cutout_image_row(plane(self, PLANE_OUTPUT), y),
                          .photo = cutout_image_row(plane(self, PLANE_PHOTO), y),
                          .extra = cutout_image_row(&extras, y),
                          .weight = cutout_image_row(plane(self, PLANE_WEIGHT), y),
                          .cover = cutout_image_row(plane(self, PLANE_COVER), y),
                          .labels = cutout_image_row(plane(self, PLANE_LABELS), y),
                          .edges = cutout_image_row(plane(self, PLANE_EDGES), y)};
        for (int x = part.x; x < part.x + part.width; x++)
            line.output[x] = SURROUND_COLOUR;
        if (y >= inside.y && y < inside.y + inside.height)
            shade_row(self, pictures, &line);
    }
}

static void lay_preview_over_alpha(const scene *self) {
    const unsigned char *alpha = plane(self, PLANE_ALPHA)->pixels, *mask = plane(self, PLANE_MASK)->pixels;
    const unsigned char *weight = plane(self, PLANE_WEIGHT)->pixels;
    unsigned char *restrict cover = plane(self, PLANE_COVER)->pixels;
    const size_t count = (size_t)self->settings.view.width * (size_t)self->settings.view.height;
    for (size_t i = 0; i < count; i++)
        cover[i] = (unsigned char)((uint16_t)(alpha[i] * (255 - weight[i]) + mask[i] * weight[i]) / 255);
}

// Says in `sampled` whether any plane changed.
static bool sample_layers(scene *self, const shown *pictures, bool moved, bool *sampled, app_error *error) {
    const view *seen = &self->settings.view;
    const bool photo = moved || self->photo_version != pictures->photo_version;
    const bool full = moved || self->result_version != pictures->result_version;
    const bool preview = moved || self->preview_version != pictures->preview_version;
    const cutout_image extras = extra_plane(self, pictures->result.extra_kind);
    if (photo && !layer_sample(&pictures->photo, seen, plane(self, PLANE_PHOTO), error))
        return false;
    if (full && !(layer_sample(&pictures->result.alpha, seen, plane(self, PLANE_ALPHA), error) &&
                  layer_sample(&pictures->result.extra, seen, &extras, error)))
        return false;
    if (preview && !(layer_sample(&pictures->preview.mask, seen, plane(self, PLANE_MASK), error) &&
                     layer_sample(&pictures->preview.weight, seen, plane(self, PLANE_WEIGHT), error)))
        return false;
    if (full || preview)
        lay_preview_over_alpha(self);
    self->photo_version = pictures->photo_version;
    self->result_version = pictures->result_version;
    self->preview_version = pictures->preview_version;
    *sampled = photo || full || preview;
    return true;
}

static bool paint_hints(const scene *self, cutout_box part, app_error *error) {
    const paint_target target = {.labels = *plane(self, PLANE_LABELS),
                                 .edges = *plane(self, PLANE_EDGES),
                                 .photo = self->settings.view.photo,
                                 .clip = part,
                                 .without_lasso = true};
    paint_clear(&target);
    return paint_marks(&target, self->settings.stroke ? self->settings.stroke : self->settings.marks, error);
}

static bool resize(scene *self, int width, int height, app_error *error) {
    if (plane(self, PLANES - 1)->width == width && plane(self, PLANES - 1)->height == height)
        return true;
    scene_free(self);
    for (int i = 0; i < PLANES; i++)
        if (!picture_create(&self->planes[i], width, height, i <= PLANE_EXTRA ? CUTOUT_RGBA : CUTOUT_GREY, error))
            return false;
    return true;
}

extra extra_of_mode(view_mode mode) {
    if (mode == VIEW_CHECKERBOARD || mode == VIEW_SOLID)
        return EXTRA_CUTOUT;
    return mode == VIEW_UNCERTAINTY ? EXTRA_PROBABILITY : EXTRA_NONE;
}

// Where the hints look different now, on the canvas. A stroke is never thinner than a pixel, hence the border.
static cutout_box hints_change(const scene *self, const scene_settings *now, cutout_box stroke_bounds) {
    const cutout_box strokes = box_union(self->stroke_bounds, stroke_bounds);
    const cutout_box box = view_box(&now->view, box_union(marks_difference(self->settings.marks, now->marks), strokes));
    return box.width ? (cutout_box){box.x - 1, box.y - 1, box.width + 2, box.height + 2} : box;
}

bool scene_update(scene *self, const shown *pictures, const scene_settings *settings, cutout_box *changed,
                  app_error *error) {
    const cutout_box whole = {0, 0, settings->view.width, settings->view.height};
    if (!resize(self, whole.width, whole.height, error))
        return false;
    const scene_settings *before = &self->settings;
    const bool moved = !views_match(&before->view, &settings->view);
    const bool restyled = before->mode != settings->mode || before->solid != settings->solid;
    const cutout_box stroke_bounds = settings->stroke ? mark_bounds(settings->stroke) : (cutout_box){0};
    const cutout_box repainted = moved ? whole : box_intersection(whole, hints_change(self, settings, stroke_bounds));
    self->settings = *settings;
    self->stroke_bounds = stroke_bounds;
    bool sampled = false;
    if (!sample_layers(self, pictures, moved, &sampled, error) ||
        (repainted.width && !paint_hints(self, repainted, error))) {
        scene_free(self);
        return false;
    }
    *changed = sampled || restyled ? whole : repainted;
    shade(self, pictures, *changed);
    return true;
}

void scene_free(scene *self) {
    for (int i = 0; i < PLANES; i++)
        picture_free(&self->planes[i]);
    *self = (scene){0};
}
