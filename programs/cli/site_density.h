// Where `sites` may place its sites, and how thickly: what --density and --clip say, as one raster.
#ifndef PROGRAMS_CLI_SITE_DENSITY_H
#define PROGRAMS_CLI_SITE_DENSITY_H

#include "app/world.h"
#include "clip/shape.h"
#include "io/npy.h"

/// Reads floats from a PNG, whose brightness they are, or a .npy array. Row 0 is at the lowest y.
bool cli_read_density(const char *path, io_grid *density, io_error *error);

/// Replaces a density, which may have no values, with one over the frame's bounds that is 0 at each
/// pixel whose centre is outside the shape. About `pixels_inside` or more are inside, within a
/// limit of 2^24 in all.
bool cli_clip_density(clip_shape *shape, const io_frame *frame, size_t pixels_inside,
                      io_grid *density, io_error *error);

/// A pixel on the outline is partly outside. This moves the sites that landed there into the shape.
bool cli_move_inside(clip_shape *shape, const io_frame *frame, io_grid density, app_points sites,
                     io_error *error);

#endif
