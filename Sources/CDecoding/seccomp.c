#define _GNU_SOURCE
#include "fv_confinement.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <unistd.h>

#define CALL(name) SCMP_SYS(name)
#define COUNT(array) (sizeof array / sizeof *array)

// Some of these exist only on 32-bit machines. libseccomp passes over those that this one lacks.

/// Memory, the descriptors that it was given, and ending.
static const int basic_calls[] = {
    CALL(read),    CALL(pread64),      CALL(write),          CALL(pwrite64),
    CALL(recvmsg), CALL(sendto),       CALL(close),          CALL(fstat),
    CALL(fstat64), CALL(newfstatat),   CALL(statx),          CALL(brk),
    CALL(mmap),    CALL(mmap2),        CALL(munmap),         CALL(mremap),
    CALL(madvise), CALL(futex),        CALL(futex_time64),   CALL(getrandom),
    CALL(getpid),  CALL(gettid),       CALL(rt_sigprocmask), CALL(rt_sigaction),
    CALL(exit),    CALL(exit_group),   CALL(rt_sigreturn),   CALL(restart_syscall),
    CALL(send),    CALL(clock_gettime), CALL(clock_gettime64),
};

/// Finding and loading modules and fonts, and running threads.
static const int library_calls[] = {
    CALL(lseek),      CALL(_llseek),     CALL(dup),             CALL(mprotect),
    CALL(access),     CALL(faccessat),   CALL(faccessat2),      CALL(stat),
    CALL(stat64),     CALL(fstatat64),   CALL(fstatfs),         CALL(fstatfs64),
    CALL(readlink),   CALL(readlinkat),  CALL(getdents64),      CALL(getcwd),
    CALL(getuid),     CALL(geteuid),     CALL(getgid),          CALL(getegid),
    CALL(getuid32),   CALL(geteuid32),   CALL(getgid32),        CALL(getegid32),
    CALL(poll),       CALL(ppoll),       CALL(eventfd2),        CALL(sigaltstack),
    CALL(rseq),       CALL(sched_yield), CALL(set_robust_list), CALL(sched_getaffinity),
    CALL(nanosleep),  CALL(sysinfo),     CALL(clock_nanosleep), CALL(clock_nanosleep_time64),
};

static void allow(scmp_filter_ctx filter, const int *calls, size_t count) {
  for (size_t i = 0; i < count; i++) seccomp_rule_add(filter, SCMP_ACT_ALLOW, calls[i], 0);
}

static void allow_libraries(scmp_filter_ctx filter) {
  allow(filter, library_calls, COUNT(library_calls));
  seccomp_rule_add(filter, SCMP_ACT_ALLOW, CALL(openat), 1,
                   SCMP_A2(SCMP_CMP_MASKED_EQ, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY));
  static const int commands[] = {F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC};
  for (size_t i = 0; i < COUNT(commands); i++) {
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, CALL(fcntl), 1, SCMP_A1(SCMP_CMP_EQ, commands[i]));
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, CALL(fcntl64), 1, SCMP_A1(SCMP_CMP_EQ, commands[i]));
  }
  // Reading a limit, not setting one.
  seccomp_rule_add(filter, SCMP_ACT_ALLOW, CALL(prlimit64), 1, SCMP_A2(SCMP_CMP_EQ, 0));
  // A filter can't see clone3's flags. Told that there is none, the C library uses clone.
  seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), CALL(clone3), 0);
  seccomp_rule_add(filter, SCMP_ACT_ALLOW, CALL(clone), 1,
                   SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD));
}

bool fv_confine_calls(bool loads_libraries) {
  // Refusing, not killing: libraries try calls that they can do without.
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
  if (!filter) return false;
  allow(filter, basic_calls, COUNT(basic_calls));
  // For `abort`.
  seccomp_rule_add(filter, SCMP_ACT_ALLOW, CALL(tgkill), 1, SCMP_A0(SCMP_CMP_EQ, getpid()));
#if __has_feature(address_sanitizer)
  // It asks for this on each `longjmp`, which is how libjpeg reports a broken file.
  seccomp_rule_add(filter, SCMP_ACT_ALLOW, CALL(sigaltstack), 0);
#endif
  if (loads_libraries) allow_libraries(filter);
  bool is_confined = seccomp_load(filter) == 0;  // It also gives up new privileges.
  seccomp_release(filter);
  return is_confined;
}
