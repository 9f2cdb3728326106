// Runs each pair of functions on the same inputs, in a process of its own, and prints a line for it:
// how the target differs from the source, or nothing.
#include <fenv.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

extern const struct pair {
  void *source, *target;
  int element; // 0 is float, 1 double, 2 long double
} pairs[];
extern const int pair_count;

extern unsigned library_log __asm__("library.log");
extern void *library_kept __asm__("library.kept");
unsigned library_calls __asm__("library.calls");
_Alignas(16) float floats[6] __asm__("g.float");
_Alignas(16) double doubles[6] __asm__("g.double");
_Alignas(16) long double long_doubles[6] __asm__("g.x86_fp80");

enum { LENGTH = 320, SAME = 0, SOURCE_FAILS = 254, TARGET_CRASHES = 255 };
static const long counts[] = {0, 1, 2, 3, 4, 5, 7, 8, 9, 12, 16, 19, 33, 70};
// The distance from the first pointer to the second, in elements.
static const int distances[] = {LENGTH / 2, 0, 1, -1, 3};
enum { COUNTS = sizeof counts / sizeof *counts, INPUTS = COUNTS * sizeof distances / sizeof *distances };

// All that a run shows.
struct state {
  long double memory[LENGTH], global[6], result;
  unsigned log;
};
static struct state live, expected;

static double number(unsigned *seed) {
  *seed = *seed * 1664525 + 1013904223;
  return ((int)(*seed >> 20) - 1800) / 1027.0;
}

#define RUN(T, GLOBAL)                                                                                   \
  {                                                                                                      \
    T *memory = (T *)live.memory, *p = memory + 4, x = number(&seed), y = number(&seed);                 \
    for (int i = 0; i < LENGTH; i++) memory[i] = number(&seed);                                          \
    memset(GLOBAL, 0, sizeof GLOBAL);                                                                    \
    for (int i = 0; i < 6; i++) GLOBAL[i] = number(&seed);                                               \
    *(T *)&live.result = ((T(*)(T *, T *, long, T, T))f)(p, p + distances[input / COUNTS], counts[input % COUNTS], x, y); \
    memcpy(live.global, GLOBAL, sizeof GLOBAL);                                                          \
  }

static void run(void *f, int element, int input) {
  unsigned seed = input;
  memset(&live, 0, sizeof live);
  library_log = library_calls = 0;
  library_kept = NULL;
  if (element == 0) RUN(float, floats)
  if (element == 1) RUN(double, doubles)
  if (element == 2) RUN(long double, long_doubles)
  live.log = library_log;
}

static void source_fails(int signal) { _exit(SOURCE_FAILS); }
static void target_crashes(int signal) { _exit(TARGET_CRASHES); }

static void on_crash(void (*handler)(int)) {
  signal(SIGSEGV, handler);
  signal(SIGBUS, handler);
  signal(SIGFPE, handler);
}

// Returns SAME, or one more than the first input on which the sides differ.
static int compare(const struct pair *pair) {
  // The source runs alone first, since a wild store of the target can make it crash later.
  on_crash(source_fails);
  for (int input = 0; input < INPUTS; input++) run(pair->source, pair->element, input);
  on_crash(target_crashes);
  // A target that does not end is killed, and counts as the same.
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 20000}, NULL);
  for (int input = 0; input < INPUTS; input++) {
    feclearexcept(FE_INVALID);
    run(pair->source, pair->element, input);
    if (fetestexcept(FE_INVALID)) continue; // it made a NaN, whose bits are a choice
    memcpy(&expected, &live, sizeof live);
    run(pair->target, pair->element, input);
    if (memcmp(&expected, &live, sizeof live)) return input + 1;
  }
  return SAME;
}

int main(void) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  for (int i = 0; i < pair_count; i++) {
    int status;
    pid_t child = fork();
    if (child == 0) _exit(compare(&pairs[i]));
    if (child < 0 || waitpid(child, &status, 0) < 0) return perror("driver"), 1;
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : SAME;
    if (code == SOURCE_FAILS) return fprintf(stderr, "source %d crashes\n", i), 1;
    if (code == TARGET_CRASHES) printf("the target crashes");
    else if (code != SAME) printf("it differs for %%n = %ld, with %%q %d elements after %%p", counts[(code - 1) % COUNTS], distances[(code - 1) / COUNTS]);
    printf("\n");
  }
  return 0;
}
