// What every helper needs: their confinement, and the libraries that Swift can't call directly.
#pragma once

#include "fv_colour.h"
#include "fv_confinement.h"
#include "fv_jpeg.h"
#include "fv_light.h"
#include "fv_miniature.h"
#include "fv_process.h"
