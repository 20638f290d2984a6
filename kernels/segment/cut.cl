// The device's part of a minimum cut: from the free pixels of some tiles to a graph, and back to a mask.
// Kernels here run over a list of tiles, each a row of TILE_AREA pixels.
#include "segment/colour.cl"

INLINE int2 tile_pixel(global const int *tiles, plane_size size, int index) {
    const int tile = tiles[get_global_id(1)], columns = size.stride / TILE;
    return (int2)(tile % columns * TILE + index % TILE, tile / columns * TILE + index / TILE);
}

// Pixels with clear evidence are decided at once, which keeps the graph small. The draft's scores are smooth already,
// so the cut seldom overrules one beyond this.
#define CERTAIN_SCORE 1.25f

kernel void pose_draft(plane_size size, global const int *tiles, global const float *planes, global const uchar *labels,
                       float threshold, global uchar *mask, global float *evidence) {
    FOR_EACH_VECTOR (index, TILE_AREA) {
        const int2 pixel = tile_pixel(tiles, size, index);
        const int at = pixel.y * size.stride + pixel.x;
        const floatv score = loadv(planes + plane_start(size, PLANE_SCORE) + at) - threshold;
        storev(score, evidence + get_global_id(1) * TILE_AREA + index);
        store_bytes(keep_labels(label_beyond(score, CERTAIN_SCORE), load_bytes(labels + at)), mask + at);
    }
}

#define OFF_THE_PLANE 3 // no label; Oclgrind miscomputes the code that 1 gives

// Neighbours pay smoothness / (1 + distance^2 / contrast^2) for differing, diagonal ones 1 / sqrt(2) of that. A decided
// neighbour's share joins the pixel's own evidence. A pixel holds a side if `expected` or such a neighbour is on it.
kernel void link_pixels(plane_size size, global const int *tiles, global const uint *pixels, global const uchar *mask,
                        global const uchar *expected, global const float *evidence, float smoothness, float contrast,
                        global tile_nodes *nodes) {
    global tile_nodes *tile = nodes + get_global_id(1);
    FOR_EACH_VECTOR (index, TILE_AREA) {
        const int2 pixel = tile_pixel(tiles, size, index);
        const int at = pixel.y * size.stride + pixel.x;
        const intv column = pixel.x + lane_numbers();
        const intv free =
            pixel.y < size.height ? (load_bytes(mask + at) == LABEL_UNDECIDED) & (column < size.width) : (intv)0;
        if (!any_lane(free)) {
            storev((intv)0, tile->terminals + index);
            continue;
        }
        const colour own = colour_of(loadv(pixels + at));
        const intv hope = load_bytes(expected + at);
        intv holds_background = hope <= LABEL_UNDECIDED, holds_foreground = hope >= LABEL_UNDECIDED;
        intv terminal =
            convert_intv(loadv(evidence + get_global_id(1) * TILE_AREA + index) * (CAPACITY_SCALE / smoothness));
        uintv links = 0;
#pragma unroll 1
        for (int neighbour = 0; neighbour < 9; neighbour++) {
            const int dx = neighbour % 3 - 1, dy = neighbour / 3 - 1, y = pixel.y + dy;
            if (neighbour == 4 || y < 0 || y >= size.height)
                continue;
            const floatv distance = squared_distance(own, colour_of(words_at(pixels, size, pixel.x + dx, y)));
            const float most = dx && dy ? M_SQRT1_2_F * CAPACITY_SCALE : CAPACITY_SCALE;
            const intv inside = (column + dx >= 0) & (column + dx < size.width);
            const intv capacity = convert_intv(most / (1.0f + distance / (contrast * contrast)));
            const intv state = inside ? bytes_at(mask, size, pixel.x + dx, y) : (intv)OFF_THE_PLANE;
            holds_background |= state == LABEL_BACKGROUND;
            holds_foreground |= state == LABEL_FOREGROUND;
            terminal += (capacity & (state == LABEL_FOREGROUND)) - (capacity & (state == LABEL_BACKGROUND));
            if (neighbour > 4)
                links |= as_uintv((capacity | 1) & (state == LABEL_UNDECIDED)) << (8 * (neighbour - 5));
        }
        const intv flags =
            NODE_FREE | (holds_background & NODE_HOLDS_BACKGROUND) | (holds_foreground & NODE_HOLDS_FOREGROUND);
        storev((terminal * (1 << NODE_FLAG_BITS) | flags) & free, tile->terminals + index);
        storev(links, tile->links + index);
    }
}

kernel void settle_pixels(plane_size size, global const int *tiles, global const uchar *sides, global uchar *mask) {
    FOR_EACH_VECTOR (index, TILE_AREA) {
        const int2 pixel = tile_pixel(tiles, size, index);
        global uchar *state = mask + pixel.y * size.stride + pixel.x;
        if (pixel.y < size.height)
            store_bytes(keep_labels(load_bytes(sides + get_global_id(1) * TILE_AREA + index), load_bytes(state)),
                        state);
    }
}
