// The per-pixel loops, and the libraries that Swift can't call directly.
#pragma once

#include "fv_colour.h"
#include "fv_jpeg.h"
#include "fv_miniature.h"
#include "fv_pixels.h"
#include "fv_resampler.h"
#include "fv_sampler.h"
#include "fv_stretch.h"
