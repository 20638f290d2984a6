// A job that follows a project from state to state, and redoes only what differs.
#ifndef APP_EDITOR_WORKPIECE_H
#define APP_EDITOR_WORKPIECE_H

#include "project/project.h"

// Starts as {0}.
typedef struct workpiece {
    job work;
    job_assets assets;
    project prepared; // what those two hold
    bool solved;      // in full, as prepared

    cutout_buffer *labels; // the job's trimap on the device...
    const mark *sent;      // ...as it was with these marks
} workpiece;

// Starts afresh, and takes over the photo.
void workpiece_set_photo(workpiece *self, picture photo);

// Reads the files that the state names, and paints its marks. A file that fails is tried again the next time.
bool workpiece_prepare(workpiece *self, const project *state, app_error *error);

// Does nothing if it is solved. For `preview_pixels`, see cutout_segment_settings.
bool workpiece_solve(workpiece *self, cutout_context *context, int preview_pixels, app_error *error);

void workpiece_free(workpiece *unwanted);

#endif
