/* Arithmetic on a vector of lanes, in the instructions that the including variant has named.
 *
 * OPERATION is DOUBLES or FLOATS, whichever the code at hand works on. Every variant rounds the
 * same sums and products in the same order, and so gives the same bits.
 */
#pragma once

#define ADD(a, b) OPERATION(add)(a, b)
#define SUB(a, b) OPERATION(sub)(a, b)
#define MUL(a, b) OPERATION(mul)(a, b)
#define DIV(a, b) OPERATION(div)(a, b)
#define MAX(a, b) OPERATION(max)(a, b)
#define MIN(a, b) OPERATION(min)(a, b)
#define SPLAT(a) OPERATION(set1)(a)
#define LOAD(from) OPERATION(loadu)(from)
#define STORE(to, a) OPERATION(storeu)(to, a)

/* a * 1 + b rounds exactly as a + b does, and on AMD processors it runs beside the additions and
 * maxima. A variant says where that pays. The 1 is hidden so that the compiler cannot drop it. */
#define HOLD_ONE() LANES one = SPLAT(1); HIDE(one); (void)one
#define ADD_BY_FMA(a, b) OPERATION(fmadd)(a, one, b)
#ifndef ADD_IN_MEAN
#  define ADD_IN_MEAN ADD
#endif
#ifndef ADD_IN_SUM
#  define ADD_IN_SUM ADD
#endif

#define MEAN(a, b, c, d, e, f) \
    MUL(ADD(ADD(ADD_IN_MEAN(a, b), ADD(c, d)), ADD_IN_MEAN(e, f)), SPLAT(1.0 / 6))
#define ADD_TO(sum, a) sum = ADD_IN_SUM(sum, a); PIN(sum)
