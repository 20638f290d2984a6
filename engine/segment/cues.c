// Which cues each round fuses. They were chosen one by one, each for as long as it improved the fit across photos.
#include "segment/cues.h"

#include "segment/solver.h"

enum { END = -1 };

static const int none_hints[] = {
    REGION_WALK,       REGION_SOFT_WALK,       REGION_FROM_BACKGROUND, REGION_LIKE_FOREGROUND,
    REGION_LIKE_FRAME, REGION_NEAREST_OUTSIDE, REGION_NEAREST_IN_ROW,  REGION_COMMONNESS,
    REGION_SCATTER,    REGION_SURFACE_RADIUS,  REGION_SURFACE_EXTENT,  REGION_LIGHTNESS,
    REGION_GREENNESS,  REGION_CHROMA_DETAIL,   REGION_LEVEL_TEXTURE,   END};
static const int none_context[] = {REGION_PREVIOUS,         REGION_CORE_WALK,
                                   REGION_CORE_WALK_LENGTH, REGION_CORE_GEODESIC,
                                   REGION_FROM_CORE,        REGION_LIKE_NEAR_SUBJECT,
                                   REGION_DISCRIMINANT,     REGION_BLURRED,
                                   REGION_ROW_NEED,         REGION_STAR,
                                   REGION_OVER_SUBJECT,     REGION_OUTLYING,
                                   REGION_SURFACE_OUTSIDE,  REGION_SOFT_WALK,
                                   REGION_RADIUS,           REGION_HEIGHT,
                                   REGION_CHROMA_DETAIL,    END};
static const int none_search[] = {REGION_PREVIOUS,
                                  REGION_SEARCH,
                                  REGION_CORE_WALK,
                                  REGION_CORE_WALK_LENGTH,
                                  REGION_CORE_GEODESIC,
                                  REGION_LIKE_NEAR_SUBJECT,
                                  REGION_LIKE_NEAR_CORE,
                                  REGION_BLURRED,
                                  REGION_STAR,
                                  REGION_OVER_SUBJECT,
                                  REGION_SOFT_WALK,
                                  REGION_HEIGHT,
                                  END};
static const int none_pixels[] = {PIXEL_PREVIOUS,
                                  PIXEL_PREVIOUS_SHARP,
                                  PIXEL_PREVIOUS_FAR,
                                  PIXEL_PREVIOUS_BLURRED,
                                  PIXEL_PREVIOUS_ON_EDGES,
                                  PIXEL_SEARCH,
                                  PIXEL_COLOUR,
                                  PIXEL_COLOUR_NEAR,
                                  PIXEL_PLACED_COLOUR,
                                  PIXEL_LOCAL_MIX_IN_DOUBT,
                                  END};

static const int box_hints[] = {REGION_WALK,
                                REGION_WALK_LENGTH,
                                REGION_FROM_BACKGROUND,
                                REGION_PLAIN_FROM_BACKGROUND,
                                REGION_LIKE_BACKGROUND,
                                REGION_LIKE_FOREGROUND,
                                REGION_LIKE_FRAME,
                                REGION_NEAREST_OUTSIDE,
                                REGION_NEAREST_IN_ROW,
                                REGION_SURFACE_EXTENT,
                                REGION_LIGHTNESS,
                                REGION_GREENNESS,
                                REGION_CHROMA_DETAIL,
                                REGION_LEVEL_TEXTURE,
                                END};
static const int box_context[] = {REGION_PREVIOUS,
                                  REGION_CORE_WALK,
                                  REGION_CORE_GEODESIC,
                                  REGION_FROM_CORE,
                                  REGION_LIKE_NEAR_SUBJECT,
                                  REGION_DISCRIMINANT,
                                  REGION_BLURRED,
                                  REGION_WIDELY_BLURRED,
                                  REGION_ROW_NEED,
                                  REGION_COLUMN_RANK,
                                  REGION_STAR,
                                  REGION_SUBJECT_SIZE,
                                  REGION_RADIUS,
                                  REGION_LIKE_FOREGROUND,
                                  REGION_LIKE_NEAR_BACKGROUND,
                                  REGION_FROM_BACKGROUND,
                                  END};
static const int box_search[] = {
    REGION_PREVIOUS,         REGION_SEARCH,        REGION_WALK,        REGION_CORE_WALK,
    REGION_CORE_WALK_LENGTH, REGION_CORE_GEODESIC, REGION_FROM_CORE,   REGION_LIKE_NEAR_SUBJECT,
    REGION_BLURRED,          REGION_ROW_NEED,      REGION_COLUMN_RANK, END};
static const int box_pixels[] = {PIXEL_PREVIOUS,
                                 PIXEL_PREVIOUS_SHARP,
                                 PIXEL_PREVIOUS_FAR,
                                 PIXEL_PREVIOUS_BLURRED,
                                 PIXEL_PREVIOUS_ON_EDGES,
                                 PIXEL_SEARCH,
                                 PIXEL_COLOUR,
                                 PIXEL_COLOUR_NEAR,
                                 PIXEL_COLOUR_FAR,
                                 PIXEL_COLOUR_IN_DOUBT,
                                 PIXEL_PLACED_COLOUR,
                                 PIXEL_LOCAL_MIX_IN_DOUBT,
                                 PIXEL_CORE_GEODESIC,
                                 END};

