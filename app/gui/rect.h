// Areas of the window, in points, and the ways to divide them.
#ifndef APP_GUI_RECT_H
#define APP_GUI_RECT_H

#include <SDL.h>
#include <stdbool.h>

typedef SDL_FRect rect;

// These cut a strip off an area and return it.
rect cut_top(rect *area, float height);
rect cut_bottom(rect *area, float height);
rect cut_left(rect *area, float width);
rect cut_right(rect *area, float width);

// One of `count` equal parts, side by side.
rect column_of(rect area, int index, int count, float gap);
rect inset(rect area, float across, float down);
rect centred(rect area, float width, float height);
bool contains(rect area, SDL_FPoint point);

#endif
