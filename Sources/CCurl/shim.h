#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <dlfcn.h>
#include <linux/memfd.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <unistd.h>

#define FV_CURL_FUNCTIONS(F)                                                                      \
  F(global_init) F(easy_init) F(easy_setopt) F(easy_getinfo) F(easy_strerror) F(easy_cleanup)     \
  F(slist_append) F(slist_free_all) F(multi_init) F(multi_add_handle) F(multi_remove_handle)      \
  F(multi_perform) F(multi_poll) F(multi_wakeup) F(multi_info_read) F(multi_cleanup)

/// The functions of libcurl that are used, without their `curl_` prefix.
typedef struct {
#define FV_DECLARE(name) __typeof__(curl_##name) *name;
  FV_CURL_FUNCTIONS(FV_DECLARE)
} fv_curl;

/// False when libcurl is missing or older than 7.68.
static inline bool fv_curl_load(fv_curl *curl) {
  void *library = dlopen("libcurl.so.4", RTLD_LAZY);
  if (!library) library = dlopen("libcurl-gnutls.so.4", RTLD_LAZY);
  if (!library) return false;
#define FV_FIND(name) \
  if (!(curl->name = (__typeof__(curl->name))dlsym(library, "curl_" #name))) return false;
  FV_CURL_FUNCTIONS(FV_FIND)
  return curl->global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

// Swift can't call variadic functions, so each type of argument has a wrapper.

typedef size_t (*fv_curl_receiver)(const char *bytes, size_t one, size_t count, void *context);

static inline void fv_curl_set_number(fv_curl curl, CURL *easy, CURLoption option, long value) {
  curl.easy_setopt(easy, option, value);
}

static inline void fv_curl_set_pointer(fv_curl curl, CURL *easy, CURLoption option,
                                       const void *value) {
  curl.easy_setopt(easy, option, value);
}

static inline void fv_curl_set_receiver(fv_curl curl, CURL *easy, CURLoption option,
                                        fv_curl_receiver value) {
  curl.easy_setopt(easy, option, value);
}

static inline long fv_curl_status(fv_curl curl, CURL *easy) {
  long status = 0;
  curl.easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
  return status;
}

/// Swift's Glibc leaves out `memfd_create`.
static inline int fv_memory_file(const char *name) {
  return (int)syscall(SYS_memfd_create, name, MFD_CLOEXEC);
}
