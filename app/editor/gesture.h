// One press, drag and release of a tool, in the photo's pixels.
#ifndef APP_EDITOR_GESTURE_H
#define APP_EDITOR_GESTURE_H

#include "project/project.h"

typedef enum tool { TOOL_BOX, TOOL_LASSO, TOOL_KEEP, TOOL_REMOVE, TOOL_ERASE, TOOL_EDGE, TOOLS } tool;

// Starts as {0}. While it is active, `draft` is what it would add to the marks.
typedef struct gesture {
    bool active;
    tool tool;
    mark draft;
    byte_array points;
} gesture;

bool tool_is_brush(tool used);

// `size` is the brush's diameter, or the least width and height that make a box or lasso more than a slip.
void gesture_begin(gesture *self, tool used, int size, const mark *marks, mark_pair pixel);
void gesture_extend(gesture *self, mark_pair pixel);

// The box round the points so far, clipped to the photo.
cutout_box gesture_box(const gesture *self, const project *state);

// Applies the gesture and says whether that changed anything. A box and a lasso replace each other.
bool gesture_apply(const gesture *self, project_store *store, project *state);

// Leaves {0} behind.
void gesture_end(gesture *self);

#endif
