// The loops over every pixel or byte. They parse nothing.
#pragma once

#include "fv_blur.h"
#include "fv_fingerprint.h"
#include "fv_outline.h"
#include "fv_pixels.h"
#include "fv_resampler.h"
#include "fv_sampler.h"
#include "fv_stretch.h"
#include "fv_swatch.h"
