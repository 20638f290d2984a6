// X11 leaves scaling to each program, and desktops say how much in the resource Xft.dpi, which SDL does not read. Other
// systems give a window more pixels instead.
#include "gui/scale.h"

#include <SDL.h>
#include <stdlib.h>

#if HAS_X11
#include <X11/Xlib.h>

static float x11_scale(void) {
    Display *display = SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 ? XOpenDisplay(NULL) : NULL;
    if (!display)
        return 1;
    const char *dots_an_inch = XGetDefault(display, "Xft", "dpi");
    const float scale = dots_an_inch ? strtof(dots_an_inch, NULL) / 96 : 1;
    XCloseDisplay(display);
    return scale;
}
#else
static float x11_scale(void) {
    return 1;
}
#endif

float desktop_scale(void) {
    const char *chosen = getenv("CUTOUT_SCALE");
    const float scale = chosen ? strtof(chosen, NULL) : x11_scale();
    return scale > 1 ? SDL_min(scale, 4) : 1;
}
