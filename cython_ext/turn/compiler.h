/* What the kernel asks of GCC and Clang. Other compilers need none of it to be right. */
#pragma once

#if defined(__GNUC__) || defined(__clang__)
/* Only functions marked HOT use the variant's instructions, so the module loads anywhere. */
#  ifdef INSTRUCTIONS
#    define HOT static __attribute__((target(INSTRUCTIONS)))
#  else
#    define HOT static
#  endif
/* Sanitizers would take a minute to compile the sweeps, so sweeps.h checks their input instead. */
#  define SWEEP HOT __attribute__((noinline, aligned(64), no_sanitize("address", "undefined")))
#  define INLINE_SWEEP \
    HOT inline __attribute__((always_inline, no_sanitize("address", "undefined")))
#  define UNROLLED _Pragma("GCC unroll 4")
#  define UNROLLED_FULLY _Pragma("GCC unroll 16")
/* What was loaded before must be loaded again, unless it has a name. */
#  define FORGET() __asm__ volatile("" ::: "memory")
#else
#  define HOT static
#  define SWEEP static
#  define INLINE_SWEEP static inline
#  define UNROLLED
#  define UNROLLED_FULLY
#  define FORGET()
#endif

/* A pinned value is computed here and not later. Of a hidden one, the compiler knows nothing. */
#if (defined(__GNUC__) || defined(__clang__)) && defined(VECTOR_REGISTER)
#  define PIN(a) __asm__ volatile("" : VECTOR_REGISTER(a))
#  define HIDE(a) __asm__("" : VECTOR_REGISTER(a))
#else
#  define PIN(a)
#  define HIDE(a)
#endif
