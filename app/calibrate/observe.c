#include "calibrate/observe.h"

#include "calibrate/pairing.h"
#include "job/say.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// More rows than the most would only repeat their neighbours.
enum { LEAST_ROWS_A_PHOTO = 20, MOST_ROWS_A_PHOTO = 5000 };

static size_t rows_a_photo(const example_list *examples, const options *values) {
    const size_t share = (size_t)values->rows / examples->count;
    return share < LEAST_ROWS_A_PHOTO ? LEAST_ROWS_A_PHOTO : share > MOST_ROWS_A_PHOTO ? MOST_ROWS_A_PHOTO : share;
}

static bool observe(job *work, int round, const picture *truth, cutout_observations *seen, app_error *error) {
    const cutout_hints hints = job_hints(work);
    const cutout_segment_settings settings = job_settings(work);
    cutout_error cause;
    return cutout_observe(work->uploaded, &hints, &settings, round, &truth->image, seen, &cause) == CUTOUT_OK ||
           app_fail_engine(error, &cause);
}

// Photos are read again for each round, so that memory does not grow with their number.
static bool observe_example(cutout_context *context, const example *photo, job work, int round,
                            cutout_observations *seen, app_error *error) {
    work.options.trimap = photo->trimap;
    work.options.prior = photo->prior;
    picture truth = {0};
    const bool done =
        job_read_photo(&work, photo->image, error) && job_read_hints(&work, error) &&
        mask_read_like(photo->truth, &work.photo, "photo", (size_t)work.options.max_pixels, &truth, error) &&
        ((job_upload(&work, context, error) && observe(&work, round, &truth, seen, error)) ||
         app_blame(error, photo->image));
    picture_free(&truth);
    job_free(&work);
    return done;
}

bool observe_round(cutout_context *context, const example_list *examples, const options *values,
                   const job_assets *assets, int round, regression_rows rows[CUTOUT_HINT_KINDS], app_error *error) {
    cutout_observations seen = {.capacity = rows_a_photo(examples, values)};
    seen.cues = calloc(seen.capacity, CUTOUT_MAX_CUES * sizeof *seen.cues);
    seen.outcomes = calloc(seen.capacity, sizeof *seen.outcomes);
    const bool shows_progress = !values->quiet && isatty(STDERR_FILENO);
    bool done = (seen.cues && seen.outcomes) || app_fail_memory(error);
    for (size_t i = 0; done && i < examples->count; i++) {
        char status[128];
        snprintf(status, sizeof status, "round %d of %d: photo %zu of %zu", round + 1, CUTOUT_ROUNDS, i + 1,
                 examples->count);
        if (shows_progress)
            say_status(status);
        const job work = {.options = *values, .assets = assets};
        done = observe_example(context, &examples->items[i], work, round, &seen, error) &&
               regression_add_photo(&rows[seen.kind], &seen, error);
    }
    if (shows_progress)
        say_status("");
    free(seen.cues);
    free(seen.outcomes);
    return done;
}
