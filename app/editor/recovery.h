// Unsaved work, kept as a project for each photo in $XDG_STATE_HOME/cutout, so that it outlives a crash or a kill.
#ifndef APP_EDITOR_RECOVERY_H
#define APP_EDITOR_RECOVERY_H

#include "project/project.h"

// Photos are named by absolute paths.
bool recovery_write(const project *state, app_error *error);
void recovery_remove(const char *photo);

// `found` has no photo if there is nothing to recover.
bool recovery_read(const char *photo, project_store *store, project *found, app_error *error);

// The photo with the most recent unsaved work, or null.
const char *recovery_latest(project_store *store);

#endif
