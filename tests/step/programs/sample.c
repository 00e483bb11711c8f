/* The tests name its lines. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

long total;
char input[16];
double scale = 1.5;

__attribute__((noinline)) long factorial(long n) {
    if (n < 2)
        return 1;
    return n * factorial(n - 1);
}

static inline __attribute__((always_inline)) void poke(int *pointer) {
    *pointer = 1;
}

__attribute__((noinline)) void crash(int *pointer) {
    poke(pointer);
}

__attribute__((noinline)) void churn(int turns) {
    for (int turn = 0; turn < turns; turn++) {
        scale = scale * 1.01 + turn;
        total += turn;
    }
}

int main(int count, char **arguments) {
    total = factorial(5);
    churn(100);
    if (count > 1 && !strcmp(arguments[1], "crash"))
        crash((int *)16);
    long length = read(0, input, sizeof input - 1);
    printf("total %ld length %ld\n", total, length);
    return 3;
}
