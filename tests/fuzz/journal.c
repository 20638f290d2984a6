// Resume records.
#include "fuzz.h"

#include "batch/journal.h"

void fuzz(const byte_array *file) {
    journal history = {0};
    if (accepted(journal_decode(&history, file, &fuzz_error)))
        journal_knows(&history, "a.png");
    journal_free(&history);
}
