#include "io/grid.h"

#include "io/npy.h"

#include <voroflood/map.h>
#include <voroflood/regions.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static bool size_grid(const io_npy *array, io_grid_kind kind, io_grid *grid, io_error *error)
{
    const uint64_t rows = array->rows, columns = array->columns;
    const uint32_t longest = kind == IO_GRID_COSTS ? VF_MAX_MAP_SIDE : VF_MAX_RASTER_SIDE;
    if (rows == 0 || columns == 0 || rows > longest || columns > longest ||
        rows * columns > VF_MAX_REGION_PIXELS)
        return IO_FAIL(error,
                       "%s has the shape (%" PRIu64 ", %" PRIu64
                       "), but a side must be from 1 to %u, with at most %u elements in all",
                       array->input->name, rows, columns, longest, VF_MAX_REGION_PIXELS);
    const uint64_t needed = rows * columns * array->element_size;
    const uint64_t left = io_input_max_remaining(array->input);
    if (needed > left)
        return IO_FAIL(error,
                       "%s is cut short: its shape (%" PRIu64 ", %" PRIu64 ") takes %" PRIu64
                       " bytes, but only %" PRIu64 " follow its header",
                       array->input->name, rows, columns, needed, left);
    *grid = (io_grid){malloc((size_t)(rows * columns) * sizeof(float)), (uint32_t)columns,
                      (uint32_t)rows};
    return grid->values || IO_FAIL(error, "not enough memory to read %s", array->input->name);
}

// Returns what is wrong with the value, or NULL.
static const char *store(io_grid *grid, io_grid_kind kind, size_t index, double value)
{
    if (kind == IO_GRID_COSTS) {
        if (isfinite(value) && fabs(value) > FLT_MAX) return "is too large; a wall is infinite";
        ((float *)grid->values)[index] = (float)value;
    } else {
        if (!(value >= -1 && value <= VF_NO_REGION && value == floor(value)))
            return "is not a region: those are whole numbers below 2^32, or -1 for none";
        ((uint32_t *)grid->values)[index] = value < 0 ? VF_NO_REGION : (uint32_t)value;
    }
    return NULL;
}

static bool read_values(io_npy *array, io_grid_kind kind, io_grid *grid, io_error *error)
{
    while (io_npy_has_next(array)) {
        io_npy_element at;
        if (!io_npy_next(array, &at, error)) return false;
        const char *fault = store(grid, kind, (size_t)(at.row * grid->width + at.column), at.value);
        if (fault)
            return IO_FAIL(error, "%s, row %" PRIu64 ", column %" PRIu64 ": %.10g %s",
                           array->input->name, at.row, at.column, at.value, fault);
    }
    return true;
}

bool io_read_grid(io_input *input, io_grid_kind kind, io_grid *grid, io_error *error)
{
    *grid = (io_grid){.values = NULL};
    if (!io_is_npy(input)) return IO_FAIL(error, "%s is not a .npy array", input->name);

    io_npy array;
    if (io_npy_open(&array, input, error) && size_grid(&array, kind, grid, error) &&
        read_values(&array, kind, grid, error))
        return true;
    free(grid->values);
    *grid = (io_grid){.values = NULL};
    return false;
}
