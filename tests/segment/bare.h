// A solver with its program and nothing else, for running one step of it on made-up planes.
#ifndef TESTS_SEGMENT_BARE_H
#define TESTS_SEGMENT_BARE_H

#include "segment/solver.h"

static inline solver bare_solver(cutout_context *context) {
    return (solver){.context = context, .program = cutout_program_file(context, solver_kernels)};
}

#endif
