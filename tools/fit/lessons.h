// engine.py mirrors these types and the engine's, and checks that against `mirrored`.
#ifndef TOOLS_FIT_LESSONS_H
#define TOOLS_FIT_LESSONS_H

#include "segment/regions.h"

typedef enum lesson_subject { LESSON_BOUNDARY, LESSON_SEARCH, LESSON_CONFIDENCE } lesson_subject;

typedef struct lesson {
    cutout_box view; // the part of the photo that the draft shows
    int width, height;
    int rows; // of features: borders, hypotheses, or one for the whole solve
    float features[MAX_BORDERS * CUTOUT_MAX_CUES];
    int borders[MAX_BORDERS][3]; // the two regions and the length
    int32_t owners[MAX_REGIONS * CELL * CELL];
    unsigned char labels[MAX_REGIONS * CELL * CELL];
    unsigned char sides[HYPOTHESES][MAX_REGIONS];
} lesson;

// The sizes of structs and the constants, in the order of engine.py's MIRRORED.
extern const int mirrored[];

// Solves as far as the subject needs, and hands over its features.
cutout_status take_lesson(cutout_photo *photo, const cutout_hints *hints, const cutout_segment_settings *settings,
                          lesson_subject subject, lesson *out, cutout_error *error);

#endif
