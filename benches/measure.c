/* measure REPORT COMMAND...: runs the command, and writes its seconds and its peak memory in KiB to REPORT.
 * A child's peak counts its parent's memory, so the parent has to be smaller than Python. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + t.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
    struct rusage usage;
    int status;
    FILE *report = argc > 2 ? fopen(argv[1], "w") : NULL;
    double start = now();
    pid_t child = report ? fork() : -1;
    if (child == 0) {
        execvp(argv[2], argv + 2);
        perror(argv[2]);
        _exit(127);
    }
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
        perror("measure");
        return 127;
    }
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    fprintf(report, "%.6f %ld\n", now() - start, usage.ru_maxrss);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
