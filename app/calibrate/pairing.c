#include "calibrate/pairing.h"

#include "base/names.h"
#include "image/hint.h"

#include <stdlib.h>
#include <string.h>

const char *const hard_masks_first[] = {".mask", "_mask", ".alpha", "", ".cutout", ".probability", NULL};
const char *const mattes_first[] = {".alpha", ".mask", "_mask", "", ".cutout", NULL};

char *mask_owner(const char *relative) {
    const int stem = path_stem_length(relative);
    for (const char *const *suffix = hard_masks_first; *suffix; suffix++) {
        const int rest = stem - (int)strlen(*suffix);
        if (rest > 0 && rest < stem && strncmp(relative + rest, *suffix, strlen(*suffix)) == 0)
            return text_format("%.*s", rest, relative);
    }
    return text_format("%.*s", stem, relative);
}

bool mask_find(const listing *masks, const char *name, const char *const *suffixes, const char **path,
               app_error *error) {
    *path = NULL;
    bool present = false;
    for (; *suffixes && !present; suffixes++) {
        char *whole = text_format("%s%s", name, *suffixes);
        present = listing_has(masks, whole);
        if (present)
            *path = listing_find(masks, whole, "mask", error);
        free(whole);
    }
    return *path || !present;
}

bool listing_read_whole(const char *folder, const input_set *avoid, listing *found, app_error *error) {
    if (!listing_read(folder, avoid, found, error))
        return false;
    for (const listed_file *file = found->files; file < found->files + found->count; file++)
        if (file->problem)
            return app_fail(error, APP_BAD_INPUT, "%s: %s", file->path, strerror(file->problem));
    return true;
}

bool mask_read_like(const char *path, const picture *like, const char *role, size_t max_pixels, picture *mask,
                    app_error *error) {
    return mask_read(path, max_pixels, mask, error) && hint_check_size(path, mask, like, role, error);
}