static const int strokes_hints[] = {REGION_WALK,
                                    REGION_GEODESIC,
                                    REGION_PLAIN_DISTANCE,
                                    REGION_PLAIN_FROM_BACKGROUND,
                                    REGION_LIKE_BACKGROUND,
                                    REGION_LIKE_FOREGROUND,
                                    REGION_LIKE_FRAME,
                                    REGION_NEAREST_OUTSIDE,
                                    REGION_NEAREST_IN_ROW,
                                    REGION_COMMONNESS,
                                    REGION_HEIGHT,
                                    END};
static const int strokes_context[] = {REGION_PREVIOUS,      REGION_WALK,
                                      REGION_CORE_WALK,     REGION_CORE_WALK_LENGTH,
                                      REGION_CORE_GEODESIC, REGION_LIKE_NEAR_SUBJECT,
                                      REGION_BLURRED,       REGION_WIDELY_BLURRED,
                                      REGION_ROW_NEED,      REGION_STAR,
                                      REGION_OVER_SUBJECT,  END};
static const int strokes_search[] = {REGION_PREVIOUS, REGION_SEARCH, REGION_CORE_WALK, REGION_CORE_WALK_LENGTH, END};
static const int strokes_pixels[] = {PIXEL_PREVIOUS,
                                     PIXEL_PREVIOUS_SHARP,
                                     PIXEL_PREVIOUS_BLURRED,
                                     PIXEL_PREVIOUS_ON_EDGES,
                                     PIXEL_SEARCH,
                                     PIXEL_COLOUR,
                                     PIXEL_COLOUR_IN_DOUBT,
                                     PIXEL_PLACED_COLOUR,
                                     PIXEL_LOCAL_MIX_IN_DOUBT,
                                     PIXEL_COLOUR_GEODESIC,
                                     END};

static const int band_hints[] = {REGION_GEODESIC,
                                 REGION_PLAIN_FROM_FOREGROUND,
                                 REGION_LABELLED,
                                 REGION_LIKE_BACKGROUND,
                                 REGION_LIKE_FOREGROUND,
                                 REGION_LIKE_NEAR_BACKGROUND,
                                 REGION_LIKE_NEAR_FRAME,
                                 REGION_NEAREST_OUTSIDE,
                                 REGION_HEIGHT,
                                 REGION_GREENNESS,
                                 END};
static const int band_context[] = {REGION_PREVIOUS,
                                   REGION_CORE_WALK,
                                   REGION_CORE_GEODESIC,
                                   REGION_FROM_CORE,
                                   REGION_LIKE_NEAR_CORE,
                                   REGION_LIKE_FRAME,
                                   REGION_BLURRED,
                                   REGION_WIDELY_BLURRED,
                                   REGION_COLUMN_RANK,
                                   REGION_SUBJECT_SIZE,
                                   END};
// Only the last round has the first of these, which is costly and gains nothing twice.
static const int band_pixels[] = {PIXEL_PLACED_COLOUR,
                                  PIXEL_PREVIOUS,
                                  PIXEL_PREVIOUS_SHARP,
                                  PIXEL_PREVIOUS_NEAR,
                                  PIXEL_PREVIOUS_FAR,
                                  PIXEL_PREVIOUS_BLURRED,
                                  PIXEL_PREVIOUS_ON_EDGES,
                                  PIXEL_COLOUR,
                                  PIXEL_COLOUR_NEAR,
                                  PIXEL_COLOUR_FAR,
                                  PIXEL_COLOUR_IN_DOUBT,
                                  PIXEL_LOCAL_MIX,
                                  PIXEL_LOCAL_MIX_IN_DOUBT,
                                  PIXEL_CORE_GEODESIC,
                                  PIXEL_COLOUR_GEODESIC,
                                  PIXEL_RATIO_GEODESIC,
                                  PIXEL_DISTANCE,
                                  PIXEL_DEPTH,
                                  PIXEL_EDGE,
                                  PIXEL_CENTRED_DISTANCE,
                                  PIXEL_CENTRED_WHERE_EVEN,
                                  PIXEL_CENTRED_PREVIOUS,
                                  END};

static const int *const lists[CUTOUT_HINT_KINDS][CUTOUT_ROUNDS] = {
    [CUTOUT_HINT_NONE] = {none_hints, none_context, none_search, none_pixels},
    [CUTOUT_HINT_BOX] = {box_hints, box_context, box_search, box_pixels},
    [CUTOUT_HINT_STROKES] = {strokes_hints, strokes_context, strokes_search, strokes_pixels},
    [CUTOUT_HINT_BAND] = {band_hints, band_context, band_pixels + 1, band_pixels},
};

int cutout_cue_at(cutout_hint_kind kind, int round, int index) {
    if ((unsigned)kind >= CUTOUT_HINT_KINDS || round < 0 || round >= CUTOUT_ROUNDS || index < 0)
        return END;
    const int *cue = lists[kind][round];
    for (; *cue != END && index > 0; index--)
        cue++;
    return *cue;
}

bool cutout_round_uses(cutout_hint_kind kind, int round, int cue) {
    const int *listed = lists[kind][round];
    while (*listed != END && *listed != cue)
        listed++;
    return *listed == cue;
}
