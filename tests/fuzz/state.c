// A sampler's saved state.
#include "fuzz.h"

#include <cutout/mcmc.h>

static void inspect(const byte_array *file) {
    cutout_mcmc_state_info info;
    cutout_error error = {0};
    if (cutout_mcmc_inspect(file->data, file->size, &info, &error) != CUTOUT_OK)
        require(error.message[0]);
    else
        require(info.problems && info.chains > 0 && info.parameters > 0 &&
                (double)info.problems * info.chains * info.parameters * sizeof(double) < (double)file->size);
}

// Once as it is, and once with its checksum put right, so that the changed fields are believed.
void fuzz(const byte_array *file) {
    inspect(file);
    if (file->size < 8)
        return;
    uint64_t sum = 0xcbf29ce484222325;
    for (size_t i = 0; i < file->size - 8; i++)
        sum = (sum ^ file->data[i]) * 0x100000001b3;
    for (int i = 0; i < 8; i++)
        file->data[file->size - 8 + i] = (unsigned char)(sum >> 8 * i);
    inspect(file);
}
