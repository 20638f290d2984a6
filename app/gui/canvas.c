// Draws the photo. While the view moves, the last composed picture slides over a coarse one of the whole photo, which
// costs a hardware renderer next to nothing. It is composed anew when the view comes to rest.
#include "gui/window.h"

#include "job/record.h"

#include <math.h>

static const double rest_seconds = 0.1;
static const double quick_composing = 0.006; // faster than this, every frame is composed

static void surface_free(surface *unwanted) {
    scene_free(&unwanted->scene);
    if (unwanted->texture)
        SDL_DestroyTexture(unwanted->texture);
    unwanted->texture = NULL;
}

void canvas_free(canvas *unwanted) {
    surface_free(&unwanted->detail);
    surface_free(&unwanted->overview);
    SDL_FreeCursor(unwanted->crosshair);
    SDL_FreeCursor(unwanted->mover);
}

static void compose(window *app, surface *target, const scene_settings *settings) {
    const view *before = &target->scene.settings.view, *now = &settings->view;
    if (!target->texture || before->width != now->width || before->height != now->height) {
        surface_free(target);
        target->texture = SDL_CreateTexture(app->ui.paint.renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                            now->width, now->height);
        SDL_SetTextureScaleMode(target->texture, SDL_ScaleModeLinear);
    }
    cutout_box changed = {0};
    if (!scene_update(&target->scene, &app->editor.pictures, settings, &changed, &app->editor.problem) ||
        !changed.width)
        return;
    const cutout_image *output = &target->scene.planes[PLANE_OUTPUT].image;
    SDL_UpdateTexture(target->texture, &(SDL_Rect){changed.x, changed.y, changed.width, changed.height},
                      cutout_image_row(output, changed.y) + 4 * (size_t)changed.x, 4 * output->width);
}

// Puts a surface where its part of the photo lies now.
static void place(const window *app, const surface *source, SDL_Rect area) {
    const view *composed = &source->scene.settings.view;
    const placement *then = &composed->photo, *now = &app->editor.view.photo;
    if (!composed->width)
        return;
    const double zoom = now->scale / then->scale, x = now->x - then->x * zoom, y = now->y - then->y * zoom;
    const view stretched = {.photo = {-x / zoom, -y / zoom, 1 / zoom}};
    const cutout_box part = box_intersection(view_box(&stretched, (cutout_box){0, 0, area.w, area.h}),
                                             (cutout_box){0, 0, composed->width, composed->height});
    const SDL_FRect to = {(float)(area.x + x + part.x * zoom), (float)(area.y + y + part.y * zoom),
                          (float)(part.width * zoom), (float)(part.height * zoom)};
    if (part.width)
        SDL_RenderCopyF(app->ui.paint.renderer, source->texture, &(SDL_Rect){part.x, part.y, part.width, part.height},
                        &to);
}

static bool shows_original(const window *app) {
    return app->held_key == DO_SHOW_ORIGINAL || app->holds_eye;
}

// The other views are for judging the result, so nothing lies over them.
static bool shows_hints(const window *app) {
    const view_mode mode = app->editor.mode;
    const bool editing = !app->hides_marks && (mode == VIEW_OVERLAY || mode == VIEW_UNCERTAINTY);
    return !shows_original(app) && (editing || app->editor.gesture.active);
}

static scene_settings settings_of(const window *app) {
    const editor *work = &app->editor;
    return (scene_settings){
        .view = work->view,
        .mode = shows_original(app) ? VIEW_ORIGINAL : work->mode,
        .solid = app->solid,
        .unit = (int)fmaxf(roundf(app->ui.paint.scale), 1),
        .marks = shows_hints(app) ? editor_state(work)->marks : NULL,
        .stroke = work->gesture.active && tool_is_brush(work->gesture.tool) ? &work->gesture.draft : NULL,
    };
}

