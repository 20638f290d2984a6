// Option values to and from text.
#include "options/options.h"

#include "image/hint.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static size_t value_size(option_type type) {
    switch (type) {
    case OPTION_SWITCH:
        return sizeof(bool);
    case OPTION_INTEGER:
    case OPTION_CHOICE:
    case OPTION_CHOICES:
        return sizeof(int);
    case OPTION_REAL:
        return sizeof(float);
    case OPTION_SEED:
        return sizeof(uint64_t);
    case OPTION_BOX:
        return sizeof(cutout_box);
    case OPTION_SIZE:
    case OPTION_SHARD:
        return sizeof(int[2]);
    case OPTION_THRESHOLDS:
        return sizeof(float[2]);
    default:
        return sizeof(const char *);
    }
}

const option *option_find(const char *name, unsigned commands) {
    for (const option *row = option_table; row->name; row++)
        if ((row->commands & commands) && strcmp(row->name, name) == 0)
            return row;
    return NULL;
}

void *option_value(const options *values, const option *row) {
    return (char *)values + row->offset;
}

bool option_is_given(const options *values, const option *row) {
    return values->given[row - option_table];
}

const char *option_path(const options *values, const option *row) {
    if (row->type != OPTION_FILE && row->type != OPTION_FOLDER && row->type != OPTION_BACKGROUND)
        return NULL;
    const char *text = *(const char **)option_value(values, row);
    if (text && row->type == OPTION_BACKGROUND && (text[0] == '#' || strcmp(text, "blur") == 0))
        return NULL;
    return text;
}

static const char *join_choices(const option *row, unsigned chosen, const char *separator, char *buffer) {
    int length = 0;
    buffer[0] = '\0';
    for (int i = 0; row->choices[i] && length < OPTION_TEXT_SIZE; i++)
        if (chosen >> i & 1)
            length += snprintf(buffer + length, (size_t)(OPTION_TEXT_SIZE - length), "%s%s", length ? separator : "",
                               row->choices[i]);
    return buffer;
}

const char *option_choices(const option *row, const char *separator, char buffer[OPTION_TEXT_SIZE]) {
    return join_choices(row, UINT_MAX, separator, buffer);
}

// Exactly `count` numbers that an int could hold, with one of `separators` between them.
static bool parse_numbers(const char *text, const char *separators, int count, bool whole, double *numbers) {
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = whole ? (double)strtoll(text, &end, 10) : strtod(text, &end);
        if (end == text || !(fabs(numbers[i]) <= INT_MAX))
            return false;
        end += strspn(end, " ");
        if (i == count - 1 ? *end != '\0' : !*end || !strchr(separators, *end))
            return false;
        text = end + 1;
    }
    return true;
}

// Detectors give fractions of a pixel: take every pixel that the box touches.
static bool parse_box(const char *text, cutout_box *box) {
    double n[4];
    if (!parse_numbers(text, ",", 4, false, n))
        return false;
    for (int i = 0; i < 4; i++)
        if (fabs(n[i]) > INT_MAX / 4.0)
            return false;
    const bool shares_of_the_photo = n[2] > 0 && n[2] < 1 && n[3] > 0 && n[3] < 1;
    if (shares_of_the_photo)
        return false;
    const int x = (int)floor(n[0]), y = (int)floor(n[1]);
    *box = (cutout_box){x, y, n[2] > 0 ? (int)ceil(n[0] + n[2]) - x : 0, n[3] > 0 ? (int)ceil(n[1] + n[3]) - y : 0};
    return true;
}

static int find_choice(const option *row, const char *text, size_t length) {
    for (int i = 0; row->choices[i]; i++)
        if (strlen(row->choices[i]) == length && strncasecmp(row->choices[i], text, length) == 0)
            return i;
    return -1;
}

