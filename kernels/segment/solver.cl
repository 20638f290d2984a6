// Every kernel of an ordinary solve, as one program: a driver's cost is mostly per program.
#include "segment/cues.cl"
#include "segment/densities.cl"
#include "segment/doubt.cl"
#include "segment/draft.cl"
#include "segment/pyramid.cl"
#include "segment/refine.cl"
#include "segment/regions.cl"
#include "segment/sweep.cl"
