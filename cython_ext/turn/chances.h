/* A turn's chances, in floats. The lanes are targets, and a box's points shift the next row. */
#define LANES Floats
#define OPERATION FLOATS
#define NAMED(name) name##_floats
#include "sweeps.h"

HOT void chance_ways(const Program *program, const float *rows, Floats *node) {
    const Step *steps = program->steps;
    const int ways = program->ways;
    Floats *way = node + program->lattice->nodes;
    way[0] = SPLAT(0);
    UNROLLED for (int i = 1; i < ways; i++)
        way[i] = MAX(way[steps[i].parent], LOAD(rows + (steps[i].at - (int)steps[i].gain)));
}

HOT void turn_chances(
    const Program *program, const float *rows, int count, void *work, float *chances) {
    Floats *node = work;
    for (int first = 0; first < count; first += FLOAT_LANES) {
        chance_ways(program, rows + first, node);
        back_to_start_floats(program, node);
        STORE(chances + first, node[0]);
    }
}

#undef LANES
#undef OPERATION
#undef NAMED
