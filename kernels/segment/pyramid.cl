// Labels from the hints, and halving both them and the photo.
#include "segment/planes.cl"

// An item a row. The tally is of the user's labels; transparent pixels become background only afterwards.
kernel void read_hints(global const uchar *trimap, int4 box, global const uint *pixels, plane_size size,
                       global uchar *labels, global row_tally *tallies) {
    const int y = get_global_id(0);
    if (y >= size.height)
        return;
    const int left = box.x, right = y >= box.y && y < box.w ? box.z : left;
    intv undecided = 0, foreground = 0, first = size.width, last = -1, translucent = 0;
    for (int x = 0; x < size.width; x += LANES) {
        const int at = y * size.stride + x;
        const intv column = x + lane_numbers(), real = column < size.width;
        const intv value = trimap ? load_bytes(trimap + at) : (intv)LABEL_UNDECIDED;
        const intv white = (value >= LEAST_WHITE) & real;
        const intv open = (value > MOST_BLACK) & (value < LEAST_WHITE) & (column >= left) & (column < right);
        const intv alpha = pixels ? as_intv(loadv(pixels + at) >> 24) : (intv)255;
        foreground -= white;
        undecided -= open;
        first = open & (column < first) ? column : first;
        last = open ? column : last;
        translucent |= real & (alpha < 255);
        store_bytes(((white & LABEL_FOREGROUND) | (open & LABEL_UNDECIDED)) & (alpha > 0), labels + at);
    }
    int firsts[LANES], lasts[LANES], opens[LANES], whites[LANES];
    storev(first, firsts);
    storev(last, lasts);
    storev(undecided, opens);
    storev(foreground, whites);
    row_tally tally = {size.width, 0, size.width, -1, any_lane(translucent)};
#pragma unroll 1
    for (int i = 0; i < LANES; i++) {
        tally.background -= opens[i] + whites[i];
        tally.foreground += whites[i];
        tally.first = min(tally.first, firsts[i]);
        tally.last = max(tally.last, lasts[i]);
    }
    tallies[y] = tally;
}

// Splits two vectors of consecutive elements into the even and the odd ones.
#define EVEN(a, b) ((uintv)((a).even, (b).even))
#define ODD(a, b) ((uintv)((a).odd, (b).odd))

kernel void halve_colours(global const uint *fine, plane_size fine_size, global uint *coarse, plane_size size) {
    const int y = get_global_id(1);
    FOR_EACH_VECTOR (x, size.width) {
        // Two channels are summed at a time, in 16 bits each.
        uintv red_blue = 0x20002u, green_alpha = 0x20002u;
        for (int row = 2 * y; row < 2 * y + 2; row++) {
            const uintv a = words_at(fine, fine_size, 2 * x, row), b = words_at(fine, fine_size, 2 * x + LANES, row);
            red_blue += (EVEN(a, b) & 0xff00ffu) + (ODD(a, b) & 0xff00ffu);
            green_alpha += (EVEN(a, b) >> 8 & 0xff00ffu) + (ODD(a, b) >> 8 & 0xff00ffu);
        }
        storev((red_blue >> 2 & 0xff00ffu) | (green_alpha << 6 & 0xff00ff00u), coarse + y * size.stride + x);
    }
}

kernel void halve_labels(global const uchar *fine, plane_size fine_size, global uchar *coarse, plane_size size) {
    const int y = get_global_id(1);
    FOR_EACH_VECTOR (x, size.width) {
        intv background = 0, foreground = 0;
        for (int row = 2 * y; row < 2 * y + 2; row++) {
            const uintv a = as_uintv(bytes_at(fine, fine_size, 2 * x, row));
            const uintv b = as_uintv(bytes_at(fine, fine_size, 2 * x + LANES, row));
            background |= (EVEN(a, b) == (uint)LABEL_BACKGROUND) | (ODD(a, b) == (uint)LABEL_BACKGROUND);
            foreground |= (EVEN(a, b) == (uint)LABEL_FOREGROUND) | (ODD(a, b) == (uint)LABEL_FOREGROUND);
        }
        store_bytes(merge_labels(background, foreground), coarse + y * size.stride + x);
    }
}
