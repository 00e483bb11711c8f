// Tries each operation that its arguments name, and prints whether that worked.
#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static int connects(int port) {
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return !connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address);
}

static int works(const char *operation, const char *path) {
    struct stat status;
    char byte;
    if (!strcmp(operation, "read")) return read(open(path, O_RDONLY), &byte, 1) == 1;
    if (!strcmp(operation, "write")) return write(open(path, O_WRONLY | O_CREAT, 06755), "!", 1) == 1;
    if (!strcmp(operation, "stat")) return !stat(path, &status);
    if (!strcmp(operation, "chmod")) return !chmod(path, 0) || !fchmod(open(path, O_RDONLY), 0);
    if (!strcmp(operation, "remove")) return !remove(path);
    if (!strcmp(operation, "rename")) return !rename(path, "renamed");
    if (!strcmp(operation, "link")) return !linkat(AT_FDCWD, path, AT_FDCWD, "linked", AT_SYMLINK_FOLLOW);
    if (!strcmp(operation, "symlink")) return unlink("pointer"), !symlink(path, "pointer") && works("read", "pointer");
    if (!strcmp(operation, "env")) return getenv(path) != NULL;
    if (!strcmp(operation, "connect")) return connects(atoi(path));
    if (!strcmp(operation, "fork")) return fork() >= 0;
    if (!strcmp(operation, "exec")) return execl(path, path, NULL) >= 0;
    if (!strcmp(operation, "kill")) return !kill(atoi(path), 0);
    abort();
}

int main(int count, char **arguments) {
    for (int i = 1; i + 1 < count; i += 2) putchar(works(arguments[i], arguments[i + 1]) ? 'y' : 'n');
}
