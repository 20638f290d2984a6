// The photos that a calibration learns from, each with its truth and hints.
#ifndef APP_CALIBRATE_EXAMPLES_H
#define APP_CALIBRATE_EXAMPLES_H

#include "base/file.h"

// Owns its paths. The hints may be null.
typedef struct example {
    char *image, *truth, *trimap, *prior;
} example;

// Starts as {0}.
typedef struct example_list {
    example *items;
    size_t count;
    size_t without_truth; // photos that were passed over
    input_set files;      // of all the above
} example_list;

// A photo or a folder of photos, and the folders that are paired with it by name. The hints' may be null.
typedef struct example_set {
    const char *images, *truth, *trimaps, *priors;
} example_set;

bool examples_add_set(example_list *examples, example_set set, app_error *error);

// Adds the sets of a file that has one on each line, as a JSON object with the keys of example_set.
bool examples_add_sets(example_list *examples, const char *path, app_error *error);

void examples_free(example_list *examples);

#endif
