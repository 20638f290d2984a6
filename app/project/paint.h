// Turns marks into pixels: the photo's own for the engine, or the screen's for showing them.
#ifndef APP_PROJECT_PAINT_H
#define APP_PROJECT_PAINT_H

#include "job/job.h"
#include "project/marks.h"

// Where a photo lies on a grid of pixels: its point (u, v) is at (x + scale u, y + scale v).
typedef struct placement {
    double x, y, scale;
} placement;

typedef struct paint_target {
    cutout_image labels, edges; // a trimap and edge marks, of one size; one without pixels is left out
    placement photo;
    cutout_box clip; // the part to paint, within the images
    bool without_lasso;
} paint_target;

// Makes the clipped part undecided, with no edge marks.
void paint_clear(const paint_target *target);

// Paints the drawing over what is there. Fails only for lack of memory.
bool paint_marks(const paint_target *target, const mark *newest, app_error *error);

// Paints the drawing over the job's trimap and edge marks, and makes them if it needs them. Where nothing encloses the
// subject, it also sets the box to the whole photo, which makes strokes corrections of the automatic cut.
bool paint_job(job *work, const mark *newest, app_error *error);

// The same for a job whose pictures hold just the drawing `painted`. It repaints only what differs.
bool repaint_job(job *work, const mark *painted, const mark *newest, app_error *error);

// A new trimap that says what the job's trimap and box say together.
bool paint_whole_trimap(const job *work, picture *trimap, app_error *error);

#endif
