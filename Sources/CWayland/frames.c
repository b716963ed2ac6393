// Frames in shared memory. SDL's own window surface goes through GL, and has the wrong scale.
#define _GNU_SOURCE
#include <sys/mman.h>
#include <unistd.h>

#include "client.h"

typedef struct {
  struct wl_proxy *proxy;
  uint32_t *pixels;
  int width, height;
  /// From being shown until the compositor releases it.
  bool is_held;
} buffer;

/// One on the screen, one on its way there, and one to draw in. Each is made when first needed.
enum { BUFFER_COUNT = 3 };

static buffer buffers[BUFFER_COUNT], *current;
/// Releases have a queue of their own, so that waiting for one runs none of SDL's handlers.
static struct wl_event_queue *queue;
static struct wl_proxy *shm;

static void on_registry(void *owner, struct wl_proxy *registry, uint32_t event,
                        union wl_argument *arguments) {
  (void)owner;
  if (shm || event != EVENT(wl_registry, global)) return;
  shm = fv_bind(registry, arguments, fv_wl.shm_interface, 1);
}

bool fv_wayland_start_frames(void *window) {
  if (!fv_join_wayland(window) || !(queue = fv_wl.display_create_queue(fv_client.display))) {
    return false;
  }
  struct wl_proxy *display = fv_wl.proxy_create_wrapper(fv_client.display);
  if (!display) return false;
  fv_wl.proxy_set_queue(display, queue);
  fv_listen(fv_wl.proxy_marshal_constructor(display, WL_DISPLAY_GET_REGISTRY,
                                            fv_wl.registry_interface, NULL),
            on_registry, NULL);
  fv_wl.proxy_wrapper_destroy(display);
  return fv_wl.display_roundtrip_queue(fv_client.display, queue) >= 0 && shm;
}

static void on_release(void *owner, struct wl_proxy *proxy, uint32_t event,
                       union wl_argument *arguments) {
  (void)proxy, (void)event, (void)arguments;
  ((buffer *)owner)->is_held = false;
}

/// Allowed even while it is held, since the compositor has its own mapping.
static void discard(buffer *self) {
  fv_release(&self->proxy, WL_BUFFER_DESTROY, 0);
  if (self->pixels) munmap(self->pixels, (size_t)self->width * self->height * 4);
  *self = (buffer){0};
}

static bool allocate(buffer *self, int width, int height) {
  int64_t size = (int64_t)width * height * 4;
  int file = size > 0 && size <= INT32_MAX ? memfd_create("frame", MFD_CLOEXEC) : -1;
  if (file < 0) return false;
  // One call maps it all, where the first frame would fault in a thousand pages.
  void *pixels = ftruncate(file, size) == 0
                     ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file, 0)
                     : MAP_FAILED;
  struct wl_proxy *pool = NULL;
  if (pixels != MAP_FAILED) {
    *self = (buffer){.pixels = pixels, .width = width, .height = height};
    pool = fv_wl.proxy_marshal_constructor(shm, WL_SHM_CREATE_POOL, fv_wl.shm_pool_interface, NULL,
                                           file, (int32_t)size);
  }
  close(file);
  if (pool) {
    self->proxy =
        fv_wl.proxy_marshal_constructor(pool, WL_SHM_POOL_CREATE_BUFFER, fv_wl.buffer_interface,
                                        NULL, 0, width, height, width * 4, WL_SHM_FORMAT_XRGB8888);
  }
  fv_release(&pool, WL_SHM_POOL_DESTROY, 0);
  if (!fv_listen(self->proxy, on_release, self)) discard(self);
  return self->proxy != NULL;
}

/// Among the first `count`.
static buffer *find_free(int count) {
  for (int i = 0; i < count; i++) {
    if (!buffers[i].is_held) return &buffers[i];
  }
  return NULL;
}

static buffer *choose(int width, int height) {
  fv_wl.display_dispatch_queue_pending(fv_client.display, queue);
  for (buffer *each = buffers; each < buffers + BUFFER_COUNT; each++) {
    if (!each->is_held && (each->width != width || each->height != height)) discard(each);
  }
  buffer *chosen = find_free(buffers[BUFFER_COUNT - 1].proxy ? BUFFER_COUNT : BUFFER_COUNT - 1);
  if (chosen) return chosen;
  // Most compositors release a frame as soon as they have read of the next.
  fv_wl.display_roundtrip_queue(fv_client.display, queue);
  return find_free(BUFFER_COUNT);
}

uint32_t *fv_wayland_begin_frame(int width, int height) {
  buffer *next = choose(width, height);
  // One that keeps them all, as it may for a hidden window, must not stop the program.
  if (!next) next = current == buffers ? buffers + 1 : buffers;
  if (next->is_held || next->width != width || next->height != height) discard(next);
  current = next->proxy || allocate(next, width, height) ? next : NULL;
  return current ? current->pixels : NULL;
}

void fv_wayland_present_frame(void) {
  if (!current) return;
  current->is_held = true;
  fv_wl.proxy_marshal(fv_client.surface, WL_SURFACE_ATTACH, current->proxy, 0, 0);
  fv_wl.proxy_marshal(fv_client.surface, WL_SURFACE_DAMAGE, 0, 0, INT32_MAX, INT32_MAX);
  fv_wl.proxy_marshal(fv_client.surface, WL_SURFACE_COMMIT);
  fv_wl.display_flush(fv_client.display);
}
