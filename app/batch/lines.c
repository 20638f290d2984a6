#include "batch/lines.h"

#include "base/names.h"
#include "job/record.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char record_start[] = "{\"version\":";

line_reader lines_of(const byte_array *text) {
    size_t length = 0;
    const char *start = bytes_as_text(text, &length);
    return (line_reader){.next = start, .end = start + length};
}

bool lines_next(line_reader *reader, const char **line, size_t *length) {
    for (bool blank = true; blank;) {
        if (reader->next == reader->end)
            return false;
        const char *c = *line = reader->next;
        for (; c < reader->end && *c != '\n' && *c != '\r'; c++)
            blank &= *c == ' ' || *c == '\t';
        *length = (size_t)(c - *line);
        c += c < reader->end && *c == '\r';
        c += c < reader->end && *c == '\n';
        reader->next = c;
        reader->number++;
    }
    return true;
}

bool line_is_torn_record(const char *line, size_t length) {
    return memcmp(line, record_start, length < strlen(record_start) ? length : strlen(record_start)) == 0;
}

static bool cannot_write(const line_log *log, app_error *error) {
    return app_fail(error, APP_CANNOT_WRITE, "cannot write %s: %s", log->path, strerror(errno));
}

// Cuts off a last line that has no end.
static bool mend(const line_log *log, app_error *error) {
    struct stat status;
    if (fstat(log->descriptor, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    char start[sizeof record_start];
    const ssize_t length = pread(log->descriptor, start, sizeof start, 0);
    if (length > 0 && start[0] != '\0' && !line_is_torn_record(start, (size_t)length))
        return app_fail(error, APP_CANNOT_WRITE, "%s was not written by cutout, so nothing is added to it", log->path);
    off_t end = status.st_size;
    for (char last = 0; end > 0 && pread(log->descriptor, &last, 1, end - 1) == 1 && last != '\n';)
        end--;
    return end == status.st_size || ftruncate(log->descriptor, end) == 0 || cannot_write(log, error);
}

bool line_log_open(line_log *log, const char *path, bool afresh, app_error *error) {
    const bool standard = file_is_standard(path);
    log->path = text_format("%s", standard ? "standard output" : path);
    log->descriptor = standard ? dup(STDOUT_FILENO)
                               : open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | (afresh ? O_TRUNC : 0), 0666);
    return log->descriptor < 0 ? cannot_write(log, error) : standard || mend(log, error);
}

// What a full disk lets through of a line is taken back.
static bool append(const line_log *log, const char *line, size_t length, app_error *error) {
    size_t written = 0;
    for (ssize_t step = 0; written < length; written += (size_t)step) {
        step = write(log->descriptor, line + written, length - written);
        if (step < 0) {
            cannot_write(log, error);
            mend(log, NULL);
            return false;
        }
    }
    return true;
}

bool line_log_add(const line_log *log, const json_t *record, app_error *error) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    if (!log->path)
        return true;
    char *line = json_dumps(record, RECORD_STYLE);
    if (!line)
        return app_fail_memory(error);
    const size_t length = strlen(line);
    line[length] = '\n';
    pthread_mutex_lock(&turn);
    const bool done = append(log, line, length + 1, error);
    pthread_mutex_unlock(&turn);
    free(line);
    return done;
}
