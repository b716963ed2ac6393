#include "fv_svg.h"

#include <librsvg/rsvg.h>

struct fv_svg {
  RsvgHandle *handle;
  RsvgRectangle viewport;
};

static RsvgRectangle measure(RsvgHandle *handle) {
  RsvgRectangle size = {0}, box;
  if (rsvg_handle_get_intrinsic_size_in_pixels(handle, &size.width, &size.height)) return size;
  gboolean has_box;
  rsvg_handle_get_intrinsic_dimensions(handle, NULL, NULL, NULL, NULL, &has_box, &box);
  if (has_box) return (RsvgRectangle){0, 0, box.width, box.height};
  // With neither a size nor a view box, it reaches as far as its ink does in a browser's default.
  size = (RsvgRectangle){0, 0, 300, 150};
  if (rsvg_handle_get_geometry_for_layer(handle, NULL, &size, &box, NULL, NULL) &&
      box.x + box.width >= 1 && box.y + box.height >= 1)
    return (RsvgRectangle){0, 0, box.x + box.width, box.y + box.height};
  return size;
}

fv_svg *fv_svg_open(const uint8_t *bytes, size_t count, double *width, double *height) {
  GInputStream *stream = g_memory_input_stream_new_from_data(bytes, count, NULL);
  RsvgHandle *handle = rsvg_handle_new_from_stream_sync(stream, NULL, 0, NULL, NULL);
  g_object_unref(stream);
  if (!handle) return NULL;
  rsvg_handle_set_dpi(handle, 96);
  fv_svg *svg = g_new(fv_svg, 1);
  *svg = (fv_svg){handle, measure(handle)};
  *width = svg->viewport.width;
  *height = svg->viewport.height;
  return svg;
}

void fv_svg_close(fv_svg *svg) {
  g_object_unref(svg->handle);
  g_free(svg);
}

bool fv_svg_draw(fv_svg *svg, int whole_width, int whole_height, fv_rect region, uint32_t *pixels) {
  cairo_surface_t *surface = cairo_image_surface_create_for_data(
      (unsigned char *)pixels, CAIRO_FORMAT_ARGB32, region.width, region.height, region.width * 4);
  cairo_t *context = cairo_create(surface);
  cairo_translate(context, -region.x, -region.y);
  cairo_scale(context, whole_width / svg->viewport.width, whole_height / svg->viewport.height);
  bool is_drawn = cairo_status(context) == CAIRO_STATUS_SUCCESS &&
                  rsvg_handle_render_document(svg->handle, context, &svg->viewport, NULL);
  cairo_destroy(context);
  cairo_surface_destroy(surface);
  return is_drawn;
}
