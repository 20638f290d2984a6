// Uniforms and normals from given bits, against the C library.
#include "random/helpers.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { CASES = 1000 };

typedef struct trial {
    uint64_t first, second;
    uint32_t philox[4];
    float floats[4]; // unit, open, and two normals
    double doubles[4];
} trial;

static const char source[] =
    "#include \"random/philox.cl\"\n"
    "typedef struct { ulong first, second; uint4 philox; float4 floats; ulong doubles[4]; } trial;\n"
    "kernel void probe(global trial *t) {\n"
    "    t->philox = random_philox((uint4)(2499, 0, 0, 0), random_philox_key(20111115));\n"
    "    for (global trial *end = t + CASES; t < end; t++) {\n"
    "        const uint first = t->first >> 32, second = t->second >> 32;\n"
    "        t->floats = (float4)(random_unit_float(first), random_open_float(first),\n"
    "                             random_normal_floats(first, second));\n"
    "#if HAS_DOUBLES\n"
    "        vstore4(as_ulong4((double4)(random_unit_double(t->first), random_open_double(t->first),\n"
    "                                    random_normal_doubles(t->first, t->second))), 0, t->doubles);\n"
    "#endif\n"
    "    }\n"
    "}\n";

static void check(const trial *given, const double found[4], int bits, double epsilon) {
    const double unit = ldexp((double)(given->first >> (64 - bits)), -bits);
    assert_true(found[0] == unit && unit < 1);
    assert_true(found[1] == (unit > 0 ? unit : ldexp(0.5, -bits)));
    const long double radius = sqrtl(-2 * logl(found[1]));
    const long double angle = 2 * acosl(-1) * ldexpl((long double)(given->second >> (64 - bits)), -bits);
    assert_near(found[2], (double)(radius * cosl(angle)), 4 * epsilon * (double)radius);
    assert_near(found[3], (double)(radius * sinl(angle)), 4 * epsilon * (double)radius);
}

static void uniforms_stay_inside_and_normals_have_full_precision(void **state) {
    static trial trials[CASES];
    uint64_t seed = 3;
    for (int i = 0; i < CASES; i++) { // every size of u and of 1 - u, and both sides of each eighth of a turn
        const uint64_t small = next_random(&seed) >> (i % 64), eighth = (uint64_t)(i / 2) << 61;
        trials[i].first = i < 2 ? -(uint64_t)i : i % 3 ? small : ~small;
        trials[i].second = i < 16 ? eighth - (uint64_t)(i % 2) : next_random(&seed);
    }
    char options[32];
    snprintf(options, sizeof options, "-DCASES=%d", CASES);
    run_probe(*state, cutout_program_build(*state, source, options), trials, sizeof trials, NULL);
    assert_int_equal(trials[0].philox[3], 1955073260);
    for (const trial *t = trials; t < trials + CASES; t++) {
        check(t, (const double[]){t->floats[0], t->floats[1], t->floats[2], t->floats[3]}, FLT_MANT_DIG, FLT_EPSILON);
        if (cutout_context_device(*state)->has_doubles)
            check(t, t->doubles, DBL_MANT_DIG, DBL_EPSILON);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(uniforms_stay_inside_and_normals_have_full_precision)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
