// Reads a flood in blocks, in three passes: find the cells, fetch them, and write each field.
// Separate passes let the loads overlap, and the compiler vectorise the rest.
#include "base/input.h"
#include "base/numbers.h"
#include "flood/field.h"
#include "record/streaming.h"
#include "simd/lanes.h"

enum {
    BLOCK_SIZE = 128
};

typedef struct block {
    size_t first, count;
    vf_point agents[BLOCK_SIZE];
    int32_t columns[BLOCK_SIZE], rows[BLOCK_SIZE];
    uint32_t indexes[BLOCK_SIZE];
    vf_flood_cell cells[BLOCK_SIZE];
} block;

// Plain scaling finds an agent's cell, unless it is off the map or within rounding of an edge.
static void find_agents(const vf_read_job *read, block *work)
{
    const vf_map_cells map = read->field->map;
    const double slack = map.has_exact_edges ? 0 : vf_rounding_slack(&map);
    vf_point *agents = work->agents;
    for (size_t i = 0; i < work->count; i++) agents[i] = vf_point_at(read->agents, work->first + i);
    for (size_t i = 0; i < work->count; i++) agents[i] = vf_flushed_point(agents[i]);

    const double inverse = 1 / map.transform.scale;
    vf_vec2 positions[BLOCK_SIZE];
    for (size_t i = 0; i < work->count; i++) {
        const vf_vec2 offset = vf_vector_to(map.transform.origin, vf_to_vec2(agents[i]));
        positions[i] = (vf_vec2){vf_clamp_double(offset.x * inverse, 0, map.width),
                                 vf_clamp_double(offset.y * inverse, 0, map.height)};
    }
    int32_t is_inside[BLOCK_SIZE], all_are_inside = 1;
    for (size_t i = 0; i < work->count; i++) {
        const int32_t column = work->columns[i] = (int32_t)positions[i].x,
                      row = work->rows[i] = (int32_t)positions[i].y;
        work->indexes[i] = (uint32_t)(row * map.width + column);
        is_inside[i] = (fabs(positions[i].x - column - 0.5) < 0.5 - slack) &
                       (fabs(positions[i].y - row - 0.5) < 0.5 - slack);
        all_are_inside &= is_inside[i];
    }
    for (size_t i = 0; i < work->count && !all_are_inside; i++) {
        if (is_inside[i]) continue;
        vf_cell_xy place;
        const bool is_open = vf_find_open_cell(&map, vf_position_of(&map, agents[i]), &place);
        work->columns[i] = is_open ? place.x : 0;
        work->rows[i] = is_open ? place.y : 0;
        work->indexes[i] = is_open ? vf_cell_index(&map, place) : (uint32_t)vf_cell_count(&map);
    }
}

static void find_window(const vf_read_job *read, block *work)
{
    const vf_cell_rect rect = read->window;
    const size_t width = (size_t)vf_cell_rect_width(rect);
    vf_cell_xy place = {rect.min.x + (int32_t)(work->first % width),
                        rect.min.y + (int32_t)(work->first / width)};
    for (size_t i = 0; i < work->count; i++) {
        work->columns[i] = place.x;
        work->rows[i] = place.y;
        work->indexes[i] = vf_cell_index(&read->field->map, place);
        if (place.x++ == rect.max.x) place = (vf_cell_xy){rect.min.x, place.y + 1};
    }
}

static void fetch_cells(const vf_flow_field *field, block *work)
{
    const vf_flood_cell *cells = field->cells.data;
    for (size_t i = 0; i < work->count; i++) work->cells[i] = cells[work->indexes[i]];
}

static void write_regions(const block *work, uint32_t *regions)
{
    for (size_t i = 0; i < work->count; i++) regions[i] = work->cells[i].owner;
}

static void write_costs(const vf_flow_field *field, const block *work, float *costs)
{
    const double scales[] = {field->map.transform.scale / VF_TICKS_PER_CELL, INFINITY};
    for (size_t i = 0; i < work->count; i++) {
        const int64_t cost = work->cells[i].cost;
        costs[i] = (float)((double)cost * scales[cost == VF_UNREACHED]);
    }
}

