// The sampler's kernels, which follow the model's source.
//
// A file is included only at its first mention, so what both branches need comes ahead of them.
#include "mcmc/likelihood.cl"
#include "mcmc/sweep.cl"

#if MCMC_GROUPS == 1
#include "mcmc/in_group.cl"
#else
#include "mcmc/across_groups.cl"
#endif
