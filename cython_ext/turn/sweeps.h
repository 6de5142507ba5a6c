/* The sweeps over the lattice, for one type of LANES. */

HOT void NAMED(score_rolls)(const Program *program, LANES *node, const LANES *way) {
    const Lattice *lattice = program->lattice;
    for (int roll = 0; roll < lattice->rolls; roll++) {
        const uint8_t *faces = lattice->faces[roll];
        LANES best = way[program->roll_way[roll]];
        for (int die = 0, count = 1; die < lattice->dice; die++, count++) {
            if (die + 1 < lattice->dice && faces[die + 1] == faces[die]) continue;
            if (count < lattice->dice) best = MAX(best, way[(faces[die] - 1) * lattice->dice + count]);
            count = 0;
        }
        node[lattice->keeps + roll] = best;
    }
}

HOT void NAMED(average_keeps)(const Lattice *lattice, LANES *node) {
    for (int keep = lattice->keeps - 1; keep >= 0; keep--) {
        const uint16_t *to = lattice->one_more[keep];
        node[keep] =
            MEAN(node[to[0]], node[to[1]], node[to[2]], node[to[3]], node[to[4]], node[to[5]]);
    }
}

HOT void NAMED(maximise_rolls)(const Lattice *lattice, LANES *node) {
    for (int keep = 0; keep < lattice->keeps; keep++)
        for (int face = 0; face < 6; face++) {
            LANES *larger = node + lattice->one_more[keep][face];
            *larger = MAX(*larger, node[keep]);
        }
}

HOT void NAMED(offer_first_rolls)(const Program *program, LANES *roll, const LANES *way) {
    for (int i = 0; i < program->first_roll_count; i++) {
        const FirstRoll first = program->first_rolls[i];
        roll[first.roll] = MAX(roll[first.roll], way[first.way]);
    }
}

HOT LANES NAMED(turn_value)(const Program *program, LANES *node, const LANES *way) {
    const Lattice *lattice = program->lattice;
    LANES sums[721], total = SPLAT(0);
    char used[721] = {0};
    int throws = 0;
    NAMED(score_rolls)(program, node, way);
    for (int reroll = 1; reroll < program->rolls_a_turn; reroll++) {
        NAMED(average_keeps)(lattice, node);
        NAMED(maximise_rolls)(lattice, node);
    }
    NAMED(offer_first_rolls)(program, node + lattice->keeps, way);
    for (int roll = 0; roll < lattice->rolls; roll++) {
        const int weight = lattice->orderings[roll];
        sums[weight] = ADD(used[weight] ? sums[weight] : SPLAT(0), node[lattice->keeps + roll]);
        used[weight] = 1;
        throws += weight;
    }
    for (int weight = 1; weight <= 720; weight++)
        if (used[weight]) total = ADD(total, MUL(sums[weight], SPLAT(weight)));
    return DIV(total, SPLAT(throws));
}
