// Superpixels by k-means in colour and place (SLIC; Achanta et al., 2012). An item takes a cell, a row as a float8.
#include "segment/team.cl"

// The squared colour distance that a squared pixel of distance is worth.
#define COMPACTNESS 12.0f

#define CELL_COLUMNS ((float8)(0, 1, 2, 3, 4, 5, 6, 7))

INLINE float sum8(float8 values) {
    const float4 halved = values.lo + values.hi;
    return (halved.x + halved.z) + (halved.y + halved.w);
}

INLINE float8 cell_row(global const float *planes, plane_size size, int plane, int at) {
    return vload8(0, planes + plane_start(size, plane) + at);
}

// Each pixel goes to the nearest of the nine regions round its cell or, with no regions yet, to its cell's own.
kernel void assign_pixels(plane_size size, global const float *planes, global const region *regions,
                          global int *owners) {
    const int columns = size.width / CELL, rows = size.height / CELL, cell = get_global_id(0);
    if (cell >= columns * rows)
        return;
    const int column = cell % columns, row = cell / columns, start = row * CELL * size.stride + column * CELL;
    float8 nearest[CELL];
    int8 owner[CELL];
    for (int y = 0; y < CELL; y++) {
        nearest[y] = MAXFLOAT;
        owner[y] = cell;
    }
#pragma unroll 1
    for (int candidate = 0; regions && candidate < 9; candidate++) {
        const int id =
            clamp(row + candidate / 3 - 1, 0, rows - 1) * columns + clamp(column + candidate % 3 - 1, 0, columns - 1);
        global const region *centre = regions + id;
        const float8 dx = CELL_COLUMNS + (column * CELL - centre->x);
#pragma unroll
        for (int y = 0; y < CELL; y++) {
            const float dy = row * CELL + y - centre->y;
            float8 distance = COMPACTNESS * (dx * dx + dy * dy);
#pragma unroll
            for (int c = 0; c < 3; c++) {
                const float8 gap =
                    cell_row(planes, size, PLANE_COLOUR + c, start + y * size.stride) - centre->colour[c];
                distance += gap * gap;
            }
            const int8 nearer = distance < nearest[y];
            nearest[y] = nearer ? distance : nearest[y];
            owner[y] = nearer ? (int8)id : owner[y];
        }
    }
    for (int y = 0; y < CELL; y++)
        vstore8(owner[y], 0, owners + start + y * size.stride);
}

INLINE float region_sum(float8 values, local floatv *shared) {
    return team_sum(sum8(values), shared);
}

