/* Blurs an image, transforms its blocks in fixed point, and ranks the values with a radix sort. */
#include "rt.h"

enum { SIDE = 128, PIXELS = SIDE * SIDE };
static uint8_t sharp[SIDE][SIDE], soft[SIDE][SIDE];
static uint16_t values[2][PIXELS];
static int16_t basis[8][8];

static void blur(void) {
    static const int weights[3][3] = {{1, 2, 1}, {2, 5, 2}, {1, 2, 1}};
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++) {
            int total = 0;
            for (int i = 0; i < 3; i++)
                for (int j = 0; j < 3; j++) total += weights[i][j] * sharp[y + i - 1][x + j - 1];
            soft[y][x] = (uint8_t)(total / 17);
        }
}

static void transform(void) {
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            int total = 0;
            for (int k = 0; k < 8; k++) total += basis[x % 8][k] * (soft[y][x / 8 * 8 + k] - 128);
            values[0][y * SIDE + x] = (uint16_t)(total / (16 + x % 8 + y % 8));
        }
}

static void sort_by_byte(uint16_t *to, const uint16_t *from, int shift) {
    static uint32_t starts[257];
    for (int i = 0; i <= 256; i++) starts[i] = 0;
    for (int i = 0; i < PIXELS; i++) starts[(from[i] >> shift & 255) + 1]++;
    for (int i = 0; i < 256; i++) starts[i + 1] += starts[i];
    for (int i = 0; i < PIXELS; i++) to[starts[from[i] >> shift & 255]++] = from[i];
}

int bench_main(void) {
    uint64_t seed = 25, sum = 0;
    for (int i = 0; i < 64; i++) basis[i / 8][i % 8] = (int16_t)((int)(rnd(&seed) % 512) - 256);
    for (uint32_t round = 0; round < SCALED(160); round++) {
        for (int i = 0; i < PIXELS; i++) sharp[i / SIDE][i % SIDE] = (uint8_t)rnd(&seed);
        blur();
        transform();
        sort_by_byte(values[1], values[0], 0);
        sort_by_byte(values[0], values[1], 8);
        for (int i = 0; i < PIXELS; i += 64) sum = mix(sum, values[0][i]);
    }
    report("image", sum);
    return 0;
}
