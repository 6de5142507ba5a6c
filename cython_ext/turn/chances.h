/* A turn's chances, in floats. The lanes are targets, and a box's points shift the next row. */
#define LANES Floats
#define NUMBER float
#define OPERATION FLOATS
#define NAMED(name) name##_floats

static inline int shifted(const Candidate *candidate) {
    return candidate->at - (int)candidate->gain;
}

HOT void make_candidates_floats(const Program *program, const float *rows, Floats *node) {
    const Candidate *candidates = program->candidates;
    const int count = program->candidate_count, dice = program->lattice->dice;
    Floats *best = node + program->lattice->nodes, latest = best[0] = SPLAT(0);
    int i = 1;
    UNROLLED for (; i <= 6 * dice; i++) best[i] = LOAD(rows + shifted(candidates + i));
    for (int parent = 0; i < count && candidates[i].parent == parent; parent = i++)
        best[i] = latest = MAX(latest, LOAD(rows + shifted(candidates + i)));
    UNROLLED for (; i < count; i++)
        best[i] = MAX(best[candidates[i].parent], LOAD(rows + shifted(candidates + i)));
}

#include "sweeps.h"

HOT int reads_the_same(const Program *program, const float *rows, const float *earlier, int spare) {
    const int carried = program->saves_rolls ? spare + program->rolls_a_turn - 1 : spare;
    for (int block = 0; block <= carried; block++)
        for (int i = 1; i < program->candidate_count; i++) {
            const int at = block * program->block + shifted(program->candidates + i);
            if (ANY_DIFFER(LOAD(rows + at), LOAD(earlier + at))) return 0;
        }
    return 1;
}

/* For a need so low that the upper bonus cannot matter, or so high that it must be earned on the
 * way, neighbouring subtotals read the very same chances. So do neighbouring needs that only
 * more Yahtzees can meet. That is a fifth of a whole game's vectors, and more in an endgame. */
HOT void turn_chances(
    const Program *program, const Needs *needs, const Needs *earlier, int spare, void *work) {
    for (int lane = 0; lane < needs->count; lane += FLOAT_LANES) {
        const float *rows = needs->rows + lane;
        const int known = needs->first + lane - earlier->first;
        if (0 <= known && known + FLOAT_LANES <= earlier->count &&
            reads_the_same(program, rows, earlier->rows + known, spare))
            STORE(needs->chances + lane, LOAD(earlier->chances + known));
        else if (lane && reads_the_same(program, rows, rows - 1, spare))
            STORE(needs->chances + lane, SPLAT(needs->chances[lane - 1]));
        else
            start_values_floats(program, rows, spare, spare, work, needs->chances + lane, 0);
    }
}

#undef LANES
#undef NUMBER
#undef OPERATION
#undef NAMED