// A team a region. With `labels`, the whole description; without, the centre alone. `reach` is how many cells regions
// have spread.
kernel void describe_regions(plane_size size, global const float *planes, global const int *owners, int reach,
                             global const uchar *labels, global region *regions) {
    local floatv shared[LARGEST_TEAM];
    const int columns = size.width / CELL, id = get_group_id(0);
    const int left = id % columns * CELL, top = id / columns * CELL, margin = reach * CELL;
    float8 area = 0, sum_x = 0, sum_y = 0, lightness = 0, red = 0, yellow = 0, lightness2 = 0, chroma2 = 0;
    float8 gradient = 0, upright = 0, diagonal = 0, background = 0, foreground = 0, prior = 0;
    for (int y = max(top - margin, 0) + MEMBER; y < min(top + CELL + margin, size.height); y += MEMBERS) {
#pragma unroll 1
        for (int x = max(left - margin, 0); x < min(left + CELL + margin, size.width); x += CELL) {
            const int at = y * size.stride + x;
            const float8 mine = vload8(0, owners + at) == id ? (float8)1.0f : (float8)0.0f;
            const float8 l = cell_row(planes, size, PLANE_COLOUR, at), r = cell_row(planes, size, PLANE_COLOUR + 1, at),
                         b = cell_row(planes, size, PLANE_COLOUR + 2, at);
            area += mine;
            sum_x += mine * (CELL_COLUMNS + (float)x);
            sum_y += mine * (float)y;
            lightness += mine * l;
            red += mine * r;
            yellow += mine * b;
            if (!labels)
                continue;
            // Only steps that stay inside the region are its texture.
            const int beside = at + (x + CELL < size.width ? 1 : -1);
            const int below = at + (y + 1 < size.height ? size.stride : -size.stride);
            const float8 dx =
                vload8(0, owners + beside) == id ? mine * (cell_row(planes, size, PLANE_COLOUR, beside) - l) : 0.0f;
            const float8 dy =
                vload8(0, owners + below) == id ? mine * (cell_row(planes, size, PLANE_COLOUR, below) - l) : 0.0f;
            const int8 label = convert_int8(vload8(0, labels + at));
            lightness2 += mine * l * l;
            chroma2 += mine * (r * r + b * b);
            gradient += sqrt(dx * dx + dy * dy);
            upright += dx * dx - dy * dy;
            diagonal += 2.0f * dx * dy;
            background += label == LABEL_BACKGROUND ? mine : 0.0f;
            foreground += label == LABEL_FOREGROUND ? mine : 0.0f;
            prior += mine * cell_row(planes, size, PLANE_PRIOR, at);
        }
    }
    region out = {region_sum(area, shared)};
    const float share = 1.0f / fmax(out.area, 1.0f);
    const float x = share * region_sum(sum_x, shared), y = share * region_sum(sum_y, shared);
    const float l = share * region_sum(lightness, shared), r = share * region_sum(red, shared),
                b = share * region_sum(yellow, shared);
    out.x = out.area > 0.0f ? x : left + CELL / 2;
    out.y = out.area > 0.0f ? y : top + CELL / 2;
    out.colour[0] = l;
    out.colour[1] = r;
    out.colour[2] = b;
    if (labels) {
        out.spread[0] = fmax(share * region_sum(lightness2, shared) - l * l, 0.0f);
        out.spread[1] = fmax(share * region_sum(chroma2, shared) - r * r - b * b, 0.0f);
        out.gradient = share * region_sum(gradient, shared);
        out.orientation[0] = share * region_sum(upright, shared);
        out.orientation[1] = share * region_sum(diagonal, shared);
        out.background = share * region_sum(background, shared);
        out.foreground = share * region_sum(foreground, shared);
        out.prior = share * region_sum(prior, shared);
    }
    if (MEMBER == 0)
        regions[id] = out;
}

// A cell with more than CELL_BORDERS pairs of regions is noise, and loses the last ones.
kernel void trace_borders(plane_size size, global const float *planes, global const int *owners,
                          global border_piece *pieces) {
    const int columns = size.width / CELL, cell = get_global_id(0);
    if (cell >= columns * (size.height / CELL))
        return;
    const int left = cell % columns * CELL, top = cell / columns * CELL;
    global border_piece *list = pieces + cell * (CELL_BORDERS + 1);
    int count = 0;
#pragma unroll 1
    for (int line = 0; line < 2 * CELL; line++) {
        const int down = line / CELL, y = top + line % CELL, step = down ? size.stride : 1;
        const int start = y * size.stride + left;
        if (start < step && down)
            continue;
        // A bit for each pixel of the row whose neighbour has another owner.
        const int8 here = vload8(0, owners + start);
        const int8 there = down || left ? vload8(0, owners + start - step) : here.s00123456;
        const int8 bits = (here != there) & (int8)(1, 2, 4, 8, 16, 32, 64, 128);
        const int4 folded = bits.lo | bits.hi;
        for (int rest = folded.x | folded.y | folded.z | folded.w; rest; rest &= rest - 1) {
            const int at = start + 31 - clz(rest & -rest);
            const int pair = min(owners[at], owners[at - step]) | max(owners[at], owners[at - step]) << 16;
            int slot = count - 1;
            while (slot >= 0 && list[slot].regions != pair)
                slot--;
            if (slot < 0 && count == CELL_BORDERS)
                continue;
            if (slot < 0) {
                slot = count++;
                list[slot] = (border_piece){pair, 0.0f, 0.0f};
            }
            list[slot].length += 1.0f;
            list[slot].contrast += planes[plane_start(size, PLANE_STEP + down) + at];
        }
    }
    list[count].length = 0.0f;
}
