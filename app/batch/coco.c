#include "batch/coco.h"

#include "base/names.h"

#include <stdlib.h>
#include <string.h>

// Ids are numbers in most files and strings in some. The caller frees the text.
static char *id_text(const json_t *id) {
    if (json_is_number(id))
        return text_format("%.17g", json_number_value(id));
    return text_format("%s", json_is_string(id) ? json_string_value(id) : "");
}

static json_t *images_by_id(const json_t *images) {
    json_t *by_id = json_object(), *image = NULL;
    size_t index = 0;
    json_array_foreach (images, index, image) {
        char *id = id_text(json_object_get(image, "id"));
        json_object_set(by_id, id, image);
        free(id);
    }
    return by_id;
}

static int side_of(const json_t *image, const char *key) {
    const double side = json_number_value(json_object_get(image, key));
    return side >= 1 && side < 1e9 ? (int)side : 0;
}

static item item_for(json_t *annotation, size_t position, const json_t *by_id, const char *name, const char *folder) {
    char *id = id_text(json_object_get(annotation, "image_id"));
    const json_t *image = json_object_get(by_id, id);
    const char *file = json_string_value(json_object_get(image, "file_name"));
    item added = {.annotation = annotation, .fixed_name = true};
    if (file && file[0] && !file_is_standard(file)) {
        const char *base = path_base(file);
        base += strspn(base, ".");
        added.image = path_join(folder, file);
        added.name = text_format("%.*s.%zu", path_stem_length(base), base, position);
        added.own = json_pack("{sO}", "box", json_object_get(annotation, "bbox"));
        added.size[0] = side_of(image, "width");
        added.size[1] = side_of(image, "height");
        options values = options_defaults();
        if (!options_from_json(&values, added.own, NULL, NULL))
            added.problem =
                text_format("the \"bbox\" of annotation %zu is not [x, y, width, height] in pixels", position);
    } else {
        added.image = text_format("%s", name);
        added.name = text_format("annotation.%zu", position);
        added.problem = text_format("annotation %zu is of image '%s', which has no \"file_name\"", position, id);
    }
    free(id);
    return added;
}

static bool wants_mask(const json_t *annotation) {
    const json_t *box = json_object_get(annotation, "bbox"), *crowd = json_object_get(annotation, "iscrowd");
    const bool no_box = !box || json_is_null(box) || (json_is_array(box) && json_array_size(box) == 0);
    return !no_box && !json_is_true(crowd) && json_number_value(crowd) == 0;
}

bool coco_add_items(plan *photos, const byte_array *text, const char *name, const char *image_folder, json_t **document,
                    app_error *error) {
    size_t length = 0;
    const char *content = bytes_as_text(text, &length);
    json_error_t fault;
    *document = json_loadb(content, length, 0, &fault);
    if (!*document)
        return app_fail(error, APP_BAD_INPUT, "%s:%d: this is not JSON in UTF-8: %s", name, fault.line, fault.text);
    const json_t *images = json_object_get(*document, "images"),
                 *annotations = json_object_get(*document, "annotations");
    if (!json_is_array(images) || !json_is_array(annotations))
        return app_fail(error, APP_BAD_INPUT, "%s: a COCO file needs the arrays \"images\" and \"annotations\"", name);
    json_t *by_id = images_by_id(images);
    bool done = true;
    for (size_t i = 0; done && i < json_array_size(annotations); i++) {
        json_t *annotation = json_array_get(annotations, i);
        if (wants_mask(annotation))
            done = plan_add(photos, item_for(annotation, i + 1, by_id, name, image_folder), error);
    }
    json_decref(by_id);
    return done;
}

// Runs alternate between background and subject. Each is signed, in groups of five bits from '0' up with a sixth for
// "more", and from the fourth on is the difference from the run two before.
static json_int_t area_of(const char *counts) {
    uint64_t area = 0, last[2] = {0, 0};
    for (size_t run = 0; *counts; run++) {
        uint64_t length = 0;
        unsigned group = 32, shift = 0;
        for (; (group & 32) && *counts && shift < 55; shift += 5) {
            group = (unsigned)(*counts++ - '0');
            length |= (uint64_t)(group & 31) << shift;
        }
        if (group & 16)
            length |= UINT64_MAX << shift;
        last[run % 2] = length + (run > 2 ? last[run % 2] : 0);
        area += run % 2 ? last[1] : 0;
    }
    return (json_int_t)area;
}

bool coco_attach_mask(const item *photo, const char *path, app_error *error) {
    json_error_t fault;
    json_t *mask = json_load_file(path, 0, &fault);
    const char *counts = json_string_value(json_object_get(mask, "counts"));
    if (!counts) {
        json_decref(mask);
        return app_fail(error, APP_BAD_INPUT, "%s: no mask can be read from it", path);
    }
    const json_int_t area = area_of(counts);
    return json_object_update_new(photo->annotation, json_pack("{so sI}", "segmentation", mask, "area", area)) == 0 ||
           app_fail_memory(error);
}

bool coco_encode(const json_t *document, byte_array *file, app_error *error) {
    // Seventeen digits keep every number but spell 473.07 as 473.06999999999999, so use fifteen if they keep all too.
    char *text = json_dumps(document, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_t *again = text ? json_loads(text, 0, NULL) : NULL;
    if (!json_equal(document, again)) {
        free(text);
        text = json_dumps(document, JSON_COMPACT);
    }
    json_decref(again);
    *file = (byte_array){0};
    const bool done = text && bytes_print(file, "%s\n", text);
    free(text);
    return done || app_fail_memory(error);
}
