/* A turn's expected scores, in doubles. A box's points add to the value of the next state. */
#define LANES Doubles
#define NUMBER double
#define OPERATION DOUBLES
#define NAMED(name) name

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

#include "sweeps.h"

/* The worst or best roll can come every time, so rerolls change nothing. */
HOT Doubles extreme_value(
    const Program *program, const double *rows, int dice_fall, Doubles *node) {
    const Lattice *lattice = program->lattice;
    Endings endings = {program, rows, 0, 0};
    score_endings(&(Turn){.context = &endings}, 0, node);
    Doubles worst = node[lattice->keeps], best = worst;
    UNROLLED for (int roll = lattice->keeps + 1; roll < lattice->nodes; roll++) {
        worst = MIN(worst, node[roll]);
        best = MAX(best, node[roll]);
    }
    return dice_fall == WORST_DICE ? worst : best;
}

HOT void turn_values(
    const Program *program, const double *rows, int count, int most_spare, int dice_fall,
    void *work, double *values, int stride) {
    for (int first = 0; first < count; first += DOUBLE_LANES) {
        if (dice_fall == AVERAGE_DICE)
            start_values(program, rows + first, 0, most_spare, work, values + first, stride);
        else
            STORE(values + first, extreme_value(program, rows + first, dice_fall, work));
    }
}

typedef struct {
    Endings endings;
    Doubles *kept;
} Keeping;

static void copy_keeps(const Turn *turn, int level, void *work) {
    const int keeps = turn->lattice->keeps;
    memcpy(((Keeping *)turn->context)->kept + (level + 1) * keeps, work, keeps * sizeof(Doubles));
}

static void keep_values(
    const Program *program, const double *rows, int carried, int level, void *work, void *kept) {
    Keeping keeping = {{program, rows, carried, -1}, kept};
    const Turn turn = {program->lattice, score_endings, kept ? copy_keeps : NULL, &keeping};
    climb(&turn, 0, level, work);
}

static void average_keeps(const Lattice *lattice, void *work) {
    sweeps_for(lattice)->average_keeps(work);
}

HOT void add_scaled(double *sums, const double *terms, int count, double factor) {
    int i = 0;
    for (; i + DOUBLE_LANES <= count; i += DOUBLE_LANES)
        STORE(sums + i, ADD(LOAD(sums + i), MUL(LOAD(terms + i), SPLAT(factor))));
    for (; i < count; i++) sums[i] += terms[i] * factor;
}
