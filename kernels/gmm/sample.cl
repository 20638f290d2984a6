// Sampling the corners of tiles, for each side of each plane of labels.
//
// count_corners counts the labelled corners in each band of rows, for every tile size on offer. From those counts each
// item of sampleBg knows the largest tile that gives enough, and where its band's samples go, so the order is fixed.
// A tile at the right or bottom edge is cut short, and has its corners on that edge.
#include "compute/vector.cl"
#include "gmm/model.h"

static inline bool is_corner_row(int y, int height, int tile) {
    return (y + 1) % tile < 2 || y == height - 1;
}

static inline int next_corner(int x, bool is_left, int width, int tile) {
    return (is_left && x < width - 1 && tile > 1) ? min(x + tile - 1, width - 1) : x + 1;
}

static inline uint sum_int_lanes(intv value) {
    int lanes[LANES];
    storev(value, lanes);
    uint sum = 0;
    for (int i = 0; i < LANES; i++)
        sum += lanes[i];
    return sum;
}

static inline uint count_in_row(global const uchar *labels, int width, int tile, int lowest, int highest) {
    const int advance = LANES % tile;
    intv phase = (lane_numbers() + 1) % tile, found = 0;
    int x = 0;
    for (; x + LANES < width; x += LANES) {
        const intv label = convert_intv(loadv(labels + x));
        found += (phase < 2) & (label >= lowest) & (label <= highest); // true is -1
        phase += advance;
        phase -= (phase >= tile) & tile;
    }
    uint count = sum_int_lanes(-found);
    for (int at = (x + 1) % tile; x < width; x++, at = (at + 1 == tile) ? 0 : at + 1)
        count += ((at < 2 || x == width - 1) && labels[x] >= lowest && labels[x] <= highest);
    return count;
}

// The grid is bands x levels x sets, and `tallies` is [set][level][band].
kernel void count_corners(global const uchar *labels, ulong offset, ulong step, sample_job job, global uint *tallies) {
    const int band = get_global_id(0), level = get_global_id(1), set = get_global_id(2), tile = job.tile >> level;
    if (band >= job.bands)
        return;
    labels += offset + set / 2 * step;
    uint count = 0;
    for (int y = band * job.band_height; y < min((band + 1) * job.band_height, job.height); y++)
        if (is_corner_row(y, job.height, tile))
            count += count_in_row(labels + (size_t)y * job.label_stride, job.width, tile, job.lowest[set % 2],
                                  job.highest[set % 2]);
    tallies[(set * job.levels + level) * job.bands + band] = count;
}

static inline uint sum_before(global const uint *tallies, int end) {
    intv sum = 0;
    for (int i = 0; i < end; i += LANES)
        sum += as_intv(loadv(tallies + i)) & ((i + lane_numbers()) < end);
    return sum_int_lanes(sum);
}

static inline void write_sample(global float *slot, uint colour, int x, int y, const sample_job *job) {
    const float values[] = {colour & 255, (colour >> 8) & 255, (colour >> 16) & 255, x * job->xy_scale,
                            y * job->xy_scale};
#pragma unroll
    for (int i = 0; i < GMM_RGB_XY; i++)
        if (i < job->dims)
            slot[(size_t)i * job->stride] = values[i];
}

// The grid is bands x sets. With null `planes` it only counts.
kernel void sampleBg(global const uint *pixels, global const uchar *labels, ulong offset, ulong step, sample_job job,
                     global const uint *tallies, global float *planes, global uint *counts) {
    const int band = get_global_id(0), set = get_global_id(1);
    if (band >= job.bands)
        return;
    tallies += set * job.levels * job.bands;
    int level = 0;
    uint found;
    for (;; level++) {
        found = sum_before(tallies + level * job.bands, job.bands);
        if (found >= job.at_least || level == job.levels - 1)
            break;
    }
    const uint kept = min(found, job.capacity);
    if (band == 0)
        counts[set] = kept;
    if (!planes || !kept)
        return;
    planes += (size_t)set * job.dims * job.stride;
    for (uint slot = kept; band == 0 && slot % LANES != 0; slot++) // the last vector's spare lanes
        write_sample(planes + slot, 0, 0, 0, &job);

    // Each corner earns `kept`, and a sample costs `found`.
    const ulong earned = (ulong)sum_before(tallies + level * job.bands, band) * kept;
    uint slot = earned / found, credit = earned % found;
    const int tile = job.tile >> level, lowest = job.lowest[set % 2], highest = job.highest[set % 2];
    for (int y = band * job.band_height; y < min((band + 1) * job.band_height, job.height); y++) {
        global const uchar *row = labels + offset + set / 2 * step + (size_t)y * job.label_stride;
        bool is_left = true;
        for (int x = is_corner_row(y, job.height, tile) ? 0 : job.width; x < job.width;
             x = next_corner(x, is_left, job.width, tile), is_left = !is_left) {
            credit += (row[x] >= lowest && row[x] <= highest) ? kept : 0;
            if (credit >= found) {
                credit -= found;
                write_sample(planes + slot++, pixels[(size_t)y * job.pixel_stride + x], x, y, &job);
            }
        }
    }
}
