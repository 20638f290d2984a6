// COCO's compressed run-length encoding. Runs go down the columns and start with background. From the fourth on, a run
// is stored as its difference from the one two before, in signed groups of 5 bits, lowest first; a character is '0'
// plus a group, plus 32 if another follows.
#include "image/codec.h"
#include "image/write.h"

#include <jansson.h>

typedef struct run_writer {
    byte_array *text;
    int64_t before[2];
    size_t count;
} run_writer;

static void write_run(run_writer *runs, int64_t length) {
    int64_t value = length - (runs->count > 2 ? runs->before[runs->count % 2] : 0);
    runs->before[runs->count++ % 2] = length;
    for (bool more = true; more;) {
        const int group = (int)(value & 31);
        value = (value - group) / 32;
        more = value != (group & 16 ? -1 : 0);
        bytes_append(runs->text, &(char){(char)('0' + group + 32 * more)}, 1);
    }
}

bool coco_counts(const cutout_image *mask, byte_array *counts, app_error *error) {
    *counts = (byte_array){0};
    run_writer runs = {.text = counts};
    const coverage subject = coverage_of(mask);
    int64_t length = 0;
    for (int x = 0; x < mask->width; x++) {
        for (int y = 0; y < mask->height; y++, length++) {
            if ((coverage_at(subject, x, y) >= HALF_COVERED) != runs.count % 2) {
                write_run(&runs, length);
                length = 0;
            }
        }
    }
    write_run(&runs, length);
    if (bytes_print(counts, "%s", ""))
        return true;
    bytes_free(counts);
    return app_fail_memory(error);
}

bool encode_coco(encoder *job) {
    const cutout_image *mask = &job->picture->image;
    byte_array counts;
    if (!coco_counts(mask, &counts, job->error))
        return false;
    json_t *record = json_pack("{s:[ii], s:s}", "size", mask->height, mask->width, "counts", counts.data);
    char *text = json_dumps(record, 0);
    const bool encoded = text && bytes_print(job->file, "%s\n", text);
    free(text);
    json_decref(record);
    bytes_free(&counts);
    return encoded || app_fail_memory(job->error);
}