static bool parse_choices(const option *row, const char *text, unsigned *chosen) {
    for (*chosen = 0;; text++) {
        text += strspn(text, " ");
        const size_t length = strcspn(text, ",");
        const int choice = find_choice(row, text, length);
        if (choice < 0)
            return false;
        *chosen |= 1U << choice;
        text += length;
        if (!*text)
            return true;
    }
}

static bool parse_seed(const char *text, uint64_t *seed) {
    char *end = NULL;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && !*end && errno == 0;
}

static bool is_device(const char *text) {
    if (strcmp(text, "gpu") == 0 || strcmp(text, "cpu") == 0 || strcmp(text, "all") == 0)
        return true;
    enum { MOST_DIGITS = 9 }; // that an int always holds
    for (;; text++) {
        const size_t digits = strspn(text, "0123456789");
        text += digits;
        if (digits == 0 || digits > MOST_DIGITS)
            return false;
        if (*text != ',')
            return !*text;
    }
}

static bool in_range(const option *row, double number) {
    return number >= row->least && number <= row->most;
}

static bool parse_pair(const char *text, const char *separators, int pair[2]) {
    double n[2];
    if (!parse_numbers(text, separators, 2, true, n))
        return false;
    pair[0] = (int)n[0];
    pair[1] = (int)n[1];
    return true;
}

typedef union any_value {
    bool on;
    int integer, pair[2];
    unsigned bits;
    float real, reals[2];
    uint64_t seed;
    cutout_box box;
    const char *text;
} any_value;

static bool parse(const option *row, const char *text, any_value *value) {
    double n[2] = {0, 0};
    bool valid = false;
    switch (row->type) {
    case OPTION_SWITCH:
        value->on = strcmp(text, "true") == 0;
        return value->on || strcmp(text, "false") == 0;
    case OPTION_INTEGER:
        valid = parse_numbers(text, "", 1, false, n) && in_range(row, n[0]) && n[0] == floor(n[0]);
        value->integer = valid ? (int)n[0] : 0;
        return valid;
    case OPTION_REAL:
        valid = parse_numbers(text, "", 1, false, n) && in_range(row, n[0]);
        value->real = valid ? (float)n[0] : 0;
        return valid;
    case OPTION_SEED:
        return parse_seed(text, &value->seed);
    case OPTION_CHOICE:
        value->integer = find_choice(row, text, strlen(text));
        return value->integer >= 0;
    case OPTION_CHOICES:
        return parse_choices(row, text, &value->bits);
    case OPTION_BOX:
        return parse_box(text, &value->box);
    case OPTION_SIZE:
        return parse_pair(text, "xX,", value->pair) && in_range(row, value->pair[0]) && in_range(row, value->pair[1]);
    case OPTION_SHARD:
        return parse_pair(text, "/", value->pair) && value->pair[0] >= 0 && value->pair[0] < value->pair[1];
    case OPTION_THRESHOLDS:
        if (!parse_numbers(text, ",", 2, false, n))
            return false;
        value->reals[0] = (float)n[0];
        value->reals[1] = (float)n[1];
        return value->reals[0] < value->reals[1];
    case OPTION_DEVICE:
        value->text = text;
        return is_device(text);
    case OPTION_BACKGROUND:
        value->text = text;
        return text[0] == '#' ? colour_parse(text, (unsigned char[3]){0}) : text[0] != '\0';
    default:
        value->text = text;
        return text[0] != '\0';
    }
}

