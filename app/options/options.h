// Everything that a user can set. One table describes it all, and feeds the flags, --help, the checks, the JSON of
// lists and projects, the window's controls, the manual page and shell completion.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "base/error.h"

#include <cutout/cutout.h>
#include <jansson.h>

// The commands, as bits of option.commands.
enum {
    FOR_SEGMENT = 1 << 0,
    FOR_BATCH = 1 << 1,
    FOR_GUI = 1 << 2,
    FOR_CALIBRATE = 1 << 3,
    FOR_EVAL = 1 << 4,
    FOR_REPORT = 1 << 5,
    FOR_DEVICES = 1 << 6,
    FOR_MANUAL = 1 << 7,
    FOR_ALL = (1 << 8) - 1,
};

// What can be written for a photo. OUTPUT_X is also bit X of options.write.
typedef enum output_kind {
    OUTPUT_CUTOUT,
    OUTPUT_MASK,
    OUTPUT_ALPHA,
    OUTPUT_PROBABILITY,
    OUTPUT_RLE,
    OUTPUT_OUTLINE,
    OUTPUT_KINDS,
} output_kind;

enum { MAX_OPTIONS = 96 };

// Plain values: copy by assignment. Strings are borrowed, from the arguments or from JSON, and null when unset.
typedef struct options {
    const char *trimap, *trimap_values, *prior, *edge_marks;
    cutout_box box; // no width: none

    const char *profile;
    uint64_t seed;
    int update;          // a cutout_threshold_update
    float thresholds[2]; // both zero: none

    bool keep_largest, fill_holes, invert, crop;
    int edge; // a cutout_edge
    int grow, shrink, margin;
    float feather, blur;
    int canvas[2];          // both zero: none
    const char *background; // "#rrggbb", "blur" or a file

    const char *outputs[OUTPUT_KINDS]; // -o is outputs[OUTPUT_CUTOUT], whatever the command writes there
    int format;                        // a file_format, for a cutout whose name does not say
    int quality;
    bool json;

    const char *trimaps, *priors, *list, *coco, *report, *sheet;
    unsigned write;
    int shard[2]; // index and count
    int jobs, memory, timeout, thumbnails;
    bool resume;

    const char *truth, *sets, *draws;
    bool weak_prior;
    float prior_sd; // 0: the default
    int rows, samples;

    const char *device;
    int max_pixels;
    bool force, quiet, help, version;

    bool given[MAX_OPTIONS]; // by row of the table
} options;

typedef enum option_type {
    OPTION_SWITCH,     // bool
    OPTION_INTEGER,    // int from `least` to `most`
    OPTION_REAL,       // float from `least` to `most`
    OPTION_SEED,       // uint64_t
    OPTION_CHOICE,     // int: a position in `choices`
    OPTION_CHOICES,    // unsigned: a bit for each of `choices`
    OPTION_BOX,        // cutout_box
    OPTION_SIZE,       // int[2]
    OPTION_SHARD,      // int[2]
    OPTION_THRESHOLDS, // float[2]
    OPTION_TEXT,       // const char *, as are the rest
    OPTION_DEVICE,
    OPTION_BACKGROUND,
    OPTION_FILE,
    OPTION_FOLDER,
} option_type;

// The first four belong to a photo: they decide its results, and lists and projects may hold them.
typedef enum option_group {
    GROUP_HINTS,
    GROUP_MODEL,
    GROUP_FINISH,
    GROUP_ENCODING,
    GROUP_OUTPUTS,
    GROUP_BATCH,
    GROUP_FITTING,
    GROUP_GENERAL,
    OPTION_GROUPS,
    PHOTO_GROUPS = GROUP_OUTPUTS,
} option_group;

typedef struct option_row {
    const char *name;     // the flag without its dashes, and the JSON key
    const char *argument; // what --help calls the value; null for a switch or a choice
    const char *help;
    option_type type;
    size_t offset; // of the value in `options`
    option_group group;
    unsigned commands;
    const char *initial;        // the default, as it would be typed; null: zero
    const char *const *choices; // ends with null
    double least, most;
    char letter; // the short flag, or 0
} option;

// In order of group. A null name ends it. Rows share a name only when they are for different commands.
extern const option option_table[];
extern const char *const option_group_titles[OPTION_GROUPS];

enum { OPTION_TEXT_SIZE = 96 };

// Each output's name in --write and in reports. Null ends it.
extern const char *const output_names[OUTPUT_KINDS + 1];

options options_defaults(void);

// The row of that name for any of `commands`, or null.
const option *option_find(const char *name, unsigned commands);

// Where the row's value lies; its type says what it is.
void *option_value(const options *values, const option *row);

// Checks and stores a value as it would be typed ("true" or "false" for a switch). `text` may stay borrowed.
bool option_set(options *values, const option *row, const char *text, app_error *error);

// The value as it would be typed, in `buffer` or borrowed; null when it is unset.
const char *option_text(const options *values, const option *row, char buffer[OPTION_TEXT_SIZE]);

bool option_is_given(const options *values, const option *row);

// The file or folder that the value names, or null.
const char *option_path(const options *values, const option *row);

// The row's choices with `separator` between them.
const char *option_choices(const option *row, const char *separator, char buffer[OPTION_TEXT_SIZE]);

// Copies the values that were set in `over`.
void options_overlay(options *values, const options *over);

// Refuses options that would have no effect without another.
bool options_check(const options *values, app_error *error);

// A new object of the photo's options that differ from their defaults.
json_t *options_to_json(const options *values);

// Sets a photo's options from an object, which must outlive `values`. With a `folder`, relative paths in the object are
// first rewritten to start there. Any other key is an error.
bool options_from_json(options *values, json_t *object, const char *folder, app_error *error);

#endif
