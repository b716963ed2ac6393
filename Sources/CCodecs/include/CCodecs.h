// The libraries that only the general helper loads. Their GLib types and variadic calls stay in C.
#pragma once

#include <libheif/heif.h>

#include "fv_avif.h"
#include "fv_gif.h"
#include "fv_interlaced_png.h"
#include "fv_jxl.h"
#include "fv_pixbuf.h"
#include "fv_raw.h"
#include "fv_svg.h"
#include "fv_vips.h"
#include "fv_webp.h"
#include "fv_whole.h"
