// Lists of photos.
#include "fuzz.h"

#include "batch/plan.h"

#include <stdlib.h>
#include <string.h>

// Linked in place of plan_add_path(), so that a made-up entry never has a real folder walked.
bool add_as_file(plan *photos, const char *path, const input_set *avoid,
                 app_error *error) __asm__("__wrap_plan_add_path");

bool add_as_file(plan *photos, const char *path, const input_set *avoid, app_error *error) {
    (void)avoid;
    return plan_add(photos, (item){.image = strdup(path)}, error);
}

void fuzz(const byte_array *file) {
    const options values = options_defaults();
    plan photos = {0};
    if (accepted(plan_add_list(&photos, file, "list", NULL, &fuzz_error)) &&
        accepted(plan_settle_names(&photos, &values, &fuzz_error))) {
        for (const item *photo = photos.items; photo && photo < photos.items + photos.count; photo++) {
            options own;
            if (photo->problem || !accepted(item_options(photo, &values, &own, &fuzz_error)))
                continue;
            char *result = item_result(photo, &own, OUTPUT_CUTOUT);
            require(result[0] != '/' && strncmp(result, "../", 3) != 0 && !strstr(result, "/../"));
            free(result);
        }
    }
    plan_free(&photos);
}
