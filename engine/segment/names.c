// The names of the cues and features, as profiles spell them.
#include "segment/cues.h"
#include "segment/solver.h"

static const char *const region_names[REGION_CUES] = {
    [REGION_WALK] = "walk",
    [REGION_WALK_LENGTH] = "walk_length",
    [REGION_SOFT_WALK] = "soft_walk",
    [REGION_FROM_BACKGROUND] = "from_background",
    [REGION_GEODESIC] = "geodesic",
    [REGION_PLAIN_FROM_BACKGROUND] = "plain_from_background",
    [REGION_PLAIN_FROM_FOREGROUND] = "plain_from_foreground",
    [REGION_PLAIN_DISTANCE] = "plain_distance",
    [REGION_LABELLED] = "labelled",
    [REGION_LIKE_BACKGROUND] = "like_background",
    [REGION_LIKE_FOREGROUND] = "like_foreground",
    [REGION_LIKE_FRAME] = "like_frame",
    [REGION_LIKE_NEAR_BACKGROUND] = "like_near_background",
    [REGION_LIKE_NEAR_FRAME] = "like_near_frame",
    [REGION_NEAREST_OUTSIDE] = "nearest_outside",
    [REGION_NEAREST_IN_ROW] = "nearest_in_row",
    [REGION_COMMONNESS] = "commonness",
    [REGION_SCATTER] = "scatter",
    [REGION_SURFACE_RADIUS] = "surface_radius",
    [REGION_SURFACE_EXTENT] = "surface_extent",
    [REGION_SURFACE_OUTSIDE] = "surface_outside",
    [REGION_RADIUS] = "radius",
    [REGION_HEIGHT] = "height",
    [REGION_LIGHTNESS] = "lightness",
    [REGION_GREENNESS] = "greenness",
    [REGION_CHROMA_DETAIL] = "chroma_detail",
    [REGION_LEVEL_TEXTURE] = "level_texture",
    [REGION_PREVIOUS] = "previous",
    [REGION_SEARCH] = "search",
    [REGION_CORE_WALK] = "core_walk",
    [REGION_CORE_WALK_LENGTH] = "core_walk_length",
    [REGION_CORE_GEODESIC] = "core_geodesic",
    [REGION_FROM_CORE] = "from_core",
    [REGION_LIKE_NEAR_SUBJECT] = "like_near_subject",
    [REGION_LIKE_NEAR_CORE] = "like_near_core",
    [REGION_DISCRIMINANT] = "discriminant",
    [REGION_BLURRED] = "blurred",
    [REGION_WIDELY_BLURRED] = "widely_blurred",
    [REGION_ROW_NEED] = "row_need",
    [REGION_COLUMN_RANK] = "column_rank",
    [REGION_STAR] = "star",
    [REGION_OVER_SUBJECT] = "over_subject",
    [REGION_OUTLYING] = "outlying",
    [REGION_SUBJECT_SIZE] = "subject_size",
};

static const char *const pixel_names[PIXEL_CUES] = {
    [PIXEL_PREVIOUS] = "previous",
    [PIXEL_PREVIOUS_SHARP] = "previous_sharp",
    [PIXEL_PREVIOUS_NEAR] = "previous_near",
    [PIXEL_PREVIOUS_FAR] = "previous_far",
    [PIXEL_PREVIOUS_BLURRED] = "previous_blurred",
    [PIXEL_PREVIOUS_ON_EDGES] = "previous_on_edges",
    [PIXEL_SEARCH] = "search",
    [PIXEL_COLOUR] = "colour",
    [PIXEL_COLOUR_NEAR] = "colour_near",
    [PIXEL_COLOUR_FAR] = "colour_far",
    [PIXEL_COLOUR_IN_DOUBT] = "colour_in_doubt",
    [PIXEL_PLACED_COLOUR] = "placed_colour",
    [PIXEL_LOCAL_MIX] = "local_mix",
    [PIXEL_LOCAL_MIX_IN_DOUBT] = "local_mix_in_doubt",
    [PIXEL_CORE_GEODESIC] = "core_geodesic",
    [PIXEL_COLOUR_GEODESIC] = "colour_geodesic",
    [PIXEL_RATIO_GEODESIC] = "ratio_geodesic",
    [PIXEL_DISTANCE] = "distance",
    [PIXEL_DEPTH] = "depth",
    [PIXEL_EDGE] = "edge",
    [PIXEL_CENTRED_DISTANCE] = "centred_distance",
    [PIXEL_CENTRED_WHERE_EVEN] = "centred_where_even",
    [PIXEL_CENTRED_PREVIOUS] = "centred_previous",
};

