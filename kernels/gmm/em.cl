// One EM step is gmm_expect, then gmm_maximise. With sample weights w:
//
//     r[i,k]    = weight[k] Normal(x[i]; mean[k], covariance[k]), normalised over k by log-sum-exp
//     weight[k] = sum(w r) / sum(w);  mean and covariance are averages weighted by w r;  variances gain a floor
//
// Moments are taken about the previous mean, so that they stay small and nothing cancels. Every sum has a fixed order.
// The program serves 3 and 5 dimensions, or the number in -DGMM_DIMS.
#include "gmm/expect.cl"
#include "gmm/maximise.cl"

// Photos need the sampling too, and one program compiles and loads faster than two.
#ifndef GMM_DIMS
#include "gmm/sample.cl"
#endif
