// Pans and zooms the real window while it solves, and times its frames: bench-window-frames PHOTO
//
// The linker sends the window's SDL_RenderPresent here, and each frame queues the input for the next.
#include "editor/waiting.h"
#include "gui/window.h"
#include "job/record.h"

enum { FRAMES = 600, PERIOD = 40, X = 480, Y = 440 };
static const double warming_seconds = 4;

static double starts[FRAMES + 1];
static char renderer_name[32];

static void push_button(Uint32 type, Uint8 which, int x) {
    SDL_PushEvent(
        &(SDL_Event){.button = {.type = type, .button = which, .state = type == SDL_MOUSEBUTTONDOWN, .x = x, .y = Y}});
}

static void push_key(SDL_Keycode key) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = key}});
}

// Each period starts a solve with a dab, zooms in, pans there and back, and zooms out.
static void push_input(int frame) {
    const int quarter = frame % PERIOD / (PERIOD / 4);
    if (frame % PERIOD == 0) {
        push_key(SDLK_k);
        push_button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, X + frame / 4);
        push_button(SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, X + frame / 4);
    }
    if (quarter == 0 || quarter == 3) {
        SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = quarter ? -1 : 1}});
    } else {
        push_button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_MIDDLE, X);
        push_button(SDL_MOUSEBUTTONUP, SDL_BUTTON_MIDDLE, quarter == 1 ? X + 30 : X - 30);
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void __real_SDL_RenderPresent(SDL_Renderer *renderer);
void __wrap_SDL_RenderPresent(SDL_Renderer *renderer);

void __wrap_SDL_RenderPresent(SDL_Renderer *renderer) {
    static int frame;
    static double opened;
    __real_SDL_RenderPresent(renderer);
    opened = opened > 0 ? opened : seconds_now();
    SDL_RendererInfo info;
    SDL_GetRendererInfo(renderer, &info);
    SDL_strlcpy(renderer_name, info.name, sizeof renderer_name);
    if (seconds_now() < opened + warming_seconds) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    } else if (frame <= FRAMES) {
        starts[frame] = seconds_now();
        push_input(frame++);
    } else {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
        push_key(SDLK_d);
    }
}
// NOLINTEND(bugprone-reserved-identifier)

int main(int count, char **arguments) {
    cutout_prepare_process();
    options general = options_defaults();
    general.device = getenv("CUTOUT_BENCH_DEVICE");
    app_error error = {.message = "usage: bench-window-frames PHOTO"};
    if (count != 2 || !isolate_recovery() || !window_run(&general, arguments[1], &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    int late = 0;
    double longest = 0;
    for (int i = 0; i < FRAMES; i++) {
        late += starts[i + 1] - starts[i] > 0.0175;
        longest = SDL_max(longest, starts[i + 1] - starts[i]);
    }
    printf("%s: %.0f frames a second; %d of %d took over 17.5 ms, the longest %.0f ms\n", renderer_name,
           FRAMES / (starts[FRAMES] - starts[0]), late, FRAMES, 1e3 * longest);
    return 0;
}
