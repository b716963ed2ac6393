#pragma once

#include <stdbool.h>

/// Has the kernel kill this process when its parent ends, take it first when memory runs out, and
/// write no core file for it. False when the other end of `socket` has already gone.
bool fv_become_expendable(int socket);
