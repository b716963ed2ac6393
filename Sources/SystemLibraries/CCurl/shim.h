#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>

#include "../CLinux/late_binding.h"

#define FV_CURL_FUNCTIONS(F)                                                                \
  F(curl_, global_init) F(curl_, easy_init) F(curl_, easy_setopt) F(curl_, easy_getinfo)    \
  F(curl_, easy_strerror) F(curl_, easy_cleanup) F(curl_, slist_append)                     \
  F(curl_, slist_free_all) F(curl_, multi_init) F(curl_, multi_add_handle)                  \
  F(curl_, multi_remove_handle) F(curl_, multi_perform) F(curl_, multi_poll)                \
  F(curl_, multi_wakeup) F(curl_, multi_info_read) F(curl_, multi_cleanup)

FV_FUNCTION_TABLE(fv_curl, FV_CURL_FUNCTIONS)

/// False when libcurl is missing or older than 7.68.
static inline bool fv_curl_load(fv_curl *curl) {
  void *library = dlopen("libcurl.so.4", RTLD_LAZY);
  if (!library) library = dlopen("libcurl-gnutls.so.4", RTLD_LAZY);
  return fv_curl_find(curl, library) && curl->global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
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

/// The seconds of `Retry-After`, which may have been a date. Not above 0 when there was none.
static inline long fv_curl_retry_after(fv_curl curl, CURL *easy) {
  curl_off_t seconds = 0;
  curl.easy_getinfo(easy, CURLINFO_RETRY_AFTER, &seconds);
  return (long)seconds;
}

/// Lets a request end without waiting for its name look-up, whose thread then tidies up after
/// itself. This is CURLOPT_QUICK_EXIT, which a libcurl before 7.87 ignores.
static inline void fv_curl_abandon_lookups(fv_curl curl, CURL *easy) {
  curl.easy_setopt(easy, (CURLoption)(CURLOPTTYPE_LONG + 322), 1L);
}

static inline void fv_curl_use_digest(fv_curl curl, CURL *easy) {
  curl.easy_setopt(easy, CURLOPT_HTTPAUTH, CURLAUTH_DIGEST);
}

static inline long fv_curl_status(fv_curl curl, CURL *easy) {
  long status = 0;
  curl.easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
  return status;
}
