// cutout eval
#include "cli/command.h"

#include "base/names.h"
#include "base/parallel.h"
#include "calibrate/pairing.h"
#include "calibrate/score.h"
#include "image/hint.h"
#include "job/say.h"

#include <stdio.h>
#include <stdlib.h>

enum { EVAL_VERSION = 1 };

// Of one file among the masks.
typedef struct verdict {
    char *name; // of its photo
    bool scored;
    mask_score score;
    char *problem; // null unless it failed
} verdict;

typedef struct evaluation {
    const options *values;
    listing masks, truths, trimaps;
    verdict *verdicts;
} evaluation;

// A null name stands for the mean of all the photos.
static void print_score(const options *values, char *name, int photos, mask_score score) {
    if (values->json) {
        json_t *record = json_pack("{siso si sfsfsf}", "version", EVAL_VERSION, "name", name_to_json(name), "photos",
                                   photos, "iou", score.iou, "error", score.error, "boundary", score.boundary);
        json_dumpf(record, stdout, JSON_REAL_PRECISION(6));
        putchar('\n');
        json_decref(record);
        return;
    }
    printf("%7.2f %7.2f %10.2f  ", score.iou, score.error, score.boundary);
    if (name)
        puts(text_printable(name));
    else
        printf("mean of all %d\n", photos);
}

static bool read_trimap(const evaluation *run, const char *name, const picture *truth, picture *trimap,
                        app_error *error) {
    const char *path = listing_find(&run->trimaps, name, "trimap", error);
    return path && trimap_read(path, run->values->trimap_values, (size_t)run->values->max_pixels, trimap, error) &&
           hint_check_size(path, trimap, truth, "truth", error);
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
                      mask_read_like(mask_path, &truth, "truth", most, &mask, error) &&
                      (!run->values->trimaps || read_trimap(run, name, &truth, &trimap, error)) &&
                      score_mask(&mask.image, &truth.image, run->values->trimaps ? &trimap.image : NULL, score, error);
    picture_free(&truth);
    picture_free(&mask);
    picture_free(&trimap);
    return done;
}

// Passes over a file if the photo has a better kind of result.
static bool judge_files(void *user, size_t first, size_t end) {
    const evaluation *run = user;
    for (size_t i = first; i < end; i++) {
        const listed_file *file = &run->masks.files[i];
        verdict *result = &run->verdicts[i];
        const char *best = NULL;
        app_error error = {0};
        result->name = mask_owner(file->relative);
        result->scored = mask_find(&run->masks, result->name, hard_masks_first, &best, &error) && best == file->path &&
                         score_photo(run, result->name, best, &result->score, &error);
        result->problem = error.code ? text_format("%s", error.message) : NULL;
    }
    return true;
}

static bool print_verdicts(const evaluation *run, app_error *error) {
    mask_score sums = {0};
    int scored = 0, failed = 0;
    for (const verdict *result = run->verdicts; result < run->verdicts + run->masks.count; result++) {
        if (result->problem) {
            say("%s", result->problem);
            failed++;
        }
        if (!result->scored)
            continue;
        if (scored++ == 0 && !run->values->json)
            printf("%7s %7s %10s  %s\n", "IoU", "error", "boundary F", "photo");
        print_score(run->values, result->name, 1, result->score);
        sums.iou += result->score.iou;
        sums.error += result->score.error;
        sums.boundary += result->score.boundary;
    }
    if (scored)
        print_score(run->values, NULL, scored,
                    (mask_score){sums.iou / scored, sums.error / scored, sums.boundary / scored});
    return !failed || app_fail(error, APP_BAD_INPUT, "%d of %d masks could not be scored", failed, failed + scored);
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
    run->verdicts = calloc(run->masks.count, sizeof *run->verdicts);
    if (!run->verdicts)
        return app_fail_memory(error);
    parallel_for(run->masks.count, 1, judge_files, run);
    const bool done = print_verdicts(run, error);
    for (size_t i = 0; i < run->masks.count; i++) {
        free(run->verdicts[i].name);
        free(run->verdicts[i].problem);
    }
    free(run->verdicts);
    return done;
}

bool run_eval(const invocation *call, app_error *error) {
    const options *values = &call->options;
    if (!values->truth)
        return app_fail(error, APP_BAD_USAGE, "eval needs --truth DIR");
    evaluation run = {.values = values};
    input_set avoid = {0};
    const bool done = input_set_add(&avoid, values->truth, error) && input_set_add(&avoid, values->trimaps, error) &&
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
