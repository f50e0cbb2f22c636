// Which team holds each pixel.
#ifndef VF_CPU_TERRITORY_H
#define VF_CPU_TERRITORY_H

#include "cpu/routines.h"

/// Fills `canvas->owners` from the regions that `method` finds.
vf_status vf_rasterize_owners(const vf_snapshot *snapshot, const vf_canvas *canvas,
                              vf_raster_routine *method);

#endif
