/* A turn's chances, in floats. The lanes are targets, and a box's points shift the next row. */
#define LANES Floats
#define OPERATION FLOATS
#define NAMED(name) name##_floats
#include "sweeps.h"

HOT void make_chance_candidates(const Program *program, const float *rows, Floats *node) {
    const Candidate *candidates = program->candidates;
    const int candidate_count = program->candidate_count;
    Floats *best = node + program->lattice->nodes;
    best[0] = SPLAT(0);
    UNROLLED for (int i = 1; i < candidate_count; i++) {
        const Floats chance = LOAD(rows + (candidates[i].at - (int)candidates[i].gain));
        best[i] = MAX(best[candidates[i].parent], chance);
    }
}

HOT void turn_chances(
    const Program *program, const float *rows, int count, void *work, float *chances) {
    Floats *node = work;
    for (int first = 0; first < count; first += FLOAT_LANES) {
        make_chance_candidates(program, rows + first, node);
        back_to_start_floats(program, node);
        STORE(chances + first, node[0]);
    }
}

#undef LANES
#undef OPERATION
#undef NAMED
