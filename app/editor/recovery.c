#include "editor/recovery.h"

#include "base/names.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static char *recovery_folder(void) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && state[0] == '/')
        return path_join(state, "cutout");
    return path_join(home, ".local/state/cutout");
}

static char *recovery_path(const char *photo) {
    char *folder = recovery_folder();
    char *path = text_format("%s/%016" PRIx64 PROJECT_EXTENSION, folder, (uint64_t)XXH3_64bits(photo, strlen(photo)));
    free(folder);
    return path;
}

bool recovery_write(const project *state, app_error *error) {
    char *folder = recovery_folder(), *path = recovery_path(state->photo);
    const bool done =
        file_make_folder(folder, error) && project_write(path, state, &(write_policy){.force = true}, error);
    free(path);
    free(folder);
    return done;
}

void recovery_remove(const char *photo) {
    char *path = recovery_path(photo);
    unlink(path);
    free(path);
}

bool recovery_read(const char *photo, project_store *store, project *found, app_error *error) {
    char *path = recovery_path(photo);
    *found = (project){0};
    const bool done = access(path, F_OK) != 0 || project_read(path, store, found, error);
    free(path);
    return done;
}

const char *recovery_latest(project_store *store) {
    char *folder = recovery_folder();
    DIR *listing = opendir(folder);
    const char *latest = NULL;
    time_t latest_time = 0;
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        char *path = path_join(folder, entry->d_name);
        struct stat about;
        project found;
        if (entry->d_name[0] != '.' && stat(path, &about) == 0 && about.st_mtime >= latest_time &&
            project_read(path, store, &found, NULL) && access(found.photo, R_OK) == 0) {
            latest = store_text(store, path_absolute(found.photo));
            latest_time = about.st_mtime;
        }
        free(path);
    }
    if (listing)
        closedir(listing);
    free(folder);
    return latest;
}
