/* Backtracking: queens on bit masks, and pancake flips over every permutation. */
#include "rt.h"

static uint64_t queens(uint32_t all, uint32_t columns, uint32_t left, uint32_t right) {
    uint64_t found = columns == all;
    for (uint32_t open = all & ~(columns | left | right); open; open &= open - 1) {
        uint32_t bit = open & -open;
        found += queens(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return found;
}

static void swap(int *a, int *b) {
    int held = *a;
    *a = *b, *b = held;
}

static uint64_t flips(const int *order, int size) {
    int pile[16];
    uint64_t count = 0;
    for (int i = 0; i < size; i++) pile[i] = order[i];
    for (; pile[0]; count++)
        for (int low = 0, high = pile[0]; low < high; low++, high--) swap(&pile[low], &pile[high]);
    return count;
}

static uint64_t permute(int *order, int fixed, int size, uint64_t sum) {
    if (fixed == size) return mix(sum, flips(order, size));
    for (int i = fixed; i < size; i++) {
        swap(&order[fixed], &order[i]);
        sum = permute(order, fixed + 1, size, sum);
        swap(&order[fixed], &order[i]);
    }
    return sum;
}

int bench_main(void) {
    uint64_t sum = 0;
    for (uint32_t round = 0; round < SCALED(20); round++) {
        int order[8];
        for (uint32_t i = 0; i < 8; i++) order[i] = (int)((i + round) % 8);
        sum = permute(order, 0, 8, mix(sum, queens((1u << (10 + round % 2)) - 1, 0, 0, 0)));
    }
    report("puzzles", sum);
    return 0;
}
