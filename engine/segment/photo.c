// The life of a photo, and the results of its last solve.
#include "segment/regions.h"

#include <stdlib.h>

cutout_status cutout_photo_create(cutout_context *context, const cutout_image *image, cutout_photo **photo,
                                  cutout_error *error) {
    if (!context || !photo)
        return null_argument(context ? "photo" : "context", error);
    *photo = NULL;
    cutout_photo *made =
        cutout_check_image(context, image, "the photo") ? cutout_allocate(context, 1, sizeof *made) : NULL;
    if (!made)
        return cutout_conclude(context, error);

    cutout_begin_stage(context, "upload");
    const plane_size size = cutout_plane_size(image->width, image->height);
    *made = (cutout_photo){
        .context = context,
        .width = size.width,
        .height = size.height,
        .stride = size.stride,
        .has_alpha = cutout_format_size(image->format) == 4,
    };
    made->pixels = cutout_upload_colours(context, image, "the photo");
    made->labels = cutout_buffer_create(context, area_of(size));
    made->solver = cutout_allocate(context, 1, sizeof(solver));
    if (made->solver)
        *made->solver = (solver){.photo = made,
                                 .context = context,
                                 .result = -1,
                                 .graph = cutout_allocate(context, 1, sizeof(region_graph))};
    const cutout_status status = cutout_conclude(context, error);
    if (status == CUTOUT_OK)
        *photo = made;
    else
        cutout_photo_destroy(made);
    return status;
}

void cutout_forget_solve(cutout_photo *photo) {
    if (photo->finishing)
        photo->drop_finishing(photo->finishing);
    cutout_buffer_destroy(photo->mask);
    cutout_discard_draft(&photo->solver->draft);
    cutout_forget_labels(photo->solver);
    photo->finishing = NULL;
    photo->mask = NULL;
    photo->solved = false;
    photo->solver->result = -1;
}

void cutout_photo_destroy(cutout_photo *photo) {
    if (!photo)
        return;
    if (photo->solver) {
        cutout_forget_solve(photo);
        for (int i = 1; i < MAX_LEVELS; i++)
            cutout_buffer_destroy(photo->solver->levels[i].pixels);
        free(photo->solver->graph);
        free(photo->solver);
    }
    cutout_buffer_destroy(photo->pixels);
    cutout_buffer_destroy(photo->labels);
    free(photo);
}

// Without a mask, the probability of mixed.
static void write_posterior(solver *s, int level_index, const cutout_buffer *mask, cutout_buffer *plane) {
    const level *at = cutout_level(s, level_index);
    const grid_map to_draft = s->draft.planes ? cutout_map_to_draft(&s->draft, level_index) : (grid_map){0};
    CUTOUT_LAUNCH(s->program, "write_posterior", rows_of_plane(s, at->size), ARG_STRUCT(at->size),
                  cutout_arg_buffer(at->labels), cutout_arg_buffer(mask), cutout_arg_buffer(s->draft.planes),
                  ARG_STRUCT(s->draft.size), ARG_STRUCT(to_draft), cutout_arg_float(s->thresholds[0]),
                  cutout_arg_float(s->thresholds[1]), cutout_arg_buffer(plane));
}

void cutout_write_probability(cutout_photo *photo, cutout_buffer *plane) {
    write_posterior(photo->solver, photo->solver->result, photo->mask, plane);
}

void cutout_write_mixed(cutout_photo *photo, int halvings, cutout_buffer *plane) {
    write_posterior(photo->solver, halvings, NULL, plane);
}

cutout_status cutout_check_solved(const cutout_photo *photo, cutout_error *error) {
    if (!photo)
        return null_argument("photo", error);
    if (photo->solver->result < 0)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "the photo is not solved: call cutout_segment() first");
    return CUTOUT_OK;
}

cutout_status cutout_photo_mask(cutout_photo *photo, const cutout_image *mask, cutout_error *error) {
    if (cutout_check_solved(photo, error) != CUTOUT_OK)
        return CUTOUT_ERROR_ARGUMENT;
    const plane_size size = photo->solver->levels[photo->solver->result].size;
    cutout_download_grey(photo->context, photo->mask, size.width, size.height, mask, "the mask");
    return cutout_conclude(photo->context, error);
}

cutout_status cutout_photo_probability(cutout_photo *photo, const cutout_image *probability, cutout_error *error) {
    if (cutout_check_solved(photo, error) != CUTOUT_OK)
        return CUTOUT_ERROR_ARGUMENT;
    const plane_size size = photo->solver->levels[photo->solver->result].size;
    cutout_buffer *plane = cutout_buffer_create(photo->context, area_of(size));
    cutout_write_probability(photo, plane);
    cutout_download_grey(photo->context, plane, size.width, size.height, probability, "the probability");
    cutout_buffer_destroy(plane);
    return cutout_conclude(photo->context, error);
}
