/* Linked into a C or C++ program that holds many variants of itself. Before main, it forks once for each job,
   and each child goes on into main; with JUDGE_SHARE it rewinds instead. variants.cpp says what it reads and
   prints.

   The program may have functions of its own named read or write, so this calls neither. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { kMostLines = 4096, kMostWrites = 4096, kRanOut = 113 };

struct Trace {
  long steps, printed, writes;
  long counts[kMostLines], last_steps[kMostLines];
  long write_lines[kMostWrites], write_ends[kMostWrites];
};

/* As in probes.hpp. */
struct Reading {
  double probe, counts[3], gaps[2], lefts[2], met, has_real;
};

struct Probe {
  struct Reading reading;
  /* The operand that came first, and 1 more than its side; 0 for none. */
  long double held;
  int held_side;
};

static struct Trace* trace;
static struct Probe* probes;
static long most_microseconds, most_bytes, steps_left, probe_count, microseconds_before;

static void compare(struct Reading* reading, long double left, long double right) {
  const int above = left > right;
  const double gap = (double)(above ? left - right : right - left);
  if (gap != gap) return;
  const double earlier = reading->counts[gap == 0 ? 1 : 2 * above]++;
  if (gap == 0) reading->met = (double)left;
  if (gap == 0 || (earlier > 0 && gap >= reading->gaps[above])) return;
  reading->gaps[above] = gap;
  reading->lefts[above] = (double)left;
}

#ifdef __cplusplus
extern "C" {
#endif

int judge_variant;

int judge_note_branch(int probe, int truth) {
  if (--steps_left < 0) end_run(kRanOut);
  ++probes[probe].reading.counts[2 * truth];
  return truth;
}

void judge_note_value(int slot, long double value) {
  const int is_real = slot < 0;
  if (is_real) slot = ~slot;
  struct Probe* const probe = &probes[slot / 4];
  const int side = slot % 4;
  if (is_real) probe->reading.has_real = 1;
  if (side == 2) {
    compare(&probe->reading, value, 0);
  } else if (probe->held_side == 2 - side) {
    compare(&probe->reading, side ? probe->held : value, side ? value : probe->held);
    probe->held_side = 0;
  } else {
    probe->held = value;
    probe->held_side = side + 1;
  }
}

void judge_reach(int line) {
  if (!trace || line >= kMostLines) return;
  ++trace->counts[line];
  trace->last_steps[line] = ++trace->steps;
}

void judge_leave(int line) {
  if (!trace || trace->writes == kMostWrites) return;
  const long end = ftell(stdout);
  if (end <= trace->printed) return;
  trace->write_lines[trace->writes] = line;
  trace->write_ends[trace->writes++] = trace->printed = end;
}

#ifdef __cplusplus
}
#endif

static long microseconds_used(void) {
  struct timespec used;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return used.tv_sec * 1000000 + used.tv_nsec / 1000;
}

static void check_limits(int unused) {
  if (rewinder && !rewinder->is_running) return;
  if (microseconds_used() - microseconds_before > most_microseconds || lseek(1, 0, SEEK_CUR) > most_bytes)
    end_run(kRanOut);
}

/* Timers of CPU time fire only on the scheduler's tick, which is longer than most runs. */
static void watch_limits(void) {
  const long period = most_microseconds < 4000 ? most_microseconds / 4 + 20 : 1000;
  const struct itimerval often = {{0, period}, {0, period}};
  signal(SIGALRM, check_limits);
  setitimer(ITIMER_REAL, &often, NULL);
}

struct Ending {
  int status;
  long microseconds;
};

static struct Ending run_here(void) {
  const long before = microseconds_before = microseconds_used();
  const int status = run_and_rewind();
  const struct Ending ending = {status, microseconds_used() - before};
  return ending;
}

