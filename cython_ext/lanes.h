/* The vector type and its operations, for the one instruction set that this module is built for.
 *
 * Only functions marked HOT use those instructions, so the module itself loads on any processor.
 * CFLAGS=-DYAHTZEE_PLAIN_C builds the baseline as for a processor that has no case here.
 * Every variant does the same IEEE operations in the same order, and so gives the same bits.
 */
#pragma once

#if defined(__x86_64__) && defined(__GNUC__) && defined(VARIANT_avx512)
#  include <immintrin.h>
#  define TARGET __attribute__((target("avx512f")))
#  define SUPPORTED __builtin_cpu_supports("avx512f")
#  define SWEEPS "sweeps32.h"
#  define X86(name) _mm512_##name
#  define HAS_FMA
#  define if_at_least(a, b, yes, no) \
    _mm512_mask_blend_pd(_mm512_cmp_pd_mask(a, b, _CMP_GE_OQ), no, yes)
typedef __m512d Doubles;
typedef __m512 Floats;
#elif defined(__x86_64__) && defined(__GNUC__) && defined(VARIANT_avx2)
#  include <immintrin.h>
#  define TARGET __attribute__((target("avx2")))
#  define SUPPORTED __builtin_cpu_supports("avx2")
#  define SWEEPS "sweeps16.h"
#  define X86(name) _mm256_##name
#  define if_at_least(a, b, yes, no) _mm256_blendv_pd(no, yes, _mm256_cmp_pd(a, b, _CMP_GE_OQ))
typedef __m256d Doubles;
typedef __m256 Floats;
#elif (defined(__x86_64__) || defined(_M_X64)) && !defined(YAHTZEE_PLAIN_C)
#  include <emmintrin.h>
#  define SWEEPS "sweeps16.h"
#  define X86(name) _mm_##name
#  define if_at_least(a, b, yes, no) \
    _mm_or_pd(_mm_and_pd(_mm_cmpge_pd(a, b), yes), _mm_andnot_pd(_mm_cmpge_pd(a, b), no))
typedef __m128d Doubles;
typedef __m128 Floats;
#elif defined(__aarch64__) && !defined(YAHTZEE_PLAIN_C)
#  include <arm_neon.h>
#  define SWEEPS "sweeps32.h"
#  define NEON
#  define if_at_least(a, b, yes, no) vbslq_f64(vcgeq_f64(a, b), yes, no)
typedef float64x2_t Doubles;
typedef float32x4_t Floats;
#else
#  define SWEEPS "sweeps16.h"
#  define if_at_least(a, b, yes, no) ((a) >= (b) ? (yes) : (no))
typedef double Doubles;
typedef float Floats;
#endif

#ifndef TARGET
#  define TARGET
#  ifdef VARIANT_baseline
#    define SUPPORTED 1
#  else
#    define SUPPORTED 0
#  endif
#endif

/* DOUBLES(add) and FLOATS(add) name an operation on each type. */
#if defined(X86)
#  define DOUBLES(name) X86(name##_pd)
#  define FLOATS(name) X86(name##_ps)
#elif defined(NEON)
#  define DOUBLES(name) v##name##q_f64
#  define FLOATS(name) v##name##q_f32
#  define vset1q_f64 vdupq_n_f64
#  define vset1q_f32 vdupq_n_f32
#  define vloaduq_f64 vld1q_f64
#  define vloaduq_f32 vld1q_f32
#  define vstoreuq_f64 vst1q_f64
#  define vstoreuq_f32 vst1q_f32
#else
#  define DOUBLES(name) name##_double
#  define FLOATS(name) name##_float
#  define PLAIN(type) \
    static inline type add_##type(type a, type b) { return a + b; } \
    static inline type mul_##type(type a, type b) { return a * b; } \
    static inline type div_##type(type a, type b) { return a / b; } \
    static inline type max_##type(type a, type b) { return a > b ? a : b; } \
    static inline type min_##type(type a, type b) { return a < b ? a : b; } \
    static inline type set1_##type(type a) { return a; } \
    static inline type loadu_##type(const type *from) { return *from; } \
    static inline void storeu_##type(type *to, type a) { *to = a; }
PLAIN(double)
PLAIN(float)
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

#undef MAX
#define ADD(a, b) OPERATION(add)(a, b)
#define MUL(a, b) OPERATION(mul)(a, b)
#define DIV(a, b) OPERATION(div)(a, b)
#define MAX(a, b) OPERATION(max)(a, b)
#define SPLAT(a) OPERATION(set1)(a)
#define MEAN(a, b, c, d, e, f) MUL(ADD(ADD(ADD_2(a, b), ADD(c, d)), ADD_2(e, f)), SPLAT(1.0 / 6))

/* a * 1 + b rounds exactly as a + b does, and on AMD processors it runs beside the additions. */
#ifdef HAS_FMA
#  define ADD_2(a, b) OPERATION(fmadd)(a, one, b)
#else
#  define ADD_2 ADD
#endif

/* The sweeps, once for expected scores and once for chances. */
#define LANES Doubles
#define OPERATION DOUBLES
#define NAMED(name) name##_doubles
#include SWEEPS
#undef LANES
#undef OPERATION
#undef NAMED
#define LANES Floats
#define OPERATION FLOATS
#define NAMED(name) name##_floats
#include SWEEPS

#define FOR_TYPE_OF(node, name) _Generic((node), Doubles *: name##_doubles, Floats *: name##_floats)
#define score_rolls(node, way, roll_way) FOR_TYPE_OF(node, score_rolls)(node, way, roll_way)
#define average_keeps(node) FOR_TYPE_OF(node, average_keeps)(node, 0, 0)
#define maximise_keeps(node) FOR_TYPE_OF(node, maximise_keeps)(node, 0, 0)
#define maximise_rolls(node) FOR_TYPE_OF(node, maximise_rolls)(node, 0, 0)
#define average_first_roll(node) FOR_TYPE_OF(node, average_first_roll)(node, 0, 0)
