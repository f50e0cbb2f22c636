// The regions are found a band of rows at a time, and become teams while they are in the cache.
#include "cpu/territory.h"

#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/index.h"

enum {
    BAND_PIXELS = 1 << 20,
    GRAIN_PIXELS = 1 << 15
};

typedef struct territory {
    const vf_snapshot *snapshot;
    vf_canvas band;    ///< It has distances only if there is a reach.
    size_t row_stride; ///< Of the owners.
} territory;

static void name_owners(void *data, vf_range rows)
{
    const territory *map = data;
    const uint8_t *teams = map->snapshot->teams.data;
    const size_t width = map->band.width;
    const float *distances = map->band.out.distances;
    for (size_t y = rows.begin; y < rows.end; y++) {
        const uint32_t *regions = map->band.out.regions + y * width;
        uint8_t *owners = map->band.owners + y * map->row_stride;
        for (size_t x = 0; x < width; x++)
            owners[x] = regions[x] == VF_NO_REGION ? VF_NO_TEAM : teams[regions[x]];
        for (size_t x = 0; x < width && distances; x++)
            if (distances[y * width + x] > map->band.reach) owners[x] = VF_NO_TEAM;
    }
}

vf_status vf_rasterize_owners(const vf_snapshot *snapshot, const vf_canvas *canvas,
                              vf_raster_routine *method)
{
    const size_t width = canvas->width;
    const size_t rows = canvas->method == VF_METHOD_EXACT
                            ? vf_smaller(vf_groups(BAND_PIXELS, width), canvas->height)
                            : canvas->height;
    vf_host *host = snapshot->host;
    vf_scratch *fields;
    VF_TRY(vf_scratch_borrow(host, width * rows, sizeof(uint32_t) + sizeof(float), &fields));

    territory map = {snapshot, *canvas, canvas->row_stride};
    map.band.row_stride = width;
    map.band.out.regions = fields->data;
    if (canvas->reach < VF_MAX_REACH) map.band.out.distances = (float *)fields->data + width * rows;

    vf_status status = VF_OK;
    for (size_t y = 0; y < canvas->height && status == VF_OK; y += rows) {
        map.band.ys = canvas->ys + y;
        map.band.height = (uint32_t)vf_smaller(rows, canvas->height - y);
        map.band.owners = canvas->owners + y * canvas->row_stride;
        status = method(snapshot, &map.band);
        if (status == VF_OK)
            vf_parallel_for(host, map.band.height, vf_groups(GRAIN_PIXELS, width), name_owners,
                            &map);
    }
    vf_scratch_return(host, fields);
    return status;
}
