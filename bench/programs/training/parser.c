/* Writes random arithmetic as text, then parses it by recursive descent: bytes, calls and division. */
#include "rt.h"

static char text[1 << 16], *out;
static const char *in;
static uint64_t seed = 12;

static void number(uint32_t n) {
    if (n > 9) number(n / 10);
    *out++ = (char)('0' + n % 10);
}

static void formula(int depth) {
    uint32_t draw = rnd(&seed);
    if (depth == 0 || (depth < 6 && draw % 5 == 0)) {
        number(draw >> (12 + draw % 16));
        return;
    }
    if (draw & 256) *out++ = '(';
    formula(depth - 1);
    *out++ = ' ';
    *out++ = "+-*/%+-*"[draw >> 9 & 7];
    if (draw & 4096) *out++ = ' ';
    formula(depth - 1);
    if (draw & 256) *out++ = ')';
}

static char peek(void) {
    while (*in == ' ') in++;
    return *in;
}

static uint32_t terms(void);

static uint32_t atom(void) {
    uint32_t value = 0;
    if (peek() == '(') {
        in++;
        value = terms();
        in++;
    } else {
        while (*in >= '0' && *in <= '9') value = value * 10 + (uint32_t)(*in++ - '0');
    }
    return value;
}

static uint32_t factors(void) {
    for (uint32_t value = atom();;) switch (peek()) {
        case '*': in++, value *= atom(); break;
        case '/': in++, value /= atom() | 1; break;
        case '%': in++, value %= atom() | 1; break;
        default: return value;
        }
}

static uint32_t terms(void) {
    uint32_t value = factors();
    for (char sign; (sign = peek()) == '+' || sign == '-';) {
        in++;
        value = sign == '+' ? value + factors() : value - factors();
    }
    return value;
}

int bench_main(void) {
    uint64_t sum = 0;
    for (uint32_t round = 0; round < SCALED(1000); round++) {
        out = text;
        formula(10);
        *out = 0;
        for (int again = 0; again < 4; again++) in = text, sum = mix(sum, terms());
    }
    report("parser", sum);
    return 0;
}
