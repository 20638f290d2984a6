#include "segment/recipe.h"

#define COMMON                                                                                                         \
    .compactness = 12, .descriptor_scale = {0.011F, 0.03F, 0.3F, 0.5F, 0.4F},                                          \
    .x = {0.02F, 3, 0.1F, 0.006F, 3, 1, 3, 7, 0.03F, 0.2F, 1, 80, 0.5F, 1.8F, 0.1F, 3}, .close = 1.5F, .locality = 8,  \
    .affinity_power = 8, .geodesic_step = 0.02F, .search_smoothness = 2, .search_density = 1, .search_bias = 1,        \
    .components = 8, .placed_components = 12, .samples = 2000, .xy_scale = 1,                                          \
    .costs.of =                                                                                                        \
        {                                                                                                              \
            [FIELD_DISTANCES] = {{1, 1, 0.05F, 0.05F, 0.05F, 0.05F, 0.1F, 0.1F},                                       \
                                 {0, 0, 0.1F, 0.1F, 0, 0, 0.1F, 0.1F},                                                 \
                                 {0, 0, 0, 0, 3, 3, 0, 0}},                                                            \
            [FIELD_SCORES] = {{0.2F, 0.01F, 0.6F, 0.1F, 0.02F, 0.1F, 0.03F, 0.1F},                                     \
                              {0.005F, 0.002F, 0, 0.005F, 0.002F, 0.005F, 0.005F, 0.03F},                              \
                              {0}},                                                                                    \
            [FIELD_COLOURS] = {{0.3F, 0.3F, 0.3F, 0.3F, 0.3F, 0.3F, 0.3F, 0.3F}, {0}, {0}},                            \
    },                                                                                                                 \
    .smoothness = 2, .contrast = 6, .certain = 2.5F, .smallest_piece = 0.05F,                                          \
    .edge = {.coarse = 0.5F,                                                                                           \
             .around = 0.5F,                                                                                           \
             .alike = 0.5F,                                                                                            \
             .colour = 0.3F,                                                                                           \
             .score = 0.5F,                                                                                            \
             .bandwidth = 15,                                                                                          \
             .sure = 3,                                                                                                \
             .certain = 3},                                                                                            \
    .correction_costs = {0.008F, 0.003F, 0.05F}, .correction = {.strength = 10, .floor = 2, .resistance = 0.5F},       \
    .edge_smoothness = 1.5F, .edge_contrast = 15

static const recipe recipes[CUTOUT_HINT_KINDS] = {
    [CUTOUT_HINT_NONE] = {.draft_pixels = 80000, .fewest_pixels = 80000, .margin = 0, COMMON},
    [CUTOUT_HINT_BOX] = {.draft_pixels = 56000, .fewest_pixels = 56000, .margin = 0.08F, COMMON},
    [CUTOUT_HINT_STROKES] = {.draft_pixels = 64000, .fewest_pixels = 64000, .margin = 0, COMMON},
    [CUTOUT_HINT_BAND] = {.draft_pixels = 64000, .fewest_pixels = 36000, .margin = 0.03F, COMMON},
};

const recipe *cutout_recipe(cutout_hint_kind kind) {
    return &recipes[kind];
}
