/* Gaussian elimination and polynomials in double precision, with fused multiply-add. */
#include "rt.h"

enum { N = 48 };
static double m[N][N + 1], x[N];

static void solve(void) {
    for (int k = 0; k < N; k++) {
        int pivot = k;
        for (int i = k + 1; i < N; i++)
            if (__builtin_fabs(m[i][k]) > __builtin_fabs(m[pivot][k])) pivot = i;
        for (int j = k; j <= N; j++) {
            double held = m[k][j];
            m[k][j] = m[pivot][j], m[pivot][j] = held;
        }
        for (int i = k + 1; i < N; i++) {
            double factor = m[i][k] / m[k][k];
            for (int j = k; j <= N; j++) m[i][j] = __builtin_fma(-factor, m[k][j], m[i][j]);
        }
    }
    for (int i = N; i--;) {
        double known = 0;
        for (int j = i + 1; j < N; j++) known = __builtin_fma(m[i][j], x[j], known);
        x[i] = (m[i][N] - known) / m[i][i];
    }
}

static double wave(double t) {
    t -= (double)(int64_t)t;
    double u = t * t;
    return t * __builtin_fma(u, __builtin_fma(u, __builtin_fma(u, -1 / 5040., 1 / 120.), -1 / 6.), 1);
}

int bench_main(void) {
    uint64_t seed = 16, sum = 0;
    for (uint32_t round = 0; round < SCALED(600); round++) {
        for (int i = 0; i < N; i++)
            for (int j = 0; j <= N; j++) m[i][j] = wave((int32_t)rnd(&seed) * 1e-6);
        solve();
        for (int i = 0; i < N; i++) sum = mix(sum, double_bits(__builtin_sqrt(x[i] * x[i] + 1)));
    }
    report("linear", sum);
    return 0;
}
