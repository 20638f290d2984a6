// Whole files in and out. The path "-" is standard input or output. Any thread may call these.
#ifndef APP_BASE_FILE_H
#define APP_BASE_FILE_H

#include "base/bytes.h"
#include "base/error.h"

bool file_is_standard(const char *path);

// What messages call the path: itself, or "standard input".
const char *file_input_name(const char *path);

bool is_folder(const char *path);

// Whether two paths name one file, which need not exist.
bool same_destination(const char *first, const char *second);

// Fills `bytes`, which need not be initialised and is empty after a failure. A zero follows the content.
bool file_read(const char *path, byte_array *bytes, app_error *error);

// The files that a run reads, known by device and inode, so that no link or other spelling hides one.
// Starts as {0}. Threads may share it once nothing more is added.
typedef struct input_set {
    struct file_identity *slots;
    size_t count, capacity;
} input_set;

// Passes over null and paths that do not exist. Fails only for lack of memory.
bool input_set_add(input_set *inputs, const char *path, app_error *error);
bool input_set_contains(const input_set *inputs, const char *path);
void input_set_free(input_set *inputs);

typedef struct write_policy {
    const input_set *inputs; // never replaced, even with `force`; may be null
    bool force;              // replace a file that exists
    bool resumable;          // the message about an existing file names --resume beside --force
    bool make_folders;       // create missing parents
    bool durable;            // be on the disk before returning, to survive a power cut
} write_policy;

// Says before any work whether file_write() would refuse the path.
bool file_check_output(const char *path, const write_policy *policy, app_error *error);

// The file appears whole or not at all: it is written as a dot file beside `path`, then renamed.
bool file_write(const char *path, const void *data, size_t size, const write_policy *policy, app_error *error);

// Creates the folder and its parents, as `mkdir -p` does.
bool file_make_folder(const char *path, app_error *error);

#endif
