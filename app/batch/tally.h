// How far a batch has come, for the progress bar and the summary.
#ifndef APP_BATCH_TALLY_H
#define APP_BATCH_TALLY_H

#include <stddef.h>

typedef struct tally {
    size_t total, ok, skipped, failed, passed_over;
    double seconds;
} tally;

enum { TALLY_TEXT_SIZE = 256 };

// A bar with the count, rate and time left, narrower than `columns`.
void tally_bar(const tally *counts, int columns, char text[TALLY_TEXT_SIZE]);

void tally_summary(const tally *counts, char text[TALLY_TEXT_SIZE]);

#endif
