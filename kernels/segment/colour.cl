// The opponent colour space in which the solver measures distances.
#include "compute/pixels.cl"
#include "segment/planes.cl"

// Shading and noise are mostly in lightness, so chroma says more about where an object ends.
#define CHROMA_GAIN 1.5f

typedef struct colour {
    floatv lightness, red, yellow;
} colour;

INLINE colour opponent(floatv red, floatv green, floatv blue) {
    const colour result = {0.3f * red + 0.5f * green + 0.2f * blue, CHROMA_GAIN * (red - green),
                           CHROMA_GAIN * (0.4f * (red + green) - 0.8f * blue)};
    return result;
}

INLINE colour colour_of(uintv pixels) {
    return opponent(channel_of(pixels, 0), channel_of(pixels, 1), channel_of(pixels, 2));
}

INLINE floatv squared_distance(colour a, colour b) {
    return squared(a.lightness - b.lightness) + squared(a.red - b.red) + squared(a.yellow - b.yellow);
}

INLINE colour draft_colour(global const float *planes, plane_size size, int at) {
    const colour result = {loadv(planes + plane_start(size, PLANE_COLOUR) + at),
                           loadv(planes + plane_start(size, PLANE_COLOUR + 1) + at),
                           loadv(planes + plane_start(size, PLANE_COLOUR + 2) + at)};
    return result;
}
