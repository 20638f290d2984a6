#include "gui/rect.h"

#include <math.h>

rect cut_top(rect *area, float height) {
    area->y += height;
    area->h -= height;
    return (rect){area->x, area->y - height, area->w, height};
}

rect cut_bottom(rect *area, float height) {
    area->h -= height;
    return (rect){area->x, area->y + area->h, area->w, height};
}

rect cut_left(rect *area, float width) {
    area->x += width;
    area->w -= width;
    return (rect){area->x - width, area->y, width, area->h};
}

rect cut_right(rect *area, float width) {
    area->w -= width;
    return (rect){area->x + area->w, area->y, width, area->h};
}

rect column_of(rect area, int index, int count, float gap) {
    const float step = (area.w + gap) / (float)count;
    return (rect){area.x + step * (float)index, area.y, step - gap, area.h};
}

rect inset(rect area, float across, float down) {
    return (rect){area.x + across, area.y + down, area.w - 2 * across, area.h - 2 * down};
}

rect centred(rect area, float width, float height) {
    return (rect){roundf(area.x + (area.w - width) / 2), roundf(area.y + (area.h - height) / 2), width, height};
}

bool contains(rect area, SDL_FPoint point) {
    return point.x >= area.x && point.x < area.x + area.w && point.y >= area.y && point.y < area.y + area.h;
}
