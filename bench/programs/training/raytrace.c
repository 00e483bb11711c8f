/* Rays against spheres in single precision: fused multiply-add, comparisons, roots and conversions. */
#include "rt.h"

typedef struct { float x, y, z; } vector;
static struct { vector centre; float radius; } spheres[12];

static float dot(vector a, vector b) { return __builtin_fmaf(a.x, b.x, __builtin_fmaf(a.y, b.y, a.z * b.z)); }
static vector along(vector a, vector b, float t) { return (vector){a.x + b.x * t, a.y + b.y * t, a.z + b.z * t}; }

static vector unit(vector a) {
    float length = __builtin_sqrtf(dot(a, a));
    return (vector){a.x / length, a.y / length, a.z / length};
}

static float shade(vector from, vector ray, int bounces) {
    float nearest = 1e9f;
    int hit = -1;
    for (int i = 0; i < 12; i++) {
        vector to = along(spheres[i].centre, from, -1);
        float middle = dot(to, ray), square = middle * middle - dot(to, to) + spheres[i].radius * spheres[i].radius;
        if (square <= 0) continue;
        float distance = middle - __builtin_sqrtf(square);
        if (distance > 1e-3f && distance < nearest) nearest = distance, hit = i;
    }
    if (hit < 0 || !bounces) return __builtin_fabsf(ray.y);
    vector at = along(from, ray, nearest), normal = unit(along(at, spheres[hit].centre, -1));
    return 0.2f * normal.x + 0.7f * shade(at, along(ray, normal, -2 * dot(ray, normal)), bounces - 1);
}

int bench_main(void) {
    uint64_t seed = 17, sum = 0;
    for (uint32_t frame = 0; frame < SCALED(24); frame++) {
        for (int i = 0; i < 12; i++) {
            spheres[i].centre.x = (float)(rnd(&seed) % 100) * 0.1f - 5;
            spheres[i].centre.y = (float)(rnd(&seed) % 100) * 0.1f - 5;
            spheres[i].centre.z = 8 + (float)i * 0.3f, spheres[i].radius = 0.6f + (float)i * 0.07f;
        }
        for (int y = -64; y < 64; y++)
            for (int x = -64; x < 64; x++) {
                vector ray = unit((vector){(float)x / 90, (float)y / 90, 1});
                sum = mix(sum, (uint64_t)(int)(255 * shade((vector){0, 0, 0}, ray, 4)));
            }
    }
    report("raytrace", sum);
    return 0;
}
