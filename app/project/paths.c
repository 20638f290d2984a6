#include "project/paths.h"

#include "base/names.h"

#include <stdlib.h>
#include <string.h>

// Links are resolved in the folder only, so that the file keeps the name that the user knows.
char *path_absolute(const char *path) {
    char *folder = path_folder(path), *real = realpath(folder, NULL);
    char *absolute = path_join(real ? real : folder, path_base(path));
    free(real);
    free(folder);
    return absolute;
}

// Files that share only the root are not moved together.
char *path_relative(const char *origin, const char *path) {
    char *from = path_absolute(origin), *to = path_absolute(path);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    char *way = text_format("%s", shared > 1 ? to + shared : to);
    for (const char *slash = strchr(from + shared, '/'); shared > 1 && slash; slash = strchr(slash + 1, '/')) {
        char *longer = text_format("../%s", way);
        free(way);
        way = longer;
    }
    free(to);
    free(from);
    return way;
}
