// Which cues each round fuses.
#include "segment/cues.h"

#include "segment/solver.h"

int cutout_cue_at(cutout_hint_kind kind, int round, int index) {
    if ((unsigned)kind >= CUTOUT_HINT_KINDS || round < 0 || round >= CUTOUT_ROUNDS || index < 0)
        return -1;
    const int count = round >= REGION_ROUNDS ? PIXEL_CUES : round == 0 ? REGION_PREVIOUS : REGION_CUES;
    return index < count ? index : -1;
}
