// Settings that drivers take only from the environment.
#include "compute/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// A folder for this user alone, since drivers load code from it.
static bool private_temporary_folder(char path[MAX_FOLDER]) {
    const char *base = getenv("TMPDIR");
    if (snprintf(path, MAX_FOLDER, "%s/cutout-cache-%lu", base && *base ? base : "/tmp", (unsigned long)geteuid()) >=
        MAX_FOLDER)
        return false;
    mkdir(path, S_IRWXU);
    struct stat about;
    return lstat(path, &about) == 0 && S_ISDIR(about.st_mode) && about.st_uid == geteuid() &&
           !(about.st_mode & (S_IWGRP | S_IWOTH));
}

static bool can_cache_in(const char *name) {
    char path[MAX_FOLDER];
    return cutout_user_cache(name, path) && cutout_make_folders(path);
}

void cutout_prepare_process(void) {
    // PoCL compiles every kernel for the cache, and would compile it again for each size of group, to no gain here.
    setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 0);

    // PoCL sets this as it starts. Adding it then would move the environment under other threads that are reading it.
    setenv("HWLOC_PLUGINS_PATH", "/dev/null", 0);

    // PoCL offers no device if it cannot write to its cache, and without the engine's every start is a slow one.
    char path[MAX_FOLDER];
    if (!(can_cache_in("cutout") && can_cache_in("pocl/kcache")) && private_temporary_folder(path))
        setenv("XDG_CACHE_HOME", path, 1);
}
