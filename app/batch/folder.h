// The pictures in a folder, and finding one by name.
#ifndef APP_BATCH_FOLDER_H
#define APP_BATCH_FOLDER_H

#include "base/file.h"

typedef struct listed_file {
    char *path;
    const char *relative; // the end of `path`: below the folder
    int problem;          // the errno of a sub-folder that could not be read, else 0
} listed_file;

// Starts as {0}.
typedef struct listing {
    char *folder;
    listed_file *files; // in order of name
    size_t count;
} listing;

// Goes into sub-folders, also through links, but not into hidden ones or those in `avoid`, which may be null.
bool listing_read(const char *folder, const input_set *avoid, listing *found, app_error *error);

// The path of the one file whose relative name without its extension is `name`. Null if there is none or several;
// messages call it a `role`, such as "trimap".
const char *listing_find(const listing *found, const char *name, const char *role, app_error *error);

// Whether any file has that name.
bool listing_has(const listing *found, const char *name);

void listing_drop(listing *found, const input_set *unwanted);

void listing_free(listing *found);

#endif
