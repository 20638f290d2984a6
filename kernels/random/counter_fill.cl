// Bulk fill from counter-based generators: out[draw * generators + generator].
//
// A step turns whole blocks of one generator into STEP_VALUES tries' values. Unless the sampler rejects, a step's
// counter and rows follow from its number, so steps run in any order: `phases` columns share a generator and take its
// steps in turn, and each row of the grid takes `rounds` such turns. With rejection, one column takes them all.
//
// An item works on WIDTH columns.
#include "random/bijection.cl"
#include "random/loops.cl"
#include "random/sampler.cl"

#define WIDTH (ON_CPU ? LANES : 1)
#define STEP_UINTS (TRY_UINTS > RANDOM_BLOCK_UINTS ? TRY_UINTS : RANDOM_BLOCK_UINTS)
#define STEP_BLOCKS (STEP_UINTS / RANDOM_BLOCK_UINTS)
#define STEP_VALUES (STEP_UINTS / TRY_UINTS * TRY_VALUES)

typedef struct columns {
    uint generator[WIDTH];
    ulong row[WIDTH];                         // of the next value; `draws` or more once the column is done
    random_word counter[RANDOM_WORDS][WIDTH]; // of the next step
    sampled values[STEP_VALUES][WIDTH];       // of the last step
    int accepted[STEP_VALUES][WIDTH];
} columns;

static inline random_counter column_counter(const columns *work, int lane) {
    random_counter counter;
#pragma unroll
    for (int i = 0; i < RANDOM_WORDS; i++)
        counter.v[i] = work->counter[i][lane];
    return counter;
}

static inline void set_column_counter(columns *work, int lane, random_counter counter) {
#pragma unroll
    for (int i = 0; i < RANDOM_WORDS; i++)
        work->counter[i][lane] = counter.v[i];
}

ALWAYS_INLINE void take_step(columns *work, int lane, random_counter counter, ulong4 base_key,
                             sampler_parameters parameters) {
    const random_key key = random_key_from_id(base_key, work->generator[lane]);
    uint uints[STEP_UINTS];
#pragma unroll
    for (int block = 0; block < STEP_BLOCKS; block++)
        random_block_uints(random_counter_add(counter, block), key, uints + block * RANDOM_BLOCK_UINTS);
#pragma unroll
    for (int i = 0; i < STEP_VALUES; i += TRY_VALUES) {
        sampled values[TRY_VALUES];
        work->accepted[i][lane] = sampler_try(uints + i / TRY_VALUES * TRY_UINTS, parameters, values);
#pragma unroll
        for (int j = 0; j < TRY_VALUES; j++)
            work->values[i + j][lane] = values[j];
    }
}

// For any layout, and at the edges. Returns whether any column has more to draw.
static inline bool store_columns(columns *work, global sampled *out, uint generators, ulong draws, uint phases,
                                 global random_counter *next_counters) {
    bool unfinished = false;
    SCALAR_LOOP
    for (int lane = 0; lane < WIDTH; lane++) {
        ulong row = work->row[lane];
        if (row >= draws)
            continue;
        for (int i = 0; i < STEP_VALUES; i++)
            if (row < draws && (!REJECTS || work->accepted[i][lane]))
                out[(row++) * generators + work->generator[lane]] = work->values[i][lane];
        if (REJECTS && row == draws)
            next_counters[work->generator[lane]] = column_counter(work, lane);
        work->row[lane] = row + (phases - 1) * STEP_VALUES;
        unfinished |= work->row[lane] < draws;
    }
    return unfinished;
}

// For columns that are neighbouring generators at the same step.
static inline void store_rows(const columns *work, global sampled *out, uint generators) {
#pragma unroll
    for (int i = 0; i < STEP_VALUES; i++, out += generators) {
        VECTOR_LOOP
        for (int lane = 0; lane < WIDTH; lane++)
            out[lane] = work->values[i][lane];
    }
}

// For columns that are successive steps of the only generator.
static inline void store_run(const columns *work, global sampled *out) {
    VECTOR_LOOP
    for (int lane = 0; lane < WIDTH; lane++)
#pragma unroll
        for (int i = 0; i < STEP_VALUES; i++)
            out[lane * STEP_VALUES + i] = work->values[i][lane];
}

