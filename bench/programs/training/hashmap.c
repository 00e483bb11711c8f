/* An open-addressed map of 64 MB, with a shared counter: a big working set, and atomics. */
#include "rt.h"

enum { CELLS = 1 << 22 };
static struct { uint64_t key; uint32_t hits; int32_t balance; } cells[CELLS];
static uint32_t lock;
static uint64_t filled;

static __attribute__((noinline)) void add(uint64_t key, int32_t amount) {
    uint32_t at = mix(0, key) % CELLS;
    while (cells[at].key && cells[at].key != key) at = (at + 1) % CELLS;
    if (!cells[at].key) {
        uint32_t open = 0;
        while (!__atomic_compare_exchange_n(&lock, &open, 1, 0, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) open = 0;
        cells[at].key = key;
        __atomic_fetch_add(&filled, 1, __ATOMIC_RELAXED);
        __atomic_store_n(&lock, 0, __ATOMIC_RELEASE);
    }
    __atomic_fetch_add(&cells[at].hits, 1, __ATOMIC_RELAXED);
    cells[at].balance += amount;
}

int bench_main(void) {
    uint64_t seed = 11, sum = 0;
    for (uint32_t i = 0; i < SCALED(2500000); i++) {
        uint32_t draw = rnd(&seed);
        add(1 + draw % (i % 4 ? 5000 : 2500000), (int32_t)(draw >> 24) - 128);
    }
    for (uint32_t at = 0; at < CELLS; at++)
        if (cells[at].key) sum = mix(sum, cells[at].hits + (uint64_t)cells[at].balance);
    report("hashmap", mix(sum, filled));
    return 0;
}
