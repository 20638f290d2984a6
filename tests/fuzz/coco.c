// COCO files of boxes.
#include "fuzz.h"

#include "batch/coco.h"

#include <string.h>

void fuzz(const byte_array *file) {
    plan photos = {0};
    json_t *document = NULL;
    if (accepted(coco_add_items(&photos, file, "boxes.json", "photos", &document, &fuzz_error))) {
        for (size_t i = 0; i < photos.count; i++)
            require(!strchr(photos.items[i].name, '/'));
        byte_array written;
        require(coco_encode(document, &written, &fuzz_error));
        json_t *again = json_loadb((const char *)written.data, written.size, 0, NULL);
        require(json_equal(again, document));
        json_decref(again);
        bytes_free(&written);
    }
    plan_free(&photos);
    json_decref(document);
}
