// From a solved photo to files.
#include "job/job.h"

#include "base/names.h"

void job_recycle_photo(job *work) {
    if (work->photo.deep) // the cutout gets its depth back by comparing with them
        return;
    picture *cutout = &work->results[OUTPUT_CUTOUT];
    picture_free(cutout);
    cutout->image = work->photo.image;
    work->photo.image.pixels = NULL;
    if (!work->options.outputs[OUTPUT_CUTOUT])
        picture_free(cutout);
}

static bool render_over(const job *work, output_kind kind, picture *result, app_error *error) {
    static const cutout_output rendered[OUTPUT_KINDS] = {
        CUTOUT_OUTPUT_CUTOUT,      CUTOUT_OUTPUT_MASK, CUTOUT_OUTPUT_ALPHA,
        CUTOUT_OUTPUT_PROBABILITY, CUTOUT_OUTPUT_MASK, CUTOUT_OUTPUT_MASK,
    };
    const cutout_format format = kind == OUTPUT_CUTOUT ? CUTOUT_RGBA : CUTOUT_GREY;
    if (!picture_reshape(result, work->frame.width, work->frame.height, format, error))
        return false;
    cutout_error cause;
    const bool done = cutout_render(work->uploaded, rendered[kind], &result->image, &cause) == CUTOUT_OK
                          ? picture_inherit(result, &work->photo, &work->frame, error)
                          : app_fail_engine(error, &cause);
    if (!done)
        picture_free(result);
    return done;
}

bool job_render(const job *work, output_kind kind, picture *result, app_error *error) {
    *result = (picture){0};
    return render_over(work, kind, result, error);
}

bool job_encoding(const options *values, output_kind kind, encoding *how, app_error *error) {
    const char *path = values->outputs[kind];
    *how = (encoding){FORMAT_PNG, values->quality};
    if (kind == OUTPUT_RLE || kind == OUTPUT_OUTLINE)
        how->format = kind == OUTPUT_RLE ? FORMAT_COCO : FORMAT_SVG;
    else if (path && *path_extension(path))
        return format_from_path(path, &how->format, error);
    else if (kind == OUTPUT_CUTOUT)
        how->format = (file_format)values->format;
    return true;
}

bool job_render_outputs(job *work, app_error *error) {
    bool done = job_finish(work, error);
    for (output_kind kind = 0; done && kind < OUTPUT_KINDS; kind++)
        done = !work->options.outputs[kind] || render_over(work, kind, &work->results[kind], error);
    return done;
}

static bool encode_output(job *work, output_kind kind, app_error *error) {
    encoding how;
    bytes_free(&work->files[kind]);
    const bool done = job_encoding(&work->options, kind, &how, error) &&
                      (picture_encode(&work->results[kind], how, &work->files[kind], error) ||
                       app_blame(error, work->options.outputs[kind]));
    picture_free(&work->results[kind]);
    return done;
}

bool job_encode_outputs(job *work, app_error *error) {
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++)
        if (work->options.outputs[kind] && !encode_output(work, kind, error))
            return false;
    return true;
}

bool job_write_outputs(const job *work, const write_policy *policy, app_error *error) {
    const char *const *paths = work->options.outputs;
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++)
        if (paths[kind] && !file_write(paths[kind], work->files[kind].data, work->files[kind].size, policy, error))
            return false;
    return true;
}

bool job_save(job *work, const write_policy *policy, app_error *error) {
    return job_render_outputs(work, error) && job_encode_outputs(work, error) && job_write_outputs(work, policy, error);
}
