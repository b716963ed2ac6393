#define _GNU_SOURCE
#include "fv_confinement.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/// Codecs' modules, the types of the pictures inside an SVG, and the fonts of its text.
static const char *const readable[] = {
    "/etc/ld.so.cache", "/lib",       "/lib64",                 "/usr/lib",
    "/usr/lib64",       "/usr/share", "/usr/local/lib",         "/usr/local/lib64",
    "/etc/fonts",       "/var/cache/fontconfig", "/usr/local/share/fonts",
};

static void allow_reading(int ruleset, const char *path) {
  struct landlock_path_beneath_attr rule = {.allowed_access = LANDLOCK_ACCESS_FS_READ_FILE,
                                            .parent_fd = open(path, O_PATH | O_CLOEXEC)};
  struct stat status;
  if (fstat(rule.parent_fd, &status) != 0) return;
  if (S_ISDIR(status.st_mode)) rule.allowed_access |= LANDLOCK_ACCESS_FS_READ_DIR;
  syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close(rule.parent_fd);
}

bool fv_confine_files(bool loads_libraries) {
  long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (version < 1) return false;
  // Each version adds rights at the top of a mask. The headers may be older than the kernel.
  int file_rights = version >= 5 ? 16 : version >= 3 ? 15 : version == 2 ? 14 : 13;
  struct {
    uint64_t files, tcp, scopes;
  } handled = {(1u << file_rights) - 1, version >= 4 ? 3 : 0, version >= 6 ? 3 : 0};
  int ruleset = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  if (ruleset < 0) return false;
  for (size_t i = 0; loads_libraries && i < sizeof readable / sizeof *readable; i++)
    allow_reading(ruleset, readable[i]);
  bool is_confined = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                     syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
  close(ruleset);
  return is_confined;
}
