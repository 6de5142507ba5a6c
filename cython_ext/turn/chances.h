/* A turn's chances, in floats. The lanes are targets, and a box's points shift the next row. */
#define LANES Floats
#define OPERATION FLOATS
#define NAMED(name) name##_floats
#include "sweeps.h"

HOT void make_chance_offers(const Program *program, const float *rows, Floats *node) {
    const Offer *offers = program->offers;
    const int offer_count = program->offer_count;
    Floats *best = node + program->lattice->nodes;
    best[0] = SPLAT(0);
    UNROLLED for (int i = 1; i < offer_count; i++)
        best[i] = MAX(best[offers[i].parent], LOAD(rows + (offers[i].at - (int)offers[i].gain)));
}

HOT void turn_chances(
    const Program *program, const float *rows, int count, void *work, float *chances) {
    Floats *node = work;
    for (int first = 0; first < count; first += FLOAT_LANES) {
        make_chance_offers(program, rows + first, node);
        back_to_start_floats(program, node);
        STORE(chances + first, node[0]);
    }
}

#undef LANES
#undef OPERATION
#undef NAMED
