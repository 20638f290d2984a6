// Profiles as versioned JSON. docs/calibrate.md gives the layout.
#ifndef APP_PROFILE_PROFILE_H
#define APP_PROFILE_PROFILE_H

#include "base/file.h"

#include <cutout/profile.h>

enum { PROFILE_VERSION = 1 };

// After a failure `profile` is as it was.
bool profile_read(const char *path, cutout_profile *profile, app_error *error);

// The same from a file's content; `name` is for messages.
bool profile_decode(const byte_array *file, const char *name, cutout_profile *profile, app_error *error);

// Refuses numbers that could not be read back.
bool profile_write(const char *path, const cutout_profile *profile, const write_policy *policy, app_error *error);

// How many weights that round has.
int profile_cue_count(cutout_hint_kind kind, int round);

#endif
