// Files of lines: reading them as people save them, and adding JSON to them so that a kill loses at most one line.
#ifndef APP_BATCH_LINES_H
#define APP_BATCH_LINES_H

#include "base/file.h"

#include <jansson.h>

typedef struct line_reader {
    const char *next, *end;
    size_t number; // of the last line given, from 1
} line_reader;

// Starts after a byte order mark.
line_reader lines_of(const byte_array *text);

// Gives the next line that is not blank, without its LF, CRLF or CR.
bool lines_next(line_reader *reader, const char **line, size_t *length);

// Whether a line is the start of a record that its writer did not live to finish.
bool line_is_torn_record(const char *line, size_t length);

// Threads may share it. It stays open until the process ends.
typedef struct line_log {
    char *path; // null: not open, and adding does nothing
    int descriptor;
} line_log;

// Continues a file of records, or starts it. With `afresh`, what it holds is discarded. "-" is standard output.
bool line_log_open(line_log *log, const char *path, bool afresh, app_error *error);

// The record is in the file on return.
bool line_log_add(const line_log *log, const json_t *record, app_error *error);

#endif
