#include "batch/folder.h"

#include "base/names.h"
#include "image/read.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>

// Orders `length` bytes of a name against a path without its extension.
static int compare_with_stem(const char *name, size_t length, const char *path) {
    const size_t stem = (size_t)path_stem_length(path);
    const int order = memcmp(name, path, length < stem ? length : stem);
    return order ? order : (length > stem) - (length < stem);
}

static int by_name(const void *first, const void *second) {
    const char *a = ((const listed_file *)first)->relative, *b = ((const listed_file *)second)->relative;
    const int order = compare_with_stem(a, (size_t)path_stem_length(a), b);
    return order ? order : strcmp(a, b);
}

static bool is_avoided(const FTSENT *entry, const input_set *avoid) {
    const bool thumbnails_of_a_nas = strcmp(entry->fts_name, "@eaDir") == 0;
    return entry->fts_name[0] == '.' || thumbnails_of_a_nas || (avoid && input_set_contains(avoid, entry->fts_path));
}

static void visit(FTS *walk, FTSENT *entry, const char *folder, const input_set *avoid, byte_array *files) {
    const int kind = entry->fts_info;
    const bool unreadable = kind == FTS_DNR || kind == FTS_ERR;
    if (kind == FTS_D && is_avoided(entry, avoid))
        fts_set(walk, entry, FTS_SKIP);
    const bool file = kind == FTS_F || kind == FTS_SLNONE || kind == FTS_NS;
    if (!unreadable && !(file && is_picture_file(entry->fts_path)))
        return;
    listed_file listed = {.path = text_format("%s", entry->fts_path), .problem = unreadable ? entry->fts_errno : 0};
    listed.relative = listed.path + strlen(folder);
    listed.relative += strspn(listed.relative, "/");
    if (!bytes_append(files, &listed, sizeof listed))
        free(listed.path);
}

bool listing_read(const char *folder, const input_set *avoid, listing *found, app_error *error) {
    *found = (listing){.folder = text_format("%s", folder)};
    FTS *walk = fts_open((char *[]){found->folder, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return app_fail(error, APP_BAD_INPUT, "%s: %s", folder, strerror(errno));
    byte_array files = {0};
    int problem = 0;
    for (FTSENT *entry = NULL; (entry = fts_read(walk));)
        if (entry->fts_level > FTS_ROOTLEVEL)
            visit(walk, entry, folder, avoid, &files);
        else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP)
            problem = entry->fts_errno ? entry->fts_errno : ENOTDIR;
    fts_close(walk);
    found->files = (listed_file *)files.data;
    found->count = files.size / sizeof *found->files;
    if (found->count)
        qsort(found->files, found->count, sizeof *found->files, by_name);
    if (problem)
        return app_fail(error, APP_BAD_INPUT, "%s: %s", folder, strerror(problem));
    return !files.failed || app_fail_memory(error);
}

static int name_against_file(const void *name, const void *file) {
    return compare_with_stem(name, strlen(name), ((const listed_file *)file)->relative);
}

static const listed_file *any_named(const listing *found, const char *name) {
    return found->count ? bsearch(name, found->files, found->count, sizeof *found->files, name_against_file) : NULL;
}

bool listing_has(const listing *found, const char *name) {
    return any_named(found, name) != NULL;
}

const char *listing_find(const listing *found, const char *name, const char *role, app_error *error) {
    const listed_file *file = any_named(found, name);
    if (!file) {
        app_fail(error, APP_BAD_INPUT, "no %s named %s in %s", role, name, found->folder);
        return NULL;
    }
    while (file > found->files && name_against_file(name, file - 1) == 0)
        file--;
    if (file + 1 < found->files + found->count && name_against_file(name, file + 1) == 0) {
        app_fail(error, APP_BAD_INPUT, "both %s and %s could be the %s: keep one", file[0].path, file[1].path, role);
        return NULL;
    }
    return file->path;
}

void listing_drop(listing *found, const input_set *unwanted) {
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++)
        if (input_set_contains(unwanted, found->files[i].path))
            free(found->files[i].path);
        else
            found->files[kept++] = found->files[i];
    found->count = kept;
}

void listing_free(listing *found) {
    for (size_t i = 0; i < found->count; i++)
        free(found->files[i].path);
    free(found->files);
    free(found->folder);
    *found = (listing){0};
}
