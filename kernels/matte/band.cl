// The band: the tiles that lie within REACH of an unknown pixel, in reading order.
//
// An atlas holds a value for each of their pixels, as one row of tiles with a spare one at each end. Tiles that are
// side by side in the photo are so in the atlas, so only steps up and down need a look-up.
#include "matte/plane.cl"

// Visits the vectors of tile get_global_id(1).
#define FOR_EACH_SPOT(at) FOR_EACH_VECTOR (at, TILE_PIXELS)

static inline int atlas_pitch(void) {
    return ((int)get_global_size(1) + 2) * TILE_WIDTH;
}

// Where the pixels `dy` rows below a spot lie.
static inline int atlas_index(tile here, int at, int dy) {
    const int row = at / TILE_WIDTH + dy;
    const int number = row < 0 ? here.above : row >= TILE_HEIGHT ? here.below : (int)get_global_id(1);
    return (row & (TILE_HEIGHT - 1)) * atlas_pitch() + (number + 1) * TILE_WIDTH + at % TILE_WIDTH;
}

// Values that no neighbour reads lie tile by tile instead, which is quicker to go through.
static inline size_t tiled_index(int at) {
    return get_global_id(1) * TILE_PIXELS + at;
}

static inline int2 spot_position(tile here, int at) {
    return (int2)(here.x + at % TILE_WIDTH, here.y + at / TILE_WIDTH);
}

// An atlas of colours holds the trimap in place of alpha: 0 and 255 are known.
static inline intv is_unknown(uintv pixel) {
    return is_between(as_intv(pixel >> 24));
}

typedef struct colourv {
    floatv r, g, b;
} colourv;

static inline colourv colour_of(uintv pixel) {
    return (colourv){channel_of(pixel, 0), channel_of(pixel, 1), channel_of(pixel, 2)};
}

static inline colourv sample_colour(global const sample *from) {
    return (colourv){(floatv)from->r, (floatv)from->g, (floatv)from->b};
}

static inline colourv minus(colourv a, colourv b) {
    return (colourv){a.r - b.r, a.g - b.g, a.b - b.b};
}

static inline colourv plus_scaled(colourv a, floatv scale, colourv b) {
    return (colourv){a.r + scale * b.r, a.g + scale * b.g, a.b + scale * b.b};
}

static inline floatv dot_of(colourv a, colourv b) {
    return a.r * b.r + a.g * b.g + a.b * b.b;
}

static inline colourv scaled(floatv scale, colourv a) {
    return (colourv){scale * a.r, scale * a.g, scale * a.b};
}

// A tile has `count` samples of background, side 0, and then as many of foreground.
static inline size_t first_sample(int side, int count) {
    return (get_global_id(1) * 2 + side) * count;
}

// Into the photo's plane of alpha, unless that is null.
static inline void store_alpha(tile here, int at, floatv value, plane_size size, global uchar *alpha) {
    const int2 position = spot_position(here, at);
    if (alpha && position.y < size.height)
        store_bytes(byte_of(255.0f * value), alpha + position.y * size.stride + position.x);
}
