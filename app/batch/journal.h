// What batches have written into an output folder, so that --resume knows what is done and what it may replace.
//
// Each shard adds to a dot file of its own and reads them all, so shards need no locks, also on a network. A line is
// added before its files are written, and names them by content. Whenever a run is killed, every file that it wrote is
// therefore known, and nothing has to be forced to the disk.
#ifndef APP_BATCH_JOURNAL_H
#define APP_BATCH_JOURNAL_H

#include "batch/lines.h"

#include <stdint.h>

enum { JOURNAL_VERSION = 1 };

// A fast hash that continues from `seed`.
uint64_t fingerprint(uint64_t seed, const void *data, size_t size);

// Starts as {0}. Threads may share it once it is open.
typedef struct journal {
    const char *folder;
    byte_array entries; // as they were at the start
    line_log log;
} journal;

// Reads every shard's file. The folder need not exist.
bool journal_read(journal *history, const char *folder, app_error *error);

// Takes in the content of one such file. Lines that a crash has damaged are passed over.
bool journal_decode(journal *history, const byte_array *text, app_error *error);

bool journal_open(journal *history, const int shard[2], app_error *error);

typedef enum file_state {
    FILE_ABSENT,
    FILE_CURRENT,  // written by a batch, unchanged since, and made to this recipe
    FILE_OUTDATED, // the same, but to another recipe
    FILE_CHANGED,  // a batch wrote a file of this name, with other content
    FILE_FOREIGN,
} file_state;

// Results are named by their path below the folder. The recipe is a fingerprint of all that went into one.
// `confidence`, which may be null, is set for a current file.
file_state journal_inspect(const journal *history, const char *result, uint64_t recipe, double *confidence);

// Whether a batch wrote a file of this name.
bool journal_knows(const journal *history, const char *result);

// What one photo writes. Null results are passed over.
typedef struct journal_files {
    uint64_t recipe;
    double confidence;
    int count; // at most 32
    char *const *results;
    const byte_array *files;
} journal_files;

// Notes the files, and then writes them. With `resume`, a file is replaced if that loses nothing: a batch wrote it,
// and it is unchanged or holds no more than a start of the new content.
bool journal_write(const journal *history, const journal_files *fresh, write_policy policy, bool resume,
                   app_error *error);

// For a journal that was only read.
void journal_free(journal *history);

#endif
