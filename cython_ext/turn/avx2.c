/* The kernel for AVX2: four doubles a vector. */
#include "variants.h"

#ifdef X86_64
#  include <immintrin.h>

typedef __m256d Doubles;
typedef __m256 Floats;

#  define KERNEL avx2_kernel
#  define INSTRUCTIONS "avx2,fma"
#  define DOUBLES(operation) _mm256_##operation##_pd
#  define FLOATS(operation) _mm256_##operation##_ps
#  define IF_AT_LEAST(a, b, yes, no) _mm256_blendv_pd(no, yes, _mm256_cmp_pd(a, b, _CMP_GE_OQ))
#  define SWEEPS "unrolled16.h"
#  define VECTOR_REGISTER "+v"
#  define ADD_IN_SUM ADD_BY_FMA
#  include "turn.h"
#endif
