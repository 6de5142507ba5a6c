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
#  define ANY_DIFFER(a, b) _mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_NEQ_UQ))
/* No chance is negative, so they compare as integers do, and more units can do that. */
#  define _mm256_max_ps(a, b) \
    _mm256_castsi256_ps(_mm256_max_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)))
#  define SWEEPS "unrolled16.h"
#  define VECTOR_REGISTER "+v"
#  define ADD_IN_SUM ADD_BY_FMA
#  include "turn.h"
#endif
