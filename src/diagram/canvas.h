// A raster call once it is checked: the same for every back end.
#ifndef VF_DIAGRAM_CANVAS_H
#define VF_DIAGRAM_CANVAS_H

#include "base/memory.h"
#include "shared/frames.h"

#include <voroflood/raster.h>

/// How far a canvas's coordinates can be read past each end, where they repeat the last one.
#define VF_CANVAS_PADDING 64

/// The pixels to fill, which may be a window of the raster.
typedef struct vf_canvas {
    uint32_t width, height;
    const float *xs, *ys; ///< The canonical x of each column and y of each row.
    vf_scratch *centres;  ///< Holds them.
    vf_fields out;
    size_t row_stride;

    vf_raster_method method;
    vf_frame flood_frame;
    uint32_t flood_passes;
} vf_canvas;

typedef struct vf_snapshot vf_snapshot;

/// Checks the options and places the pixels. The caller sets `out`, and returns `centres`.
vf_status vf_canvas_open(const vf_diagram *diagram, const vf_raster_options *options,
                         vf_canvas *canvas);

/// Fills `canvas->out`, on the back end that suits.
vf_status vf_paint(vf_snapshot *snapshot, const vf_canvas *canvas);

#endif
