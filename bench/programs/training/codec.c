/* CRC-32, a stream cipher's rounds, bit packing and a 16-bit filter: shifts, rotations and tables. */
#include "rt.h"

enum { SIZE = 1 << 14 };
static uint8_t bytes[SIZE], packed[2 * SIZE];
static int16_t samples[SIZE / 2];
static uint32_t table[256];

static uint32_t crc(const uint8_t *data, size_t size) {
    uint32_t rest = ~0u;
    while (size--) rest = table[(rest ^ *data++) & 255] ^ rest >> 8;
    return ~rest;
}

static inline void stir(uint32_t *a, uint32_t *b, uint32_t *c, int count) {
    *a += *b, *c ^= *a, *c = *c << count | *c >> (32 - count);
}

static void encrypt(uint32_t key) {
    for (uint32_t at = 0; at < SIZE; at += 4) {
        uint32_t a = key, b = at, c = 0x61707865, d = 0x3320646e;
        for (int i = 0; i < 3; i++) stir(&a, &b, &d, 16), stir(&c, &d, &b, 12), stir(&a, &b, &d, 8), stir(&c, &d, &b, 7);
        for (int i = 0; i < 4; i++) bytes[at + i] ^= (uint8_t)(b >> 8 * i);
    }
}

static size_t pack(void) {
    uint64_t bits = 0;
    size_t size = 0;
    for (int at = 0, held = 0; at < SIZE; at++) {
        int width = 3 + (bytes[at] & 7);
        bits |= (uint64_t)(bytes[at] & ((1u << width) - 1)) << held;
        for (held += width; held >= 8; held -= 8) packed[size++] = (uint8_t)bits, bits >>= 8;
    }
    return size;
}

static int filter(void) {
    int level = 0, peak = 0;
    for (int at = 0; at < SIZE / 2; at++) {
        level += ((int8_t)bytes[at] * 300 + samples[at] - level) >> 2;
        samples[at] = (int16_t)(level > 32767 ? 32767 : level < -32768 ? -32768 : level);
        peak += level < 0 ? -level : level;
    }
    return peak;
}

int bench_main(void) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320 : 0);
    }
    for (uint32_t round = 0; round < SCALED(300); round++) {
        encrypt((uint32_t)sum);
        sum = mix(mix(sum, crc(packed, pack())), (uint64_t)filter());
    }
    report("codec", sum);
    return 0;
}