// Both kinds of direction are worked out and a mask picks one, since no branch could be predicted.
static void write_directions(const vf_flow_field *field, const block *work, vf_point *directions)
{
    vf_cell_rect targets[BLOCK_SIZE];
    vf_cell_xy steps[BLOCK_SIZE];
    int32_t in_sight[BLOCK_SIZE];
    for (size_t i = 0; i < work->count; i++) {
        const vf_flood_cell *cell = &work->cells[i];
        in_sight[i] = -(cell->state == VF_CELL_IN_SIGHT);
        targets[i] = vf_source_of(field, cell->owner & (uint32_t)in_sight[i])->target;
        steps[i] = vf_step_offset(cell->step);
    }
    for (size_t i = 0; i < work->count; i++) {
        const vf_cell_xy place = {work->columns[i], work->rows[i]};
        const vf_cell_xy aim = vf_cell_rect_clamp(targets[i], place);
        const int32_t x = ((aim.x - place.x) & in_sight[i]) - (steps[i].x & ~in_sight[i]);
        const int32_t y = ((aim.y - place.y) & in_sight[i]) - (steps[i].y & ~in_sight[i]);
        const float length = sqrtf((float)vf_max_int(x * x + y * y, 1));
        directions[i] = (vf_point){(float)x / length, (float)y / length};
    }
}

static void write_links(const vf_flow_field *field, const block *work, uint32_t *links)
{
    for (size_t i = 0; i < work->count; i++)
        links[i] = work->cells[i].step == VF_LINK_STEP ? vf_link_taken(field, work->indexes[i])->id
                                                       : VF_NO_LINK;
}

// Beside a wall or a link, an agent's fields depend on where in its cell it stands.
static void guide_agents(const vf_read_job *read, block *work)
{
    const vf_flood_fields out = read->out;
    for (size_t i = 0, agent = work->first; i < work->count; i++, agent++) {
        if (!(work->cells[i].ground & VF_NEAR_WALL) && work->cells[i].step != VF_LINK_STEP)
            continue;
        const vf_guidance guidance = vf_guide_agent(read->field, work->agents[i],
                                                    (vf_cell_xy){work->columns[i], work->rows[i]},
                                                    out.directions ? &out.directions[agent] : NULL);
        work->cells[i] = guidance.cell;
        if (out.links) out.links[agent] = guidance.link;
    }
}

// The block before goes to the recorder in quarters, between this one's passes.
VF_INLINE void copy_quarter(vf_agent_copy *copy, const block *work)
{
    for (size_t i = 0; i < BLOCK_SIZE / 4; i += VF_COPY_STEP)
        vf_copy_next_agents(copy, work->first);
}

void VF_VARIANT(vf_read_flood)(void *data, vf_range range)
{
    const vf_read_job *read = data;
    const vf_flow_field *field = read->field;
    const vf_flood_fields out = read->out;
    vf_agent_copy copy;
    vf_begin_agent_copy(&copy, read->draft, range.begin, range.end);
    block work;
    for (work.first = range.begin; work.first < range.end; work.first += BLOCK_SIZE) {
        work.count = vf_smaller(BLOCK_SIZE, range.end - work.first);
        copy_quarter(&copy, &work);
        (read->agents.xy ? find_agents : find_window)(read, &work);
        copy_quarter(&copy, &work);
        fetch_cells(field, &work);
        copy_quarter(&copy, &work);
        if (out.directions) write_directions(field, &work, out.directions + work.first);
        if (out.links) write_links(field, &work, out.links + work.first);
        if (read->agents.xy && (field->radius > 0 || field->links.has_entries))
            guide_agents(read, &work);
        if (out.regions) write_regions(&work, out.regions + work.first);
        if (out.costs) write_costs(field, &work, out.costs + work.first);
        copy_quarter(&copy, &work);
    }
    vf_end_agent_copy(&copy, range.end);
}
