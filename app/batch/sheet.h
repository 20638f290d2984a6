// The contact sheet: one HTML file that needs nothing else, with the least confident photos first.
#ifndef APP_BATCH_SHEET_H
#define APP_BATCH_SHEET_H

#include "base/file.h"

#include <jansson.h>

// Sorts the array of records. The first photos are pictured, and the rest listed.
bool sheet_write(const char *path, json_t *records, int most_pictured, const write_policy *policy, app_error *error);

// Whether the file is a contact sheet.
bool sheet_is_ours(const char *path);

#endif
