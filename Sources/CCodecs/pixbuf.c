#include "fv_pixbuf.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/// Many programs leave zero in a fourth byte that the header calls alpha. Nobody saves a picture
/// that is wholly clear, so that byte is then padding.
static void reveal_if_wholly_clear(GdkPixbuf *pixbuf) {
  guint length;
  guchar *bytes = gdk_pixbuf_get_pixels_with_length(pixbuf, &length);
  for (size_t i = 3; i < length; i += 4)
    if (bytes[i] != 0) return;
  for (size_t i = 3; i < length; i += 4) bytes[i] = 0xFF;
}

static void note_rows(GdkPixbufLoader *loader, int x, int y, int width, int height, int *row_count) {
  *row_count = MAX(*row_count, y + height);
}

fv_pixbuf *fv_pixbuf_open(const char *type, const uint8_t *bytes, size_t count,
                          fv_pixbuf_header *header) {
  GdkPixbufLoader *loader = gdk_pixbuf_loader_new_with_type(type, NULL);
  if (!loader) return NULL;
  int row_count = 0;
  g_signal_connect(loader, "area-updated", G_CALLBACK(note_rows), &row_count);
  const size_t step = 1 << 16;
  bool is_read = true;
  for (size_t at = 0; is_read && at < count; at += step)
    is_read = gdk_pixbuf_loader_write(loader, bytes + at, MIN(step, count - at), NULL);
  // The last number of a text file counts only once something follows it.
  if (is_read && g_str_equal(type, "pnm") && bytes[1] <= '3')
    is_read = gdk_pixbuf_loader_write(loader, (const guchar *)"\n", 1, NULL);
  bool is_whole = gdk_pixbuf_loader_close(loader, NULL);
  GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf(loader);
  // The PNM loader doesn't complain of missing rows.
  if (pixbuf && g_str_equal(type, "pnm") && row_count < gdk_pixbuf_get_height(pixbuf))
    is_whole = false;
  header->is_cut_short = is_read && !is_whole;
  if (!is_read || !is_whole) pixbuf = NULL;
  if (pixbuf) {
    g_object_ref(pixbuf);
    header->width = gdk_pixbuf_get_width(pixbuf);
    header->height = gdk_pixbuf_get_height(pixbuf);
    header->has_alpha = gdk_pixbuf_get_has_alpha(pixbuf);
    if (header->has_alpha) reveal_if_wholly_clear(pixbuf);
  }
  g_object_unref(loader);
  return (fv_pixbuf *)pixbuf;
}

void fv_pixbuf_close(fv_pixbuf *picture) { g_object_unref(picture); }

void fv_pixbuf_feed(const fv_pixbuf *picture, fv_resampler *resampler) {
  const GdkPixbuf *pixbuf = (const GdkPixbuf *)picture;
  fv_resampler_push_all(resampler, gdk_pixbuf_read_pixels(pixbuf), gdk_pixbuf_get_rowstride(pixbuf),
                        gdk_pixbuf_get_has_alpha(pixbuf) ? FV_LAYOUT_RGBA : FV_LAYOUT_RGB);
}
