/* What the Cython modules know of the turn kernel, whichever instruction set it was built for. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "rule_limits.h" /* generated from limits.py */

enum {
    MAX_NODES = MAX_KEEPS + MAX_DISTINCT_ROLLS,
    MAX_SUBSETS = 1 << MAX_DICE,
    MAX_LANES = 8, /* of doubles; floats have up to twice as many */
    VECTOR_BYTES = 64,
    UNITS = 64, /* in the layer of a network */
};

/* How a solve takes the dice to fall. */
enum { AVERAGE_DICE, WORST_DICE, BEST_DICE };

/* The highest float below 1. Rounding must never make a chance look certain. */
#define ALMOST_ONE (1 - 1.0 / (1 << 24))

/* The tables of rules/lattice.py. Node 0 holds no dice, and roll r is node `keeps + r`.
 * An action is a node to keep, or `nodes + b` to score box b. */
typedef struct {
    int dice, keeps, rolls, nodes;
    uint8_t size[MAX_NODES];                     /* the number of dice in a node */
    uint16_t one_more[MAX_KEEPS][6];             /* by face - 1 */
    uint8_t faces[MAX_DISTINCT_ROLLS][MAX_DICE]; /* sorted, from 1 */
    uint16_t orderings[MAX_DISTINCT_ROLLS];
    uint8_t keep_count[MAX_DISTINCT_ROLLS];
    uint16_t keeps_of[MAX_DISTINCT_ROLLS][MAX_SUBSETS]; /* in tie order, but for every die */
    uint16_t all_alike[6];                              /* the roll, by face - 1 */
} Lattice;

/* best[i] = max(best[parent], rows[at + lane] + gain), where best[0] is 0 and parent < i.
 * So nothing in `best` is negative, which the sweeps rely on. See `lift` in rules.pxd. */
typedef struct {
    int parent;
    int at;
    double gain; /* a whole number */
} Candidate;

/* A roll that is worth this candidate as well, if it is the turn's first. */
typedef struct {
    uint16_t roll, candidate;
} FirstRoll;

/* How to score every roll. A roll is worth the most of best[roll_candidate[roll]] and, unless its
 * dice are all alike, best[(face - 1) * dice + count] for each face that it shows. Those upper
 * candidates, 1 to 6 * dice, have the parent 0. */
typedef struct {
    const Lattice *lattice;
    int rolls_a_turn, saves_rolls;
    int block; /* `rows` has a block this long for each count of spare rolls that is carried over */
    int candidate_count; /* candidates[1] to candidates[candidate_count - 1] are run, in order */
    Candidate *candidates;
    uint16_t roll_candidate[MAX_DISTINCT_ROLLS];
    int first_roll_count;
    FirstRoll first_rolls[MAX_DISTINCT_ROLLS];
} Program;

/* Scoring a roll in a box is worth rows[at + lane] + gain. A box that is not allowed gains -inf. */
typedef struct {
    int at;
    float gain;
} Entry;

/* Lanes for `count` needs from `first`: the rows to read, and where their chances go. */
typedef struct {
    int first, count;
    float *rows, *chances;
} Needs;

/* A level is the number of rolls in hand: the turn's own rerolls, and the spare ones.
 * `score` gives each roll the worth of its best box at a level, or does nothing if the endings are
 * those of the level below. `visit`, unless it is NULL, is then shown the value of each roll at
 * that level, and of each keep at the next. */
typedef struct Turn {
    const Lattice *lattice;
    void (*score)(const struct Turn *, int level, void *work);
    void (*visit)(const struct Turn *, int level, void *work);
    void *context;
} Turn;

/* The weights from one input of a network. */
typedef float Row[UNITS];

/* `work` is aligned to VECTOR_BYTES, is as large as `work_bytes` says, and starts with one vector
 * for each node. `rows` and the outputs may be used up to the end of the last vector. */
typedef struct {
    int lanes, float_lanes;
    size_t (*work_bytes)(const Lattice *, int candidate_count);
    /* The turn's recursion: from the values of the keeps at one level to those at a higher one. */
    void (*climb)(const Turn *, int from, int to, void *work);
    void (*climb_floats)(const Turn *, int from, int to, void *work);
    /* Writes, for each four places among the vectors, the most that those hold. */
    void (*fold)(const void *vectors, const uint16_t *fours, int count, void *out);
    void (*fold_floats)(const void *vectors, const uint16_t *fours, int count, void *out);
    /* Writes the value before the first roll for `count` lanes, and for each count of spare rolls
     * up to `most_spare`. Those for one count start `stride` after the last. */
    void (*turn_values)(
        const Program *, const double *rows, int count, int most_spare, int dice_fall, void *work,
        double *values, int stride);
    /* The same for chances, and one count. A gain moves its candidate back along the row. `earlier`
     * has been solved by the same program, or has no lanes. */
    void (*turn_chances)(const Program *, const Needs *, const Needs *earlier, int spare, void *);
    /* Leaves in each node the value of keeping those dice at a level. `rows` has the blocks up to
     * `carried`. Unless it is NULL, `kept` gets the keeps of every level, at [level][keep]. */
    void (*keep_values)(
        const Program *, const double *rows, int carried, int level, void *work, void *kept);
    /* Gives each keep the mean of the rolls that can follow it. */
    void (*average_keeps)(const Lattice *, void *work);
    /* Writes each roll's best action as a vector of doubles, at out[level][roll], and fills `kept`.
     * `entries` is [is first][roll * boxes + box]. */
    void (*choose)(
        const Program *, const double *rows, int spare, const Entry *const *entries, int boxes,
        void *work, void *kept, void *out);
    /* Adds `count` numbers, times a factor, to others. */
    void (*add_scaled)(double *sums, const double *terms, int count, double factor);
    /* Adds some rows to `start`, and subtracts the rest of the `count`. */
    void (*sum_rows)(const Row *, const float *start, const int *, int added, int count, float *);
    /* Adds rows to `start`, and returns the weighted sum of the units that are then positive. */
    float (*output)(const Row *, const float *start, const int *, int count, const float *weights);
    /* Adds a change to some rows, times a factor for each. */
    void (*add_to_rows)(Row *, const int *, const float *factors, int count, const float *);
} Kernel;

/* These are linked into the `rules` module only. Each gives NULL if there is no such thing here. */
const Lattice *lattice_for(int dice);
const Kernel *kernel_named(const char *name); /* "avx512", "avx2" or "baseline" */