static const char *const boundary_names[BOUNDARY_FEATURES] = {
    [BOUNDARY_LIGHTNESS] = "lightness",
    [BOUNDARY_CHROMA] = "chroma",
    [BOUNDARY_TEXTURE] = "texture",
    [BOUNDARY_CONTRAST] = "contrast",
    [BOUNDARY_CLUTTER] = "clutter",
    [BOUNDARY_BUSIER_SIDE] = "busier_side",
    [BOUNDARY_LENGTH] = "length",
    [BOUNDARY_SMALLER_AREA] = "smaller_area",
    [BOUNDARY_WIDE_LIGHTNESS] = "wide_lightness",
    [BOUNDARY_WIDE_CHROMA] = "wide_chroma",
    [BOUNDARY_WIDE_TEXTURE] = "wide_texture",
    [BOUNDARY_SEPARATION] = "separation",
    [BOUNDARY_BRIGHTNESS] = "brightness",
    [BOUNDARY_DARKER_SIDE] = "darker_side",
    [BOUNDARY_HUE] = "hue",
    [BOUNDARY_SMOOTHER_SIDE] = "smoother_side",
    [BOUNDARY_ROUGHER_SIDE] = "rougher_side",
    [BOUNDARY_LEVEL] = "level",
};

static const char *const search_names[SEARCH_FEATURES] = {
    [SEARCH_SCORE] = "score",         [SEARCH_SEPARABILITY] = "separability", [SEARCH_OUTLINE] = "outline",
    [SEARCH_CUT_COST] = "cut_cost",   [SEARCH_RAGGEDNESS] = "raggedness",     [SEARCH_AREA] = "area",
    [SEARCH_LOG_AREA] = "log_area",   [SEARCH_WIDEST_GAP] = "widest_gap",     [SEARCH_MEAN_GAP] = "mean_gap",
    [SEARCH_ON_RIM] = "on_rim",       [SEARCH_ON_FRAME] = "on_frame",         [SEARCH_FULLNESS] = "fullness",
    [SEARCH_AGREEMENT] = "agreement",
};

static const char *const confidence_names[CONFIDENCE_FEATURES] = {
    [CONFIDENCE_CONSTANT] = "constant",
    [CONFIDENCE_EXPECTED_OVERLAP] = "expected_overlap",
    [CONFIDENCE_AGREEMENT] = "agreement",
    [CONFIDENCE_OUTLINE_CONTRAST] = "outline_contrast",
    [CONFIDENCE_RAGGEDNESS] = "raggedness",
    [CONFIDENCE_COLOUR_DISAGREEMENT] = "colour_disagreement",
    [CONFIDENCE_AREA] = "area",
};

static const char *name_at(const char *const *names, int count, int index) {
    return index >= 0 && index < count ? names[index] : NULL;
}

const char *cutout_hint_kind_name(cutout_hint_kind kind) {
    static const char *const names[CUTOUT_HINT_KINDS] = {"none", "box", "strokes", "band"};
    return name_at(names, CUTOUT_HINT_KINDS, (int)kind);
}

const char *cutout_cue_name(cutout_hint_kind kind, int round, int index) {
    const int cue = cutout_cue_at(kind, round, index);
    return round < region_rounds(kind) ? name_at(region_names, REGION_CUES, cue)
                                       : name_at(pixel_names, PIXEL_CUES, cue);
}

const char *cutout_boundary_feature_name(int index) {
    return name_at(boundary_names, BOUNDARY_FEATURES, index);
}

const char *cutout_search_feature_name(int index) {
    return name_at(search_names, SEARCH_FEATURES, index);
}

const char *cutout_confidence_feature_name(int index) {
    return name_at(confidence_names, CONFIDENCE_FEATURES, index);
}
