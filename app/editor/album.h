// The photos of a folder, least confident first where a batch's report says how confident they are.
#ifndef APP_EDITOR_ALBUM_H
#define APP_EDITOR_ALBUM_H

#include "batch/folder.h"
#include "project/project.h"

typedef struct album_entry {
    const char *photo;  // an absolute path
    const char *output; // the cutout that the batch wrote, or null
    json_t *record;     // from the report, or JSON's null
    enum { ENTRY_FAILED, ENTRY_RATED, ENTRY_UNRATED } rating;
    double confidence;
} album_entry;

// Starts as {0}. Its strings are in a store.
typedef struct album {
    const char *folder;
    album_entry *entries;
    int count;
    listing trimaps; // of --trimaps
} album;

// Reads --report or else the .jsonl files in the folder and in the -o folder. A folder that holds only a batch's
// results gives the photos that they were made from.
bool album_open(album *opened, const char *folder, const options *values, project_store *store, app_error *error);

// The photos among some paths, such as files that were dropped together.
bool album_of_files(album *opened, const char *const *paths, size_t count, project_store *store, app_error *error);

// The photo's path below the folder without its extension, by which `batch` names results and pairs trimaps.
const char *album_name(const album *photos, int position, project_store *store);

// Sets the options that the batch used for the photo, and its trimap.
bool album_options(const album *photos, int position, project_store *store, options *values, app_error *error);

void album_free(album *unwanted);

#endif
