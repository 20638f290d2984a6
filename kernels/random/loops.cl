// How loops over lanes are compiled on a CPU. Elsewhere the marks do nothing.
//
// VECTOR_LOOP goes before a loop whose turns are independent, and has LANES of them run at once. So Random123's scalar
// bijections, and the samplers that callers' kernels use, become vector code. A caller's transform may keep an array in
// memory that turns would share, so with one the compiler must prove independence for itself.
//
// SCALAR_LOOP keeps a loop from being unrolled, which would only slow the compiler down.
#if !ON_CPU
#define VECTOR_LOOP
#define SCALAR_LOOP
#else
#define SCALAR_LOOP _Pragma("nounroll")
#if SAMPLE_TRANSFORM
#define VECTOR_LOOP _Pragma("clang loop vectorize_width(LANES) unroll(disable)")
#else
#define VECTOR_LOOP _Pragma("clang loop vectorize(assume_safety) vectorize_width(LANES) unroll(disable)")
#endif
#endif

// For a large function in such a loop.
#define ALWAYS_INLINE static inline __attribute__((always_inline))
