// The sandbox. Neither half can be undone, and Landlock misses threads that already run.
#pragma once

#include <stdbool.h>

/// Forbids opening, making, changing and running any file, and what the kernel can forbid of
/// sockets and signals. With `loads_libraries`, the system's libraries and fonts can be read.
/// False when the kernel has no Landlock.
bool fv_confine_files(bool loads_libraries);

/// Refuses every system call that decoding doesn't need. With `loads_libraries`, files can be
/// opened for reading, and threads started. False when the kernel has no seccomp filters.
bool fv_confine_calls(bool loads_libraries);
