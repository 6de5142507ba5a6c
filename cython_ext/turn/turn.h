/* One turn, for a vector of states at once. Each variant includes this, having defined:
 *
 *     Doubles, Floats    its types of vector
 *     DOUBLES, FLOATS    the name of an operation on each, such as DOUBLES(add)
 *     IF_AT_LEAST        a >= b ? yes : no, for each lane of doubles
 *     ANY_DIFFER         whether two vectors of floats differ in any lane
 *     SWEEPS             the generated header that suits its number of registers
 *     KERNEL             the name to give the result
 *
 * `work` holds a vector for each node of the lattice, then one for each candidate, and then
 * room for a copy of the nodes.
 */
#include <stdlib.h>
#include <string.h>

#include "compiler.h"
#include "kernel.h"
#include "lanes.h"

enum {
    DOUBLE_LANES = sizeof(Doubles) / sizeof(double),
    FLOAT_LANES = sizeof(Floats) / sizeof(float),
};

#include "network.h"
#include "chances.h"
#include "values.h"
#include "choose.h" /* builds on values.h */

static size_t work_bytes(const Lattice *lattice, int candidate_count) {
    return (size_t)(2 * lattice->nodes + candidate_count) * sizeof(Doubles);
}

const Kernel KERNEL = {
    .lanes = DOUBLE_LANES,
    .float_lanes = FLOAT_LANES,
    .work_bytes = work_bytes,
    .climb = climb,
    .climb_floats = climb_floats,
    .fold = fold,
    .fold_floats = fold_floats,
    .turn_values = turn_values,
    .turn_chances = turn_chances,
    .keep_values = keep_values,
    .average_keeps = average_keeps,
    .choose = choose,
    .add_scaled = add_scaled,
    .sum_rows = sum_rows,
    .output = output,
    .add_to_rows = add_to_rows,
};
