// A job's trimap and edge marks, painted from a drawing.
#ifndef APP_PROJECT_LABELS_H
#define APP_PROJECT_LABELS_H

#include "job/job.h"
#include "project/marks.h"

// Paints the drawing over the job's trimap and edge marks, and makes them if it needs them. Where nothing encloses the
// subject, it also sets the box to the whole photo, which makes strokes corrections of the automatic cut.
bool paint_job(job *work, const mark *newest, app_error *error);

// The same for a job whose pictures hold just the drawing `painted`. It repaints only what differs.
bool repaint_job(job *work, const mark *painted, const mark *newest, app_error *error);

// A new trimap that says what the job's trimap and box say together.
bool paint_whole_trimap(const job *work, picture *trimap, app_error *error);

#endif
