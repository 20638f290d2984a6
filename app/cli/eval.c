// cutout eval
#include "cli/command.h"

#include "base/names.h"
#include "calibrate/pairing.h"
#include "calibrate/score.h"
#include "image/hint.h"
#include "job/say.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EVAL_VERSION = 1 };

typedef struct evaluation {
    const options *values;
    trimap_legend legend;
    listing masks, truths, trimaps;
    mask_score sums;
    int scored, failed;
} evaluation;

// A null name stands for the mean of all.
static void print_score(const evaluation *run, char *name, mask_score score) {
    if (!run->values->json) {
        if (run->scored == 0)
            printf("%7s %7s %10s  %s\n", "IoU", "error", "boundary F", "photo");
        printf("%7.2f %7.2f %10.2f  ", score.iou, score.error, score.boundary);
        if (name)
            puts(text_printable(name));
        else
            printf("mean of all %d\n", run->scored);
        return;
    }
    json_t *record =
        json_pack("{siso si sfsfsf}", "version", EVAL_VERSION, "name", name_to_json(name), "photos",
                  name ? 1 : run->scored, "iou", score.iou, "error", score.error, "boundary", score.boundary);
    json_dumpf(record, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(record);
}

static bool read_trimap(const evaluation *run, const char *name, const cutout_image *like, picture *trimap,
                        app_error *error) {
    const char *path = listing_find(&run->trimaps, name, "trimap", error);
    return path && trimap_read(path, &run->legend, like->width, like->height, trimap, error);
}

static bool score_photo(const evaluation *run, const char *name, const char *mask_path, mask_score *score,
                        app_error *error) {
    const char *truth_path = NULL;
    if (!mask_find(&run->truths, name, mattes_first, &truth_path, error))
        return false;
    if (!truth_path)
        return app_fail(error, APP_BAD_INPUT, "%s has no truth in %s", mask_path, run->truths.folder);
    const size_t most = (size_t)run->values->max_pixels;
    picture truth = {0}, mask = {0}, trimap = {0};
    const bool done = mask_read(truth_path, most, &truth, error) &&
                      mask_read_like(mask_path, &truth.image, "truth", most, &mask, error) &&
                      (!run->values->trimaps || read_trimap(run, name, &truth.image, &trimap, error)) &&
                      score_mask(&mask.image, &truth.image, run->values->trimaps ? &trimap.image : NULL, score, error);
    picture_free(&truth);
    picture_free(&mask);
    picture_free(&trimap);
    return done;
}

// Passes over a file if the photo has a better kind of result.
static bool visit(evaluation *run, const listed_file *file, char *name, app_error *error) {
    const char *path = NULL;
    mask_score score = {0};
    if (!mask_find(&run->masks, name, hard_masks_first, &path, error))
        return false;
    if (path != file->path)
        return true;
    if (!score_photo(run, name, path, &score, error))
        return false;
    print_score(run, name, score);
    run->sums.iou += score.iou;
    run->sums.error += score.error;
    run->sums.boundary += score.boundary;
    run->scored++;
    return true;
}

static void mention_missing_masks(const evaluation *run) {
    for (size_t i = 0; i < run->truths.count; i++) {
        char *name = mask_owner(run->truths.files[i].relative);
        const char *path = NULL;
        if (mask_find(&run->masks, name, hard_masks_first, &path, NULL) && !path)
            say("%s has no mask, and is left out", run->truths.files[i].path);
        free(name);
    }
}

static bool evaluate(evaluation *run, app_error *error) {
    if (!run->masks.count)
        return app_fail(error, APP_BAD_INPUT, "%s holds no masks", run->masks.folder);
    if (!run->values->quiet)
        mention_missing_masks(run);
    for (size_t i = 0; i < run->masks.count; i++) {
        char *name = mask_owner(run->masks.files[i].relative);
        if (!visit(run, &run->masks.files[i], name, error)) {
            say("%s", error->message);
            run->failed++;
        }
        free(name);
    }
    const int count = run->scored;
    if (count)
        print_score(run, NULL,
                    (mask_score){run->sums.iou / count, run->sums.error / count, run->sums.boundary / count});
    return !run->failed ||
           app_fail(error, APP_BAD_INPUT, "%d of %d masks could not be scored", run->failed, run->failed + run->scored);
}

bool run_eval(const invocation *call, app_error *error) {
    const options *values = &call->options;
    if (!values->truth)
        return app_fail(error, APP_BAD_USAGE, "eval needs --truth DIR");
    evaluation run = {.values = values};
    input_set avoid = {0};
    const bool done = (!values->trimap_values || trimap_legend_parse(values->trimap_values, &run.legend, error)) &&
                      input_set_add(&avoid, values->truth, error) && input_set_add(&avoid, values->trimaps, error) &&
                      listing_read_whole(call->operands[0], &avoid, &run.masks, error) &&
                      listing_read_whole(values->truth, NULL, &run.truths, error) &&
                      (!values->trimaps || listing_read_whole(values->trimaps, NULL, &run.trimaps, error)) &&
                      evaluate(&run, error);
    input_set_free(&avoid);
    listing_free(&run.masks);
    listing_free(&run.truths);
    listing_free(&run.trimaps);
    return done;
}
