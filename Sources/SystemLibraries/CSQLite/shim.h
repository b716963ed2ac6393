#include <sqlite3.h>
#include <stddef.h>

/// Binds a copy of the bytes. Swift can't import `SQLITE_TRANSIENT`, and a null pointer would
/// bind NULL instead of an empty blob.
static inline int fv_sqlite_bind_bytes(sqlite3_stmt *statement, int index, const void *bytes,
                                       size_t count) {
  return sqlite3_bind_blob64(statement, index, count ? bytes : "", count, SQLITE_TRANSIENT);
}
