// What the host and the kernels of random numbers agree on.
#ifndef CUTOUT_KERNELS_RANDOM_SHARED_H
#define CUTOUT_KERNELS_RANDOM_SHARED_H

// MT19937's state, and the words that a work group adds to it at a time.
#define MT_WORDS 624
#define MT_BATCH 4480

// The end of a list in a shuffle.
#define SHUFFLE_NONE 0xffffffffu

#endif
