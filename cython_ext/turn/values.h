/* A turn's expected scores, in doubles. A box's points add to the value of the next state. */
#define LANES Doubles
#define OPERATION DOUBLES
#define NAMED(name) name
#include "sweeps.h"

HOT inline Doubles box_value(const Candidate *candidate, const double *rows) {
    return ADD(LOAD(rows + candidate->at), SPLAT(candidate->gain));
}

HOT void make_candidates(const Program *program, const double *rows, Doubles *node) {
    const Candidate *candidates = program->candidates;
    const int count = program->candidate_count, dice = program->lattice->dice;
    Doubles *best = node + program->lattice->nodes, latest = best[0] = SPLAT(0);
    int i = 1;
    UNROLLED for (; i <= 6 * dice; i++) best[i] = MAX(latest, box_value(candidates + i, rows));
    /* A plan goes on with a chain, for the best box to put a zero in. That stays in a register. */
    for (int parent = 0; i < count && candidates[i].parent == parent; parent = i++)
        best[i] = latest = MAX(latest, box_value(candidates + i, rows));
    UNROLLED for (; i < count; i++)
        best[i] = MAX(best[candidates[i].parent], box_value(candidates + i, rows));
}

/* The worst or best roll can come every time, so rerolls change nothing. */
HOT void back_to_extreme(const Program *program, int dice_fall, Doubles *node) {
    const Lattice *lattice = program->lattice;
    score_rolls(program, node);
    score_first_rolls(program, node);
    Doubles worst = node[lattice->keeps], best = worst;
    UNROLLED for (int roll = lattice->keeps + 1; roll < lattice->nodes; roll++) {
        worst = MIN(worst, node[roll]);
        best = MAX(best, node[roll]);
    }
    node[0] = dice_fall == WORST_DICE ? worst : best;
}

HOT void turn_values(
    const Program *program, const double *rows, int count, int dice_fall, void *work,
    double *values) {
    Doubles *node = work;
    for (int first = 0; first < count; first += DOUBLE_LANES) {
        make_candidates(program, rows + first, node);
        if (dice_fall == AVERAGE_DICE)
            back_to_start(program, node);
        else
            back_to_extreme(program, dice_fall, node);
        STORE(values + first, node[0]);
    }
}

HOT void keep_values(const Program *program, const double *rows, int rolls_left, void *work) {
    make_candidates(program, rows, work);
    back_to_keeps(program, rolls_left, work);
}

static void average_keeps(const Lattice *lattice, void *work) {
    sweeps_for(lattice)->average_keeps(work);
}

static void maximise_rolls(const Lattice *lattice, void *work) {
    sweeps_for(lattice)->maximise_keeps(work);
    sweeps_for(lattice)->maximise_rolls(work);
}

HOT void add_scaled(double *sums, const double *terms, int count, double factor) {
    int i = 0;
    for (; i + DOUBLE_LANES <= count; i += DOUBLE_LANES)
        STORE(sums + i, ADD(LOAD(sums + i), MUL(LOAD(terms + i), SPLAT(factor))));
    for (; i < count; i++) sums[i] += terms[i] * factor;
}
