#include "project/project.h"

cutout_box project_area(const project *opened) {
    return (cutout_box){0, 0, opened->width, opened->height};
}

bool project_list_inputs(const project *opened, input_set *inputs, app_error *error) {
    return input_set_add(inputs, opened->photo, error) && job_list_inputs(&opened->options, inputs, error);
}

bool project_check_size(const project *opened, int width, int height, app_error *error) {
    if (opened->width == width && opened->height == height)
        return true;
    return app_fail(error, APP_BAD_INPUT, "%s is %dx%d, but the project was made on a photo of %dx%d", opened->photo,
                    width, height, opened->width, opened->height);
}

bool project_apply(const project *opened, job *work, app_error *error) {
    return project_check_size(opened, work->photo.image.width, work->photo.image.height, error) &&
           paint_job(work, opened->marks, error);
}
