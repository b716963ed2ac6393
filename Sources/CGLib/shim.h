// Only here so that pkg-config supplies GLib's include folders, which differ by architecture.
#include <glibconfig.h>
