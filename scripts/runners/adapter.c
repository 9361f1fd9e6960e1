/* Turns a 9x9 solver function of the usual shape into a runner for `sudoku bench --external`.
 *
 *     cc -O2 -march=native scripts/runners/adapter.c my_solver.c -o my-runner
 *
 * -DSOLVE=name                  the function is not called `solve`
 * -DFLAGS=n                     pass n as its flags, and not 0
 * -DSOLUTION_ONLY_AT_LIMIT_1    it only counts when the limit is above 1
 * -DPENCIL_MARKS                it also takes 729 characters, one for each candidate
 *
 * docs/runner-protocol.md specifies what this reads and prints.
 */
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#ifndef SOLVE
#define SOLVE solve
#endif
#ifndef FLAGS
#define FLAGS 0
#endif
#ifdef SOLUTION_ONLY_AT_LIMIT_1
#define SOLUTION " solution=limit-1"
#else
#define SOLUTION ""
#endif
#ifdef PENCIL_MARKS
#define MARKS " marks=yes"
#else
#define MARKS ""
#endif

/* Takes 81 characters of 1-9 and '.', then a NUL. Returns the count of solutions up to the limit,
 * and writes the 81 digits of the first. */
#ifdef __cplusplus
extern "C"
#endif
size_t SOLVE(const char *puzzle, size_t limit, uint32_t flags, char *solution, size_t *guesses);

/* Vectorised solvers read and write whole vectors, so each grid has zeros after it. */
enum { CELLS = 81, CANDIDATES = 729, PADDED = 128, PADDED_MARKS = 768 };

struct job {
    const char *puzzle;
    char solution[PADDED];
    size_t found;
    size_t guesses;
};

static void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(2);
}

static uint64_t nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

/* How often this process has given up its core of its own accord. */
static long sleeps(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nvcsw;
}

/* Returns the memory that the jobs' puzzles lie in. A request holds puzzles of one kind. */
static char *read_puzzles(struct job *jobs, size_t count) {
    char line[PADDED_MARKS], *puzzles = NULL;
    size_t kind = 0, stride = 0;
    for (size_t i = 0; i < count; i++) {
        size_t length = fgets(line, sizeof line, stdin) ? strcspn(line, "\n") : 0;
        if (i == 0) {
            kind = length == CANDIDATES ? CANDIDATES : CELLS;
            stride = length == CANDIDATES ? PADDED_MARKS : PADDED;
            puzzles = (char *)calloc(count, stride);
        }
        if (!puzzles || length != kind) {
            fail(puzzles ? "expected a puzzle of 81 cells or 729 candidates" : "out of memory");
        }
        jobs[i].puzzle = (const char *)memcpy(puzzles + i * stride, line, length);
    }
    return puzzles;
}

static void print_answer(const struct job *job, size_t limit) {
    /* Some solvers find several solutions at a stroke, and count past the limit. */
    size_t found = job->found < limit ? job->found : limit;
    int has_solution = found > 0 && strspn(job->solution, "123456789") >= CELLS;
    printf("%zu %.81s %zu\n", found, has_solution ? job->solution : "-", job->guesses);
}

static void serve(size_t count, size_t limit, int on_core) {
    struct job *jobs = (struct job *)calloc(count, sizeof *jobs);
    if (!jobs) {
        fail("out of memory");
    }
    /* Touched now, so that no page is first faulted in while the stopwatch runs. */
    for (size_t i = 0; i < count; i++) {
        ((volatile struct job *)jobs)[i].found = 0;
    }
    char *puzzles = count ? read_puzzles(jobs, count) : NULL;

    long slept = sleeps();
    uint64_t cpu = nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    uint64_t started = nanoseconds(CLOCK_MONOTONIC);
    for (struct job *job = jobs; job < jobs + count; job++) {
        job->found = SOLVE(job->puzzle, limit, FLAGS, job->solution, &job->guesses);
    }
    uint64_t elapsed = nanoseconds(CLOCK_MONOTONIC) - started;
    /* The CPU clock leaves out waits for a core, but is too slow to read around a short call. */
    cpu = nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu;
    if (on_core && cpu < elapsed && sleeps() == slept) {
        elapsed = cpu;
    }

    for (size_t i = 0; i < count; i++) {
        print_answer(&jobs[i], limit);
    }
    printf("time %" PRIu64 "\n", elapsed);
    fflush(stdout);
    free(puzzles);
    free(jobs);
}

int main(void) {
    puts("sudoku-runner 1 sides=9" SOLUTION MARKS);
    fflush(stdout);
    const char *clock = getenv("SUDOKU_RUNNER_CLOCK");
    int on_core = clock && strcmp(clock, "cpu") == 0;
    char request[PADDED];
    while (fgets(request, sizeof request, stdin)) {
        size_t count, limit;
        if (sscanf(request, "solve %zu 3 3 %zu", &count, &limit) != 2) {
            fail("expected `solve COUNT 3 3 LIMIT TIMEOUT`");
        }
        serve(count, limit ? limit : SIZE_MAX, on_core);
    }
    return 0;
}
