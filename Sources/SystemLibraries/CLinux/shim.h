#include <fcntl.h>
#include <linux/memfd.h>
#include <mntent.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/syscall.h>
#include <unistd.h>

/// Like `rename`, but fails with `EEXIST` instead of replacing a file.
static inline int fv_rename_without_replacing(const char *from, const char *to) {
  const unsigned no_replace = 1;  // RENAME_NOREPLACE, which needs _GNU_SOURCE.
  return (int)syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, no_replace);
}

static inline int fv_memory_file(const char *name) {
  return (int)syscall(SYS_memfd_create, name, MFD_CLOEXEC);
}
