#pragma once

#include <stdbool.h>

/// Has the kernel kill this process when its parent ends, take it first when memory runs out, and
/// write no core file for it. False when the other end of `socket` has already gone.
bool fv_become_expendable(int socket);

/// From now on, an allocation that fails ends the process with this status. Left to themselves,
/// libraries abort, call the file damaged, or leave a part of the picture out.
void fv_exit_when_memory_ends(int status);

/// Gives the system back what has been freed, wherever in the heap it lies.
void fv_return_free_memory(void);
