// A board's raster. An exact one has the screen's pixels, and is filled again for each view. The
// other methods fill whole rasters only, so theirs cover the bounds and show their pixels up close.
#ifndef VIEWER_BOARD_CANVAS_H
#define VIEWER_BOARD_CANVAS_H

#include "desk.h"

enum {
    CANVAS_PASSES = 9 ///< That a jump flood takes to finish.
};

typedef enum canvas_method {
    CANVAS_EXACT,
    CANVAS_JUMP_FLOOD,
    CANVAS_ORGANIC
} canvas_method;

typedef struct canvas {
    int method;
    float passes;
    float growth; ///< How far organic regions have come, from 0 to 1.
    uint32_t seed;

    uint64_t revision; ///< Of the sites that it shows, or 0 to have it filled again.
    sheet grid;
    list regions, distances, borders;
    list colours;      ///< What is drawn, if that is not the regions.
    list wrong_points; ///< Where a finished jump flood differs from the exact raster.
    size_t wrong_count, reached_count;
    float last_arrival;
} canvas;

struct board;

/// Fills the raster if it is out of date, and makes it the desk's field.
bool canvas_show(struct board *owner);

/// The region that the raster gives a point.
uint32_t canvas_region_at(struct board *owner, vf_point point);

void canvas_free(canvas *raster);

#endif
