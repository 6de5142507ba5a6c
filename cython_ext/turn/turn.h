/* One turn, for a vector of states at once. Each variant includes this, and so defines its KERNEL.
 *
 * `work` holds a vector for each node of the lattice, and then one for each way to fill a box.
 */
#include <string.h>

#include "kernel.h"
#include "lanes.h"

enum {
    DOUBLE_LANES = sizeof(Doubles) / sizeof(double),
    FLOAT_LANES = sizeof(Floats) / sizeof(float),
};

/* Chances, in floats. The lanes are targets, and a box's points shift the next state's row. */
#define LANES Floats
#define OPERATION FLOATS
#define NAMED(name) name##_floats
#include "sweeps.h"

HOT void turn_chances(
    const Program *program, const float *rows, int count, void *work, float *chances) {
    Floats *node = work, *way = node + program->lattice->nodes;
    const Step *steps = program->steps;
    way[0] = SPLAT(0);
    for (int first = 0; first < count; first += FLOAT_LANES) {
        for (int i = 1; i < program->ways; i++)
            way[i] = MAX(way[steps[i].parent], LOAD(rows + first + steps[i].at - (int)steps[i].gain));
        STORE(chances + first, turn_value_floats(program, node, way));
    }
}

#undef LANES
#undef OPERATION
#undef NAMED

/* Expected scores, in doubles. A box's points add to the value of the next state. */
#define LANES Doubles
#define OPERATION DOUBLES
#define NAMED(name) name
#include "sweeps.h"

HOT void value_ways(const Program *program, const double *rows, Doubles *way) {
    const Step *steps = program->steps;
    way[0] = SPLAT(0);
    for (int i = 1, ways = program->ways; i < ways; i++)
        way[i] = MAX(way[steps[i].parent], ADD(LOAD(rows + steps[i].at), SPLAT(steps[i].gain)));
}

/* The worst or best roll can come every time, so rerolls change nothing. */
HOT Doubles extreme_value(const Program *program, int luck, Doubles *node, const Doubles *way) {
    Doubles *roll = node + program->lattice->keeps;
    score_rolls(program, node, way);
    offer_first_rolls(program, roll, way);
    Doubles extreme = roll[0];
    for (int i = 1; i < program->lattice->rolls; i++)
        extreme = luck == WORST_LUCK ? MIN(extreme, roll[i]) : MAX(extreme, roll[i]);
    return extreme;
}

HOT void turn_values(
    const Program *program, const double *rows, int count, int luck, void *work, double *values) {
    Doubles *node = work, *way = node + program->lattice->nodes;
    for (int first = 0; first < count; first += DOUBLE_LANES) {
        value_ways(program, rows + first, way);
        STORE(values + first, luck == AVERAGE_LUCK ? turn_value(program, node, way)
                                                   : extreme_value(program, luck, node, way));
    }
}

HOT void keep_values(const Program *program, const double *rows, int rolls_left, void *work) {
    const Lattice *lattice = program->lattice;
    Doubles *node = work, *way = node + lattice->nodes;
    value_ways(program, rows, way);
    score_rolls(program, node, way);
    average_keeps(lattice, node);
    for (int reroll = 1; reroll < rolls_left; reroll++) {
        maximise_rolls(lattice, node);
        average_keeps(lattice, node);
    }
}

HOT void choose(
    const Program *program, const double *rows, const Entry *entries, int boxes, void *work,
    void *spare, void *out) {
    const Lattice *lattice = program->lattice;
    const int keeps = lattice->keeps, rolls = lattice->rolls, nodes = lattice->nodes;
    Doubles *node = work, *way = node + nodes, *before = spare, *best = out;
    value_ways(program, rows, way);
    score_rolls(program, node, way);
    for (int roll = 0; roll < rolls; roll++) {
        const Doubles enough = ADD(before[keeps + roll] = node[keeps + roll], SPLAT(-TIE));
        Doubles choice = SPLAT(nodes);
        for (int box = boxes - 1; box >= 0; box--) {
            const Entry entry = entries[roll * boxes + box];
            const Doubles value = ADD(LOAD(rows + entry.at), SPLAT(entry.gain));
            choice = IF_AT_LEAST(value, enough, SPLAT(nodes + box), choice);
        }
        best[roll] = choice;
    }
    for (int rolls_left = 1; rolls_left < program->rolls_a_turn; rolls_left++) {
        average_keeps(lattice, node);
        memcpy(before, node, keeps * sizeof(Doubles));
        maximise_rolls(lattice, node);
        for (int roll = 0; roll < rolls; roll++) {
            const Doubles enough = ADD(node[keeps + roll], SPLAT(-TIE));
            Doubles choice = SPLAT(0);
            for (int i = lattice->keep_count[roll] - 2; i >= 0; i--) {
                const int keep = lattice->keeps_of[roll][i];
                choice = IF_AT_LEAST(before[keep], enough, SPLAT(keep), choice);
            }
            best[rolls_left * rolls + roll] =
                IF_AT_LEAST(before[keeps + roll], enough, best[roll], choice);
        }
    }
}

HOT void add_scaled(double *sums, const double *terms, int count, double factor) {
    int i = 0;
    for (; i + DOUBLE_LANES <= count; i += DOUBLE_LANES)
        STORE(sums + i, ADD(LOAD(sums + i), MUL(LOAD(terms + i), SPLAT(factor))));
    for (; i < count; i++) sums[i] += terms[i] * factor;
}

static size_t work_bytes(const Lattice *lattice, int ways) {
    return (size_t)(lattice->nodes + ways) * sizeof(Doubles);
}

static void average_work(const Lattice *lattice, void *work) { average_keeps(lattice, work); }
static void maximise_work(const Lattice *lattice, void *work) { maximise_rolls(lattice, work); }

const Kernel KERNEL = {
    .lanes = DOUBLE_LANES,
    .work_bytes = work_bytes,
    .turn_values = turn_values,
    .turn_chances = turn_chances,
    .keep_values = keep_values,
    .average_keeps = average_work,
    .maximise_rolls = maximise_work,
    .choose = choose,
    .add_scaled = add_scaled,
};
