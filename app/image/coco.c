// COCO's compressed run-length encoding. Runs go down the columns and start with background. From the fourth on, a run
// is stored as its difference from the one two before, in signed groups of 5 bits, lowest first; a character is '0'
// plus a group, plus 32 if another follows.
#include "image/codec.h"
#include "image/coverage.h"
#include "image/write.h"

#include <jansson.h>

#include <stdlib.h>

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

static int by_position(const void *first, const void *second) {
    const int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

// Where the runs end, counted down the columns. They are found along the rows, as the pixels lie in memory.
static void find_ends(const cutout_image *mask, byte_array *ends) {
    const coverage subject = coverage_of(mask);
    const int width = mask->width, height = mask->height;
    for (int x = 0; x < width; x++) {
        const bool before = x > 0 && coverage_at(subject, x - 1, height - 1) >= HALF_COVERED;
        if (before != (coverage_at(subject, x, 0) >= HALF_COVERED))
            bytes_append(ends, &(int64_t){(int64_t)x * height}, sizeof(int64_t));
    }
    for (int y = 1; y < height; y++)
        for (int x = 0; (x = coverage_next_change(subject, x, y, width)) < width; x++)
            bytes_append(ends, &(int64_t){(int64_t)x * height + y}, sizeof(int64_t));
    if (bytes_append(ends, &(int64_t){(int64_t)width * height}, sizeof(int64_t)))
        qsort(ends->data, ends->size / sizeof(int64_t), sizeof(int64_t), by_position);
}

bool coco_counts(const cutout_image *mask, byte_array *counts, app_error *error) {
    byte_array found = {0};
    find_ends(mask, &found);
    *counts = (byte_array){.failed = found.failed};
    run_writer runs = {.text = counts};
    const int64_t *ends = (const int64_t *)found.data;
    for (size_t i = 0; i < found.size / sizeof *ends; i++)
        write_run(&runs, ends[i] - (i ? ends[i - 1] : 0));
    bytes_free(&found);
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
