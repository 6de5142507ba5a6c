/* From the candidates to the values of the keeps and the turn, for one type of LANES. */

/* generate/sweeps.py defines these, and the build unrolls them for each number of dice. */
typedef struct {
    void (*score_rolls)(LANES *node, const LANES *best, const uint16_t *roll_candidate);
    void (*average_keeps)(LANES *node);
    void (*maximise_keeps)(LANES *node);
    void (*maximise_rolls)(LANES *node);
    void (*average_first_roll)(LANES *node);
} NAMED(Sweeps);

#include SWEEPS

static const NAMED(Sweeps) *NAMED(sweeps_for)(const Lattice *lattice) {
    return &NAMED(SWEEPS_BY_DICE)[lattice->dice - MIN_DICE];
}

HOT void NAMED(score_rolls)(const Program *program, LANES *node) {
    const Lattice *lattice = program->lattice;
#ifdef __SANITIZE_ADDRESS__ /* every other address is fixed, and below the last candidate */
    for (int roll = 0; roll < lattice->rolls; roll++)
        if (program->roll_candidate[roll] >= program->candidate_count) abort();
    if (program->candidate_count <= 6 * lattice->dice) abort();
#endif
    NAMED(sweeps_for)(lattice)->score_rolls(node, node + lattice->nodes, program->roll_candidate);
}

/* Leaves in each keep its value with this many rolls left. */
HOT void NAMED(back_to_keeps)(const Program *program, int rolls_left, LANES *node) {
    const NAMED(Sweeps) *sweeps = NAMED(sweeps_for)(program->lattice);
    NAMED(score_rolls)(program, node);
    sweeps->average_keeps(node);
    for (int reroll = 1; reroll < rolls_left; reroll++) {
        sweeps->maximise_keeps(node);
        sweeps->maximise_rolls(node);
        sweeps->average_keeps(node);
    }
}

HOT void NAMED(score_first_rolls)(const Program *program, LANES *node) {
    LANES *roll = node + program->lattice->keeps;
    const LANES *best = node + program->lattice->nodes;
    for (int i = 0; i < program->first_roll_count; i++) {
        const FirstRoll first = program->first_rolls[i];
        roll[first.roll] = MAX(roll[first.roll], best[first.candidate]);
    }
}

/* Leaves in node 0 the value before the first roll. */
HOT void NAMED(back_to_start)(const Program *program, LANES *node) {
    const NAMED(Sweeps) *sweeps = NAMED(sweeps_for)(program->lattice);
    if (program->rolls_a_turn > 1) {
        NAMED(back_to_keeps)(program, program->rolls_a_turn - 1, node);
        sweeps->maximise_keeps(node);
    } else { /* with no reroll, no keep may win */
        NAMED(score_rolls)(program, node);
        memset(node, 0, program->lattice->keeps * sizeof(LANES));
    }
    NAMED(score_first_rolls)(program, node);
    sweeps->average_first_roll(node);
}
