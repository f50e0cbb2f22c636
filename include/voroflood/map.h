/// A map is a grid of square cells that is laid over the world. Wall maps and floods take one, with
/// an array that has one element a cell.
#ifndef VOROFLOOD_MAP_H
#define VOROFLOOD_MAP_H

#include <voroflood/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most cells along one side of a map.
#define VF_MAX_MAP_SIDE 16384u

/// Cell `(i, j)` is element `j * width + i` of an array. It covers the square from
/// `origin + (i, j) * cell_size` to `origin + (i + 1, j + 1) * cell_size`, and all that lies
/// outside the map is wall.
typedef struct vf_map {
    uint32_t width, height;
    vf_point origin;
    float cell_size; ///< In world units, and above 0.
} vf_map;

#ifdef __cplusplus
}
#endif

#endif
