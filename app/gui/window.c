// Opens the window, and runs its loop: sleep until something happens, take the events, draw.
#include "gui/window.h"

#include "base/names.h"
#include "editor/recovery.h"
#include "gui/scale.h"
#include "image/read.h"
#include "job/record.h"

#include <math.h>

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 820, LEAST_WIDTH = 920, LEAST_HEIGHT = 540, USUAL_BRUSH = 20 };
static const double shortest_frame = 1.0 / 125; // for renderers that do not wait for the display

static void push_wake_event(void *user) {
    (void)user;
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

const doorbell window_bell = {push_wake_event, NULL};

void window_wake_at(window *app, double seconds) {
    app->wake_at = app->wake_at > 0 ? fmin(app->wake_at, seconds) : seconds;
}

// Returns the window's area in points.
static rect follow_scale(window *app) {
    int width = 1, pixels_wide = 1, pixels_high = 1;
    SDL_GetWindowSize(app->handle, &width, NULL);
    SDL_GetRendererOutputSize(app->ui.paint.renderer, &pixels_wide, &pixels_high);
    app->pixels_a_unit = (float)pixels_wide / (float)width;
    const float scale = roundf(4 * app->pixels_a_unit * app->units_a_point) / 4;
    if (scale != app->ui.paint.scale)
        painter_set_scale(&app->ui.paint, scale);
    return (rect){0, 0, (float)pixels_wide / scale, (float)pixels_high / scale};
}

static void set_icon(SDL_Window *handle) {
    const byte_array file = embedded_asset("icon");
    picture image;
    if (!picture_decode(&file, "icon", 0, &image, NULL))
        return;
    SDL_Surface *pixels = SDL_CreateRGBSurfaceWithFormatFrom(image.image.pixels, image.image.width, image.image.height,
                                                             32, 4 * image.image.width, SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(handle, pixels);
    SDL_FreeSurface(pixels);
    picture_free(&image);
}

static bool start_sdl(app_error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // a signal ends the program, and the work is recovered
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,wayland,cocoa"); // or SDL would settle for a display that nobody sees
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", "cutout", false);
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return app_fail(error, APP_BAD_USAGE, "there is no display for the window; segment and batch need none");
    return TTF_Init() == 0 || app_fail(error, APP_BAD_INPUT, "cannot draw text: %s", TTF_GetError());
}

static bool open_window(window *app, app_error *error) {
    const float scale = app->units_a_point = desktop_scale();
    SDL_Rect screen = {0, 0, USUAL_WIDTH, USUAL_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &screen);
    const int width = SDL_min((int)(USUAL_WIDTH * scale), screen.w),
              height = SDL_min((int)(USUAL_HEIGHT * scale), screen.h);
    app->handle = SDL_CreateWindow("cutout", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                   SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    app->ui.paint.renderer = app->handle ? SDL_CreateRenderer(app->handle, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!app->ui.paint.renderer || !painter_set_scale(&app->ui.paint, scale))
        return app_fail(error, APP_BAD_INPUT, "cannot open the window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(app->handle, SDL_min((int)(LEAST_WIDTH * scale), width),
                             SDL_min((int)(LEAST_HEIGHT * scale), height));
    set_icon(app->handle);
    app->canvas.crosshair = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_CROSSHAIR);
    app->canvas.mover = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_SIZEALL);
    return true;
}

void window_pass(window *app, bool drawing) {
    ui *controls = &app->ui;
    controls->paint.muted = !drawing;
    layout_window(app, follow_scale(app));
    controls->pressed = controls->released = controls->double_clicked = false;
    controls->wheel = 0;
}

static void update_title(window *app) {
    const editor *work = &app->editor;
    char *title = work->current ? text_format("%s%s - cutout", document_is_unsaved(work->current) ? "*" : "",
                                              path_base(editor_state(work)->photo))
                                : text_format("cutout");
    if (strcmp(title, SDL_GetWindowTitle(app->handle)) != 0)
        SDL_SetWindowTitle(app->handle, title);
    free(title);
}

static void run_loop(window *app) {
    window_pass(app, false);
    SDL_ShowWindow(app->handle);
    while (!app->closed) {
        const double start = seconds_now();
        window_pass(app, false);
        window_pass(app, true);
        SDL_RenderPresent(app->ui.paint.renderer);
        SDL_Delay((Uint32)(1000 * fmax(start + shortest_frame - seconds_now(), 0)));
        events_take(app);
        editor_update(&app->editor);
        files_update(app);
        update_title(app);
    }
}

static void close_window(window *app) {
    if (app->handle)
        SDL_HideWindow(app->handle);
    desktop_dialog_close(&app->desktop);
    chooser_close(&app->chooser);
    bytes_free(&app->dropped);
    strip_free(&app->strip);
    canvas_free(&app->canvas);
    editor_stop(&app->editor);
    painter_free(&app->ui.paint);
    if (app->ui.paint.renderer)
        SDL_DestroyRenderer(app->ui.paint.renderer);
    if (app->handle)
        SDL_DestroyWindow(app->handle);
    TTF_Quit();
    SDL_Quit();
}

bool window_run(const options *general, const char *path, app_error *error) {
    window *app = calloc(1, sizeof *app);
    if (!app)
        return app_fail_memory(error);
    app->brush_size = USUAL_BRUSH;
    app->solid = COLOUR_WHITE;
    app->held_key = ACTIONS;
    app->ui.pointer = pointer_outside;
    bool done = start_sdl(error) && editor_start(&app->editor, general, window_bell, error);
    if (done && path)
        editor_open(&app->editor, path);
    else if (done)
        app->recoverable = recovery_latest(&app->editor.store);
    done = done && open_window(app, error);
    if (done)
        run_loop(app);
    close_window(app);
    free(app);
    return done;
}
