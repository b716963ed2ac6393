#include "device.h"

/// The pixels of finger travel that libinput's driver makes one wheel click of, by default.
enum { USUAL_PIXELS_PER_CLICK = 15 };

static int ignore_error(Display *display, XErrorEvent *error) { return 0; }

/// False where the device lacks the property. `number` is set if that holds one of 32 bits.
static bool read_property(const fv_x11_connection *from, int device, const char *name,
                          uint32_t *number) {
  Atom property = from->x.InternAtom(from->display, name, True), type = None;
  int format = 0;
  unsigned long count = 0, left;
  unsigned char *data = NULL;
  if (!property || from->xi.GetProperty(from->display, device, property, 0, 1, False,
                                        AnyPropertyType, &type, &format, &count, &left, &data)) {
    return false;
  }
  if (number && format == 32 && count == 1) SDL_memcpy(number, data, sizeof *number);
  if (data) from->x.Free(data);
  return type != None;
}

static void read_classes(const fv_x11_connection *from, fv_x11_device *device,
                         double pixels_per_click) {
  int count;
  XIDeviceInfo *info = from->xi.QueryDevice(from->display, device->id, &count);
  if (!info) return;
  for (int i = 0; i < info->num_classes; i++) {
    if (info->classes[i]->type == XIGestureClass) device->is_trackpad = true;
    const XIScrollClassInfo *scroll = (const XIScrollClassInfo *)info->classes[i];
    if (scroll->type != XIScrollClass || scroll->increment == 0) continue;
    // A valuator grows as the view goes down, and so as the content goes up.
    fv_x11_scroll_axis axis = {scroll->number, -pixels_per_click / scroll->increment};
    *(scroll->scroll_type == XIScrollTypeVertical ? &device->down : &device->across) = axis;
  }
  from->xi.FreeDeviceInfo(info);
}

fv_x11_device fv_x11_describe_device(const fv_x11_connection *from, int id) {
  fv_x11_device device = {.id = id, .across.valuator = -1, .down.valuator = -1};
  // Xlib would end the program for asking about a device that has just been unplugged.
  XErrorHandler usual = from->x.SetErrorHandler(ignore_error);
  uint32_t pixels_per_click = USUAL_PIXELS_PER_CLICK;
  read_property(from, id, "libinput Scrolling Pixel Distance", &pixels_per_click);
  // Of libinput's devices, only trackpads can be tapped.
  device.reports_lifting = read_property(from, id, "libinput Tapping Enabled", NULL);
  device.is_trackpad = device.reports_lifting || read_property(from, id, "Synaptics Off", NULL);
  read_classes(from, &device, pixels_per_click);
  from->x.SetErrorHandler(usual);
  return device;
}
