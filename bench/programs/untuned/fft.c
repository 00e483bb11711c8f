/* Fourier transforms in double precision, then an escape-time fractal in single. The checksum leaves out the last
   bits of the transforms, since libriscv rounds a fused multiply-add twice. */
#include "rt.h"

enum { N = 1024 };
static double re[N], im[N], cosine[N / 2], sine[N / 2];

static void transform(void) {
    for (int i = 1, j = 0; i < N; i++) {
        int bit = N / 2;
        for (; j & bit; bit /= 2) j ^= bit;
        j |= bit;
        if (i < j) {
            double r = re[i], m = im[i];
            re[i] = re[j], im[i] = im[j], re[j] = r, im[j] = m;
        }
    }
    for (int half = 1; half < N; half *= 2)
        for (int start = 0; start < N; start += 2 * half)
            for (int k = 0; k < half; k++) {
                int low = start + k, high = low + half, turn = k * (N / 2 / half);
                double r = __builtin_fma(re[high], cosine[turn], im[high] * sine[turn]);
                double m = __builtin_fma(im[high], cosine[turn], -(re[high] * sine[turn]));
                re[high] = re[low] - r, im[high] = im[low] - m;
                re[low] += r, im[low] += m;
            }
}

static int escape(float x, float y) {
    int steps = 0;
    for (float u = x, v = y; steps < 60 && u * u + v * v < 4; steps++) {
        float next = u * u - v * v + x;
        v = (u + u) * v + y, u = next;
    }
    return steps;
}

int bench_main(void) {
    const double step_cosine = 0.9999811752826011, step_sine = 0.006135884649154475;
    uint64_t seed = 21, sum = 0;
    cosine[0] = 1;
    for (int i = 1; i < N / 2; i++) {
        cosine[i] = cosine[i - 1] * step_cosine - sine[i - 1] * step_sine;
        sine[i] = sine[i - 1] * step_cosine + cosine[i - 1] * step_sine;
    }
    for (uint32_t round = 0; round < SCALED(800); round++) {
        for (int i = 0; i < N; i++) re[i] = (int32_t)rnd(&seed) / 65536.0, im[i] = 0;
        transform();
        for (int i = 0; i < N; i += 16) sum = mix(sum, (uint64_t)__builtin_sqrt(re[i] * re[i] + im[i] * im[i]));
        for (int i = 0; i < 300; i++) sum = mix(sum, (uint64_t)escape((float)i / 120 - 2, (float)(round % 100) / 90));
    }
    report("fft", sum);
    return 0;
}
