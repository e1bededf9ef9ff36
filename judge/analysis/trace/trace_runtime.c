/* Linked into a C or C++ program that is traced. It stops at each breakpoint, and lends its memory to judge-tracer,
   as native/protocol.hpp says. It calls little of the library, whose names the author may have taken. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
extern char _ZSt4cout __attribute__((weak));
void _ZNSo5flushEv(void*) __attribute__((weak));
#endif

typedef unsigned long word;
enum { kRequests = 40, kReplies = 41, kPage = 4096, kBlocks = 512, kMostPoints = 50000, kTrapFlag = 0x100 };
enum { kInt3 = 0xCC, kUnset = 0xFE, kMostFilled = 1 << 16, kFreed = -1 };

static word points[kMostPoints], point_count, blocks[kBlocks][2], block_count;
static unsigned char originals[kMostPoints], *stepped;
static char handlers_stack[1 << 16], blank[kPage];
static int is_attached;

static int receive(void* into, word size) {
  long got = 1;
  for (; size > 0 && got > 0; size -= got, into = (char*)into + got) got = syscall(SYS_read, kRequests, into, size);
  return got > 0;
}

static void detach(void) {
  word at;
  for (at = 0; at < point_count; ++at) *(unsigned char*)points[at] = originals[at];
  is_attached = 0;
}

static void report(word kind, word place, word stack) {
  word event[6], request = 1;
  event[0] = kind, event[1] = place, event[2] = stack;
  event[3] = syscall(SYS_lseek, 1, 0L, SEEK_CUR), event[4] = ftell(stdin), event[5] = (word)blocks;
  syscall(SYS_write, kReplies, event, sizeof event);
  while (receive(&request, sizeof request) && request > 1) {
    const word is_readable = syscall(SYS_write, kReplies, request, kPage) == kPage;
    if (!is_readable) syscall(SYS_write, kReplies, blank, kPage);
    syscall(SYS_write, kReplies, &is_readable, sizeof is_readable);
  }
  if (request != 0) detach();
}

static void flush_cout(void) {
#ifdef __cplusplus
  if (&_ZSt4cout && _ZNSo5flushEv && *(word*)&_ZSt4cout) _ZNSo5flushEv(&_ZSt4cout);
#endif
}

static void on_trap(int unused, siginfo_t* info, void* context) {
  greg_t* const registers = ((ucontext_t*)context)->uc_mcontext.gregs;
  const int error = errno;
  word low = 0, high = point_count;
  if (stepped) {
    *stepped = kInt3;
    stepped = 0;
    registers[REG_EFL] &= ~kTrapFlag;
    return;
  }
  --registers[REG_RIP];
  while (high - low > 1) *(points[(low + high) / 2] <= (word)registers[REG_RIP] ? &low : &high) = (low + high) / 2;
  flush_cout();
  report(0, points[low], registers[REG_RSP]);
  errno = error;
  if (!is_attached) return;
  *(stepped = (unsigned char*)points[low]) = originals[low];
  registers[REG_EFL] |= kTrapFlag;
}

static void on_crash(int number, siginfo_t* info, void* context) {
  if (is_attached) report(1, 0, 0);
  if (is_attached) detach();
  syscall(SYS_kill, syscall(SYS_getpid), number);
}

__attribute__((destructor)) static void on_exit_of_program(void) {
  if (is_attached) report(2, 0, 0);
}

__attribute__((constructor(101))) static void attach(void) {
  static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
  static struct sigaction action;
  static stack_t stack;
  word at;
  if (!receive(&point_count, sizeof(word)) || !receive(points, point_count * sizeof(word))) _exit(1);
  setvbuf(stdout, 0, _IONBF, 0);
  stack.ss_sp = handlers_stack, stack.ss_size = sizeof handlers_stack;
  sigaltstack(&stack, 0);
  action.sa_sigaction = on_trap, action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGTRAP, &action, 0);
  action.sa_sigaction = on_crash, action.sa_flags |= SA_RESETHAND;
  for (at = 0; at < sizeof crashes / sizeof *crashes; ++at) sigaction(crashes[at], &action, 0);
  for (at = 0; at < point_count; ++at) {
    unsigned char* const place = (unsigned char*)points[at];
    if (at == 0 || points[at] / kPage != points[at - 1] / kPage)
      syscall(SYS_mprotect, points[at] / kPage * kPage, kPage, PROT_READ | PROT_WRITE | PROT_EXEC);
    originals[at] = *place;
    *place = kInt3;
  }
  is_attached = 1;
}

/* The latest blocks are noted, so that a pointer can show the whole of its array. */
static void* noted(void* block, word size, int is_unset) {
  word at;
  if (!block || !is_attached) return block;
  for (at = 0; is_unset && at < size && at < kMostFilled; ++at) ((unsigned char*)block)[at] = kUnset;
  for (at = 0; at < kBlocks && blocks[at][0] != (word)block;) ++at;
  if (at == kBlocks) at = block_count++ % kBlocks;
  blocks[at][0] = (word)block, blocks[at][1] = size;
  return block;
}

static void* forgotten(void* block) {
  word at;
  for (at = 0; block && is_attached && at < kBlocks; ++at) {
    if (blocks[at][0] == (word)block) blocks[at][1] = kFreed;
  }
  return block;
}

void *__real_malloc(word), *__real_calloc(word, word), *__real_realloc(void*, word), __real_free(void*);
void* __wrap_malloc(word size) { return noted(__real_malloc(size), size, 1); }
void* __wrap_calloc(word count, word size) { return noted(__real_calloc(count, size), count * size, 0); }
void* __wrap_realloc(void* block, word size) { return noted(__real_realloc(forgotten(block), size), size, 0); }
void __wrap_free(void* block) { __real_free(forgotten(block)); }
#ifdef __cplusplus
void *__real__Znwm(word), *__real__Znam(word);
void* __wrap__Znwm(word size) { return noted(__real__Znwm(size), size, 1); }
void* __wrap__Znam(word size) { return noted(__real__Znam(size), size, 1); }
}
#endif
