/* The kernel that every processor of its kind can run: SSE2, NEON, WebAssembly's SIMD, or else
 * plain C. CFLAGS=-DYAHTZEE_PLAIN_C builds the last of these anywhere. */
#include "variants.h"

#if defined(X86_64) && !defined(YAHTZEE_PLAIN_C)
#  include <emmintrin.h>

typedef __m128d Doubles;
typedef __m128 Floats;

#  define SWEEPS "unrolled16.h"
#  define VECTOR_REGISTER "+x"
#  define DOUBLES(operation) _mm_##operation##_pd
#  define FLOATS(operation) _mm_##operation##_ps
#  define IF_AT_LEAST(a, b, yes, no) \
    _mm_or_pd(_mm_and_pd(_mm_cmpge_pd(a, b), yes), _mm_andnot_pd(_mm_cmpge_pd(a, b), no))
#  define ANY_DIFFER(a, b) _mm_movemask_ps(_mm_cmpneq_ps(a, b))

#elif defined(__aarch64__) && !defined(YAHTZEE_PLAIN_C)
#  include <arm_neon.h>

typedef float64x2_t Doubles;
typedef float32x4_t Floats;

#  define SWEEPS "unrolled32.h"
#  define VECTOR_REGISTER "+w"
#  define DOUBLES(operation) v##operation##q_f64
#  define FLOATS(operation) v##operation##q_f32
#  define IF_AT_LEAST(a, b, yes, no) vbslq_f64(vcgeq_f64(a, b), yes, no)
#  define ANY_DIFFER(a, b) (vminvq_u32(vceqq_f32(a, b)) == 0)
#  define vset1q_f64 vdupq_n_f64
#  define vset1q_f32 vdupq_n_f32
#  define vloaduq_f64 vld1q_f64
#  define vloaduq_f32 vld1q_f32
#  define vstoreuq_f64 vst1q_f64
#  define vstoreuq_f32 vst1q_f32

#elif defined(__wasm_simd128__) && !defined(YAHTZEE_PLAIN_C)
#  include <wasm_simd128.h>

typedef v128_t Doubles;
typedef v128_t Floats;

#  define SWEEPS "unrolled16.h"
#  define DOUBLES(operation) wasm_f64x2_##operation
#  define FLOATS(operation) wasm_f32x4_##operation
#  define IF_AT_LEAST(a, b, yes, no) wasm_v128_bitselect(yes, no, wasm_f64x2_ge(a, b))
#  define ANY_DIFFER(a, b) wasm_v128_any_true(wasm_f32x4_ne(a, b))
/* The plain maximum and minimum provide for NaN, which takes a processor several instructions. */
#  define wasm_f64x2_max wasm_f64x2_pmax
#  define wasm_f32x4_max wasm_f32x4_pmax
#  define wasm_f64x2_min wasm_f64x2_pmin
#  define wasm_f32x4_min wasm_f32x4_pmin
#  define wasm_f64x2_set1 wasm_f64x2_splat
#  define wasm_f32x4_set1 wasm_f32x4_splat
#  define wasm_f64x2_loadu wasm_v128_load
#  define wasm_f32x4_loadu wasm_v128_load
#  define wasm_f64x2_storeu wasm_v128_store
#  define wasm_f32x4_storeu wasm_v128_store

#else
typedef double Doubles;
typedef float Floats;

#  define SWEEPS "unrolled16.h"
#  define DOUBLES(operation) operation##_double
#  define FLOATS(operation) operation##_float
#  define IF_AT_LEAST(a, b, yes, no) ((a) >= (b) ? (yes) : (no))
#  define ANY_DIFFER(a, b) ((a) != (b))
#  define OPERATIONS_ON(type) \
    static inline type add_##type(type a, type b) { return a + b; } \
    static inline type sub_##type(type a, type b) { return a - b; } \
    static inline type mul_##type(type a, type b) { return a * b; } \
    static inline type div_##type(type a, type b) { return a / b; } \
    static inline type max_##type(type a, type b) { return a > b ? a : b; } \
    static inline type min_##type(type a, type b) { return a < b ? a : b; } \
    static inline type set1_##type(type a) { return a; } \
    static inline type loadu_##type(const type *from) { return *from; } \
    static inline void storeu_##type(type *to, type a) { *to = a; }
OPERATIONS_ON(double)
OPERATIONS_ON(float)
#endif

#define KERNEL baseline_kernel
#include "turn.h"
