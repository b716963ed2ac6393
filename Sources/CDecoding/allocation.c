#define _GNU_SOURCE
#include "fv_process.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static int exit_status;

void fv_exit_when_memory_ends(int status) {
  exit_status = status;
  // What is freed goes back to the system, since the cap counts it until then.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
  // The cap counts the whole of each thread's stack too.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 2 << 20);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

void fv_return_free_memory(void) { malloc_trim(0); }

// These stand in front of the C library's for the whole process, as a sanitizer's own do.
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static void *checked(void *memory) {
  if (!memory && exit_status) _exit(exit_status);
  return memory;
}

void *malloc(size_t size) { return checked(__libc_malloc(size)); }
void *calloc(size_t count, size_t size) { return checked(__libc_calloc(count, size)); }
void *memalign(size_t alignment, size_t size) { return checked(__libc_memalign(alignment, size)); }
void *aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }

void *realloc(void *memory, size_t size) {
  void *moved = __libc_realloc(memory, size);
  return size > 0 ? checked(moved) : moved;
}

int posix_memalign(void **memory, size_t alignment, size_t size) {
  return (*memory = memalign(alignment, size)) ? 0 : ENOMEM;
}
#endif
