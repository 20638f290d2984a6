#include "batch/batch.h"

#include "base/names.h"
#include "batch/coco.h"
#include "batch/report.h"
#include "batch/sheet.h"
#include "batch/task.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool check_usage(const options *values, int count, app_error *error) {
    if (!values->outputs[OUTPUT_CUTOUT] || file_is_standard(values->outputs[OUTPUT_CUTOUT]))
        return app_fail(error, APP_BAD_USAGE, "batch needs -o DIR, the folder for the results");
    if (count == 0 && !values->list && !values->coco)
        return app_fail(error, APP_BAD_USAGE, "batch needs photos: name files or folders, or give --list or --coco");
    if ((values->trimap && values->trimaps) || (values->prior && values->priors))
        return app_fail(error, APP_BAD_USAGE, "give one hint for all photos or a folder of them, not both");
    if (values->coco && (values->list || count > 1 || file_is_standard(values->coco)))
        return app_fail(error, APP_BAD_USAGE, "--coco takes a file, and goes with one INPUT: the folder of its photos");
    if (values->coco && (values->crop || values->canvas[0]))
        return app_fail(error, APP_BAD_USAGE, "COCO masks have their photo's size: leave out --crop and --canvas");
    for (const option *row = option_table; row->group < PHOTO_GROUPS; row++)
        if (option_path(values, row) && file_is_standard(option_path(values, row)))
            return app_fail(error, APP_BAD_USAGE, "in a batch, --%s cannot be standard input", row->name);
    return values->list || options_check(values, error);
}

static bool add_from_file(batch *run, const char *image_folder, const input_set *avoid, app_error *error) {
    const options *values = &run->options;
    const char *path = values->coco ? values->coco : values->list;
    byte_array text;
    char *beside = path_folder(path);
    const bool done = file_read(path, &text, error) && input_set_add(&run->inputs, path, error) &&
                      (values->coco ? coco_add_items(&run->photos, &text, path, image_folder ? image_folder : beside,
                                                     &run->coco, error)
                                    : plan_add_list(&run->photos, &text, path, avoid, error));
    free(beside);
    bytes_free(&text);
    return done;
}

static bool add_operands(batch *run, char *const *operands, int count, const input_set *avoid, app_error *error) {
    input_set hints = {0};
    bool done = input_set_add(&hints, run->options.trimaps, error) && input_set_add(&hints, run->options.priors, error);
    for (int i = 0; done && i < count; i++)
        if (input_set_contains(&hints, operands[i]))
            done = app_fail(error, APP_BAD_USAGE, "%s cannot hold both the photos and their hints", operands[i]);
        else if (file_is_standard(operands[i]))
            done = app_fail(error, APP_BAD_USAGE, "batch reads no photo from standard input; --list - reads paths");
        else
            done = plan_add_path(&run->photos, operands[i], avoid, error);
    input_set_free(&hints);
    return done;
}

// The folders of photos, hints and results may lie inside one another.
static bool gather(batch *run, char *const *operands, int count, app_error *error) {
    const options *values = &run->options;
    input_set avoid = {0};
    const bool done =
        input_set_add(&avoid, values->trimaps, error) && input_set_add(&avoid, values->priors, error) &&
        input_set_add(&avoid, run->folder, error) &&
        (values->coco || add_operands(run, operands, count, &avoid, error)) &&
        (!(values->list || values->coco) || add_from_file(run, count ? operands[0] : NULL, &avoid, error)) &&
        (!values->trimaps || listing_read(values->trimaps, &avoid, &run->trimaps, error)) &&
        (!values->priors || listing_read(values->priors, &avoid, &run->priors, error));
    input_set_free(&avoid);
    return done;
}

typedef struct earlier_results {
    const journal *history;
    char *folder; // real
} earlier_results;

static bool is_earlier_result(const item *photo, const void *user) {
    const earlier_results *earlier = user;
    const size_t length = strlen(earlier->folder);
    char *path = realpath(photo->image, NULL);
    const bool known = path && strncmp(path, earlier->folder, length) == 0 && path[length] == '/' &&
                       journal_knows(earlier->history, path + length + 1);
    free(path);
    return known;
}

// Results may lie among the photos. The journal is read after the folders, so it knows every result seen there.
static bool read_journal(batch *run, app_error *error) {
    if (!journal_read(&run->history, run->folder, error))
        return false;
    earlier_results earlier = {&run->history, realpath(run->folder, NULL)};
    if (earlier.folder && run->history.entries.size)
        plan_drop(&run->photos, is_earlier_result, &earlier);
    free(earlier.folder);
    return true;
}

static bool add_own_inputs(batch *run, const item *photo, app_error *error) {
    options own = {0};
    if (photo->own)
        options_from_json(&own, photo->own, NULL, NULL); // a fault here fails the photo in its turn
    return job_list_inputs(&own, &run->inputs, error) &&
           input_set_add(&run->inputs, item_hint(photo, &run->trimaps, "trimap", NULL), error) &&
           input_set_add(&run->inputs, item_hint(photo, &run->priors, "prior", NULL), error);
}

