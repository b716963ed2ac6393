// A baseline JPEG at an eighth of its size, where each pixel is one block's DC term.
#pragma once

#include <stdio.h>

#include <jpeglib.h>

#include "fv_jpeg.h"

/// `jpeg` has read the header, and the scan begins at `offset`. False, with nothing pushed, for any
/// other kind of JPEG and for any fault.
bool fv_jpeg_push_averages(const struct jpeg_decompress_struct *jpeg, fv_jpeg_job job,
                           size_t offset, fv_resampler *resampler);
