/* The best action for each roll. Trying them in reverse tie order leaves the first within a tie,
 * as ties.pxd says. */

#include "keep_numbers.h" /* loading a number is quicker than converting it */

/* The first box that is worth `enough`. */
HOT inline Doubles first_box(
    const double *rows, const Entry *entries, int boxes, int nodes, Doubles enough) {
    Doubles choice = SPLAT(nodes), action = SPLAT(nodes + boxes);
    UNROLLED for (int box = boxes - 1; box >= 0; box--) {
        const Doubles value = ADD(LOAD(rows + entries[box].at), SPLAT(entries[box].gain));
        action = ADD(action, SPLAT(-1));
        choice = IF_AT_LEAST(value, enough, action, choice);
    }
    return choice;
}

/* The first of a roll's keeps that is worth `enough`. The last of them is node 0. */
HOT inline Doubles first_keep(
    const Lattice *lattice, int roll, const Doubles *value, Doubles enough) {
    const uint16_t *keeps = lattice->keeps_of[roll];
    Doubles choice = SPLAT(0);
    for (int i = lattice->keep_count[roll] - 2; i >= 0; i--)
        choice = IF_AT_LEAST(value[keeps[i]], enough, SPLAT(KEEP_NUMBERS[keeps[i]]), choice);
    return choice;
}

HOT void choose(
    const Program *program, const double *rows, const Entry *entries, int boxes, void *work,
    void *spare, void *out) {
    const Lattice *lattice = program->lattice;
    const int keeps = lattice->keeps, rolls = lattice->rolls;
    Doubles *node = work, *kept = spare, *scored = kept + keeps, *best_box = out;

    make_candidates(program, rows, node);
    score_rolls(program, node);
    for (int roll = 0; roll < rolls; roll++) {
        scored[roll] = node[keeps + roll];
        const Doubles enough = ADD(scored[roll], SPLAT(-POINTS_TIE));
        best_box[roll] = first_box(rows, entries + roll * boxes, boxes, lattice->nodes, enough);
    }

    for (int rolls_left = 1; rolls_left < program->rolls_a_turn; rolls_left++) {
        Doubles *best = best_box + rolls_left * rolls;
        average_keeps(lattice, node);
        memcpy(kept, node, keeps * sizeof(Doubles));
        maximise_rolls(lattice, node);
        for (int roll = 0; roll < rolls; roll++) {
            const Doubles enough = ADD(node[keeps + roll], SPLAT(-POINTS_TIE));
            const Doubles best_keep = first_keep(lattice, roll, kept, enough);
            best[roll] = IF_AT_LEAST(scored[roll], enough, best_box[roll], best_keep);
        }
    }
}
