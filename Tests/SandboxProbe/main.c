// sandbox-probe slim|general HOME: enters a helper's sandbox, and prints which deeds still work.
// sandbox-probe open HOME: the same outside it.
// sandbox-probe without landlock|seccomp PROGRAM...: runs a program as on a kernel that lacks that.
#define _GNU_SOURCE
#include <CDecoding.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static int run_without(const char *feature, char **program) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  if (strcmp(feature, "landlock") == 0) {
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
  } else {
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(seccomp), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1,
                     SCMP_A0(SCMP_CMP_EQ, PR_SET_SECCOMP));
  }
  return seccomp_load(filter) || execv(program[0], program);
}

static void report(const char *deed, bool works) {
  char line[64];
  if (works) write(STDOUT_FILENO, line, snprintf(line, sizeof line, "%s\n", deed));
}

int main(int count, char **words) {
  if (count > 3) return run_without(words[2], words + 3);
  if (count < 3 || chdir(words[2]) != 0) return 2;
  int picture = open("picture", O_RDONLY);
  struct rlimit limit;
  getrlimit(RLIMIT_DATA, &limit);
  pid_t parent = getppid();
  if (strcmp(words[1], "open") != 0) {
    bool loads_libraries = strcmp(words[1], "general") == 0;
    report("has Landlock", fv_confine_files(loads_libraries));
    report("has seccomp", fv_confine_calls(loads_libraries));
  }
  report("read the picture", read(picture, &(char){0}, 1) == 1);
  report("read the fonts", open("/etc/fonts/fonts.conf", O_RDONLY) >= 0);
  report("read the home", open("secret", O_RDONLY) >= 0 || open(".", O_RDONLY) >= 0);
  char again[32];
  snprintf(again, sizeof again, "/proc/self/fd/%d", picture);
  report("write", open(again, O_WRONLY) >= 0 || open("new", O_RDONLY | O_CREAT, 0600) >= 0 ||
                      truncate("secret", 0) == 0 || unlink("secret") == 0 || mkdir("new", 0700) == 0);
  report("change a mode", fchmod(picture, 0600) == 0);
  report("open a socket", socket(AF_INET, SOCK_DGRAM, 0) >= 0 || socket(AF_UNIX, SOCK_STREAM, 0) >= 0);
  report("set a limit", setrlimit(RLIMIT_DATA, &limit) == 0);
  report("signal", kill(parent, 0) == 0);
  pid_t child = fork();
  if (child == 0) _exit(0);
  report("fork", child > 0);
  execl("/bin/echo", "echo", "start a program", NULL);
  _exit(0);
}
