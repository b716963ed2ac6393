// What the server knows of a device that scrolls.
#pragma once
#include "connection.h"

typedef struct {
  /// The number of its valuator, or -1.
  int valuator;
  /// The pixels that the content moves for each of the valuator's units.
  double pixels;
} fv_x11_scroll_axis;

typedef struct {
  int id;
  bool is_trackpad;
  /// Whether its driver tells when the fingers lift, by a scroll of no length.
  bool reports_lifting;
  fv_x11_scroll_axis across, down;
} fv_x11_device;

/// One that has gone is no trackpad.
fv_x11_device fv_x11_describe_device(const fv_x11_connection *connection, int id);
