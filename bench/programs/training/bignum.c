/* Long multiplication with 64-bit limbs, and short division with 32-bit ones: carries. */
#include "rt.h"

enum { LIMBS = 48 };

static void multiply(uint64_t *product, const uint64_t *a, const uint64_t *b, int limbs) {
    for (int i = 0; i < 2 * limbs; i++) product[i] = 0;
    for (int i = 0; i < limbs; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < limbs; j++) {
            unsigned __int128 wide = (unsigned __int128)a[i] * b[j] + product[i + j] + carry;
            product[i + j] = (uint64_t)wide;
            carry = (uint64_t)(wide >> 64);
        }
        product[i + limbs] = carry;
    }
}

static uint32_t divide(uint32_t *digits, int count, uint32_t divisor) {
    uint64_t rest = 0;
    while (count--) {
        rest = rest << 32 | digits[count];
        digits[count] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    return (uint32_t)rest;
}

int bench_main(void) {
    static uint64_t a[LIMBS], b[LIMBS], product[2 * LIMBS];
    static uint32_t digits[2 * LIMBS];
    uint64_t seed = 13, sum = 0;
    for (int i = 0; i < LIMBS; i++) a[i] = mix(1, rnd(&seed)), b[i] = mix(2, rnd(&seed));
    for (uint32_t round = 0; round < SCALED(8000); round++) {
        multiply(product, a, b, LIMBS - round % 3);
        for (int i = 0; i < LIMBS; i++) a[i] = product[i + LIMBS / 2] | 1;
        for (int i = 0; i < 2 * LIMBS; i++) digits[i] = (uint32_t)(product[i] >> 7);
        for (int i = 0; i < 8; i++) sum = mix(sum, divide(digits, 2 * LIMBS, 1000000000 + round));
    }
    report("bignum", sum);
    return 0;
}