static struct Ending wait_for(pid_t child) {
  int status;
  struct rusage used;
  if (child < 0 || wait4(child, &status, 0, &used) < 0) _exit(0);
  const struct Ending ending = {
      WIFEXITED(status) ? WEXITSTATUS(status) : -1,
      (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000 + used.ru_utime.tv_usec + used.ru_stime.tv_usec};
  return ending;
}

static long take_output(const char* name, char* buffer) {
  const int file = *name ? open(name, O_RDONLY) : 1;
  const long length = file < 0 ? 0 : pread(file, buffer, most_bytes, 0);
  if (file > 1) close(file), unlink(name);
  return length;
}

/* Returns how many probes were passed, and leaves them all as new. */
static long take_readings(struct Reading* readings) {
  static struct Probe unused;
  long taken = 0;
  for (long number = 0; number < probe_count; ++number) {
    const double* const counts = probes[number].reading.counts;
    readings[taken] = probes[number].reading;
    readings[taken].probe = (double)number;
    taken += counts[0] + counts[1] + counts[2] > 0;
    probes[number] = unused;
  }
  return taken;
}

static void report_trace(FILE* report) {
  for (int line = 0; trace && line < kMostLines; ++line) {
    if (trace->counts[line])
      fprintf(report, "%s %d %ld ", 2 * trace->last_steps[line] > trace->steps ? "late" : "early", line, trace->counts[line]);
  }
  for (long at = 0; trace && at < trace->writes && at < kMostWrites; ++at)
    fprintf(report, "write %ld %ld ", trace->write_lines[at], trace->write_ends[at]);
  fputc('\n', report);
  if (trace) madvise(trace, sizeof *trace, MADV_REMOVE);
}

static void* shared(size_t size) {
  return mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

/* Returns only in a forked child. */
static void run_variants(void) {
  most_microseconds = atol(getenv("JUDGE_MICROSECONDS"));
  most_bytes = atol(getenv("JUDGE_BYTES"));
  steps_left = atol(getenv("JUDGE_STEPS"));
  probe_count = atol(getenv("JUDGE_PROBES"));
  if (getenv("JUDGE_TRACE")) trace = (struct Trace*)shared(sizeof *trace);
  probes = (struct Probe*)shared(probe_count * sizeof *probes);
  /* A fork copies none of what is shared. */
  struct Reading* const readings = (struct Reading*)shared(probe_count * sizeof *readings);
  char* const buffer = (char*)shared(most_bytes);
  struct stat listing;
  fstat(0, &listing);
  char* job = (char*)shared(listing.st_size);
  char* const end = job + pread(0, job, listing.st_size, 0);
  FILE* const report = fdopen(dup(1), "w");
  const int input = open(getenv("JUDGE_INPUT"), O_RDWR | O_CREAT, 0600);
  dup2(open(getenv("JUDGE_INPUT"), O_RDONLY), 0);
  dup2(open(".output", O_RDWR | O_CREAT, 0600), 1);
  if (rewinder) {
    /* Reports then leave the heap alone, so that each run finds the same one. */
    setvbuf(report, new_memory(BUFSIZ), _IOFBF, BUFSIZ);
    watch_limits();
    take_snapshot();
  }
  while (job < end) {
    judge_variant = strtol(job, &job, 10);
    const long size = strtol(job, &job, 10);
    ++job;
    if (size >= 0) pwrite(input, job, size, 0), ftruncate(input, size), job += size;
    ftruncate(1, 0);
    lseek(0, 0, SEEK_SET);
    lseek(1, 0, SEEK_SET);
    const pid_t child = rewinder ? -1 : fork();
    if (child == 0) {
      close(fileno(report));
      watch_limits();
      return;
    }
    const struct Ending ending = rewinder ? run_here() : wait_for(child);
    const long length = take_output(getenv("JUDGE_RESULT"), buffer), taken = take_readings(readings);
    fprintf(report, "%d %ld %ld %ld\n", ending.status, ending.microseconds, length, taken * (long)sizeof *readings);
    fwrite(buffer, 1, length, report);
    fwrite(readings, sizeof *readings, taken, report);
    report_trace(report);
    fflush(report);
  }
  _exit(0);
}

__attribute__((constructor(101))) static void start_driver(void) {
  if (getenv("JUDGE_SHARE")) start_rewinding(run_variants);
  if (!rewinder) run_variants();
}
