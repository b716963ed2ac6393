// For loops that are compiled twice: for AVX2, and for any processor.
#pragma once

#define INLINE static inline __attribute__((always_inline))
#ifdef __x86_64__
#define VECTORISED __attribute__((target("avx2")))
#define HAS_VECTORS __builtin_cpu_supports("avx2")
#else
#define VECTORISED
#define HAS_VECTORS false
#endif
