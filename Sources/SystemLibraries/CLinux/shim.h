#include <fcntl.h>
#include <langinfo.h>
#include <linux/memfd.h>
#include <malloc.h>
#include <mntent.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

/// Like `rename`, but fails with `EEXIST` instead of replacing a file.
static inline int fv_rename_without_replacing(const char *from, const char *to) {
  const unsigned no_replace = 1;  // RENAME_NOREPLACE, which needs _GNU_SOURCE.
  return (int)syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, no_replace);
}

static inline int fv_memory_file(const char *name) {
  return (int)syscall(SYS_memfd_create, name, MFD_CLOEXEC);
}

/// Declared only with _XOPEN_SOURCE.
char *strptime(const char *text, const char *format, struct tm *parts);

/// In glibc since 2.34, but declared only with _GNU_SOURCE.
int posix_spawn_file_actions_addclosefrom_np(posix_spawn_file_actions_t *actions, int lowest);

/// Sets the soft limit on another process's private, writable memory, and on the files it writes.
static inline bool fv_limit_process(pid_t process, uint64_t memory_bytes, uint64_t file_bytes) {
  // A sanitizer reserves terabytes.
  extern void __sanitizer_print_stack_trace(void) __attribute__((weak));
  if (__sanitizer_print_stack_trace) return true;
  const int resources[] = {RLIMIT_DATA, RLIMIT_FSIZE};
  const uint64_t wanted[] = {memory_bytes, file_bytes};
  for (int i = 0; i < 2; i++) {
    uint64_t limits[2];  // Soft and hard.
    if (syscall(SYS_prlimit64, process, resources[i], NULL, limits) != 0) return false;
    limits[0] = wanted[i] < limits[1] ? wanted[i] : limits[1];
    if (syscall(SYS_prlimit64, process, resources[i], limits, NULL) != 0) return false;
  }
  return true;
}

/// Like `send` without waiting, and passes a copy of `descriptor` along with the first byte.
static inline ssize_t fv_send_descriptor(int socket, const void *bytes, size_t count,
                                         int descriptor) {
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof descriptor)] = {0};
  struct iovec part = {(void *)bytes, count};
  struct msghdr message = {
      .msg_iov = &part, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  struct cmsghdr *header = CMSG_FIRSTHDR(&message);
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  header->cmsg_len = CMSG_LEN(sizeof descriptor);
  memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
  return sendmsg(socket, &message, MSG_NOSIGNAL | MSG_DONTWAIT);
}

/// Like `read`, and sets `descriptor` if one came with the bytes.
static inline ssize_t fv_receive_descriptor(int socket, void *bytes, size_t count,
                                            int *descriptor) {
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof *descriptor)];
  struct iovec part = {bytes, count};
  struct msghdr message = {
      .msg_iov = &part, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  ssize_t received = recvmsg(socket, &message, 0);
  struct cmsghdr *header = received > 0 ? CMSG_FIRSTHDR(&message) : NULL;
  if (header && header->cmsg_type == SCM_RIGHTS)
    memcpy(descriptor, CMSG_DATA(header), sizeof *descriptor);
  return received;
}
