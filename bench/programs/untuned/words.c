/* Counts the words of a text in chained buckets, and searches it for patterns with wildcards. */
#include "rt.h"

enum { SIZE = 1 << 17, BUCKETS = 1024 };
static char text[SIZE + 16];
static struct word { struct word *next; const char *start; uint32_t length, count; } words[SIZE / 2], *buckets[BUCKETS];

static uint64_t count_words(void) {
    uint32_t used = 0;
    uint64_t sum = 0;
    memset(buckets, 0, sizeof buckets);
    for (const char *at = text; *at; at++) {
        const char *start = at;
        uint32_t hash = 2166136261u;
        for (; *at != ' '; at++) hash = (hash ^ (uint8_t)*at) * 16777619;
        uint32_t length = (uint32_t)(at - start);
        struct word **bucket = &buckets[hash % BUCKETS], *word = *bucket;
        while (word && (word->length != length || memcmp(word->start, start, length))) word = word->next;
        if (!word) {
            word = &words[used++];
            *word = (struct word){*bucket, start, length, 0};
            *bucket = word;
        }
        sum += ++word->count;
    }
    return mix(sum, used);
}

static int matches(const char *pattern, const char *at) {
    if (!*pattern) return 1;
    if (*pattern == '*') return matches(pattern + 1, at) || (*at != ' ' && *at && matches(pattern, at + 1));
    return *at && (*pattern == '?' || *pattern == *at) && matches(pattern + 1, at + 1);
}

int bench_main(void) {
    static const char *const patterns[] = {"e*t?a", "th?*s ", " a*e*n"};
    uint64_t seed = 22, sum = 0;
    for (uint32_t round = 0; round < SCALED(25); round++) {
        char *out = text;
        while (out < text + SIZE) {
            uint32_t draw = rnd(&seed);
            uint64_t letters = mix(7, draw % (1 + (draw >> 20)));
            for (int left = 2 + (int)(letters >> 61); left--; letters >>= 4) *out++ = "eeettaaoinshrdlu"[letters & 15];
            *out++ = ' ';
        }
        *out = 0;
        sum = mix(sum, count_words());
        for (const char *at = text; *at; at++) sum += (uint64_t)matches(patterns[round % 3], at);
    }
    report("words", sum);
    return 0;
}
