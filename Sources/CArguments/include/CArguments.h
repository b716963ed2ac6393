// The command line, as the C library handed it over.
//
// A static Swift runtime finds it by walking back from `environ`, and so finds nothing once a
// library has called `setenv` while loading, as sdl2-compat does.
#pragma once

/// The program's name and its arguments, and then NULL. They may be written to.
char **fv_arguments(void);
