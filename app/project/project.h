// A photo's hints and options as a versioned JSON file. docs/window.md gives the layout.
#ifndef APP_PROJECT_PROJECT_H
#define APP_PROJECT_PROJECT_H

#include "project/labels.h"
#include "project/paths.h"

#define PROJECT_FORMAT "cutout project"
#define PROJECT_EXTENSION ".cutout"
enum { PROJECT_VERSION = 1 };

// Plain values: copy by assignment. The strings and marks are borrowed, usually from a project_store.
typedef struct project {
    const char *photo; // its path
    int width, height; // of the photo that the marks were drawn on
    options options;
    const mark *marks; // the newest
} project;

// Owns what projects point to, until it is freed as a whole. Starts as {0}.
typedef struct project_store {
    byte_array blocks; // pointers to free
    json_t *documents;
} project_store;

// Copies a mark with its pairs, and links it to its `previous`. Null if memory is short.
const mark *store_mark(project_store *store, const mark *draft);

// These take over a string from malloc(), which is given back, and a reference.
const char *store_text(project_store *store, char *text);
bool store_json(project_store *store, json_t *document);

void store_free(project_store *store);

// Whether a file is meant as a project and not as a picture: it is a regular file that starts as JSON does.
bool is_project_file(const char *path);

// `path` names the file in messages, and relative paths start at its folder. The store grows even after a failure.
bool project_parse(const byte_array *file, const char *path, project_store *store, project *parsed, app_error *error);
bool project_read(const char *path, project_store *store, project *parsed, app_error *error);

// Files are named relative to the project's folder, so that they can be moved together.
bool project_write(const char *path, const project *saved, const write_policy *policy, app_error *error);

// All of the photo.
cutout_box project_area(const project *opened);

// Adds the photo and every file that the options name for reading.
bool project_list_inputs(const project *opened, input_set *inputs, app_error *error);

// Refuses a photo of another size than the marks were drawn on.
bool project_check_size(const project *opened, int width, int height, app_error *error);

// Checks the size, and paints the marks into the job. Call it after job_read_hints.
bool project_apply(const project *opened, job *work, app_error *error);

#endif
