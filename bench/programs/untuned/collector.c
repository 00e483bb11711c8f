/* A mark-and-sweep heap of expression trees, evaluated through a table of methods. */
#include "rt.h"

enum { OBJECTS = 1 << 17, ROOTS = 64 };
typedef struct object object;
typedef uint64_t method(const object *);
struct object { method *evaluate; object *left, *right; uint32_t value; uint8_t marked; };
static object heap[OBJECTS], *roots[ROOTS], *vacant;
static uint32_t room;
static uint64_t seed = 24;

static uint64_t of(const object *o) { return o->evaluate(o); }
static uint64_t constant(const object *o) { return o->value; }
static uint64_t plus(const object *o) { return of(o->left) + of(o->right); }
static uint64_t times(const object *o) { return of(o->left) * (of(o->right) | 1); }
static uint64_t either(const object *o) { return of(o->left) & 16 ? of(o->right) : o->value; }

static void mark(object *o) {
    for (; o && !o->marked; o = o->right) o->marked = 1, mark(o->left);
}

static void collect(void) {
    for (int i = 0; i < ROOTS; i++) mark(roots[i]);
    vacant = 0, room = 0;
    for (object *o = heap; o < heap + OBJECTS; o++) {
        if (!o->marked) o->left = vacant, vacant = o, room++;
        o->marked = 0;
    }
}

static object *grow(int depth) {
    static method *const methods[] = {plus, times, plus, either};
    object *o = vacant;
    vacant = o->left, room--;
    o->value = rnd(&seed);
    o->evaluate = depth ? methods[o->value % 4] : constant;
    o->left = depth ? grow(depth - 1) : 0;
    o->right = depth ? grow(depth - 1) : 0;
    return o;
}

int bench_main(void) {
    uint64_t sum = 0;
    for (uint32_t round = 0; round < SCALED(4000); round++) {
        if (room < 1024) collect();
        object *tree = grow(6 + (int)(round % 4));
        roots[rnd(&seed) % ROOTS] = tree;
        for (int i = 0; i < 4; i++) sum = mix(sum, of(tree));
    }
    report("collector", sum);
    return 0;
}
