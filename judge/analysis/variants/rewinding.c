/* Runs a C or C++ program again and again in one process, for a tenth of what a fork costs. The driver has a stack of
   its own. After each run, the program's stack and heap and every library's variables are put back as they were before
   its constructors. This is compiled in front of variant_driver.c. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <link.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

/* Comparing more memory than kMostRewound costs as much as a fork. */
enum { kMostRegions = 64, kMostRewound = 4 << 20, kPage = 4096, kOwnStack = 1 << 18 };

struct Region {
  char *start, *end, *copy;
};

/* It lies outside all the regions. */
static struct Rewinder {
  ucontext_t program, driver;
  struct Region regions[kMostRegions];
  int region_count, streams[2];
  char* heap_end;
  volatile int is_running, status;
}* rewinder;

extern void* __libc_stack_end;

static char* new_memory(size_t size) {
  return (char*)mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void add_region(char* start, size_t size) {
  const struct Region region = {start, start + size, NULL};
  if (rewinder->region_count < kMostRegions) rewinder->regions[rewinder->region_count++] = region;
}

static int add_variables(struct dl_phdr_info* library, size_t unused, void* total) {
  for (const ElfW(Phdr)* part = library->dlpi_phdr; part < library->dlpi_phdr + library->dlpi_phnum; ++part) {
    if (part->p_type == PT_TLS && library->dlpi_tls_data) add_region((char*)library->dlpi_tls_data, part->p_memsz);
    if (part->p_type != PT_LOAD || !(part->p_flags & PF_W)) continue;
    add_region((char*)(library->dlpi_addr + part->p_vaddr), part->p_memsz);
    *(size_t*)total += part->p_memsz;
  }
  return 0;
}

/* Ends a run, whether it is rewound or forked. */
static void end_run(int status) {
  if (!rewinder || !rewinder->is_running) _exit(status);
  rewinder->is_running = 0;
  rewinder->status = status;
  setcontext(&rewinder->driver);
}

static void end_after_exit(int status, void* unused) {
  fflush(NULL);
  end_run(status & 255);
}

static void end_after_crash(int number) {
  end_run(128 + number);
}

/* Calls `driver` on its own stack, and returns each time that it calls run_and_rewind. With too much memory to rewind,
   it returns at once, and `rewinder` stays null. */
__attribute__((noinline)) static void start_rewinding(void (*driver)(void)) {
  size_t total = 0;
  rewinder = (struct Rewinder*)new_memory(sizeof *rewinder);
  dl_iterate_phdr(add_variables, &total);
  if (total > kMostRewound) {
    rewinder = NULL;
    return;
  }
  const stack_t for_signals = {new_memory(kOwnStack), 0, kOwnStack};
  sigaltstack(&for_signals, NULL);
  static struct sigaction action;
  action.sa_handler = end_after_crash;
  action.sa_flags = SA_ONSTACK;
  const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT};
  for (size_t at = 0; at < sizeof crashes / sizeof *crashes; ++at) sigaction(crashes[at], &action, NULL);
  on_exit(end_after_exit, NULL);
  /* Every block then lies in the one heap. */
  mallopt(M_MMAP_MAX, 0);
  char* const stack = (char*)&total - kPage;
  add_region(stack, (char*)__libc_stack_end - stack);
  getcontext(&rewinder->driver);
  rewinder->driver.uc_stack.ss_sp = new_memory(kOwnStack);
  rewinder->driver.uc_stack.ss_size = kOwnStack;
  makecontext(&rewinder->driver, driver, 0);
  swapcontext(&rewinder->program, &rewinder->driver);
}

/* What each run will start from. The driver calls it when it has opened its files. */
static void take_snapshot(void) {
  const size_t heap = mallinfo2().arena;
  rewinder->heap_end = (char*)sbrk(0);
  add_region(rewinder->heap_end - heap, heap);
  rewinder->streams[0] = dup(0);
  rewinder->streams[1] = dup(1);
  for (struct Region* each = rewinder->regions; each < rewinder->regions + rewinder->region_count; ++each)
    each->copy = (char*)memcpy(new_memory(each->end - each->start), each->start, each->end - each->start);
}

static void restore(const struct Region* region) {
  /* Only pages that have changed are written to, since the loader has made some others read-only. */
  for (char* at = region->start; at < region->end;) {
    char* const next = at + kPage - (size_t)at % kPage;
    const size_t size = (next < region->end ? next : region->end) - at;
    const char* const saved = region->copy + (at - region->start);
    if (memcmp(at, saved, size) != 0) memcpy(at, saved, size);
    at += size;
  }
}

/* Returns the run's exit status. */
static int run_and_rewind(void) {
  struct Rewinder* const own = rewinder;
  own->is_running = 1;
  swapcontext(&own->driver, &own->program);
  sbrk(own->heap_end - (char*)sbrk(0));
  for (int at = 0; at < own->region_count; ++at) restore(&own->regions[at]);
  dup2(own->streams[0], 0);
  dup2(own->streams[1], 1);
  for (int left_open = own->streams[1] + 1; close(left_open) == 0;) ++left_open;
  return own->status;
}
