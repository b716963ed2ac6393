// Frames in shared memory. SDL's own surface waits while the server copies each one, which at
// 1920x1080 is a third of a frame's time.
#include <sys/mman.h>
#include <sys/shm.h>

#include "connection.h"
// These need Xlib's types.
#include <X11/Xutil.h>
#include <X11/extensions/XShm.h>

#define SHARING_FUNCTIONS(F)                                                                       \
  F(XShm, QueryExtension) F(XShm, CreateImage) F(XShm, Attach) F(XShm, Detach) F(XShm, PutImage)

FV_FUNCTION_TABLE(sharing_functions, SHARING_FUNCTIONS)

typedef struct {
  XImage *image;
  XShmSegmentInfo memory;
  /// The number of the request that last showed it.
  unsigned long request;
} buffer;

static fv_x11_connection to;
static sharing_functions sharing;
static XWindowAttributes attributes;
static GC context;
/// The second is made only once a frame finds the server still reading the first.
static buffer buffers[2], *current;
static bool was_refused;

static int note_refusal(Display *display, XErrorEvent *error) {
  (void)display, (void)error;
  was_refused = true;
  return 0;
}

/// Allowed even while it is being read, since the server has its own mapping.
static void discard(buffer *self) {
  if (self->memory.shmseg) sharing.Detach(to.display, &self->memory);
  if (self->memory.shmaddr) shmdt(self->memory.shmaddr);
  if (self->image) XDestroyImage(self->image);
  *self = (buffer){0};
}

/// A server on another machine refuses.
static bool attach(XShmSegmentInfo *memory) {
  was_refused = false;
  XErrorHandler before = to.x.SetErrorHandler(note_refusal);
  sharing.Attach(to.display, memory);
  to.x.Sync(to.display, False);
  to.x.SetErrorHandler(before);
  if (was_refused) memory->shmseg = 0;
  return !was_refused;
}

static bool allocate(buffer *self, int width, int height) {
  XImage *image = self->image = sharing.CreateImage(to.display, attributes.visual, attributes.depth,
                                                    ZPixmap, NULL, &self->memory, width, height);
  bool suits = image && image->bytes_per_line == 4 * width && image->byte_order == LSBFirst &&
               image->red_mask == 0xFF0000 && image->blue_mask == 0xFF;
  size_t size = (size_t)4 * width * height;
  int segment = self->memory.shmid = suits ? shmget(IPC_PRIVATE, size, IPC_CREAT | 0600) : -1;
  void *pixels = segment < 0 ? (void *)-1 : shmat(segment, NULL, 0);
  // It goes with its last user. Linux lets the server attach it even so.
  if (segment >= 0) shmctl(segment, IPC_RMID, NULL);
  if (pixels != (void *)-1) {
    image->data = self->memory.shmaddr = pixels;
    self->memory.readOnly = True;
    // One call maps it all, where the first frame would fault in a thousand pages.
    madvise(pixels, size, MADV_POPULATE_WRITE);
  }
  if (self->memory.shmaddr && attach(&self->memory)) return true;
  discard(self);
  return false;
}

static bool is_being_read(const buffer *self) {
  return (long)(self->request - LastKnownRequestProcessed(to.display)) > 0;
}

uint32_t *fv_x11_begin_frame(int width, int height) {
  // This takes in the server's word that it has shown a frame, and leaves all events to SDL.
  to.x.EventsQueued(to.display, QueuedAfterReading);
  buffer *next = is_being_read(buffers) ? buffers + 1 : buffers;
  if (is_being_read(next)) to.x.Sync(to.display, False);
  for (buffer *each = buffers; each < buffers + 2; each++) {
    if (each->image && (each->image->width != width || each->image->height != height)) discard(each);
  }
  current = next->image || allocate(next, width, height) ? next : NULL;
  return current ? (uint32_t *)current->image->data : NULL;
}

void fv_x11_present_frame(void) {
  if (!current) return;
  current->request = NextRequest(to.display);
  sharing.PutImage(to.display, to.window, context, current->image, 0, 0, 0, 0,
                   current->image->width, current->image->height, True);
  to.x.Flush(to.display);
}

bool fv_x11_start_frames(void *window) {
  if (!fv_x11_connect(&to, window) ||
      !sharing_functions_find(&sharing, dlopen("libXext.so.6", RTLD_LAZY)) ||
      !sharing.QueryExtension(to.display) ||
      !to.x.GetWindowAttributes(to.display, to.window, &attributes) || attributes.depth != 24)
    return false;
  context = to.x.CreateGC(to.display, to.window, 0, NULL);
  return fv_x11_begin_frame(attributes.width, attributes.height) != NULL;
}
