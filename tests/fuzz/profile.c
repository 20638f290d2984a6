// Profiles.
#include "fuzz.h"

#include "profile/profile.h"

#include <string.h>

void fuzz(const byte_array *file) {
    static const unsigned char untouched[sizeof(cutout_profile)];
    union {
        cutout_profile profile;
        unsigned char bytes[sizeof untouched];
    } read = {.bytes = {0}};
    if (!accepted(profile_decode(file, "profile", &read.profile, &fuzz_error)))
        require(memcmp(read.bytes, untouched, sizeof untouched) == 0);
}
