// One photo, from its files to its results. `segment`, `batch` and the window all take this path, so that they give
// the same bytes:
//
//     job_assets_read, job_read_photo, job_read_hints, job_upload, job_solve, job_save, job_free
#ifndef APP_JOB_H
#define APP_JOB_H

#include "image/write.h"
#include "options/options.h"

// The files that many photos have in common. Threads may share them.
typedef struct job_assets {
    cutout_profile profile; // --profile, or the built-in one
    picture backdrop;       // --background, when that names a file
} job_assets;

bool job_assets_read(const options *values, job_assets *assets, app_error *error);
void job_assets_free(job_assets *assets);

// Start with `options` and `assets` set and the rest zero. A caller may put in hints of its own making, and change them
// or the options between solves. A picture without pixels is absent.
typedef struct job {
    options options;
    const job_assets *assets;
    picture photo;
    picture trimap, prior, edge_marks; // grey
    int preview_pixels;                // see cutout_segment_settings
    cutout_progress progress;

    cutout_photo *uploaded;        // from job_upload
    cutout_summary summary;        // from job_solve
    cutout_frame frame;            // from job_finish
    picture backdrop;              // from job_finish: the assets' backdrop in the photo's colour space, if that differs
    picture results[OUTPUT_KINDS]; // from job_render_outputs
    byte_array files[OUTPUT_KINDS]; // from job_encode_outputs, which frees the results
} job;

bool job_read_photo(job *work, const char *path, app_error *error);

// Reads the files that the options name, and checks the box against the photo.
bool job_read_hints(job *work, app_error *error);

// job_read_photo, job_read_hints and job_assets_read side by side. `assets` starts as {0}.
bool job_read_all(job *work, const char *path, job_assets *assets, app_error *error);

// From here to job_release, only the context's thread may use the job.
bool job_upload(job *work, cutout_context *context, app_error *error);

// For a job that is uploaded only once: gives up the photo's pixels, whose memory then takes the cutout.
void job_recycle_photo(job *work);

// What job_solve passes to the engine. They point into the job.
cutout_hints job_hints(const job *work);
cutout_segment_settings job_settings(const job *work);

bool job_solve(job *work, app_error *error);

// Applies the finishing options to the last solve.
bool job_finish(job *work, app_error *error);

// Gives one finished result, with the photo's colour space, resolution and depth. RLE and outline give the mask.
bool job_render(const job *work, output_kind kind, picture *result, app_error *error);

// How the options say that this output is encoded. Refuses an unknown extension, so call it before any work too.
bool job_encoding(const options *values, output_kind kind, encoding *how, app_error *error);

// These take each output that the options name a step further. Only the first, which also finishes, uses the device.
bool job_render_outputs(job *work, app_error *error);
bool job_encode_outputs(job *work, app_error *error);
bool job_write_outputs(const job *work, const write_policy *policy, app_error *error);

// Those three in turn.
bool job_save(job *work, const write_policy *policy, app_error *error);

// Adds every file that the options name for reading.
bool job_list_inputs(const options *values, input_set *inputs, app_error *error);

// Frees what is on the device.
void job_release(job *work);

// job_release, and frees the rest.
void job_free(job *work);

#endif
