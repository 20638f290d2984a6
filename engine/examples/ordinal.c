// Fits an ordered-logistic regression to rows of `y x1 x2 ...`, and prints each parameter's mean, sd and R-hat.
#include <cutout/cutout.h>

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_CLASSES = CUTOUT_MCMC_MAX_PARAMETERS + 1 };

static const char blanks[] = " \t\n";

typedef struct table {
    const char *path;
    size_t rows, capacity;
    int predictors, classes;
    double *x;
    int32_t *y;
} table;

__attribute__((format(printf, 1, 2))) static bool complain(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fputs("example-ordinal: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    return false;
}

static bool make_room(table *data) {
    if (data->rows < data->capacity)
        return true;
    data->capacity = 2 * data->capacity + 1024;
    double *x = realloc(data->x, (data->capacity * (size_t)data->predictors + 1) * sizeof *x);
    data->x = x ? x : data->x;
    int32_t *y = realloc(data->y, data->capacity * sizeof *y);
    data->y = y ? y : data->y;
    return (x && y) || complain("out of memory");
}

static bool add_row(table *data, const double *numbers, int count, size_t line) {
    if (!data->rows)
        data->predictors = count - 1;
    if (count != data->predictors + 1)
        return complain("%s: line %zu has %d numbers, but the first row has %d", data->path, line, count,
                        data->predictors + 1);
    if (numbers[0] < 1 || numbers[0] > MOST_CLASSES || numbers[0] != floor(numbers[0]))
        return complain("%s: line %zu: y is %g, but must be a whole number from 1 to %d", data->path, line, numbers[0],
                        MOST_CLASSES);
    if (!make_room(data))
        return false;
    const int y = (int)numbers[0];
    memcpy(data->x + data->rows * (size_t)data->predictors, numbers + 1, (size_t)data->predictors * sizeof *numbers);
    data->y[data->rows++] = y;
    data->classes = y > data->classes ? y : data->classes;
    return true;
}

// NA or NaN stands for a missing y, in a row that must not pass for a header.
static bool is_heading(const char *text) {
    text += strspn(text, blanks);
    const bool is_missing =
        strncmp(text, "NA ", 3) == 0 || strncmp(text, "NA\t", 3) == 0 || strncasecmp(text, "nan", 3) == 0;
    return !is_missing && isalpha((unsigned char)text[text[0] == '"']);
}

// Passes over empty lines, comments from a #, and lines ahead of the first row that start with a word.
static bool read_line(table *data, char *text, size_t line) {
    double numbers[CUTOUT_MCMC_MAX_PARAMETERS];
    int count = 0;
    char *rest = NULL;
    text[strcspn(text, "#")] = '\0';
    if (!data->rows && is_heading(text))
        return true;
    for (const char *word = strtok_r(text, blanks, &rest); word; word = strtok_r(NULL, blanks, &rest)) {
        char *end = NULL;
        const double number = strtod(word, &end);
        if (*end || !isfinite(number))
            return complain("%s: line %zu: \"%.40s\" is not a finite number; write numbers as in -1234.5, with blanks "
                            "between them",
                            data->path, line, word);
        if (count == CUTOUT_MCMC_MAX_PARAMETERS)
            return complain("%s: line %zu has more than %d numbers", data->path, line, count);
        numbers[count++] = number;
    }
    return !count || add_row(data, numbers, count, line);
}

// Lines may end in LF, CRLF or CR.
static bool read_lines(table *data, char *text, size_t *line) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    bool valid = true;
    do
        valid = read_line(data, strsep(&text, "\r"), ++*line);
    while (valid && text && *text != '\n');
    return valid;
}

static bool read_table(table *data) {
    FILE *file = fopen(data->path, "r");
    if (!file)
        return complain("%s: %s", data->path, strerror(errno));
    char *text = NULL;
    size_t capacity = 0, line = 0;
    bool valid = true;
    for (ssize_t length = 0; valid && (length = getline(&text, &capacity, file)) >= 0;) {
        valid = strlen(text) == (size_t)length ? read_lines(data, text, &line)
                                               : complain("%s is not ASCII or UTF-8 text", data->path);
    }
    if (valid && ferror(file))
        valid = complain("%s: %s", data->path, strerror(errno));
    free(text);
    fclose(file);
    return valid && (data->classes >= 2 || complain("%s needs rows with at least two values of y", data->path));
}

static bool fit_and_print(const table *data) {
    const cutout_ordinal_data rows = {data->rows, data->predictors, data->classes, data->x, data->y, NULL};
    cutout_estimate estimates[CUTOUT_MCMC_MAX_PARAMETERS];
    cutout_ordinal_posterior posterior = {.estimates = estimates};
    cutout_ordinal_fit_settings settings = cutout_ordinal_fit_defaults();
    settings.draws = 4000;

    cutout_context *context = NULL;
    cutout_error error;
    const bool fitted = cutout_context_create(NULL, &context, &error) == CUTOUT_OK &&
                        cutout_ordinal_fit(context, &rows, &settings, &posterior, &error) == CUTOUT_OK;
    cutout_context_destroy(context);
    if (!fitted)
        return complain("%s", error.message);
    for (int j = 0; j < data->predictors + data->classes - 1; j++) {
        const bool is_cut = j >= data->predictors;
        printf("%s%d %.8g %.6g %.4f\n", is_cut ? "cut" : "beta", j + 1 - (is_cut ? data->predictors : 0),
               estimates[j].mean, estimates[j].sd, estimates[j].rhat);
    }
    return posterior.converged || complain("the chains have not converged");
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: example-ordinal FILE\nFILE has rows of `y x1 x2 ...`, with y from 1.\n", stderr);
        return 2;
    }
    cutout_prepare_process();
    table data = {.path = argv[1]};
    const bool done = read_table(&data) && fit_and_print(&data);
    free(data.x);
    free(data.y);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
