// The sweeps over the draft's fields and the densities over its regions, against plain twins in double precision.
#include "segment/bare.h"
#include "segment/regions.h"
#include "support/support.h"

enum { MOST_PIXELS = 2 * TILE * TILE, MOST_VALUES = FIELD_COUNT * FIELD_WIDTH * 2 * MOST_PIXELS };

typedef struct swept {
    plane_size size;
    field_costs costs;
    float planes[PLANE_COUNT * MOST_PIXELS];
    double values[MOST_VALUES];
} swept;

static void randomise(float *values, size_t count, double highest, uint64_t *seed) {
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(highest * next_uniform(seed));
}

static double *value_at(swept *twin, int field, int channel, int pixel) {
    const int x = pixel % twin->size.width, y = pixel / twin->size.width;
    return &twin->values[((field * twin->size.height + y) * (twin->size.width + FIELD_PADDING) + x) * FIELD_WIDTH +
                         channel];
}

static void plain_step(swept *twin, int down, int from, int to) {
    const float *steps = twin->planes + (PLANE_STEP + down) * area_of(twin->size);
    const float *ratios = twin->planes + PLANE_RATIO * area_of(twin->size);
    for (int field = 0; field < FIELD_COUNT; field++) {
        const step_costs *costs = &twin->costs.of[field];
        for (int c = 0; c < FIELD_WIDTH; c++) {
            const double cost = costs->plain[c] + costs->colour[c] * steps[from > to ? from : to];
            const double detour = twin->costs.ratio[c] * fabsf(ratios[to] - ratios[from]);
            double *value = value_at(twin, field, c, to);
            const double before = *value_at(twin, field, c, from);
            *value = field == FIELD_DISTANCES ? fmin(*value, before + cost + detour)
                                              : *value + (before - *value) / pow(1 + cost, 2);
        }
    }
}

static void plain_sweep(swept *twin, int down) {
    const int area = (int)area_of(twin->size), step = down ? twin->size.width : 1;
    for (int at = step; at < area; at++)
        if (down || at % twin->size.width)
            plain_step(twin, down, at - step, at);
    for (int at = area - 1; at >= step; at--)
        if (down || at % twin->size.width)
            plain_step(twin, down, at, at - step);
}

static void sweeps_match_their_twin(void **state) {
    static const plane_size sizes[] = {{2 * TILE, TILE, 2 * TILE}, {TILE, 2 * TILE, TILE}};
    static swept twin;
    static float values[MOST_VALUES];
    for (uint64_t i = 0, seed = 1; i < CUTOUT_COUNT(sizes); i++) {
        solver s = bare_solver(*state);
        s.draft.size = twin.size = sizes[i];
        randomise(twin.planes, CUTOUT_COUNT(twin.planes), 3, &seed);
        randomise(values, MOST_VALUES, 10, &seed);
        for (step_costs *costs = twin.costs.of; costs < twin.costs.of + FIELD_COUNT; costs++) {
            randomise(costs->plain, FIELD_WIDTH, 0.3, &seed);
            randomise(costs->colour, FIELD_WIDTH, 0.3, &seed);
        }
        randomise(twin.costs.ratio, FIELD_WIDTH, 0.3, &seed);
        for (int at = 0; at < MOST_VALUES; at++)
            twin.values[at] = values[at];

        const int passes = 2 + (int)i;
        s.draft.planes = cutout_buffer_upload(*state, twin.planes, sizeof twin.planes);
        cutout_buffer *fields = cutout_buffer_upload(*state, values, sizeof values);
        cutout_sweep_fields(&s, &twin.costs, FIELD_COUNT, passes, fields);
        assert_true(cutout_buffer_read(fields, 0, sizeof values, values));
        cutout_buffer_destroy(fields);
        cutout_buffer_destroy(s.draft.planes);

        for (int pass = 0; pass < passes; pass++)
            plain_sweep(&twin, pass % 2);
        for (int at = 0; at < MOST_VALUES; at++)
            assert_near(values[at], twin.values[at], 1e-4);
    }
}

enum { MOST_POINTS = 80 };

static double plain_density(const region_graph *graph, float (*weights)[DENSITY_COLUMNS], int column, int i) {
    const double close = 1.5, locality = 8;
    double result = 0;
    for (int j = 0; j < graph->count; j++) {
        const region *own = &graph->regions[i], *other = &graph->regions[j];
        const double apart = pow(hypot(own->x - other->x, own->y - other->y) / CELL, 2);
        const double fading = column < FIRST_LOCAL_COLUMN ? 1 : pow(1 + apart / (locality * locality), -2);
        double unlike = 1;
        for (int d = 0; d < DESCRIPTOR_SIZE; d++)
            unlike += pow(graph->descriptors[i][d] - graph->descriptors[j][d], 2);
        if (column == LIKEST_OUTSIDE)
            result = fmax(result, 1 / (unlike + (graph->places[j].label < 0 ? 0 : INSIDE_PENALTY)));
        else
            result += weights[j][column] * other->area / (CELL * CELL) * pow(unlike, -4) * apart /
                      (apart + close * close) * fading;
    }
    return result;
}

// Every third region is labelled throughout.
static void scatter_regions(region_graph *graph, float (*weights)[DENSITY_COLUMNS], uint64_t *seed) {
    for (int i = 0; i < graph->count; i++) {
        region *made = &graph->regions[i];
        randomise(graph->descriptors[i], DESCRIPTOR_SIZE, 0.7, seed);
        randomise(&made->area, 1, 150, seed);
        randomise(&made->x, 1, 20 * CELL, seed);
        randomise(&made->y, 1, 20 * CELL, seed);
        made->background = i % 3 == 1;
        graph->places[i].label = (signed char)-made->background;
        for (int column = 0; column < DENSITY_COLUMNS; column++)
            weights[i][column] = (float)next_normal(seed);
    }
}

static void densities_match_their_twin(void **state) {
    static const int counts[] = {1, 5, 16, 67, 40};
    static region_graph graph;
    static region_values densities[DENSITY_RESULTS];
    for (uint64_t trial = 0, seed = 2; trial < CUTOUT_COUNT(counts); trial++) {
        const bool local_only = trial == 4;
        float weights[MOST_POINTS][DENSITY_COLUMNS];
        graph.count = counts[trial];
        scatter_regions(&graph, weights, &seed);
        solver s = bare_solver(*state);
        s.kind = CUTOUT_HINT_BOX;
        s.graph = &graph;
        cutout_upload_points(&s);
        cutout_region_densities(&s, weights, local_only, densities);
        cutout_scratch_rewind(*state, 0);
        assert_ok(cutout_context_wait(*state, &test_error));
        for (int column = local_only ? FIRST_LOCAL_COLUMN : 0; column < DENSITY_RESULTS; column++)
            for (int i = 0; i < graph.count; i++)
                assert_near(densities[column][i], i % 3 == 1 ? 0 : plain_density(&graph, weights, column, i), 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sweeps_match_their_twin),
        cmocka_unit_test(densities_match_their_twin),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
