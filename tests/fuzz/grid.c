// .npy arrays of regions and of costs.
#include "fuzz/fuzz.h"

#include "io/npy.h"

static void read_grid(const char *path, size_t size, io_grid_kind kind)
{
    io_input input;
    io_grid grid;
    io_error error = {""};
    if (io_input_open(&input, path, &error) && io_read_grid(&input, kind, &grid, &error)) {
        const size_t count = (size_t)grid.width * grid.height;
        require(count > 0 && count < size);
        free(grid.values);
    } else {
        fuzz_refusal(path, &error);
    }
    io_input_close(&input);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *const path = fuzz_file(bytes, size);
    read_grid(path, size, IO_GRID_REGIONS);
    read_grid(path, size, IO_GRID_COSTS);
    return 0;
}
