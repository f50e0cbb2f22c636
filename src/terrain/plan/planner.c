// Runs the planning steps in order, and holds the helpers that they share.
#include "terrain/plan/planner.h"

#include "base/numbers.h"

#include <voroflood/shapes.h>

// Noise is taken from a diagram's warp, whose offsets must be large enough to survive rounding when
// added to a position.
#define NOISE_AMPLITUDE 64.0f

// The header of one allocation in the planner's arena. The data starts on the next cache line.
typedef struct vf_arena_block {
    struct vf_arena_block *next;
    size_t size;
} vf_arena_block;

void *vf_planner_allocate(vf_planner *planner, size_t count, size_t element_size)
{
    const size_t size = VF_CACHE_LINE + count * element_size;
    vf_arena_block *block = vf_allocate(planner->host, size);
    if (!block) return NULL;
    *block = (vf_arena_block){planner->arena, size};
    planner->arena = block;
    return (char *)block + VF_CACHE_LINE;
}

static void release_arena(vf_planner *planner)
{
    while (planner->arena) {
        vf_arena_block *block = planner->arena;
        planner->arena = block->next;
        vf_release(planner->host, block, block->size);
    }
}

vf_status vf_generate_noise(vf_planner *planner, float wavelength, uint32_t octaves)
{
    vf_diagram_options options = vf_diagram_options_default();
    options.warp =
        (vf_warp){NOISE_AMPLITUDE, wavelength, octaves, vf_random_bits(&planner->random)};
    vf_diagram *diagram;
    VF_TRY(vf_diagram_create(planner->context, &options, &diagram));
    const vf_points positions = {&planner->positions->x, planner->grid.count, 0};
    const vf_status status = vf_diagram_warp(diagram, positions, planner->noise);
    vf_diagram_destroy(diagram);

    for (size_t i = 0; i < positions.count; i++) {
        planner->noise[i].x = (planner->noise[i].x - planner->positions[i].x) / NOISE_AMPLITUDE;
        planner->noise[i].y = (planner->noise[i].y - planner->positions[i].y) / NOISE_AMPLITUDE;
    }
    return status;
}

vf_status vf_warp_positions(vf_planner *planner, float amplitude, float wavelength)
{
    for (uint32_t i = 0; i < planner->grid.count; i++)
        planner->positions[i] = vf_cell_centre(planner->grid, i);
    if (amplitude == 0) return VF_OK;

    VF_TRY(vf_generate_noise(planner, wavelength, 4));
    for (size_t i = 0; i < planner->grid.count; i++) {
        planner->positions[i].x += amplitude * planner->noise[i].x;
        planner->positions[i].y += amplitude * planner->noise[i].y;
    }
    return VF_OK;
}

vf_status vf_measure_coast(vf_planner *planner, const float *field)
{
    const vf_lattice grid = planner->grid;
    uint32_t *sea = planner->labels[0];
    for (size_t i = 0; i < grid.count; i++) sea[i] = field[i] < 0 ? 0 : VF_NO_REGION;
    const vf_region_raster raster = {.regions = sea,
                                     .grid = {.width = grid.columns, .height = grid.rows}};
    VF_TRY(vf_regions_signed_distances(planner->context, &raster, planner->coast));

    // With no coast at all the distances are infinite.
    for (size_t i = 0; i < grid.count; i++)
        planner->coast[i] = vf_clamped(planner->coast[i], -planner->side, planner->side);
    return VF_OK;
}

void vf_rasterize_region_values(const vf_planner *planner, const float *values, float *field)
{
    for (size_t i = 0; i < planner->grid.count; i++) field[i] = values[planner->owners[i]];
    const float region_cells = planner->side / sqrtf((float)planner->region_count);
    vf_blur(planner->grid, field, (uint32_t)(1 + region_cells * 0.3f), planner->scratch[2]);
}

