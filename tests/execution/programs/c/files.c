// Files, mappings, pipes, polling and sockets, in the working directory. Each line is a call, its result and its error.
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define SHOW(call) ({ errno = 0; long result = (call); printf("%s = %ld (%d)\n", #call, result, errno); })

static void names(void) {
    struct stat status;
    char text[64] = "";
    SHOW(mkdir("a", 0750)), SHOW(mkdir("a", 0750)), SHOW(mkdir("b/c", 0750));
    int file = open("a/f", O_RDWR | O_CREAT | O_EXCL, 0640), folder = open("a", O_DIRECTORY);
    SHOW(open("a/f", O_CREAT | O_EXCL, 0)), SHOW(open("a/f/", 0)), SHOW(open("a", O_WRONLY)), SHOW(open("a/f", O_DIRECTORY));
    SHOW(writev(file, (struct iovec[]){{"hello, ", 7}, {"world", 5}}, 2)), SHOW(lseek(file, -5, SEEK_END));
    SHOW(read(file, text, 60)), SHOW(read(file, text, 60)), SHOW(pwrite(file, "W", 1, 7)), SHOW(lseek(file, -99, SEEK_CUR));
    SHOW(symlink("a/f", "link")), SHOW(symlink("loop", "loop")), SHOW(open("loop", 0)), SHOW(open("link", O_NOFOLLOW));
    SHOW(link("a/f", "a/g")), SHOW(readlink("link", text, 2)), SHOW(readlink("a", text, 9)), SHOW(rename("a", "b"));
    SHOW(utimensat(folder, "g", (struct timespec[]){{5, 6}, {7, 8}}, 0)), SHOW(fstatat(folder, "../b/./g", &status, 0));
    printf("%o %ld %ld %ld.%ld\n", status.st_mode, (long)status.st_nlink, status.st_size, status.st_mtime, status.st_mtim.tv_nsec);
    SHOW(lstat("link", &status) + S_ISLNK(status.st_mode)), SHOW(stat("link", &status));
    int appender = openat(folder, "g", O_WRONLY | O_APPEND);
    SHOW(ftruncate(file, 9)), SHOW(write(appender, "!", 1)), SHOW(read(appender, text, 1)), SHOW(pread(file, text, 60, 0));
    off_t offset = 7;
    fflush(stdout), SHOW(sendfile(1, file, &offset, 2)), SHOW(offset);
    printf("%.10s %o\n", text, fcntl(appender, F_GETFL) & (O_ACCMODE | O_APPEND));
    struct dirent **entries;
    for (int count = scandir("b", &entries, NULL, alphasort), i = 0; i < count; i++) printf("%s %d\n", entries[i]->d_name, entries[i]->d_type);
    SHOW(rmdir("b")), SHOW(unlink("b")), SHOW(unlink("b/f")), SHOW(unlinkat(folder, "g", 0)), SHOW(rmdir("b/.")), SHOW(rmdir("b"));
    SHOW(unlink("link")), SHOW(unlink("loop")), SHOW(dup2(file, 99)), SHOW(close(99)), SHOW(close(99)), SHOW(isatty(file));
}

static void mappings(void) {
    int file = open("m", O_RDWR | O_CREAT, 0600), both = PROT_READ | PROT_WRITE;
    char text[4] = "";
    SHOW(ftruncate(file, 8192)), SHOW(pwrite(file, "abc", 3, 4096)), SHOW(unlink("m"));
    char *shared = mmap(NULL, 4096, both, MAP_SHARED, file, 4096), *private = mmap(NULL, 8192, both, MAP_PRIVATE, file, 0);
    private[4096] = 'P', shared[1] = 'S';
    SHOW(pwrite(file, "W", 1, 4098)), SHOW(pread(file, text, 3, 4096));
    printf("%s %s %c\n", text, shared, private[4096]);
    char *wide = mmap(NULL, 1L << 36, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) + (1L << 35);
    SHOW(mprotect(wide, 8192, both)), wide[0] = 1, wide[4096] = 2;
    SHOW(madvise(wide, 4096, MADV_DONTNEED)), SHOW(wide[0]), SHOW(write(file, wide - 1, 1));
    char *moved = mremap(wide, 8192, 1 << 20, MREMAP_MAYMOVE);
    SHOW(moved[4096] + moved[(1 << 20) - 1]), SHOW(msync(wide, 4096, MS_ASYNC)), SHOW(munmap(moved + 1, 1));
    SHOW((long)mmap(NULL, 0, both, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)), SHOW((long)mmap(NULL, 1, both, MAP_PRIVATE, 99, 0));
}

static void waiting(void) {
    static char bytes[100000];
    int ends[2], count, counter = eventfd(2, EFD_NONBLOCK), poller = epoll_create1(0);
    struct epoll_event events[2];
    eventfd_t value;
    fd_set set;
    SHOW(pipe2(ends, O_NONBLOCK)), SHOW(read(ends[0], bytes, 1)), SHOW(lseek(ends[0], 0, SEEK_SET));
    SHOW(epoll_ctl(poller, EPOLL_CTL_ADD, ends[0], &(struct epoll_event){EPOLLIN | EPOLLET, {.u64 = 1L << 40}}));
    SHOW(epoll_ctl(poller, EPOLL_CTL_ADD, ends[0], events)), SHOW(epoll_wait(poller, events, 2, 5));
    SHOW(write(ends[1], bytes, sizeof bytes)), SHOW(write(ends[1], bytes, 1)), SHOW(ioctl(ends[0], FIONREAD, &count) + count);
    SHOW(epoll_wait(poller, events, 2, -1)), SHOW(events[0].data.u64), SHOW(epoll_wait(poller, events, 2, 0));
    SHOW(epoll_ctl(poller, EPOLL_CTL_ADD, counter, &(struct epoll_event){EPOLLIN}));
    SHOW(eventfd_write(counter, 3)), SHOW(epoll_wait(poller, events, 2, 0)), SHOW(epoll_wait(poller, events, 2, 0));
    SHOW(eventfd_read(counter, &value)), SHOW(value), SHOW(eventfd_read(counter, &value));
    FD_ZERO(&set);
    FD_SET(ends[0], &set), FD_SET(counter, &set);
    SHOW(select(64, &set, NULL, NULL, &(struct timeval){1, 0})), SHOW(FD_ISSET(counter, &set));
    struct pollfd polled[] = {{ends[0], POLLIN}, {99, POLLIN}, {-1, POLLIN}};
    SHOW(close(ends[1])), SHOW(poll(polled, 3, -1)), SHOW(polled[0].revents), SHOW(polled[1].revents);
    SHOW(read(ends[0], bytes, sizeof bytes)), SHOW(read(ends[0], bytes, 1));
}

static void sockets(void) {
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}}, peer;
    struct sockaddr *any = (struct sockaddr *)&address;
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0), client = socket(AF_INET, SOCK_STREAM, 0), ends[2];
    char text[8];
    SHOW(bind(listener, any, size)), SHOW(listen(listener, 1)), SHOW(getsockname(listener, any, &size));
    SHOW(bind(client, any, size)), SHOW(accept(listener, NULL, NULL)), SHOW(connect(client, any, size));
    SHOW(poll(&(struct pollfd){listener, POLLIN}, 1, -1));
    int server = accept(listener, (struct sockaddr *)&peer, &size);
    SHOW(getpeername(client, (struct sockaddr *)&peer, &size) + (peer.sin_port == address.sin_port));
    SHOW(recv(server, text, 8, MSG_DONTWAIT)), SHOW(write(client, "ping", 4)), SHOW(shutdown(client, SHUT_WR));
    SHOW(read(server, text, 8)), SHOW(read(server, text, 8)), SHOW(send(server, "pong!", 5, 0)), SHOW(read(client, text, 8));
    SHOW(send(client, "x", 1, MSG_NOSIGNAL)), SHOW(close(listener)), SHOW(connect(socket(AF_INET, SOCK_STREAM, 0), any, size));
    SHOW(socketpair(AF_UNIX, SOCK_STREAM, 0, ends)), SHOW(write(ends[0], "a", 1)), SHOW(read(ends[1], text, 8));
}

int main(void) { names(), mappings(), waiting(), sockets(); }
