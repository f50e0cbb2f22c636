// The whole picture's heights as one GeoTIFF of floats in metres, written a block at a time.
#ifndef PROGRAMS_BAKE_GEOTIFF_H
#define PROGRAMS_BAKE_GEOTIFF_H

#include "bake/world.h"

/// The output must be a file that can seek.
bake_writer bake_write_geotiff;

#endif
