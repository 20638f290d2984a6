// Gathering the colours of both classes round each tile.
//
// A sample walks outwards from the tile, turning by the golden angle and growing its radius by a constant factor, up
// to the first pixel of each class. So samples are the denser the nearer they are, whatever the band's width.
#include "matte/band.cl"

#define FIRST_RADIUS 5.0f
#define GROWTH 1.2f
#define TOLERANCE 6 // levels from 0 or 255 that count as pure

#define GOLDEN_TURN ((float2)(-0.7373688f, 0.6754903f))

// A class that is not found gets a colour so far from all others that it explains no pixel. Its green is negative.
static inline sample sample_at(global const uint *pixels, int index) {
    if (index < 0)
        return (sample){3000.0f, -3000.0f, 3000.0f};
    return (sample){pixels[index] & 255, pixels[index] >> 8 & 255, pixels[index] >> 16 & 255};
}

static inline float2 turned(float2 v, float2 by) {
    return (float2)(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x);
}

// The samples' first steps go all round the circle, with lengths spread over an octave.
static inline float2 first_step(int number, int count) {
    const float t = (2 * number + 1.0f) / count - 1;
    const float2 half_turn = (float2)(1 - t * t, 2 * t) / (1 + t * t);
    return turned(half_turn, half_turn) * FIRST_RADIUS * (1 + (number * 27 % 64) / 64.0f);
}

// Goes by the pure values in `back_classes` for background, and in `fore_classes` for foreground.
kernel void gather_samples(global const tile *tiles, plane_size size, global const uint *pixels,
                           global const uchar *back_classes, global const uchar *fore_classes, int count,
                           global sample *samples) {
    const tile here = tiles[get_global_id(1)];
    for (int number = get_global_id(0); number < count; number += get_global_size(0)) {
        const float2 origin =
            (float2)(here.x + number * 7 % TILE_WIDTH, here.y + (number * 3 + number / 8) % TILE_HEIGHT) + 0.5f;
        float2 step = first_step(number, count);
        int back = -1, fore = -1;
        for (float radius = FIRST_RADIUS; (back | fore) < 0 && radius < size.width + size.height; radius *= GROWTH) {
            const int x = min(max((int)(origin.x + step.x), 0), size.width - 1),
                      y = min(max((int)(origin.y + step.y), 0), size.height - 1);
            const int index = y * size.stride + x;
            back = ((back < 0) & (back_classes[index] <= TOLERANCE)) ? index : back;
            fore = ((fore < 0) & (fore_classes[index] >= 255 - TOLERANCE)) ? index : fore;
            step = turned(step, GROWTH * GOLDEN_TURN);
        }
        samples[first_sample(0, count) + number] = sample_at(pixels, back);
        samples[first_sample(1, count) + number] = sample_at(pixels, fore);
    }
}
