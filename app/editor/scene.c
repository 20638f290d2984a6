// The layers are sampled into planes of the canvas's size. Shading then makes each row of the output from them.
#include "editor/scene.h"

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

static cutout_box whole_canvas(const scene *self) {
    return box_of_image(plane(self, PLANE_OUTPUT));
}

// Rounding and smoothing reach a pixel or two beyond a box.
static cutout_box on_canvas(const scene *self, cutout_box box) {
    return box_intersection(box_grown(view_box(&self->settings.view, box), 2), whole_canvas(self));
}

static void fill_surround(uint32_t *output, int first, int end) {
    for (int x = first; x < end; x++)
        output[x] = SURROUND_COLOUR;
}

static canvas_row row_of(const scene *self, const cutout_image *extras, int y) {
    const cutout_image *cover = plane(self, PLANE_COVER);
    const int unit = self->settings.unit;
    const bool has_hints = self->settings.marks || self->settings.stroke;
    return (canvas_row){.y = y,
                        .width = cover->width,
                        .output = (void *)cutout_image_row(plane(self, PLANE_OUTPUT), y),
                        .photo = cutout_image_row(plane(self, PLANE_PHOTO), y),
                        .extra = extras ? cutout_image_row(extras, y) : NULL,
                        .weight = cutout_image_row(plane(self, PLANE_WEIGHT), y),
                        .cover = cutout_image_row(cover, y),
                        .above = cutout_image_row(cover, y >= unit ? y - unit : y),
                        .below = cutout_image_row(cover, y + unit < cover->height ? y + unit : y),
                        .labels = has_hints ? cutout_image_row(plane(self, PLANE_LABELS), y) : NULL,
                        .edges = cutout_image_row(plane(self, PLANE_EDGES), y)};
}

static void shade(const scene *self, const shown *pictures, cutout_box part) {
    const scene_settings *settings = &self->settings;
    const result *full = &pictures->result;
    const bool is_cut = full->alpha.count || pictures->preview.mask.count;
    const shading style = {is_cut ? settings->mode : VIEW_ORIGINAL, settings->solid, settings->unit,
                           pictures->photo.opaque};
    const extra needed = extra_of_mode(settings->mode);
    const cutout_image extras = extra_plane(self, needed);
    const bool has_extra = needed == full->extra_kind;
    const cutout_box area = has_extra && needed == EXTRA_CUTOUT ? full->frame : pictures->photo.area;
    const cutout_box inside = box_intersection(part, view_box(&settings->view, area));
    for (int y = part.y; y < part.y + part.height; y++) {
        canvas_row row = row_of(self, has_extra ? &extras : NULL, y);
        const bool meets_photo = y >= inside.y && y < inside.y + inside.height;
        row.first = meets_photo ? inside.x : part.x;
        row.end = meets_photo ? inside.x + inside.width : part.x;
        fill_surround(row.output, part.x, row.first);
        shade_row(&style, &row);
        fill_surround(row.output, row.end, part.x + part.width);
    }
}

static void lay_preview_over_alpha(const scene *self, cutout_box part) {
    for (int y = part.y; y < part.y + part.height; y++) {
        const unsigned char *alpha = cutout_image_row(plane(self, PLANE_ALPHA), y);
        const unsigned char *mask = cutout_image_row(plane(self, PLANE_MASK), y);
        const unsigned char *weight = cutout_image_row(plane(self, PLANE_WEIGHT), y);
        unsigned char *restrict cover = cutout_image_row(plane(self, PLANE_COVER), y);
        for (int x = part.x; x < part.x + part.width; x++)
            cover[x] = (unsigned char)((uint16_t)(alpha[x] * (255 - weight[x]) + mask[x] * weight[x]) / 255);
    }
}

static bool sample(const scene *self, const layer *source, int index, cutout_box part, app_error *error) {
    return layer_sample(source, &self->settings.view, part, plane(self, index), error);
}

static bool sample_result(const scene *self, const result *full, app_error *error) {
    const cutout_image extras = extra_plane(self, full->extra_kind);
    return sample(self, &full->alpha, PLANE_ALPHA, whole_canvas(self), error) &&
           (!full->extra.count || layer_sample(&full->extra, &self->settings.view, whole_canvas(self), &extras, error));
}

// Gives the part of the canvas that looks different for it. A stroke's preview changes little, and so costs little.
static bool sample_layers(scene *self, const shown *pictures, bool moved, cutout_box *sampled, app_error *error) {
    const patch *preview = &pictures->preview;
    const bool new_photo = moved || self->photo_version != pictures->photo_version;
    const bool new_result = moved || self->result_version != pictures->result_version;
    const bool new_preview = self->preview_version != pictures->preview_version;
    const cutout_box previews = new_preview ? box_union(self->preview_bounds, preview->bounds) : (cutout_box){0};
    const cutout_box part = new_result ? whole_canvas(self) : on_canvas(self, previews);
    if ((new_photo && !sample(self, &pictures->photo, PLANE_PHOTO, whole_canvas(self), error)) ||
        (new_result && !sample_result(self, &pictures->result, error)) ||
        !sample(self, &preview->mask, PLANE_MASK, part, error) ||
        !sample(self, &preview->weight, PLANE_WEIGHT, part, error))
        return false;
    lay_preview_over_alpha(self, part);
    self->preview_bounds = preview->bounds;
    self->photo_version = pictures->photo_version;
    self->result_version = pictures->result_version;
    self->preview_version = pictures->preview_version;
    *sampled = new_photo ? whole_canvas(self) : box_grown(part, self->settings.unit); // the outline's reach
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

bool scene_update(scene *self, const shown *pictures, const scene_settings *settings, cutout_box *changed,
                  app_error *error) {
    if (!resize(self, settings->view.width, settings->view.height, error))
        return false;
    const scene_settings before = self->settings;
    const bool moved = !views_match(&before.view, &settings->view);
    const bool restyled =
        before.mode != settings->mode || before.solid != settings->solid || before.unit != settings->unit;
    const cutout_box stroke_bounds = settings->stroke ? mark_bounds(settings->stroke) : (cutout_box){0};
    const cutout_box hints_change =
        box_union(marks_difference(before.marks, settings->marks), box_union(self->stroke_bounds, stroke_bounds));
    self->settings = *settings;
    self->stroke_bounds = stroke_bounds;
    const cutout_box whole = whole_canvas(self), repainted = moved ? whole : on_canvas(self, hints_change);
    cutout_box sampled = {0};
    if (!sample_layers(self, pictures, moved, &sampled, error) ||
        (repainted.width && !paint_hints(self, repainted, error))) {
        scene_free(self);
        return false;
    }
    *changed = restyled ? whole : box_intersection(whole, box_union(sampled, repainted));
    shade(self, pictures, *changed);
    return true;
}

void scene_free(scene *self) {
    for (int i = 0; i < PLANES; i++)
        picture_free(&self->planes[i]);
    *self = (scene){0};
}
