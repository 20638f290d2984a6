// What the draft's scores say about the doubt in its mask.
#include "segment/team.cl"

// Makes the scores agree with the mask where whole pieces were dropped, and tallies a row with each team.
kernel void tally_doubt(plane_size size, global const uchar *labels, global const uchar *cut, global const uchar *mask,
                        float threshold, global float *planes, global doubt_tally *tallies) {
    local floatv shared[LARGEST_TEAM];
    const int y = get_group_id(0);
    floatv area = 0.0f, foreground = 0.0f, missed = 0.0f, false_alarms = 0.0f, outline = 0.0f, contrast = 0.0f,
           disagreement = 0.0f;
    for (int x = MEMBER * LANES; x < size.width; x += MEMBERS * LANES) {
        const int at = y * size.stride + x;
        const intv side = load_bytes(mask + at), inside = side == LABEL_FOREGROUND;
        floatv score = loadv(planes + plane_start(size, PLANE_SCORE) + at) - threshold;
        score = side != load_bytes(cut + at) ? (inside ? (floatv)1.0f : (floatv)-1.0f) : score;
        storev(score + threshold, planes + plane_start(size, PLANE_SCORE) + at);

        const floatv open = load_bytes(labels + at) == LABEL_UNDECIDED ? (floatv)1.0f : (floatv)0.0f;
        const floatv wrong = open * fast_sigmoid(inside ? -score : score);
        area += open;
        foreground += inside ? (floatv)1.0f : (floatv)0.0f;
        missed += inside ? 0.0f : wrong;
        false_alarms += inside ? wrong : 0.0f;
        disagreement += (loadv(planes + plane_start(size, PLANE_RATIO) + at) > 0.0f) != inside ? open : 0.0f;
#pragma unroll 1
        for (int down = 0; down < 2; down++) {
            const floatv crosses = bytes_at(mask, size, x - 1 + down, y - down) != side ? (floatv)1.0f : (floatv)0.0f;
            outline += crosses;
            contrast += crosses * fast_log(2.0f + loadv(planes + plane_start(size, PLANE_STEP + down) + at));
        }
    }
    const doubt_tally tally = {team_total(area, shared),        team_total(foreground, shared),
                               team_total(missed, shared),      team_total(false_alarms, shared),
                               team_total(outline, shared),     team_total(contrast, shared),
                               team_total(disagreement, shared)};
    if (MEMBER == 0)
        tallies[y] = tally;
}

// 255 x (P(foreground) + P(mixed) / 2), on the side of a half that the finer mask is on. With no mask, 255 x P(mixed).
kernel void write_posterior(plane_size size, global const uchar *labels, global const uchar *mask,
                            global const float *planes, plane_size draft_size, grid_map to_draft, float lower,
                            float upper, global uchar *out) {
    const int y = get_global_id(1);
    const bool mixed = !mask;
    FOR_EACH_VECTOR (x, size.width) {
        const int at = y * size.stride + x;
        const intv label = load_bytes(labels + at);
        intv value = 0;
        if (planes && any_lane(label == LABEL_UNDECIDED)) {
            const floatv score = interpolate_floats(planes + plane_start(draft_size, PLANE_SCORE),
                                                    footprint_of(to_draft, draft_size, x, y));
            const floatv not_background = fast_sigmoid(score - lower), foreground = fast_sigmoid(score - upper);
            value = convert_intv(0.5f +
                                 255.0f * (mixed ? not_background - foreground : 0.5f * (not_background + foreground)));
            if (!mixed)
                value =
                    load_bytes(mask + at) == LABEL_FOREGROUND ? clamp_ints(value, 128, 255) : clamp_ints(value, 0, 127);
        }
        store_bytes(mixed ? value & (label == LABEL_UNDECIDED) : keep_labels(value, label), out + at);
    }
}
