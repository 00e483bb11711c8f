/* A balanced tree with a comparison callback: pointers, recursion and indirect calls. */
#include "rt.h"

typedef struct node { struct node *child[2]; int key, height; } node;
static node pool[1 << 14];
static int used;

static int ascending(int a, int b) { return (a > b) - (a < b); }
static int descending(int a, int b) { return (a < b) - (a > b); }
static int (*volatile compare)(int, int);

static int height(const node *n) { return n ? n->height : 0; }

static node *measured(node *n) {
    int left = height(n->child[0]), right = height(n->child[1]);
    n->height = 1 + (left > right ? left : right);
    return n;
}

static node *lift(node *n, int side) {
    node *top = n->child[side];
    n->child[side] = top->child[!side];
    top->child[!side] = measured(n);
    return measured(top);
}

static node *insert(node *n, int key) {
    if (!n) {
        n = &pool[used++];
        n->child[0] = n->child[1] = 0, n->key = key, n->height = 1;
        return n;
    }
    int order = compare(key, n->key), side = order > 0;
    if (!order) return n;
    node *grown = n->child[side] = insert(n->child[side], key);
    if (grown->height - height(n->child[!side]) < 2) return measured(n);
    if (height(grown->child[!side]) > height(grown->child[side])) n->child[side] = lift(grown, !side);
    return lift(n, side);
}

static uint64_t walk(const node *n, uint64_t sum) {
    return n ? walk(n->child[1], mix(walk(n->child[0], sum), (uint64_t)n->key)) : sum;
}

int bench_main(void) {
    uint64_t seed = 14, sum = 0;
    for (uint32_t round = 0; round < SCALED(16); round++) {
        node *root = 0;
        used = 0, compare = round & 1 ? ascending : descending;
        for (int i = 0; i < 20000; i++) root = insert(root, (int)(rnd(&seed) % (1 << 14)));
        sum = walk(root, sum);
    }
    report("avl", sum);
    return 0;
}
