/* The best action for each roll. Trying them in reverse tie order leaves the first within a tie,
 * as ties.pxd says. */

#include "keep_numbers.h" /* loading a number is quicker than converting it */

/* The first box that is worth `enough`, or else `choice`. */
HOT inline Doubles first_box(
    const double *rows, const Entry *entries, int boxes, int nodes, Doubles enough,
    Doubles choice) {
    Doubles action = SPLAT(nodes + boxes);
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
    UNROLLED for (int i = lattice->keep_count[roll] - 2; i >= 0; i--)
        choice = IF_AT_LEAST(value[keeps[i]], enough, SPLAT(KEEP_NUMBERS[keeps[i]]), choice);
    return choice;
}

typedef struct {
    Keeping keeping;
    const Entry *const *entries;
    int boxes, top;
    Doubles *out;
} Choosing;

HOT void choose_at_level(const Turn *turn, int level, void *work) {
    const Choosing *choosing = turn->context;
    const Endings *endings = &choosing->keeping.endings;
    const Lattice *lattice = turn->lattice;
    const int rolls = lattice->rolls, boxes = choosing->boxes, nodes = lattice->nodes;
    const int carried = level < endings->carried ? level : endings->carried;
    const int is_first = level == endings->first_level;
    const double *rows = endings->rows + (size_t)carried * endings->program->block;
    const Doubles *value = (Doubles *)work + lattice->keeps;
    const Doubles *kept = choosing->keeping.kept + level * lattice->keeps;
    const Entry *entries = choosing->entries[is_first];
    /* Level 0 leaves its values and its boxes for the levels that have the same endings. */
    Doubles *scored = (Doubles *)work + nodes + endings->program->candidate_count;
    Doubles *best_box = choosing->out, *best = best_box + level * rolls;

    if (level == 0) memcpy(scored, value, rolls * sizeof(Doubles));
    for (int roll = 0; roll < rolls; roll++) {
        const Doubles enough = ADD(value[roll], SPLAT(-POINTS_TIE));
        const Doubles other = level ? first_keep(lattice, roll, kept, enough) : SPLAT(nodes);
        best[roll] = level && !carried && !is_first
            ? IF_AT_LEAST(scored[roll], enough, best_box[roll], other)
            : first_box(rows, entries + roll * boxes, boxes, nodes, enough, other);
    }
    if (level < choosing->top) copy_keeps(turn, level, work);
}

static void choose(
    const Program *program, const double *rows, int spare, const Entry *const *entries, int boxes,
    void *work, void *kept, void *out) {
    const int top = spare + program->rolls_a_turn - 1;
    const Endings endings = {
        program, rows, program->saves_rolls ? top : spare, program->first_roll_count ? top : -1};
    Choosing choosing = {{endings, kept}, entries, boxes, top, out};
    climb(&(Turn){program->lattice, score_endings, choose_at_level, &choosing}, 0, top + 1, work);
}
