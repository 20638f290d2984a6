#include "batch/tally.h"

#include <stdio.h>
#include <string.h>

enum { WIDEST_BAR = 40, NARROWEST_BAR = 5 };

static void append(char text[TALLY_TEXT_SIZE], const char *before, size_t count, const char *after) {
    const size_t length = strlen(text);
    if (count)
        snprintf(text + length, TALLY_TEXT_SIZE - length, "%s%zu %s", before, count, after);
}

void tally_bar(const tally *counts, int columns, char text[TALLY_TEXT_SIZE]) {
    const size_t done = counts->ok + counts->skipped + counts->failed;
    char figures[TALLY_TEXT_SIZE];
    const int length = snprintf(figures, sizeof figures, "%zu/%zu", done, counts->total);
    if (counts->ok) { // skipped and failed photos take no time, and say nothing about the rest
        const double rate = (double)counts->ok / counts->seconds;
        const long left = (long)((double)(counts->total - done) / rate + 0.5);
        snprintf(figures + length, sizeof figures - (size_t)length, "  %.*f photos/s  %ld:%02ld:%02ld left",
                 rate < 1 ? 2 : 1, rate, left / 3600, left / 60 % 60, left % 60);
    }
    append(figures, "  ", counts->failed, "failed");

    int width = columns - (int)strlen(figures) - (int)sizeof "[] ";
    width = width < WIDEST_BAR ? width : WIDEST_BAR;
    if (width < NARROWEST_BAR) {
        snprintf(text, TALLY_TEXT_SIZE, "%.*s", columns - 1, figures);
        return;
    }
    char bar[WIDEST_BAR];
    for (int i = 0; i < width; i++)
        bar[i] = (size_t)(i + 1) * counts->total <= done * (size_t)width ? '#' : '-';
    snprintf(text, TALLY_TEXT_SIZE, "[%.*s] %.200s", width, bar, figures);
}

void tally_summary(const tally *counts, char text[TALLY_TEXT_SIZE]) {
    snprintf(text, TALLY_TEXT_SIZE, "%zu of %zu photo%s cut out in %.1f s", counts->ok, counts->total,
             counts->total == 1 ? "" : "s", counts->seconds);
    append(text, ", ", counts->skipped, "skipped as up to date");
    append(text, ", ", counts->failed, "failed");
    append(text, ", ", counts->total - counts->ok - counts->skipped - counts->failed, "not done");
    append(text, "; ", counts->passed_over,
           counts->passed_over == 1 ? "other file passed over" : "other files passed over");
}