#if !ON_CPU && !REJECTS
// One step of the only generator, in 16-byte stores.
static inline void store_quads(const columns *work, global sampled *out) {
    union {
        sampled values[STEP_VALUES];
        uint4 quads[(STEP_VALUES * sizeof(sampled) + 15) / 16];
    } run;
#pragma unroll
    for (int i = 0; i < STEP_VALUES; i++)
        run.values[i] = work->values[i][0];
#pragma unroll
    for (uint i = 0; i < sizeof(run) / 16; i++)
        ((global uint4 *)out)[i] = run.quads[i];
}

// A GPU keeps up with its memory only if little but the bijection is left in the loop. This takes the rounds whose rows
// are all wanted, unless the counter carries in them, and returns their number.
ALWAYS_INLINE uint sprint(columns *work, global sampled *out, uint generators, ulong draws, uint phases, ulong rounds,
                          ulong4 base_key, sampler_parameters parameters) {
    const uint stride = phases * STEP_VALUES, bump = phases * STEP_BLOCKS;
    const uint rows = (uint)min(sub_sat(draws, work->row[0]), rounds * stride);
    const uint whole = (rows + stride - STEP_VALUES) / stride;
    random_counter counter = column_counter(work, 0);
    random_word *const last = &counter.v[RANDOM_WORDS - 1];
    if (*last + whole * bump < *last)
        return 0;

    out += work->row[0] * generators + work->generator[0];
    if (generators == 1 && sizeof(work->values) % 16 == 0 && (size_t)out % 16 == 0) {
#pragma unroll 8
        for (uint round = 0; round < whole; round++, *last += bump, out += stride) {
            take_step(work, 0, counter, base_key, parameters);
            store_quads(work, out);
        }
    } else {
#pragma unroll 8
        for (uint round = 0; round < whole; round++, *last += bump, out += (ulong)stride * generators) {
            take_step(work, 0, counter, base_key, parameters);
            store_rows(work, out, generators);
        }
    }
    set_column_counter(work, 0, counter);
    work->row[0] += whole * stride;
    return whole;
}
#endif

// Finds this item's columns. With a fixed use, whoever takes a generator's first step also writes its next counter.
static inline void start_columns(columns *work, global const random_counter *counters,
                                 global random_counter *next_counters, uint generators, ulong draws, uint phases,
                                 ulong rounds) {
    const uint column = (uint)get_global_id(0) * WIDTH;
    uint generator = column % generators, phase = column / generators;
    SCALAR_LOOP
    for (int lane = 0; lane < WIDTH; lane++) {
        const ulong step = get_global_id(1) * rounds * phases + phase;
        work->generator[lane] = generator;
        work->row[lane] = phase < phases ? step * STEP_VALUES : draws;
        set_column_counter(work, lane, random_counter_add(counters[generator], step * STEP_BLOCKS));
        if (!REJECTS && step == 0)
            next_counters[generator] =
                random_counter_add(counters[generator], (draws + STEP_VALUES - 1) / STEP_VALUES * STEP_BLOCKS);
        if (++generator == generators) {
            generator = 0;
            phase++;
        }
    }
}

kernel void fill(global sampled *out, ulong offset, ulong draws, ulong first, ulong second, global const ulong *table,
                 ulong4 base_key, global const random_counter *counters, global random_counter *next_counters,
                 uint generators, uint phases, ulong rounds) {
    const sampler_parameters parameters = {first, second, table};
    columns work;
    start_columns(&work, counters, next_counters, generators, draws, phases, rounds);
    out += offset;
#if !ON_CPU && !REJECTS
    rounds -= sprint(&work, out, generators, draws, phases, rounds, base_key, parameters);
#endif
    const bool side_by_side = generators == 1 || work.row[0] == work.row[WIDTH - 1];
    for (bool unfinished = work.row[0] < draws; unfinished && rounds > 0; rounds--) {
        VECTOR_LOOP
        for (int lane = 0; lane < WIDTH; lane++) {
            const random_counter counter = column_counter(&work, lane);
            set_column_counter(&work, lane, random_counter_add(counter, phases * STEP_BLOCKS));
            take_step(&work, lane, counter, base_key, parameters);
        }
        if (!ON_CPU || REJECTS || !side_by_side || work.row[WIDTH - 1] + STEP_VALUES > draws) {
            unfinished = store_columns(&work, out, generators, draws, phases, next_counters);
            continue;
        }
        if (generators == 1)
            store_run(&work, out + work.row[0]);
        else
            store_rows(&work, out + work.row[0] * generators + work.generator[0], generators);
        VECTOR_LOOP
        for (int lane = 0; lane < WIDTH; lane++)
            work.row[lane] += phases * STEP_VALUES;
        unfinished = work.row[0] < draws;
    }
}
