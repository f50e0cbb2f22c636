#include "flood/reading.h"

#include "base/input.h"

enum {
    SHARE_SIZE = 8192
};

static vf_status read_fields(vf_reading read, size_t count, const vf_flood_fields *out)
{
    if (!out) return VF_FAIL(read.flood->host, VF_ERROR_ARGUMENT, "the flood's fields are NULL");
    read.out = *out;
    vf_parallel_for(read.flood->host, count, SHARE_SIZE,
                    VF_CHOOSE_VARIANT(vf_read_flood, read.flood->simd), &read);
    return VF_OK;
}

vf_status vf_flood_locate(const vf_flood *flood, vf_points agents, const vf_flood_fields *out)
{
    if (!flood) return VF_ERROR_ARGUMENT;
    VF_TRY(vf_check_points(flood->host, "agents", agents, VF_MAX_AGENTS));
    return read_fields((vf_reading){flood, .agents = agents}, agents.count, out);
}

vf_status vf_flood_read(const vf_flood *flood, const vf_window *cells, const vf_flood_fields *out)
{
    if (!flood) return VF_ERROR_ARGUMENT;
    const vf_window window =
        cells ? *cells : (vf_window){0, 0, flood->map.width, flood->map.height};
    VF_TRY(vf_check_cells(flood, window));
    return read_fields((vf_reading){flood, .window = window}, (size_t)window.width * window.height,
                       out);
}
