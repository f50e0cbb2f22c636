// Lays the grid that the steps share, and runs them in order.
#include "terrain/plan/draft.h"

#include "base/numbers.h"

static vf_status lay_grid(vf_draft *draft)
{
    vf_terrain *terrain = draft->terrain;
    const vf_point extent = draft->options->extent;
    const double longer = vf_greater(extent.x, extent.y), size = draft->options->plan_size;
    const uint32_t columns = (uint32_t)ceil(extent.x / longer * size);
    const uint32_t rows = (uint32_t)ceil(extent.y / longer * size);
    const size_t count = (size_t)columns * rows;
    draft->grid = (vf_lattice){columns, rows, columns * rows};
    draft->side = sqrtf((float)count);
    terrain->cell_size = (float)(longer / size);
    terrain->shape.columns = columns;
    terrain->shape.rows = rows;

    // One array of each size of element, which is then shared out.
    uint32_t *ids = vf_draft_array(draft, 5 * count, sizeof *ids);
    float *fields = ids ? vf_draft_array(draft, 7 * count, sizeof *fields) : NULL;
    vf_point *pairs = fields ? vf_draft_array(draft, 2 * count, sizeof *pairs) : NULL;
    uint64_t *heap = pairs ? vf_draft_array(draft, count, sizeof *heap) : NULL;
    if (!heap) return VF_ERROR_MEMORY;
    draft->owners = ids;
    draft->drainage = (vf_drainage){ids + count, ids + 2 * count, 0, fields, heap};
    draft->coast = fields + count;
    draft->lift = fields + 2 * count;
    draft->heights = fields + 3 * count;
    for (size_t i = 0; i < 3; i++) draft->spares[i] = fields + (4 + i) * count;
    for (size_t i = 0; i < 2; i++) draft->labels[i] = ids + (3 + i) * count;
    draft->places = pairs;
    draft->noise = pairs + count;
    return VF_OK;
}

vf_status vf_plan_terrain(vf_terrain *terrain)
{
    static vf_status (*const steps[])(vf_draft *) = {
        lay_grid,        vf_plan_regions,  vf_plan_landmass, vf_plan_relief,
        vf_plan_climate, vf_plan_features, vf_plan_rivers,   vf_plan_towns,
        vf_plan_roads,   vf_plan_lines,    vf_plan_names};
    vf_draft draft = {.terrain = terrain,
                      .context = terrain->context,
                      .host = &terrain->context->host,
                      .options = &terrain->options};

    vf_status status = VF_OK;
    for (uint32_t i = 0; i < VF_COUNT_OF(steps) && status == VF_OK; i++) {
        // Each step has numbers of its own, so that a setting of one does not reshuffle the next.
        draft.random = (vf_random){(uint64_t)terrain->options.seed << 32 | i};
        status = steps[i](&draft);
    }
    vf_draft_release(&draft);
    return status;
}