static void draw_photo(window *app, SDL_Rect area) {
    canvas *self = &app->canvas;
    const scene_settings settings = settings_of(app);
    const scene *detail = &self->detail.scene;
    const double start = seconds_now();
    if (!views_match(&self->last_view, &settings.view))
        self->moved_at = start;
    self->last_view = settings.view;
    const bool moved = !views_match(&detail->settings.view, &settings.view);
    const bool moving = moved && start < self->moved_at + rest_seconds && !settings.stroke;
    if (moving && self->composing_seconds > quick_composing &&
        detail->photo_version == app->editor.pictures.photo_version) {
        scene_settings coarse = settings;
        view_resize(&coarse.view, area.w / 2 + 1, area.h / 2 + 1);
        view_fit(&coarse.view);
        compose(app, &self->overview, &coarse);
        draw_fill(&app->ui.paint, self->area, SURROUND_COLOUR);
        place(app, &self->overview, area);
        window_wake_at(app, self->moved_at + rest_seconds);
    } else {
        compose(app, &self->detail, &settings);
        self->composing_seconds = moved ? seconds_now() - start : self->composing_seconds;
    }
    place(app, &self->detail, area);
}

static SDL_FPoint on_screen(const window *app, double x, double y) {
    const placement *photo = &app->editor.view.photo;
    const SDL_Rect area = to_pixels(&app->ui.paint, app->canvas.area);
    const float scale = app->ui.paint.scale;
    return (SDL_FPoint){(float)(area.x + photo->x + photo->scale * x) / scale,
                        (float)(area.y + photo->y + photo->scale * y) / scale};
}

static void draw_box(window *app, cutout_box box, colour ink) {
    const SDL_FPoint from = on_screen(app, box.x, box.y), to = on_screen(app, box.x + box.width, box.y + box.height);
    const rect area = {roundf(from.x), roundf(from.y), roundf(to.x) - roundf(from.x), roundf(to.y) - roundf(from.y)};
    if (!box.width)
        return;
    draw_frame(&app->ui.paint, inset(area, -2, -2), 4, faded(COLOUR_BLACK, 0.45F));
    draw_frame(&app->ui.paint, inset(area, -1, -1), 2, ink);
}

static void draw_lasso(window *app, const mark *lasso, bool closed) {
    for (size_t i = !closed; lasso && i < lasso->count; i++) {
        const mark_pair from = lasso->pairs[(i ? i : lasso->count) - 1], to = lasso->pairs[i];
        draw_line(&app->ui.paint, on_screen(app, from.x + 0.5, from.y + 0.5), on_screen(app, to.x + 0.5, to.y + 0.5), 2,
                  COLOUR_ACCENT_LIGHT);
    }
}

static void draw_outlines(window *app) {
    const gesture *drawing = &app->editor.gesture;
    const project *state = editor_state(&app->editor);
    if (state->options.crop || state->options.canvas[0])
        draw_box(app, app->editor.pictures.result.frame, faded(COLOUR_WHITE, 0.7F));
    if (drawing->active && drawing->tool == TOOL_BOX) {
        draw_box(app, gesture_box(drawing, state), COLOUR_ACCENT_LIGHT);
    } else if (drawing->active && drawing->tool == TOOL_LASSO) {
        draw_lasso(app, &drawing->draft, false);
    } else {
        draw_box(app, state->options.box, COLOUR_ACCENT_LIGHT);
        draw_lasso(app, marks_lasso(state->marks), true);
    }
}

static void draw_pointer(window *app) {
    ui *controls = &app->ui;
    const canvas *self = &app->canvas;
    const bool inside = self->button || ui_hovers(controls, self->area);
    const bool pans = self->panning || app->held_key == DO_PAN;
    SDL_Cursor *tool_cursor = pans ? self->mover : self->crosshair,
               *cursor = inside ? tool_cursor : SDL_GetDefaultCursor();
    if (cursor != SDL_GetCursor())
        SDL_SetCursor(cursor);
    if (!inside || pans || !tool_is_brush(app->editor.tool))
        return;
    const float radius = app->brush_size / 2;
    draw_ring(&controls->paint, controls->pointer.x, controls->pointer.y, radius + 2, 3, faded(COLOUR_BLACK, 0.5F));
    draw_ring(&controls->paint, controls->pointer.x, controls->pointer.y, radius + 1, 1.25F, COLOUR_WHITE);
}

void show_canvas(window *app, rect area) {
    painter *paint = &app->ui.paint;
    const SDL_Rect pixels = to_pixels(paint, area);
    app->canvas.area = area;
    if (pixels.w < 1 || pixels.h < 1)
        return;
    view_resize(&app->editor.view, pixels.w, pixels.h);
    if (paint->muted)
        return;
    draw_clip(paint, &area);
    draw_photo(app, pixels);
    if (shows_hints(app))
        draw_outlines(app);
    draw_pointer(app);
    draw_clip(paint, NULL);
}