void vf_resample_picture(const vf_planner *planner, vf_pixel_grid grid,
                         float (*read)(const vf_terrain_options *, size_t pixel), float *field)
{
    const float cell = planner->terrain->cell_size;
    const vf_rect area = grid.area;
    const vf_point scale = {(float)grid.width / (area.max_x - area.min_x),
                            (float)grid.height / (area.max_y - area.min_y)};
    for (size_t i = 0; i < planner->grid.count; i++) {
        const vf_point at = planner->positions[i];
        const float x =
            vf_clamped((at.x * cell - area.min_x) * scale.x - 0.5f, 0, (float)(grid.width - 1));
        const float y =
            vf_clamped((at.y * cell - area.min_y) * scale.y - 0.5f, 0, (float)(grid.height - 1));
        const uint32_t column = (uint32_t)x, row = (uint32_t)y;
        float around[4];
        for (uint32_t k = 0; k < 4; k++)
            around[k] =
                read(planner->options, vf_smaller(row + k / 2, grid.height - 1) * grid.width +
                                           vf_smaller(column + k % 2, grid.width - 1));
        field[i] = vf_sample_bilinear((vf_lattice){2, 2, 4}, around,
                                      (vf_point){x - (float)column + 0.5f, y - (float)row + 0.5f});
    }
}

vf_status vf_measure_ground(vf_planner *planner, vf_points points, float **heights)
{
    *heights = vf_planner_allocate(planner, points.count, sizeof **heights);
    if (!*heights) return VF_ERROR_MEMORY;
    return vf_terrain_sample(planner->terrain, points, &(vf_terrain_layers){.heights = *heights});
}

static vf_status allocate_grid(vf_planner *planner)
{
    vf_terrain *terrain = planner->terrain;
    const vf_point extent = planner->options->extent;
    const double longer = vf_greater(extent.x, extent.y), size = planner->options->plan_size;
    const uint32_t columns = (uint32_t)ceil(extent.x / longer * size);
    const uint32_t rows = (uint32_t)ceil(extent.y / longer * size);
    const size_t count = (size_t)columns * rows;
    planner->grid = (vf_lattice){columns, rows, columns * rows};
    planner->side = sqrtf((float)count);
    terrain->cell_size = (float)(longer / size);
    terrain->shape.columns = columns;
    terrain->shape.rows = rows;

    // One allocation for each type of element, divided among the fields.
    uint32_t *ids = vf_planner_allocate(planner, 6 * count, sizeof *ids);
    float *fields = ids ? vf_planner_allocate(planner, 8 * count, sizeof *fields) : NULL;
    vf_point *pairs = fields ? vf_planner_allocate(planner, 2 * count, sizeof *pairs) : NULL;
    uint64_t *heap = pairs ? vf_planner_allocate(planner, count, sizeof *heap) : NULL;
    if (!heap) return VF_ERROR_MEMORY;
    planner->owners = ids;
    planner->drainage = (vf_drainage){ids + count, ids + 2 * count, 0, fields, heap, false};
    planner->lakes = ids + 5 * count;
    planner->coast = fields + count;
    planner->uplift = fields + 2 * count;
    planner->heights = fields + 3 * count;
    planner->fresh_water = fields + 7 * count;
    for (size_t i = 0; i < 3; i++) planner->scratch[i] = fields + (4 + i) * count;
    for (size_t i = 0; i < 2; i++) planner->labels[i] = ids + (3 + i) * count;
    planner->positions = pairs;
    planner->noise = pairs + count;
    return VF_OK;
}

vf_status vf_plan_terrain(vf_terrain *terrain)
{
    static vf_status (*const steps[])(vf_planner *) = {
        allocate_grid,   vf_plan_regions,  vf_plan_landmass, vf_plan_uplift, vf_plan_relief,
        vf_plan_climate, vf_plan_features, vf_plan_rivers,   vf_plan_towns,  vf_plan_roads,
        vf_plan_grading, vf_plan_realms,   vf_plan_names};
    vf_planner planner = {.terrain = terrain,
                          .context = terrain->context,
                          .host = &terrain->context->host,
                          .options = &terrain->options};

    vf_status status = VF_OK;
    for (uint32_t i = 0; i < VF_COUNT_OF(steps) && status == VF_OK; i++) {
        // Each step has its own random stream, so that one's settings do not change the next one's.
        planner.random = (vf_random){(uint64_t)terrain->options.seed << 32 | i};
        status = steps[i](&planner);
    }
    release_arena(&planner);
    return status;
}
