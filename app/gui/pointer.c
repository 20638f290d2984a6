// What the mouse does on the canvas. It takes every event, so that a fast stroke keeps its shape.
#include "gui/window.h"

#include <math.h>

static const double zoom_a_notch = 1.2;

// The middle of the pointer's pixel, from the canvas's corner.
static SDL_FPoint pointer_on_canvas(const window *app) {
    const painter *paint = &app->ui.paint;
    const SDL_Rect area = to_pixels(paint, app->canvas.area);
    return (SDL_FPoint){app->ui.pointer.x * paint->scale - (float)area.x + 0.5F,
                        app->ui.pointer.y * paint->scale - (float)area.y + 0.5F};
}

static bool points_at_canvas(const window *app) {
    return app->editor.current && !app->dialog && contains(app->canvas.area, app->ui.pointer);
}

void canvas_zoom(window *app, double scale) {
    view *seen = &app->editor.view;
    const SDL_FPoint middle = {(float)seen->width / 2, (float)seen->height / 2};
    const SDL_FPoint about = points_at_canvas(app) ? pointer_on_canvas(app) : middle;
    view_zoom(seen, scale, about.x, about.y);
}

// The right button gives the opposite brush. With other tools it pans, as the middle one does.
static void press(window *app, Uint8 pressed) {
    canvas *self = &app->canvas;
    tool used = app->editor.tool;
    const bool opposite = pressed == SDL_BUTTON_RIGHT && (used == TOOL_KEEP || used == TOOL_REMOVE);
    if (opposite)
        used = used == TOOL_KEEP ? TOOL_REMOVE : TOOL_KEEP;
    self->button = pressed;
    self->panning = app->held_key == DO_PAN || (pressed != SDL_BUTTON_LEFT && !opposite);
    const SDL_FPoint at = pointer_on_canvas(app);
    if (!self->panning)
        editor_press(&app->editor, used, app->brush_size * app->ui.paint.scale, at.x, at.y);
}

static void let_go(window *app, bool apply) {
    editor_release(&app->editor, apply);
    app->canvas.button = 0;
    app->canvas.panning = false;
}

void canvas_cancel(window *app) {
    let_go(app, false);
}

void canvas_take(window *app, const SDL_Event *event) {
    canvas *self = &app->canvas;
    const SDL_FPoint at = pointer_on_canvas(app);
    if (self->panning)
        view_pan(&app->editor.view, at.x - self->last_pointer.x, at.y - self->last_pointer.y);
    self->last_pointer = at;
    editor_drag(&app->editor, at.x, at.y);
    if (event->type == SDL_MOUSEWHEEL && points_at_canvas(app))
        canvas_zoom(app, app->editor.view.photo.scale * pow(zoom_a_notch, event->wheel.preciseY));
    if (event->type == SDL_MOUSEBUTTONDOWN && !self->button && points_at_canvas(app))
        press(app, event->button.button);
    if (event->type == SDL_MOUSEBUTTONUP && event->button.button == self->button)
        let_go(app, true);
}
