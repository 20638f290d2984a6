// Finding the band, and moving values between it and the photo.
#include "matte/band.cl"

// For each tile of the photo: the rows with an unknown pixel within REACH columns, and the classes that are known.
kernel void survey_tiles(plane_size size, global const uchar *trimap, global ushort *rows) {
    const int across = size.stride / TILE_WIDTH, top = get_global_id(1) * TILE_HEIGHT - REACH;
    for (int column = get_global_id(0); column < across; column += get_global_size(0)) {
        intv found = 0;
        for (int row = 0; row < SURVEY_ROWS; row++)
#pragma unroll 1
            for (int dx = -REACH; dx < TILE_WIDTH + REACH; dx += LANES) {
                const int x = column * TILE_WIDTH + min(dx, TILE_WIDTH + REACH - LANES);
                const intv values = bytes_at(trimap, size, x, top + row);
                found |= values == 0 ? (intv)SURVEY_BACK : values == 255 ? (intv)SURVEY_FORE : (intv)(1 << row);
            }
        int lanes[LANES], bits = 0;
        storev(found, lanes);
        for (int lane = 0; lane < LANES; lane++)
            bits |= lanes[lane];
        rows[get_global_id(1) * across + column] = bits;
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
