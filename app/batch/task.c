#include "batch/task.h"

#include "base/names.h"
#include "image/read.h"
#include "job/record.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static uint64_t text_fingerprint(uint64_t seed, const char *text) {
    return fingerprint(seed, text, text ? strlen(text) + 1 : 0);
}

uint64_t assets_fingerprint(const job_assets *assets) {
    const picture *backdrop = &assets->backdrop;
    const size_t width = (size_t)backdrop->image.width, height = (size_t)backdrop->image.height;
    uint64_t sum = fingerprint(width, &assets->profile, sizeof assets->profile);
    sum = fingerprint(sum, backdrop->image.pixels, width * height * 4);
    return fingerprint(sum, backdrop->space.profile.data, backdrop->space.profile.size);
}

void task_start(task *todo, const batch *run, size_t position) {
    const item *photo = &run->photos.items[position];
    *todo = (task){.run = run, .photo = photo, .record = record_create(photo->image), .started = seconds_now()};
    todo->clock = todo->started;
    json_object_set_new(todo->record, "name", name_to_json(photo->name));
    json_object_set_new(todo->record, "index", json_integer((json_int_t)position));
    json_object_update_new(todo->record, json_deep_copy(run->shared_fields));
}

static bool pair(const task *todo, const listing *hints, const char *role, const char **path, app_error *error) {
    if (*path || !hints->folder)
        return true;
    *path = item_hint(todo->photo, hints, role, error);
    return *path != NULL;
}

static bool settle_options(task *todo, app_error *error) {
    const batch *run = todo->run;
    options *values = &todo->work.options;
    if (!item_options(todo->photo, &run->options, values, error) ||
        !pair(todo, &run->trimaps, "trimap", &values->trimap, error) ||
        !pair(todo, &run->priors, "prior", &values->prior, error))
        return false;
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
        if (values->write >> kind & 1) {
            todo->results[kind] = item_result(todo->photo, values, kind);
            todo->paths[kind] = path_join(run->folder, todo->results[kind]);
        }
        values->outputs[kind] = todo->paths[kind];
    }
    const bool shared = values->profile == run->options.profile && values->background == run->options.background;
    todo->work.assets = shared ? &run->assets : &todo->own_assets;
    return shared || job_assets_read(values, &todo->own_assets, error);
}

// Files count by their content, so photos can be moved or copied without being done again.
static bool make_recipe(task *todo, app_error *error) {
    const options *values = &todo->work.options;
    uint64_t sum =
        todo->work.assets == &todo->own_assets ? assets_fingerprint(&todo->own_assets) : todo->run->assets_fingerprint;
    sum = fingerprint(text_fingerprint(sum, cutout_version()), todo->file.data, todo->file.size);
    for (const option *row = option_table; row->group < PHOTO_GROUPS; row++) {
        char buffer[OPTION_TEXT_SIZE];
        const char *path = option_path(values, row);
        byte_array hint = {0};
        if (path && row->group == GROUP_HINTS && !file_read(path, &hint, error))
            return false;
        sum = path ? fingerprint(sum, hint.data, hint.size) : text_fingerprint(sum, option_text(values, row, buffer));
        bytes_free(&hint);
    }
    todo->recipe = sum;
    return true;
}

static bool is_up_to_date(const task *todo) {
    double confidence = 0;
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++)
        if (todo->results[kind] &&
            journal_inspect(&todo->run->history, todo->results[kind], todo->recipe, &confidence) != FILE_CURRENT)
            return false;
    json_object_update_new(todo->record, json_pack("{ss sf}", "status", "skipped", "confidence", confidence));
    return true;
}

// Whether a resumed run may replace a file is settled when the new content is known.
static bool check_outputs(const task *todo, app_error *error) {
    write_policy policy = todo->run->policy;
    policy.force |= todo->run->options.resume;
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++)
        if (todo->paths[kind] && !file_check_output(todo->paths[kind], &policy, error))
            return false;
    return true;
}

static bool measure(task *todo, app_error *error) {
    const options *values = &todo->work.options;
    const int *stated = todo->photo->size;
    int width = 0, height = 0;
    if (!picture_measure(&todo->file, todo->photo->image, (size_t)values->max_pixels, &width, &height, error))
        return false;
    if (stated[0] && stated[1] && (stated[0] != width || stated[1] != height))
        return app_fail(error, APP_BAD_INPUT, "the COCO file says %dx%d, but the upright photo is %dx%d", stated[0],
                        stated[1], width, height);
    const size_t photo = (size_t)width * (size_t)height, canvas = (size_t)values->canvas[0] * (size_t)values->canvas[1];
    todo->pixels = photo > canvas ? photo : canvas;
    return true;
}

bool task_examine(task *todo, app_error *error) {
    if (todo->photo->problem)
        return app_fail(error, APP_BAD_INPUT, "%s", todo->photo->problem);
    if (!file_read(todo->photo->image, &todo->file, error) || !settle_options(todo, error) || !make_recipe(todo, error))
        return false;
    todo->skipped = todo->run->options.resume && is_up_to_date(todo);
    const bool done = todo->skipped || (check_outputs(todo, error) && measure(todo, error));
    record_lap(todo->record, "read", &todo->clock);
    return done;
}

bool task_decode(task *todo, app_error *error) {
    job *work = &todo->work;
    record_lap(todo->record, "wait", &todo->clock);
    const bool decoded =
        picture_decode(&todo->file, todo->photo->image, (size_t)work->options.max_pixels, &work->photo, error);
    bytes_free(&todo->file);
    const bool done = decoded && job_read_hints(work, error);
    record_lap(todo->record, "decode", &todo->clock);
    return done;
}

bool task_write(task *todo, app_error *error) {
    const batch *run = todo->run;
    const journal_files fresh = {todo->recipe, json_number_value(json_object_get(todo->record, "confidence")),
                                 OUTPUT_KINDS, todo->results, todo->work.files};
    todo->clock = seconds_now();
    bool done = job_encode_outputs(&todo->work, error);
    record_lap(todo->record, "encode", &todo->clock);
    done = done && journal_write(&run->history, &fresh, run->policy, run->options.resume, error);
    record_lap(todo->record, "write", &todo->clock);
    return done;
}

void task_conclude(task *todo, app_error *failure) {
    if (failure)
        record_fail(todo->record, todo->photo->image, failure);
    else
        record_add_outputs(todo->record, &todo->work.options);
    record_lap(todo->record, "total", &todo->started);
    json_object_set_new(todo->record, "finished", json_integer(time(NULL)));
}

void task_free(task *todo) {
    job_free(&todo->work);
    job_assets_free(&todo->own_assets);
    bytes_free(&todo->file);
    json_decref(todo->record);
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
        free(todo->results[kind]);
        free(todo->paths[kind]);
    }
}
