// Finding the band, and moving values between it and the photo.
#include "matte/band.cl"

// For each tile of the photo.
kernel void survey_tiles(plane_size size, global const uchar *trimap, global uchar *survey) {
    const int across = size.stride / TILE_WIDTH, top = get_global_id(1) * TILE_HEIGHT;
    for (int column = get_global_id(0); column < across; column += get_global_size(0)) {
        intv back = 0, fore = 0, unknown = 0;
#pragma unroll 1
        for (int dx = -REACH; dx < TILE_WIDTH + REACH; dx += LANES) {
            const int x = column * TILE_WIDTH + min(dx, TILE_WIDTH + REACH - LANES);
#pragma unroll 1
            for (int y = top - REACH; y < top + TILE_HEIGHT + REACH; y++) {
                const intv values = bytes_at(trimap, size, x, y);
                back |= values == 0;
                fore |= values == 255;
                unknown |= is_between(values);
            }
        }
        survey[get_global_id(1) * across + column] =
            any_lane(back) * SURVEY_BACK + any_lane(fore) * SURVEY_FORE + any_lane(unknown) * SURVEY_UNKNOWN;
    }
}

// Pixels beyond the photo become known and black.
kernel void load_band(global const tile *tiles, plane_size size, global const uint *pixels, global const uchar *trimap,
                      global const uchar *alpha, global uint *colours, global float *values) {
    const tile here = tiles[get_global_id(1)];
    FOR_EACH_SPOT (at) {
        const int2 position = spot_position(here, at);
        const int from = min(position.y, size.height - 1) * size.stride + position.x, to = atlas_index(here, at, 0);
        const intv inside = position.x + lane_numbers() < (position.y < size.height ? size.width : 0);
        const uintv pixel = (UINTS_AT(pixels + from) & 0xffffffu) | as_uintv(load_bytes(trimap + from)) << 24;
        UINTS_AT(colours + to) = pixel & as_uintv(inside);
        FLOATS_AT(values + to) = convert_floatv(load_bytes(alpha + from) & inside) * (1.0f / 255);
    }
}
