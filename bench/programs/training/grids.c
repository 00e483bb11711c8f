/* Edit distance, a sieve and shortest paths with a heap: arrays indexed by int. */
#include "rt.h"

enum { WORD = 200, SIDE = 96, CELLS = SIDE * SIDE, SIEVE = 100000 };
static uint8_t a[WORD], b[WORD], composite[SIEVE];
static uint16_t toll[CELLS];
static int edits[WORD + 1][WORD + 1], cost[CELLS], queued;
static long heap[4 * CELLS];

static int least(int x, int y) { return x < y ? x : y; }

static int distance(void) {
    for (int i = 0; i <= WORD; i++) edits[i][0] = edits[0][i] = i;
    for (int i = 1; i <= WORD; i++)
        for (int j = 1; j <= WORD; j++)
            edits[i][j] = least(least(edits[i - 1][j], edits[i][j - 1]) + 1, edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
    return edits[WORD][WORD];
}

static int primes(int below) {
    int count = 0;
    for (int i = 2; i < below; i++) composite[i] = 0;
    for (int i = 2; i < below; i++)
        if (!composite[i]) {
            count++;
            for (int j = 2 * i; j < below; j += i) composite[j] = 1;
        }
    return count;
}

static void reach(int cell, int before) {
    if (cell < 0 || cell >= CELLS || before + toll[cell] >= cost[cell]) return;
    long entry = (long)(cost[cell] = before + toll[cell]) * CELLS + cell;
    int at = queued++;
    for (; at && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static int cheapest(void) {
    for (int i = 0; i < CELLS; i++) cost[i] = 1 << 30;
    for (reach(0, 0); queued;) {
        int cell = (int)(heap[0] % CELLS), at = 0;
        long moved = heap[--queued];
        for (int next; (next = 2 * at + 1) < queued; at = next) {
            next += next + 1 < queued && heap[next + 1] < heap[next];
            if (heap[next] >= moved) break;
            heap[at] = heap[next];
        }
        heap[at] = moved;
        reach(cell - 1, cost[cell]), reach(cell + 1, cost[cell]);
        reach(cell - SIDE, cost[cell]), reach(cell + SIDE, cost[cell]);
    }
    return cost[CELLS - 1];
}

int bench_main(void) {
    uint64_t seed = 18, sum = 0;
    for (uint32_t round = 0; round < SCALED(50); round++) {
        for (int i = 0; i < WORD; i++) a[i] = rnd(&seed) % 4, b[i] = rnd(&seed) % 4;
        for (int i = 0; i < CELLS; i++) toll[i] = (uint16_t)(1 + rnd(&seed) % 100);
        sum = mix(mix(sum, (uint64_t)distance()), (uint64_t)primes(SIEVE - (int)round));
        sum = mix(sum, (uint64_t)cheapest());
    }
    report("grids", sum);
    return 0;
}
