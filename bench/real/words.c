// Ordinary C on glibc: malloc, formatting, strings, sorting and libm.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 10000 };

static int by_text(const void *a, const void *b) { return strcmp(*(char **)a, *(char **)b); }

int main(void) {
    static char *words[COUNT];
    double total = 0;
    for (int round = 0; round < 16; round++) {
        for (int i = 0; i < COUNT; i++) {
            char text[64];
            snprintf(text, sizeof text, "%x %s %.4f", (i * 7919 + round) % 10007, i % 3 ? "and" : "or", sin(i) * log(i + 1));
            words[i] = strdup(text);
        }
        qsort(words, COUNT, sizeof *words, by_text);
        for (int i = 0; i < COUNT; i++) {
            total += strtod(strrchr(words[i], ' '), NULL) * strlen(words[i]);
            free(words[i]);
        }
    }
    printf("%.3f\n", total);
}
