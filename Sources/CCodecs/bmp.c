#include "fv_bmp.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <unistd.h>

/// Many programs leave zero in a fourth byte that the header calls alpha. Nobody saves a picture
/// that is wholly clear, so that byte is then padding.
static void reveal_if_wholly_clear(GdkPixbuf *pixbuf) {
  guint length;
  guchar *bytes = gdk_pixbuf_get_pixels_with_length(pixbuf, &length);
  for (size_t i = 3; i < length; i += 4)
    if (bytes[i] != 0) return;
  for (size_t i = 3; i < length; i += 4) bytes[i] = 0xFF;
}

fv_bmp *fv_bmp_open(int descriptor, int *width, int *height, bool *has_alpha) {
  GdkPixbufLoader *loader = gdk_pixbuf_loader_new_with_type("bmp", NULL);
  if (!loader) return NULL;
  guchar chunk[1 << 16];
  bool is_read = true;
  ssize_t count;
  for (off_t at = 0; is_read && (count = pread(descriptor, chunk, sizeof chunk, at)) > 0; at += count)
    is_read = gdk_pixbuf_loader_write(loader, chunk, count, NULL);
  is_read = gdk_pixbuf_loader_close(loader, NULL) && is_read;
  GdkPixbuf *pixbuf = is_read ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
  if (pixbuf) {
    g_object_ref(pixbuf);
    *width = gdk_pixbuf_get_width(pixbuf);
    *height = gdk_pixbuf_get_height(pixbuf);
    *has_alpha = gdk_pixbuf_get_has_alpha(pixbuf);
    if (*has_alpha) reveal_if_wholly_clear(pixbuf);
  }
  g_object_unref(loader);
  return (fv_bmp *)pixbuf;
}

void fv_bmp_close(fv_bmp *bmp) { g_object_unref(bmp); }

void fv_bmp_feed(const fv_bmp *bmp, fv_resampler *resampler) {
  const GdkPixbuf *pixbuf = (const GdkPixbuf *)bmp;
  fv_resampler_push_all(resampler, gdk_pixbuf_read_pixels(pixbuf), gdk_pixbuf_get_rowstride(pixbuf),
                        gdk_pixbuf_get_has_alpha(pixbuf) ? FV_LAYOUT_RGBA : FV_LAYOUT_RGB);
}
