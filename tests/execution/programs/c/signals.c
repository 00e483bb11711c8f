// Signals: frames, alternate stacks, masks, restarts, timers and cancellation.
#define _GNU_SOURCE
#include <errno.h>
#include <fenv.h>
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

static char stack[1 << 16];
static volatile int ticks, pipes[2];
static sigjmp_buf back;
static char *page;

static void on(int signal, void (*handler)(int, siginfo_t *, void *), int flags) {
    sigaction(signal, &(struct sigaction){.sa_sigaction = handler, .sa_flags = flags | SA_SIGINFO}, NULL);
}

static void mend(int signal, siginfo_t *info, void *context) {
    char here;
    printf("signal %d code %d at +%td, on its stack %d, masked before %d\n", signal, info->si_code,
           (char *)info->si_addr - page, &here > stack && &here < stack + sizeof stack,
           sigismember(&((ucontext_t *)context)->uc_sigmask, SIGUSR2));
    if (mprotect(page, 4096, PROT_READ | PROT_WRITE)) siglongjmp(back, 1);
}

static void tell(int signal, siginfo_t *info, void *context) { printf("signal %d with %d\n", signal, info->si_value.sival_int); }

// It spoils what a frame must restore.
static void tick(int signal, siginfo_t *info, void *context) {
    volatile double junk = ticks++;
    fesetround(FE_UPWARD);
    junk = junk / 3 + junk * junk;
}

static void feed(int signal, siginfo_t *info, void *context) { ticks = write(pipes[1], "x", 1); }

static void in_microseconds(long first, long interval) {
    setitimer(ITIMER_REAL, &(struct itimerval){{0, interval}, {0, first}}, NULL);
}

static double sum(void) {
    volatile int count = 20000;
    double total = 0;
    for (int i = 1; i < count; i++) total += 1.0 / i;
    return total;
}

static void say(void *text) { puts(text); }

static void *wait_for_ever(void *ready) {
    pthread_cleanup_push(say, "cleaned up");
    sem_post(ready);
    for (;;) pause();
    pthread_cleanup_pop(0);
}

static void cancel(void) {
    pthread_t thread;
    sem_t ready;
    void *result;
    sem_init(&ready, 0, 0);
    pthread_create(&thread, NULL, wait_for_ever, &ready);
    sem_wait(&ready);
    pthread_cancel(thread);
    pthread_join(thread, &result);
    printf("cancelled %d\n", result == PTHREAD_CANCELED);
}

int main(void) {
    sigset_t set, pending;
    sigemptyset(&set), sigaddset(&set, SIGUSR2), sigaddset(&set, SIGRTMIN);
    sigprocmask(SIG_BLOCK, &set, NULL);
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    on(SIGSEGV, mend, SA_ONSTACK);
    page = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *(volatile char *)(page + 5) = 9;
    munmap(page, 4096);
    if (!sigsetjmp(back, 1)) printf("read %d\n", *(volatile char *)(page + 6));

    on(SIGRTMIN, tell, 0);
    for (int i = 1; i < 3; i++) sigqueue(getpid(), SIGRTMIN, (union sigval){i}), raise(SIGUSR2);
    sigpending(&pending);
    sigdelset(&set, SIGRTMIN);
    printf("pending %d, ", sigismember(&pending, SIGUSR2));
    printf("taken %d, ", sigwaitinfo(&set, NULL));
    printf("again %d\n", sigtimedwait(&set, NULL, &(struct timespec){0, 1000}));
    sigprocmask(SIG_SETMASK, &set, NULL);

    double expected = sum();
    int is_same = 1;
    on(SIGALRM, tick, 0);
    in_microseconds(1000, 1000);
    while (ticks < 5) is_same &= sum() == expected;
    in_microseconds(0, 0);
    printf("sums agree %d\n", is_same);

    char byte;
    struct timespec left;
    if (pipe((int *)pipes)) return 1;
    in_microseconds(20000, 0);
    printf("interrupted %d, ", read(pipes[0], &byte, 1) < 0 && errno == EINTR);
    on(SIGALRM, feed, SA_RESTART);
    in_microseconds(20000, 0);
    printf("restarted %zd, ", read(pipes[0], &byte, 1));
    in_microseconds(20000, 0);
    printf("slept %d ", nanosleep(&(struct timespec){100, 0}, &left));
    printf("with %ld left\n", left.tv_sec);

    signal(SIGPIPE, SIG_IGN);
    close(pipes[0]);
    printf("broken %d\n", write(pipes[1], "x", 1) < 0 && errno == EPIPE);
    cancel();
}
