/* Arithmetic on a vector of lanes, in the instructions that the including variant has named.
 *
 * OPERATION is DOUBLES or FLOATS, whichever the code at hand works on. Every variant does the same
 * IEEE operations in the same order, and so gives the same bits.
 */
#pragma once

/* Only functions marked HOT use the variant's instructions. MSVC needs no such mark. */
#if defined(INSTRUCTIONS) && (defined(__GNUC__) || defined(__clang__))
#  define HOT static __attribute__((target(INSTRUCTIONS)))
#else
#  define HOT static
#endif

#define ADD(a, b) OPERATION(add)(a, b)
#define MUL(a, b) OPERATION(mul)(a, b)
#define DIV(a, b) OPERATION(div)(a, b)
#define MAX(a, b) OPERATION(max)(a, b)
#define MIN(a, b) OPERATION(min)(a, b)
#define SPLAT(a) OPERATION(set1)(a)
#define LOAD(from) OPERATION(loadu)(from)
#define STORE(to, a) OPERATION(storeu)(to, a)
#define MEAN(a, b, c, d, e, f) MUL(ADD(ADD(ADD(a, b), ADD(c, d)), ADD(e, f)), SPLAT(1.0 / 6))
