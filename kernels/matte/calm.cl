// Most of a mask or a matte is plain 0 or 255 for a long way round, and work that looks at neighbours can skip that.
// A calm map has that value for each square of the plane where it is so, and UNKNOWN elsewhere.
#include "matte/plane.cl"

// The calm map of each square by itself. The undefined bytes past a row's end can only make it more cautious.
kernel void find_calm(plane_size size, global const uchar *plane, global uchar *calm) {
    const int columns = size.stride / CALM_SIDE, top = get_global_id(1) * CALM_SIDE;
    for (int column = get_global_id(0); column < columns; column += get_global_size(0)) {
        ulong any_bits = 0, all_bits = ULONG_MAX; // as vectors, they abort PoCL 6 on LLVM 18
        for (int y = top; y < min(top + CALM_SIDE, size.height); y++) {
            const ulong2 row = ((global const ulong2 *)plane)[y * columns + column];
            any_bits |= row.x | row.y;
            all_bits &= row.x & row.y;
        }
        const bool black = any_bits == 0, white = all_bits == ULONG_MAX;
        calm[get_global_id(1) * columns + column] = black ? 0 : white ? 255 : UNKNOWN;
    }
}

// A square stays calm if all within `reach` squares of it are alike.
kernel void widen_calm(int columns, int rows, global const uchar *calm, int reach, global uchar *wide) {
    const int row = get_global_id(1);
    for (int column = get_global_id(0); column < columns; column += get_global_size(0)) {
        const int own = calm[row * columns + column];
        bool alike = true;
        for (int y = max(row - reach, 0); alike && y <= min(row + reach, rows - 1); y++)
#pragma unroll 1
            for (int x = max(column - reach, 0); alike && x <= min(column + reach, columns - 1); x++)
                alike = calm[y * columns + x] == own;
        wide[row * columns + column] = alike ? own : UNKNOWN;
    }
}
