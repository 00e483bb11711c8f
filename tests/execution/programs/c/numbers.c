// printf, libm, malloc, setjmp and thread-local storage.
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static __thread int local = 7;
static jmp_buf back;

static int by_value(const void *a, const void *b) { return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b); }

int main(int count, char **arguments) {
    double *values = malloc(sizeof *values);
    for (int i = 0; i < 40000; i++) {
        values = realloc(values, (i + 1) * sizeof *values);
        values[i] = i % 4 ? sin(i) * exp(i % 7) : pow(i, 0.37) / log(i + 2.0);
    }
    qsort(values, 40000, sizeof *values, by_value);
    printf("%.17g %a %e %Lg\n", values[0], values[20000], cbrt(values[39999]), sqrtl(2) / 3);
    printf("%g %f %s\n", strtod("1e-310", NULL), fmod(1e18, 7.5), strchr("on the other hand", 'h'));
    if (!setjmp(back)) longjmp(back, ++local);
    for (int i = 1; i < count; i++) printf("%d <%s>\n", local, arguments[i]);
    for (char line[80]; fgets(line, sizeof line, stdin);) printf("read %s", line);
    return 3;
}
