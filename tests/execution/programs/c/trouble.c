// Goes wrong in the way that its argument names.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static volatile int counter;

__attribute__((noinline)) void scribble(volatile int *where) { *where = 1; }

__attribute__((noinline)) void *contend(void *nothing) { return pthread_mutex_lock(&lock) ? nothing : &lock; }

static void *count(void *nothing) {
    for (int i = 0; i < 2000; i++) counter++;
    return nothing;
}

int main(int argument_count, char **arguments) {
    const char *way = arguments[1];
    pthread_t thread;
    if (!strcmp(way, "fault")) scribble((int *)24);
    if (!strcmp(way, "abort")) abort();
    if (!strcmp(way, "deadlock")) pthread_mutex_lock(&lock), pthread_create(&thread, NULL, contend, NULL), pthread_join(thread, NULL);
    if (!strcmp(way, "race")) pthread_create(&thread, NULL, count, NULL), count(NULL), pthread_join(thread, NULL), exit(counter != 4000);
    if (!strcmp(way, "unknown")) for (int i = 0; i < 3; i++) printf("%ld\n", syscall(9999));
    if (!strcmp(way, "sleep")) sleep(100000);
    while (!strcmp(way, "grow")) for (char *block = malloc(1 << 20), *end = block + (1 << 20); block < end; block += 4096) scribble((int *)block);
    return 0;
}
