// What the readers of the two kinds of map share.
#ifndef VF_IO_MAP_FORMATS_H
#define VF_IO_MAP_FORMATS_H

#include "io/input.h"
#include "io/map.h"

/// Checks the size that a header claims, and takes memory for it.
bool io_size_map(const io_input *input, uint64_t width, uint64_t height, io_map *map,
                 io_error *error);

bool io_is_png(const io_input *input);
bool io_take_png_map(io_input *input, io_map *map, io_error *error);

#endif
