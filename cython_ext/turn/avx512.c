/* The kernel for AVX-512: eight doubles a vector. */
#include "variants.h"

#ifdef X86_64
#  include <immintrin.h>

typedef __m512d Doubles;
typedef __m512 Floats;

#  define KERNEL avx512_kernel
#  define INSTRUCTIONS "avx512f"
#  define DOUBLES(operation) _mm512_##operation##_pd
#  define FLOATS(operation) _mm512_##operation##_ps
#  define IF_AT_LEAST(a, b, yes, no) \
    _mm512_mask_blend_pd(_mm512_cmp_pd_mask(a, b, _CMP_GE_OQ), no, yes)
#  define ANY_DIFFER(a, b) _mm512_cmp_ps_mask(a, b, _CMP_NEQ_UQ)
#  define SWEEPS "unrolled32.h"
#  define VECTOR_REGISTER "+v"
#  define ADD_IN_MEAN ADD_BY_FMA
#  include "turn.h"
#endif
