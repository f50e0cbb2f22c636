// Finds oceans, lakes, islands and mountain ranges, as connected sets of cells.
#include "terrain/plan/draft.h"

#include <voroflood/shapes.h>

// A feature has at least this share of the cells. Anything smaller is a rock or a pond.
#define LEAST_SHARE 4e-5f
#define LEAST_RANGE_SHARE 1e-3f

#define UNSEEN (VF_NO_REGION - 1)

typedef struct survey {
    const float *depths; ///< How far inside its set a cell is. The sign tells the two kinds apart.
    uint32_t *labels, *queue;
} survey;

typedef struct piece {
    uint32_t cell_count, innermost;
    bool reaches_edge;
} piece;

// How well a label would fit at a cell. An island's leaves the mountains to their own.
static float room_at(const vf_draft *draft, const survey *found, uint32_t cell)
{
    const float to_edge = vf_distance_to_edge(draft->grid, vf_cell_centre(draft->grid, cell));
    const float depth = found->depths[cell];
    const float altitude = depth > 0 ? draft->heights[cell] / vf_headroom(draft) : 0;
    const float room = vf_lesser(fabsf(depth), to_edge);
    return room > 2 ? 2 + room / (1 + 30 * altitude) : room;
}

// Leaves the piece's cells in the queue.
static piece gather(const vf_draft *draft, const survey *found, uint32_t first)
{
    const vf_lattice grid = draft->grid;
    const bool side = found->depths[first] < 0;
    piece made = {.cell_count = 1, .innermost = first};
    float most_room = 0;
    found->queue[0] = first;
    found->labels[first] = VF_NO_REGION;
    for (uint32_t done = 0; done < made.cell_count; done++) {
        const uint32_t cell = found->queue[done];
        const float room = room_at(draft, found, cell);
        if (room > most_room) {
            most_room = room;
            made.innermost = cell;
        }
        const vf_ring ring = vf_ring_of(grid, cell);
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t next = ring.cells[i];
            made.reaches_edge |= next == VF_NO_CELL;
            if (next == VF_NO_CELL || found->labels[next] != UNSEEN ||
                (found->depths[next] < 0) != side)
                continue;
            found->labels[next] = VF_NO_REGION;
            found->queue[made.cell_count++] = next;
        }
    }
    return made;
}

static vf_status label_pieces(vf_draft *draft, const survey *found, bool are_ranges)
{
    const vf_lattice grid = draft->grid;
    vf_terrain *terrain = draft->terrain;
    const float least = (float)grid.count * (are_ranges ? LEAST_RANGE_SHARE : LEAST_SHARE);
    for (size_t i = 0; i < grid.count; i++)
        found->labels[i] = are_ranges && found->depths[i] >= 0 ? VF_NO_REGION : UNSEEN;

    for (uint32_t cell = 0; cell < grid.count; cell++) {
        if (found->labels[cell] != UNSEEN) continue;
        const piece made = gather(draft, found, cell);
        if ((float)made.cell_count < vf_greater(least, 6)) continue;
        for (size_t i = 0; i < made.cell_count; i++)
            found->labels[found->queue[i]] = terrain->features.count;

        vf_terrain_feature *feature =
            vf_array_append(draft->host, &terrain->features, 1, sizeof *feature);
        if (!feature) return VF_ERROR_MEMORY;
        const vf_feature_kind water = made.reaches_edge ? VF_FEATURE_OCEAN : VF_FEATURE_LAKE;
        feature->kind = are_ranges                ? VF_FEATURE_RANGE
                        : found->depths[cell] < 0 ? water
                                                  : VF_FEATURE_ISLAND;
        feature->position = vf_metres_of(draft, made.innermost);
        feature->area = (float)made.cell_count * terrain->cell_size * terrain->cell_size;
    }
    return VF_OK;
}

// A range takes in the valleys between its peaks.
static vf_status measure_ranges(vf_draft *draft, uint32_t *painted, float *depths)
{
    const vf_lattice grid = draft->grid;
    const float level = draft->options->mountain_level - draft->options->sea_level;
    for (size_t i = 0; i < grid.count; i++) depths[i] = draft->heights[i] >= level ? 1.0f : 0.0f;
    vf_blur(grid, depths, (uint32_t)(draft->side / 128), draft->spares[2]);
    for (size_t i = 0; i < grid.count; i++)
        painted[i] = depths[i] > 0.3f && draft->heights[i] >= 0 ? 0 : VF_NO_REGION;
    const vf_region_raster raster = {
        .regions = painted, .width = grid.columns, .height = grid.rows};
    return vf_shapes_signed_distances(draft->context, &raster, depths);
}

// At the shore, a site can be on land in a cell of water, or the other way round.
static uint32_t feature_of(const vf_draft *draft, const vf_terrain_region *region,
                           const uint32_t *labels)
{
    const bool is_sea = region->height < draft->options->sea_level;
    const uint32_t cell = vf_cell_under(draft, region->site);
    if ((draft->coast[cell] < 0) == is_sea) return labels[cell];
    const vf_ring ring = vf_ring_of(draft->grid, cell);
    for (size_t i = 0; i < 8; i++)
        if (ring.cells[i] != VF_NO_CELL && (draft->coast[ring.cells[i]] < 0) == is_sea)
            return labels[ring.cells[i]];
    return VF_NO_REGION;
}

vf_status vf_plan_features(vf_draft *draft)
{
    survey found = {draft->coast, draft->labels[0], draft->labels[1]};
    VF_TRY(label_pieces(draft, &found, false));
    for (size_t id = 0; id < draft->region_count; id++)
        draft->regions[id].feature = feature_of(draft, &draft->regions[id], found.labels);

    VF_TRY(measure_ranges(draft, found.labels, draft->spares[0]));
    found.depths = draft->spares[0];
    VF_TRY(label_pieces(draft, &found, true));
    for (size_t id = 0; id < draft->region_count; id++)
        draft->regions[id].range = found.labels[vf_cell_under(draft, draft->regions[id].site)];
    return VF_OK;
}
