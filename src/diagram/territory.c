// Which team holds each pixel. Any back end finds the regions, a band of rows at a time, and they
// become teams while they are in the cache.
#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/routines.h"
#include "diagram/canvas.h"
#include "diagram/diagram.h"
#include "shared/exact.h"

enum {
    BAND_PIXELS = 1 << 20,
    GRAIN_PIXELS = 1 << 15
};

typedef struct territory {
    const vf_snapshot *snapshot;
    vf_canvas band; ///< It has distances only if there is a reach.
    float reach;
    uint8_t *owners; ///< From the band's first row.
    size_t row_stride;
} territory;

// Only a pixel on the rim needs its moved point, and exact arithmetic.
static bool is_in_reach(const territory *map, size_t x, size_t y)
{
    const size_t pixel = y * map->band.width + x;
    const float distance = map->band.out.distances[pixel];
    if (distance * VF_TIE_MARGIN < map->reach) return true;
    if (distance > map->reach * VF_TIE_MARGIN) return false;

    const vf_snapshot *snapshot = map->snapshot;
    const vf_point centre = {map->band.xs[x], map->band.ys[y]}, *sites = snapshot->sites.data;
    vf_point moved;
    vf_routines_of(snapshot->context)
        ->move(NULL, &snapshot->noise, (vf_points){&centre.x, 1, 0}, centre, &moved);
    return vf_is_within(moved, sites[map->band.out.regions[pixel]], map->reach);
}

static void name_owners(void *data, vf_share rows)
{
    const territory *map = data;
    const uint8_t *teams = map->snapshot->teams.data;
    const size_t width = map->band.width;
    for (size_t y = rows.begin; y < rows.end; y++) {
        const uint32_t *regions = map->band.out.regions + y * width;
        uint8_t *owners = map->owners + y * map->row_stride;
        for (size_t x = 0; x < width; x++)
            owners[x] = regions[x] == VF_NO_REGION ? VF_NO_TEAM : teams[regions[x]];
        for (size_t x = 0; x < width && map->band.out.distances; x++)
            if (!is_in_reach(map, x, y)) owners[x] = VF_NO_TEAM;
    }
}

static vf_status paint_teams(vf_snapshot *snapshot, const vf_canvas *canvas, float reach,
                             uint8_t *owners)
{
    const size_t width = canvas->width;
    const size_t rows = canvas->method == VF_METHOD_EXACT
                            ? vf_smaller(vf_groups(BAND_PIXELS, width), canvas->height)
                            : canvas->height;
    vf_host *host = &snapshot->context->host;
    vf_scratch *fields;
    VF_TRY(vf_scratch_borrow(host, width * rows, sizeof(uint32_t) + sizeof(float), &fields));

    territory map = {snapshot, *canvas, reach, NULL, canvas->row_stride};
    map.band.row_stride = width;
    map.band.out.regions = fields->data;
    if (reach < VF_MAX_REACH) map.band.out.distances = (float *)fields->data + width * rows;

    vf_status status = VF_OK;
    for (size_t y = 0; y < canvas->height && status == VF_OK; y += rows) {
        map.band.ys = canvas->ys + y;
        map.band.height = (uint32_t)vf_smaller(rows, canvas->height - y);
        map.owners = owners + y * canvas->row_stride;
        status = vf_paint(snapshot, &map.band);
        if (status == VF_OK)
            vf_parallel_for(host, map.band.height, vf_groups(GRAIN_PIXELS, width), name_owners,
                            &map);
    }
    vf_scratch_return(host, fields);
    return status;
}

vf_status vf_diagram_rasterize_teams(vf_diagram *diagram, const vf_raster_options *options,
                                     float reach, uint8_t *owners)
{
    if (!diagram) return VF_ERROR_ARGUMENT;
    vf_host *host = &diagram->context->host;
    if (!owners) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the array of owners is NULL");
    VF_TRY(vf_check_host_sites(diagram));
    VF_TRY(vf_check_reach(host, reach, &reach));

    vf_canvas canvas;
    VF_TRY(vf_canvas_open(diagram, options, &canvas));
    const vf_status status = paint_teams(diagram->snapshot, &canvas, reach, owners);
    vf_scratch_return(host, canvas.centres);
    return status;
}
