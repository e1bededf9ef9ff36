/* Built with a C or C++ program to find what it does not free, so it must compile as either. The linker sends
   each call of an allocating function here. At exit, the file .leaks gets a line for each place from which
   blocks were allocated and never freed: its address, the blocks and their bytes.

   It needs neither ptrace nor /proc, which LeakSanitizer does and no kind of sandbox offers. */

#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

void* __real_malloc(size_t);
void* __real_calloc(size_t, size_t);
void* __real_realloc(void*, size_t);
void __real_free(void*);
char* __real_strdup(const char*);
int __real_main(int, char**, char**);

struct judge_block {
  void* address;
  void* site;
  size_t size;
  int by_new;
};

/* Open addressing. A freed block keeps its address, and has no site. */
static struct judge_block* judge_blocks;
static size_t judge_capacity, judge_used;
static char judge_lock, judge_has_returned, judge_has_ended, judge_is_incomplete;

static struct judge_block* judge_slot(struct judge_block* blocks, size_t capacity, void* address) {
  size_t at = ((size_t)address / 16 * 2654435761u) % capacity;
  while (blocks[at].address && blocks[at].address != address) at = (at + 1) % capacity;
  return &blocks[at];
}

static int judge_grow(void) {
  size_t live = 0, at, capacity;
  struct judge_block* blocks;
  for (at = 0; at < judge_capacity; at++) live += judge_blocks[at].site != 0;
  capacity = live * 4 + 1021;
  blocks = (struct judge_block*)__real_calloc(capacity, sizeof *blocks);
  if (!blocks) return 0;
  for (at = 0; at < judge_capacity; at++) {
    if (judge_blocks[at].site) *judge_slot(blocks, capacity, judge_blocks[at].address) = judge_blocks[at];
  }
  __real_free(judge_blocks);
  judge_blocks = blocks;
  judge_capacity = capacity;
  judge_used = live;
  return 1;
}

/* Records a block, or with no site that it is gone. Returns the site that it had. */
static void* judge_note(void* address, void* site, size_t size, int by_new) {
  struct judge_block* slot;
  void* before = 0;
  if (!address || judge_has_ended) return 0;
  while (__atomic_test_and_set(&judge_lock, __ATOMIC_ACQUIRE)) {
  }
  if (judge_used * 2 < judge_capacity || judge_grow()) {
    slot = judge_slot(judge_blocks, judge_capacity, address);
    judge_used += !slot->address;
    before = slot->site;
    slot->address = address;
    slot->site = site;
    slot->size = size;
    slot->by_new = by_new;
  } else {
    judge_is_incomplete = 1;
  }
  __atomic_clear(&judge_lock, __ATOMIC_RELEASE);
  return before;
}

#define JUDGE_ALLOCATE(type, call, size, by_new)                \
  type block = call;                                            \
  judge_note(block, __builtin_return_address(0), size, by_new); \
  return block

void* __wrap_malloc(size_t size) {
  JUDGE_ALLOCATE(void*, __real_malloc(size), size, 0);
}
void* __wrap_calloc(size_t count, size_t size) {
  JUDGE_ALLOCATE(void*, __real_calloc(count, size), count* size, 0);
}
char* __wrap_strdup(const char* text) {
  JUDGE_ALLOCATE(char*, __real_strdup(text), __builtin_strlen(text) + 1, 0);
}

void* __wrap_realloc(void* old, size_t size) {
  void* site = judge_note(old, 0, 0, 0);
  void* block = __real_realloc(old, size);
  judge_note(block || !size ? block : old, old ? site : __builtin_return_address(0), size, 0);
  return block;
}

void __wrap_free(void* block) {
  judge_note(block, 0, 0, 0);
  __real_free(block);
}

#ifdef __cplusplus
/* operator new and operator new[], which get their memory from malloc. */
void* __real__Znwm(size_t);
void* __real__Znam(size_t);
void* __wrap__Znwm(size_t size) {
  JUDGE_ALLOCATE(void*, __real__Znwm(size), size, 1);
}
void* __wrap__Znam(size_t size) {
  JUDGE_ALLOCATE(void*, __real__Znam(size), size, 1);
}
#endif

int __wrap_main(int count, char** arguments, char** environment) {
  int status = __real_main(count, arguments, environment);
  judge_has_returned = 1;
  return status;
}

/* This runs after every other destructor. A call of exit skips those of main's variables, so what they would
   have deleted cannot be told from a leak. */
__attribute__((destructor(101))) static void judge_report(void) {
  static struct {
    void* site;
    unsigned long blocks, bytes;
  } sites[1000];
  size_t at, each, count = 0;
  FILE* file;
  judge_has_ended = 1;
  for (at = 0; at < judge_capacity; at++) {
    struct judge_block* block = &judge_blocks[at];
    if (!block->site || (block->by_new && !judge_has_returned)) continue;
    for (each = 0; each < count && sites[each].site != block->site; each++) {
    }
    if (each == sizeof sites / sizeof *sites) continue;
    count += each == count;
    sites[each].site = block->site;
    sites[each].blocks++;
    sites[each].bytes += block->size;
  }
  file = judge_is_incomplete ? 0 : fopen(".leaks", "w");
  if (!file) return;
  /* The address is that of the instruction after the call. */
  for (each = 0; each < count; each++)
    fprintf(file, "%lx %lu %lu\n", (unsigned long)sites[each].site - 1, sites[each].blocks,
            sites[each].bytes);
  fclose(file);
}

#ifdef __cplusplus
}
#endif