static const char *what_it_takes(const option *row, char buffer[OPTION_TEXT_SIZE]) {
    switch (row->type) {
    case OPTION_SWITCH:
        return "true or false";
    case OPTION_INTEGER:
    case OPTION_REAL:
    case OPTION_SIZE:
        snprintf(buffer, OPTION_TEXT_SIZE, "%s from %.10g to %.10g",
                 row->type == OPTION_SIZE   ? "WxH, each"
                 : row->type == OPTION_REAL ? "a number"
                                            : "a whole number",
                 row->least, row->most);
        return buffer;
    case OPTION_SEED:
        return "a whole number from 0";
    case OPTION_CHOICE:
        return option_choices(row, " or ", buffer);
    case OPTION_CHOICES:
        return option_choices(row, ",", buffer);
    case OPTION_BOX:
        return "X,Y,W,H in pixels";
    case OPTION_SHARD:
        return "I/N with I from 0 to N - 1";
    case OPTION_THRESHOLDS:
        return "two increasing numbers";
    default:
        return row->argument;
    }
}

bool option_set(options *values, const option *row, const char *text, app_error *error) {
    any_value value;
    char buffer[OPTION_TEXT_SIZE];
    if (!parse(row, text, &value))
        return app_fail(error, APP_BAD_USAGE, "--%s takes %s, not '%s'", row->name, what_it_takes(row, buffer), text);
    if (row->offset == offsetof(options, trimap_values) && !trimap_legend_parse(text, &(trimap_legend){0}, error))
        return false;
    if (row->type == OPTION_CHOICES && option_is_given(values, row)) // a repeated flag adds to the list
        value.bits |= *(const unsigned *)option_value(values, row);
    memcpy(option_value(values, row), &value, value_size(row->type));
    values->given[row - option_table] = true;
    return true;
}

const char *option_text(const options *values, const option *row, char buffer[OPTION_TEXT_SIZE]) {
    any_value value;
    memcpy(&value, option_value(values, row), value_size(row->type));
    switch (row->type) {
    case OPTION_SWITCH:
        return value.on ? "true" : "false";
    case OPTION_INTEGER:
        snprintf(buffer, OPTION_TEXT_SIZE, "%d", value.integer);
        return buffer;
    case OPTION_REAL:
        snprintf(buffer, OPTION_TEXT_SIZE, "%.9g", value.real);
        return buffer;
    case OPTION_SEED:
        snprintf(buffer, OPTION_TEXT_SIZE, "%" PRIu64, value.seed);
        return buffer;
    case OPTION_CHOICE:
        return row->choices[value.integer];
    case OPTION_CHOICES:
        return join_choices(row, value.bits, ",", buffer);
    case OPTION_BOX:
        snprintf(buffer, OPTION_TEXT_SIZE, "%d,%d,%d,%d", value.box.x, value.box.y, value.box.width, value.box.height);
        return value.box.width ? buffer : NULL;
    case OPTION_SIZE:
    case OPTION_SHARD:
        snprintf(buffer, OPTION_TEXT_SIZE, "%d%c%d", value.pair[0], row->type == OPTION_SIZE ? 'x' : '/',
                 value.pair[1]);
        return value.pair[1] ? buffer : NULL;
    case OPTION_THRESHOLDS:
        snprintf(buffer, OPTION_TEXT_SIZE, "%.9g,%.9g", value.reals[0], value.reals[1]);
        return value.reals[0] < value.reals[1] ? buffer : NULL;
    default:
        return value.text;
    }
}

options options_defaults(void) {
    options values = {0};
    for (const option *row = option_table; row->name; row++)
        if (row->initial)
            option_set(&values, row, row->initial, NULL);
    memset(values.given, 0, sizeof values.given);
    return values;
}

void options_overlay(options *values, const options *over) {
    for (const option *row = option_table; row->name; row++)
        if (option_is_given(over, row)) {
            memcpy(option_value(values, row), option_value(over, row), value_size(row->type));
            values->given[row - option_table] = true;
        }
}

bool options_check(const options *values, app_error *error) {
    if (values->margin && !values->crop && !values->canvas[0])
        return app_fail(error, APP_BAD_USAGE, "--margin needs --crop or --canvas");
    if (values->blur > 0 && !(values->background && strcmp(values->background, "blur") == 0))
        return app_fail(error, APP_BAD_USAGE, "--blur needs --background blur");
    return true;
}
