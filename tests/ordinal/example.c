// example-ordinal as a user runs it.
#include "ordinal/cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { OUTPUT_SIZE = 4096 };

// Runs the example on the survey as a shell filter rewrites it, and gives its exit code and all that it prints.
static int run_filtered(const char *filter, char output[OUTPUT_SIZE]) {
    char command[OUTPUT_SIZE];
    snprintf(command, sizeof command, "(%s) <'%s' | '%s' /dev/stdin 2>&1", filter, SURVEY, EXAMPLE);
    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    output[fread(output, 1, OUTPUT_SIZE - 1, pipe)] = '\0';
    return WEXITSTATUS(pclose(pipe));
}

// The maximum-likelihood estimates and standard errors of statsmodels' OrderedModel. With 944 rows the posterior means
// lie within a fifth of a standard error of them.
static void the_survey_agrees_with_statsmodels(void **state) {
    (void)state;
    static const double estimates[] = {-1.36951e-4, -0.0257020, 0.988231,  -0.452445,  -0.0353733,
                                       -0.0332170,  0.127443,   0.0404901, 2.76355e-4, 0.960967,
                                       2.239299,    2.984490,   3.266432,  3.985464,   5.261263};
    static const double errors[] = {5.66835e-5, 0.0247012, 0.0536755, 0.0517033, 0.0544537,
                                    0.0225010,  0.0414850, 0.0114209, 2.17183e-4};
    char output[OUTPUT_SIZE];
    assert_int_equal(run_filtered("cat", output), 0);
    char *next = output;
    for (size_t j = 0; j < CUTOUT_COUNT(estimates); j++) {
        const bool is_cut = j >= CUTOUT_COUNT(errors);
        char name[32];
        const int length =
            snprintf(name, sizeof name, "%s%zu ", is_cut ? "cut" : "beta", j + 1 - is_cut * CUTOUT_COUNT(errors));
        assert_memory_equal(next, name, length);
        const double mean = strtod(next + length, &next), sd = strtod(next, &next), rhat = strtod(next, &next);
        assert_int_equal(*next++, '\n');
        assert_near(mean, estimates[j], 0.25 * sd);
        assert_near(sd, is_cut ? 0.72 : errors[j], 0.05 * sd);
        assert_near(rhat, 1, 0.01);
    }
    assert_string_equal(next, "");
}

static void a_saved_copy_gives_the_same_fit(void **state) {
    (void)state;
    char clean[OUTPUT_SIZE], saved[OUTPUT_SIZE];
    assert_int_equal(run_filtered("cat", clean), 0);
    assert_int_equal(run_filtered("printf '\\357\\273\\277y x1 x2\\r\\n\\r\\n'; tr ' ' '\\t' | sed 's/$/ \\r/'", saved),
                     0);
    assert_string_equal(saved, clean);
}

static void bad_tables_are_refused_with_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"printf '1 2\\n2 3,5\\n'", "line 2: \"3,5\" is not a finite number"},
        {"printf '1 2\\nNA 3\\n'", "line 2: \"NA\""},
        {"printf 'NA 3\\n1 2\\n'", "line 1: \"NA\""},
        {"printf '1 2\\n2 3 4\\n'", "line 2 has 3 numbers, but the first row has 2"},
        {"printf '0 2\\n1 3\\n'", "line 1: y is 0"},
        {"printf '1 2 4\\n2 3 6\\n2 1 2\\n'", "predictor 2"},
        {"true", "at least two values of y"},
    };
    for (size_t i = 0; i < CUTOUT_COUNT(cases); i++) {
        char output[OUTPUT_SIZE];
        assert_int_equal(run_filtered(cases[i][0], output), 1);
        if (!strstr(output, cases[i][1]))
            fail_msg("%s", output);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_survey_agrees_with_statsmodels),
        cmocka_unit_test(a_saved_copy_gives_the_same_fit),
        cmocka_unit_test(bad_tables_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
