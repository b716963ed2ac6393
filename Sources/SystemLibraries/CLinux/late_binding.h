// For libraries that are opened on first use instead of being linked, so that they cost nothing at
// start-up. A list is a macro that calls F(prefix, name) for each function that is needed.
#include <dlfcn.h>
#include <stdbool.h>

#define FV_DECLARE_FUNCTION(prefix, name) __typeof__(prefix##name) *name;
#define FV_FIND_FUNCTION(prefix, name) \
  &&(table->name = (__typeof__(table->name))dlsym(library, #prefix #name))

/// Defines `type`, a table of the functions without their prefix, and `type_find`, which fills it
/// from what `dlopen` returned. That is false when the library or one of the functions is missing.
#define FV_FUNCTION_TABLE(type, LIST)                          \
  typedef struct {                                             \
    LIST(FV_DECLARE_FUNCTION)                                  \
  } type;                                                      \
  static inline bool type##_find(type *table, void *library) { \
    return library LIST(FV_FIND_FUNCTION);                     \
  }
