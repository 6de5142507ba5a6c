/* The layer of a network whose inputs are 0 or 1, so that each input adds its row of weights.
 * The sums are made in one order, whatever the number of lanes. */
#define OPERATION FLOATS

enum { VECTORS = UNITS / FLOAT_LANES, PARTIAL_SUMS = 16, PARTS = PARTIAL_SUMS / FLOAT_LANES };

#define EACH(i) UNROLLED_FULLY for (int i = 0; i < VECTORS; i++)
#define AT(row, i) (row + i * FLOAT_LANES)

HOT void sum_rows(
    const Row *layer, const float *start, const int *rows, int added, int count, float *sums) {
    Floats sum[VECTORS];
    EACH(i) sum[i] = LOAD(AT(start, i));
    for (int r = 0; r < added; r++) EACH(i) sum[i] = ADD(sum[i], LOAD(AT(layer[rows[r]], i)));
    for (int r = added; r < count; r++) EACH(i) sum[i] = SUB(sum[i], LOAD(AT(layer[rows[r]], i)));
    EACH(i) STORE(AT(sums, i), sum[i]);
}

HOT float output(
    const Row *layer, const float *start, const int *rows, int count, const float *weights) {
    Floats sum[VECTORS];
    float p[PARTIAL_SUMS];
    EACH(i) sum[i] = LOAD(AT(start, i));
    for (int r = 0; r < count; r++) EACH(i) sum[i] = ADD(sum[i], LOAD(AT(layer[rows[r]], i)));
    EACH(i) sum[i] = MUL(MAX(sum[i], SPLAT(0)), LOAD(AT(weights, i)));
    EACH(i) if (i >= PARTS) sum[i % PARTS] = ADD(sum[i % PARTS], sum[i]);
    EACH(i) if (i < PARTS) STORE(AT(p, i), sum[i]);
    for (int i = 0; i < 4; i++) p[i] = (p[i] + p[i + 8]) + (p[i + 4] + p[i + 12]);
    return (p[0] + p[2]) + (p[1] + p[3]);
}

HOT void add_to_rows(
    Row *layer, const int *rows, const float *factors, int count, const float *by) {
    for (int r = 0; r < count; r++) {
        float *row = layer[rows[r]];
        const Floats factor = SPLAT(factors[r]);
        EACH(i) STORE(AT(row, i), ADD(LOAD(AT(row, i)), MUL(LOAD(AT(by, i)), factor)));
    }
}

#undef OPERATION