static bool list_inputs(batch *run, app_error *error) {
    bool done = true;
    for (size_t i = 0; done && i < run->photos.count; i++)
        done = input_set_add(&run->inputs, run->photos.items[i].image, error);
    listing_drop(&run->trimaps, &run->inputs); // a.png may lie beside a.jpg as its trimap
    listing_drop(&run->priors, &run->inputs);
    for (size_t i = 0; done && i < run->photos.count; i++)
        done = add_own_inputs(run, &run->photos.items[i], error);
    return done && job_list_inputs(&run->options, &run->inputs, error);
}

static bool make_parent(const char *path, app_error *error) {
    char *folder = path_folder(path);
    const bool done = file_make_folder(folder, error);
    free(folder);
    return done;
}

static bool check_summaries(const batch *run, app_error *error) {
    const options *values = &run->options;
    write_policy continued = run->policy;
    continued.force |= values->resume;
    if (values->report && values->sheet && same_destination(values->report, values->sheet))
        return app_fail(error, APP_BAD_USAGE, "%s is named for both the report and the contact sheet", values->sheet);
    if (values->report && !file_check_output(values->report, &continued, error))
        return false;
    continued.force = values->force || (values->resume && values->sheet && sheet_is_ours(values->sheet));
    if (values->sheet && !file_check_output(values->sheet, &continued, error))
        return false;
    char *coco = values->coco ? path_join(run->folder, path_base(values->coco)) : NULL;
    continued.force = values->force || values->resume;
    const bool done = !coco || file_check_output(coco, &continued, error);
    free(coco);
    return done;
}

static bool open_report(batch *run, app_error *error) {
    const options *values = &run->options;
    char *directory = getcwd(NULL, 0);
    run->shared_fields =
        json_pack("{sI so so}", "total", (json_int_t)run->photos.count, "shard",
                  json_sprintf("%d/%d", values->shard[0], values->shard[1]), "directory", name_to_json(directory));
    free(directory);
    if (!values->report)
        return true;
    char *roster = report_write_roster(&run->photos, run->folder, error);
    const bool written = roster != NULL;
    json_object_set_new(run->shared_fields, "roster", name_to_json(roster));
    free(roster);
    return written && make_parent(values->report, error) &&
           line_log_open(&run->report, values->report, values->force && !values->resume, error);
}

bool batch_prepare(batch *run, char *const *operands, int count, app_error *error) {
    options *values = &run->options;
    if (!check_usage(values, count, error))
        return false;
    run->folder = values->outputs[OUTPUT_CUTOUT];
    run->policy = (write_policy){&run->inputs, .force = values->force, .resumable = true, .make_folders = true};
    if (values->coco)
        values->write =
            (option_is_given(values, option_find("write", FOR_BATCH)) ? values->write : 0) | 1U << OUTPUT_RLE;
    if (!gather(run, operands, count, error) || !read_journal(run, error) ||
        !plan_settle_names(&run->photos, values, error))
        return false;
    if (run->photos.count == 0 && !values->coco)
        return app_fail(error, APP_BAD_INPUT, "found no photos in %s%s", count ? operands[0] : values->list,
                        count + !!values->list > 1 ? " or the other inputs" : "");
    if (!list_inputs(run, error) || !job_assets_read(values, &run->assets, error))
        return false;
    run->assets_fingerprint = assets_fingerprint(&run->assets);
    return check_summaries(run, error) && file_make_folder(run->folder, error) &&
           journal_open(&run->history, values->shard, error) && open_report(run, error);
}

size_t batch_share(const batch *run) {
    const size_t index = (size_t)run->options.shard[0], shards = (size_t)run->options.shard[1];
    return (run->photos.count + shards - 1 - index) / shards;
}

size_t batch_position(const batch *run, size_t turn) {
    return (size_t)run->options.shard[0] + turn * (size_t)run->options.shard[1];
}

bool batch_write_coco(batch *run, const bool *finished, app_error *error) {
    bool done = true;
    for (size_t i = 0; done && i < run->photos.count; i++) {
        char *result = item_result(&run->photos.items[i], &run->options, OUTPUT_RLE);
        char *path = path_join(run->folder, result);
        done = !finished[i] || coco_attach_mask(&run->photos.items[i], path, error);
        free(path);
        free(result);
    }
    char *name = text_format("%s", path_base(run->options.coco));
    byte_array file = {0};
    const journal_files written = {.count = 1, .results = &name, .files = &file};
    done = done && coco_encode(run->coco, &file, error) &&
           journal_write(&run->history, &written, run->policy, run->options.resume, error);
    bytes_free(&file);
    free(name);
    return done;
}
