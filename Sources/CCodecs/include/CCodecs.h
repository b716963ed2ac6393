// The libraries that only the helper loads. Their GLib types and variadic calls stay in C.
#pragma once

#include <libheif/heif.h>

#include "fv_avif.h"
#include "fv_bmp.h"
#include "fv_gif.h"
#include "fv_interlaced_png.h"
#include "fv_process.h"
#include "fv_svg.h"
#include "fv_vips.h"
#include "fv_webp.h"
