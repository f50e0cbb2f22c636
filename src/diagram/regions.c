#include "diagram/regions.h"

#include "backend/context.h"
#include "base/input.h"
#include "base/tasks.h"
#include "diagram/diagram.h"
#include "diagram/distance.h"

enum {
    AGENTS_PER_RANGE = 16384
};

vf_status vf_check_regions(const vf_host *host, const vf_region_raster *given,
                           vf_region_raster *raster)
{
    if (!given || !given->regions)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the raster%s NULL",
                       given ? "'s regions are" : " is");
    const uint32_t width = given->grid.width, height = given->grid.height;
    if (width == 0 || height == 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "a raster of %u by %u has no pixels", width,
                       height);
    if (vf_larger(width, height) > VF_MAX_RASTER_SIDE ||
        (uint64_t)width * height > VF_MAX_REGION_PIXELS)
        return VF_FAIL(host, VF_ERROR_LIMIT,
                       "a raster of %u by %u is past the limit of 2^24 a side and 2^28 in all",
                       width, height);

    const size_t stride = given->row_stride ? given->row_stride : width;
    if (stride < width || stride > SIZE_MAX / sizeof *given->regions / height)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "a row stride of %zu does not fit a raster of %u by %u", stride, width,
                       height);

    const vf_rect area = vf_is_zero_rect(given->grid.area)
                             ? (vf_rect){0, 0, (float)width, (float)height}
                             : given->grid.area;
    VF_TRY(vf_check_rect(host, "the raster's area", area));
    *raster = *given;
    raster->row_stride = stride;
    raster->grid.area = vf_canonical_rect(area);
    return VF_OK;
}

typedef struct lookup {
    vf_region_raster raster;
    vf_points agents;
    uint32_t *regions;
} lookup;

static void look_up(void *data, vf_range range)
{
    const lookup batch = *(const lookup *)data;
    for (size_t i = range.begin; i < range.end; i++) {
        vf_pixel pixel;
        const bool is_inside = vf_find_pixel(&batch.raster, vf_point_at(batch.agents, i), &pixel);
        batch.regions[i] =
            is_inside ? vf_region_row(&batch.raster, pixel.y)[pixel.x] : VF_NO_REGION;
    }
}

vf_status vf_regions_locate(vf_context *context, const vf_region_raster *raster, vf_points agents,
                            uint32_t *regions)
{
    if (!context) return VF_FAIL_NULL("context");
    const vf_host *host = &context->host;
    lookup batch = {.agents = agents, .regions = regions};
    VF_TRY(vf_check_regions(host, raster, &batch.raster));
    VF_TRY(vf_check_points(host, "agents", agents, VF_MAX_AGENTS));
    if (!regions && agents.count > 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the agents' regions is NULL");

    vf_parallel_for(host, agents.count, AGENTS_PER_RANGE, look_up, &batch);
    return VF_OK;
}

static float distance_to_site(const vf_diagram *diagram, vf_point point, uint32_t id)
{
    if (id >= vf_site_count_of(diagram)) return INFINITY;
    const vf_point site = vf_sites_of(diagram)[id];
    return vf_is_blank(site) ? INFINITY : vf_site_distance(point, site);
}

vf_status vf_regions_distances(const vf_diagram *diagram, const vf_region_raster *raster,
                               float *distances)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    const vf_host *host = &diagram->context->host;
    VF_TRY(vf_check_host_sites(diagram));
    vf_region_raster pixels;
    VF_TRY(vf_check_regions(host, raster, &pixels));
    if (!distances) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the distances is NULL");

    for (uint32_t y = 0; y < pixels.grid.height; y++)
        for (uint32_t x = 0; x < pixels.grid.width; x++)
            *distances++ = distance_to_site(diagram, vf_raster_point(&pixels, x + 0.5, y + 0.5),
                                            vf_region_row(&pixels, y)[x]);
    return VF_OK;
}
