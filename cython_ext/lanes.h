/* The vector type and its operations, for the one instruction set that this module is built for.
 *
 * Only functions marked HOT use those instructions, so the module itself loads on any processor.
 * Every variant does the same IEEE operations in the same order, and so gives the same bits.
 */
#pragma once

#if defined(__x86_64__) && defined(__GNUC__) && defined(VARIANT_avx512)
#  include <immintrin.h>
#  define TARGET __attribute__((target("avx512f")))
#  define SUPPORTED __builtin_cpu_supports("avx512f")
#  define SWEEPS "sweeps32.h"
#  define X86(name) _mm512_##name
#  define if_at_least(a, b, yes, no) \
    _mm512_mask_blend_pd(_mm512_cmp_pd_mask(a, b, _CMP_GE_OQ), no, yes)
typedef __m512d Doubles;
#elif defined(__x86_64__) && defined(__GNUC__) && defined(VARIANT_avx2)
#  include <immintrin.h>
#  define TARGET __attribute__((target("avx2")))
#  define SUPPORTED __builtin_cpu_supports("avx2")
#  define SWEEPS "sweeps16.h"
#  define X86(name) _mm256_##name
#  define if_at_least(a, b, yes, no) _mm256_blendv_pd(no, yes, _mm256_cmp_pd(a, b, _CMP_GE_OQ))
typedef __m256d Doubles;
#elif (defined(__x86_64__) || defined(_M_X64)) && !defined(YAHTZEE_PLAIN_C)
#  include <emmintrin.h>
#  define SWEEPS "sweeps16.h"
#  define X86(name) _mm_##name
#  define if_at_least(a, b, yes, no) \
    _mm_or_pd(_mm_and_pd(_mm_cmpge_pd(a, b), yes), _mm_andnot_pd(_mm_cmpge_pd(a, b), no))
typedef __m128d Doubles;
#elif defined(__aarch64__) && !defined(YAHTZEE_PLAIN_C)
#  include <arm_neon.h>
#  define SWEEPS "sweeps32.h"
#  define NEON
#  define if_at_least(a, b, yes, no) vbslq_f64(vcgeq_f64(a, b), yes, no)
typedef float64x2_t Doubles;
#else
#  define SWEEPS "sweeps16.h"
#  define if_at_least(a, b, yes, no) ((a) >= (b) ? (yes) : (no))
typedef double Doubles;
#endif

#ifndef TARGET
#  define TARGET
#  ifdef VARIANT_baseline
#    define SUPPORTED 1
#  else
#    define SUPPORTED 0
#  endif
#endif

#if defined(X86)
#  define add_doubles X86(add_pd)
#  define mul_doubles X86(mul_pd)
#  define div_doubles X86(div_pd)
#  define max_doubles X86(max_pd)
#  define splat_doubles X86(set1_pd)
#  define load_doubles X86(loadu_pd)
#  define store_doubles X86(storeu_pd)
#elif defined(NEON)
#  define add_doubles vaddq_f64
#  define mul_doubles vmulq_f64
#  define div_doubles vdivq_f64
#  define max_doubles vmaxq_f64
#  define splat_doubles vdupq_n_f64
#  define load_doubles vld1q_f64
#  define store_doubles vst1q_f64
#else
#  define add_doubles(a, b) ((a) + (b))
#  define mul_doubles(a, b) ((a) * (b))
#  define div_doubles(a, b) ((a) / (b))
#  define splat_doubles(a) ((double)(a))
#  define load_doubles(from) (*(from))
#  define store_doubles(to, a) (*(to) = (a))
static inline double max_doubles(double a, double b) { return a > b ? a : b; }
#endif

/* Cython cannot write attributes, but it can write this as a return type. */
#define HOT TARGET void

#ifdef __GNUC__
#  define SWEEP static TARGET __attribute__((noinline))
#  define FORGET(a, b) __asm__ volatile("" : "+r"(a), "+r"(b))
#else
#  define SWEEP static
#  define FORGET(a, b)
#endif

#if defined(__GNUC__) && defined(X86)
#  define PIN(a) __asm__ volatile("" : "+v"(a))
#elif defined(__GNUC__) && defined(NEON)
#  define PIN(a) __asm__ volatile("" : "+w"(a))
#else
#  define PIN(a)
#endif

#define CALL(function, ...) function(__VA_ARGS__)
#undef MAX
#define ADD(a, b) CALL(NAMED(add), a, b)
#define MUL(a, b) CALL(NAMED(mul), a, b)
#define DIV(a, b) CALL(NAMED(div), a, b)
#define MAX(a, b) CALL(NAMED(max), a, b)
#define SPLAT(a) CALL(NAMED(splat), a)
#define MEAN(a, b, c, d, e, f) MUL(ADD(ADD(ADD(a, b), ADD(c, d)), ADD(e, f)), SPLAT(1.0 / 6))

#define LANES Doubles
#define NAMED(name) name##_doubles
#include SWEEPS
