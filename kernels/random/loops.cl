// VECTOR_LOOP goes before a loop whose turns are independent. On a CPU the compiler then runs LANES turns at once,
// which lets Random123's scalar bijections, and the samplers that callers' kernels use, run as vector code.
// SCALAR_LOOP keeps a loop over lanes from being unrolled there, which would only slow the compiler down.
#if ON_CPU
#define VECTOR_LOOP _Pragma("clang loop vectorize(assume_safety) vectorize_width(LANES) unroll(disable)")
#define SCALAR_LOOP _Pragma("nounroll")
#else
#define VECTOR_LOOP
#define SCALAR_LOOP
#endif

// For a large function in such a loop.
#define ALWAYS_INLINE static inline __attribute__((always_inline))
