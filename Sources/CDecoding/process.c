#include "fv_process.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>

bool fv_become_expendable(int socket) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  FILE *score = fopen("/proc/self/oom_score_adj", "we");
  if (score) {
    fputs("1000", score);
    fclose(score);
  }
  // A parent that ended before the prctl sends no signal, but it has closed the socket.
  struct pollfd watched = {.fd = socket};
  return poll(&watched, 1, 0) <= 0 || !(watched.revents & POLLHUP);
}
