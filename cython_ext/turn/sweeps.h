/* From the candidates to the values of the keeps and the turn, for one type of LANES.
 * The including file has defined NUMBER, the type of one lane, and `make_candidates`. */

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

HOT void NAMED(score_first_rolls)(const Program *program, LANES *node) {
    LANES *roll = node + program->lattice->keeps;
    const LANES *best = node + program->lattice->nodes;
    for (int i = 0; i < program->first_roll_count; i++) {
        const FirstRoll first = program->first_rolls[i];
        roll[first.roll] = MAX(roll[first.roll], best[first.candidate]);
    }
}

/* Leaves in each keep the best of its subsets, and in each roll its best box. */
HOT inline void NAMED(list_choices)(const Turn *turn, int level, LANES *node) {
    if (level) NAMED(sweeps_for)(turn->lattice)->maximise_keeps(node);
    turn->score(turn, level, node);
}

HOT void NAMED(climb)(const Turn *turn, int from, int to, void *node) {
    const NAMED(Sweeps) *sweeps = NAMED(sweeps_for)(turn->lattice);
    for (int level = from; level < to; level++) {
        NAMED(list_choices)(turn, level, node);
        if (level) sweeps->maximise_rolls(node);
        sweeps->average_keeps(node);
        if (turn->visit) turn->visit(turn, level, node);
    }
}

HOT void NAMED(fold)(const void *vectors, const uint16_t *four, int count, void *out) {
    const LANES *from = vectors;
    LANES *to = out;
    UNROLLED for (int i = 0; i < count; i++, four += 4)
        to[i] = MAX(MAX(from[four[0]], from[four[1]]), MAX(from[four[2]], from[four[3]]));
}

/* The endings that a program reads from rows. */
typedef struct {
    const Program *program;
    const NUMBER *rows;
    int carried;     /* the most spare rolls that an ending carries over */
    int first_level; /* that of the turn's first roll, or -1 */
} NAMED(Endings);

HOT void NAMED(score_endings)(const Turn *turn, int level, void *node) {
    const NAMED(Endings) *endings = turn->context;
    const Program *program = endings->program;
    if (level <= endings->carried) {
        NAMED(make_candidates)(program, endings->rows + (size_t)level * program->block, node);
        NAMED(score_rolls)(program, node);
    }
    if (level == endings->first_level) NAMED(score_first_rolls)(program, node);
}

/* Stores the value before the first roll, for each count of spare rolls from `least` to `most`.
 * Their turns have the lower levels in common, so those are climbed once. */
HOT void NAMED(start_values)(
    const Program *program, const NUMBER *rows, int least, int most, LANES *node, NUMBER *values,
    int stride) {
    const Lattice *lattice = program->lattice;
    NAMED(Endings) endings = {program, rows, 0, -1};
    const Turn turn = {lattice, NAMED(score_endings), NULL, &endings};
    LANES *saved = node + lattice->nodes + program->candidate_count;
    for (int spare = least, level = 0; spare <= most; spare++, values += stride) {
        const int top = spare + program->rolls_a_turn - 1;
        const int is_all_shared = program->saves_rolls && !program->first_roll_count;
        endings.carried = program->saves_rolls ? top : spare;
        endings.first_level = is_all_shared ? -1 : top;
        const int shared = is_all_shared || endings.carried < top ? endings.carried + 1 : top;
        NAMED(climb)(&turn, level, shared, node);
        level = shared;
        if (is_all_shared) { /* the first roll is a keep of no dice, one level up */
            STORE(values, node[0]);
            continue;
        }
        if (spare < most) memcpy(saved, node, lattice->nodes * sizeof(LANES));
        NAMED(climb)(&turn, shared, top, node);
        NAMED(list_choices)(&turn, top, node);
        if (top == 0) memset(node, 0, lattice->keeps * sizeof(LANES)); /* no keep may win */
        NAMED(sweeps_for)(lattice)->average_first_roll(node);
        STORE(values, node[0]);
        if (spare < most) memcpy(node, saved, lattice->nodes * sizeof(LANES));
    }
}
