#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/eventfd.h>

#include "CDevices.h"

// SDL quits on the first two. From 2.30 on, the others tell it of a switch of consoles.
static const int numbers[] = {SIGTERM, SIGINT, SIGUSR1, SIGUSR2};
enum { count = sizeof numbers / sizeof *numbers };

static struct sigaction originals[count];
static volatile sig_atomic_t relay_bell = -1;

static bool is_plain_handler(const struct sigaction *action) {
  return !(action->sa_flags & SA_SIGINFO) && action->sa_handler != SIG_DFL &&
         action->sa_handler != SIG_IGN;
}

static void relay(int number) {
  const int interrupted_errno = errno;
  for (int i = 0; i < count; i++) {
    if (numbers[i] == number) originals[i].sa_handler(number);
  }
  eventfd_write(relay_bell, 1);
  errno = interrupted_errno;
}

void fv_relay_signals(int bell) {
  relay_bell = bell;
  for (int i = 0; i < count; i++) {
    sigaction(numbers[i], NULL, &originals[i]);
    if (!is_plain_handler(&originals[i])) continue;
    struct sigaction action = originals[i];
    action.sa_handler = relay;
    sigaction(numbers[i], &action, NULL);
  }
}

void fv_stop_relaying_signals(void) {
  for (int i = 0; i < count; i++) {
    if (is_plain_handler(&originals[i])) sigaction(numbers[i], &originals[i], NULL);
  }
}
