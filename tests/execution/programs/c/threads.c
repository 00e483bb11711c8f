// pthreads: locks of each kind, conditions, barriers and timeouts.
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

enum { THREADS = 4, ROUNDS = 5000 };
static pthread_mutex_t plain = PTHREAD_MUTEX_INITIALIZER, inheriting;
static pthread_cond_t turned = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t start;
static atomic_long atomic;
static long locked, inherited, turn;
static __thread long own;

static void *work(void *number) {
    pthread_barrier_wait(&start);
    for (int i = 0; i < ROUNDS; i++) {
        atomic++, own += (long)number;
        pthread_mutex_lock(&plain), locked++, pthread_mutex_unlock(&plain);
        pthread_mutex_lock(&inheriting), inherited++, pthread_mutex_unlock(&inheriting);
    }
    pthread_mutex_lock(&plain);
    while (turn != (long)number) pthread_cond_wait(&turned, &plain);
    printf("thread %ld has %ld\n", turn++, own);
    pthread_cond_broadcast(&turned);
    pthread_mutex_unlock(&plain);
    return number;
}

int main(void) {
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_setprotocol(&kind, PTHREAD_PRIO_INHERIT);
    pthread_mutex_init(&inheriting, &kind);
    pthread_barrier_init(&start, NULL, THREADS);
    pthread_t threads[THREADS];
    void *result;
    for (long i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, work, (void *)i);
    for (long i = 0; i < THREADS; i++) pthread_join(threads[i], &result);
    printf("%ld %ld %ld %ld\n", (long)atomic, locked, inherited, (long)result);

    sem_t ready;
    sem_init(&ready, 0, 0);
    struct timespec deadline, now;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec = (deadline.tv_nsec + 20000000) % 1000000000, deadline.tv_sec += deadline.tv_nsec < 20000000;
    int is_late = sem_timedwait(&ready, &deadline) && errno == ETIMEDOUT;
    clock_gettime(CLOCK_REALTIME, &now);
    printf("timed out %d %d\n", is_late, now.tv_sec > deadline.tv_sec || now.tv_nsec >= deadline.tv_nsec);

    pthread_attr_t attributes;
    printf("stack found %d\n", !pthread_getattr_np(pthread_self(), &attributes));
}
