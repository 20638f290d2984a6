// The small functions that cues and features are made of.
#ifndef CUTOUT_SEGMENT_NUMBERS_H
#define CUTOUT_SEGMENT_NUMBERS_H

#include <math.h>
#include <stdint.h>

static inline float sigmoid(float x) {
    return 1 / (1 + expf(-x));
}

// From -1 to 1, and about x near 0.
static inline float squashed(float x) {
    return x / sqrtf(1 + x * x);
}

// log(x) to within 0.001 for a positive normal x, in arithmetic that vectorises.
static inline float rough_log(float x) {
    union {
        float value;
        int32_t bits;
    } number = {x};
    const int exponent = (number.bits >> 23) - 127;
    number.bits = (number.bits & 0x7fffff) | 0x3f800000;
    const float m = number.value - 1;
    return 0.693147F * (float)exponent + m * (0.987453F + m * (-0.408407F + m * 0.114636F));
}

static inline float log_odds(float share, float margin) {
    return rough_log((share + margin) / (1 - share + margin));
}

// Unlike fminf() and fmaxf(), these are single instructions, and loops over them vectorise.
static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

static inline float squared_distance(const float *a, const float *b, int first, int count) {
    float sum = 0;
    for (int c = first; c < first + count; c++)
        sum += (a[c] - b[c]) * (a[c] - b[c]);
    return sum;
}

// From -1 at the background to 1 at the foreground.
static inline float relative(float to_background, float to_foreground, float unit) {
    return (to_background - to_foreground) / (to_background + to_foreground + unit);
}

static inline float weighted_sum(const float *weights, const float *values, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += weights[i] * values[i];
    return sum;
}

#endif
