// The layers are sampled into planes of the canvas's size. Shading then makes each row of the output from them.
#include "editor/scene.h"

#include "base/parallel.h"
#include "editor/sample.h"

// What an update has to do, in parts of the canvas. Threads take bands of it.
typedef struct update {
    const scene *scene;
    const shown *pictures;
    cutout_box photo, result, preview, hints; // to be sampled or painted
    cutout_box changed;                       // to be shaded
} update;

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

// The rows of a band are counted from the top of what changes.
static cutout_box band_of(const update *work, size_t first, size_t end) {
    return (cutout_box){work->changed.x, work->changed.y + (int)first, work->changed.width, (int)(end - first)};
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

static bool shade_band(void *user, size_t first, size_t end) {
    const update *work = user;
    const scene *self = work->scene;
    const shown *pictures = work->pictures;
    const cutout_box part = band_of(work, first, end);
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
    return true;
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

static bool paint_hints(const scene *self, cutout_box part) {
    const paint_target target = {.labels = *plane(self, PLANE_LABELS),
                                 .edges = *plane(self, PLANE_EDGES),
                                 .photo = self->settings.view.photo,
                                 .clip = part,
                                 .without_lasso = true};
    paint_clear(&target);
    return !part.width ||
           paint_marks(&target, self->settings.stroke ? self->settings.stroke : self->settings.marks, NULL);
}

static bool sample_band(void *user, size_t first, size_t end) {
    const update *work = user;
    const scene *self = work->scene;
    const shown *pictures = work->pictures;
    const view *seen = &self->settings.view;
    const cutout_box band = band_of(work, first, end);
    const cutout_box of_result = box_intersection(work->result, band),
                     of_preview = box_intersection(work->preview, band);
    const cutout_image extras = extra_plane(self, pictures->result.extra_kind);
    if (!sample_layer(&pictures->photo, seen, box_intersection(work->photo, band), plane(self, PLANE_PHOTO)) ||
        !sample_layer(&pictures->result.alpha, seen, of_result, plane(self, PLANE_ALPHA)) ||
        !sample_layer(&pictures->result.extra, seen, of_result, &extras) ||
        !sample_layer(&pictures->preview.mask, seen, of_preview, plane(self, PLANE_MASK)) ||
        !sample_layer(&pictures->preview.weight, seen, of_preview, plane(self, PLANE_WEIGHT)))
        return false;
    lay_preview_over_alpha(self, of_preview);
    return paint_hints(self, box_intersection(work->hints, band));
}

static bool convert_colours(const update *work, app_error *error) {
    const shown *pictures = work->pictures;
    return (!work->photo.width || layer_samples_to_srgb(&pictures->photo, plane(work->scene, PLANE_PHOTO), error)) &&
           (!work->result.width ||
            layer_samples_to_srgb(&pictures->result.extra, plane(work->scene, PLANE_EXTRA), error));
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

// Notes what the planes are about to show. A stroke's preview changes little of them, and so costs little.
static update plan_update(scene *self, const shown *pictures, const scene_settings *now) {
    const scene before = *self;
    self->settings = *now;
    self->stroke_bounds = now->stroke ? mark_bounds(now->stroke) : (cutout_box){0};
    self->preview_bounds = pictures->preview.bounds;
    self->photo_version = pictures->photo_version;
    self->result_version = pictures->result_version;
    self->preview_version = pictures->preview_version;

    const cutout_box whole = whole_canvas(self);
    const bool moved = !views_match(&before.settings.view, &now->view);
    const bool restyled =
        before.settings.mode != now->mode || before.settings.solid != now->solid || before.settings.unit != now->unit;
    update work = {.scene = self, .pictures = pictures};
    if (moved || before.photo_version != self->photo_version)
        work.photo = whole;
    if (moved || before.result_version != self->result_version)
        work.result = work.preview = whole;
    else if (before.preview_version != self->preview_version)
        work.preview = on_canvas(self, box_union(before.preview_bounds, self->preview_bounds));
    const cutout_box strokes = box_union(before.stroke_bounds, self->stroke_bounds);
    work.hints =
        moved ? whole : on_canvas(self, box_union(marks_difference(before.settings.marks, now->marks), strokes));
    const cutout_box outlined = box_intersection(box_grown(work.preview, now->unit), whole);
    work.changed = restyled ? whole : box_union(box_union(work.photo, outlined), work.hints);
    return work;
}

bool scene_update(scene *self, const shown *pictures, const scene_settings *settings, cutout_box *changed,
                  app_error *error) {
    if (!resize(self, settings->view.width, settings->view.height, error))
        return false;
    update work = plan_update(self, pictures, settings);
    *changed = work.changed;
    if (!changed->width)
        return true;
    const size_t rows = (size_t)changed->height, step = parallel_step(sizeof(uint32_t) * (size_t)changed->width);
    if ((parallel_for(rows, step, sample_band, &work) || app_fail_memory(error)) && convert_colours(&work, error))
        return parallel_for(rows, step, shade_band, &work);
    scene_free(self);
    return false;
}

void scene_free(scene *self) {
    for (int i = 0; i < PLANES; i++)
        picture_free(&self->planes[i]);
    *self = (scene){0};
}
