// How projects name their files. The strings are for free().
#ifndef APP_PROJECT_PATHS_H
#define APP_PROJECT_PATHS_H

// The path from the root. The file's folder should exist.
char *path_absolute(const char *path);

// The way to `path` from the folder of the file `origin`.
char *path_relative(const char *origin, const char *path);

#endif
