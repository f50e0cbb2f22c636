// Greedy best-first search from each agent towards the goal. A search that meets an earlier one
// takes its answer, so a whole selection visits a cell about once.
#include "formation/rally.h"

#include "base/heap.h"
#include "map/sweep.h"

// A search has two marks. The second is for cells past a one-way link, whose answers may differ.
enum {
    PAST_ONE_WAY = 1,
    MARKS_PER_SEARCH = 2,
};

static vf_vec2 position_on_map(const vf_map_cells *cells, vf_point point)
{
    const vf_vec2 position = vf_position_of(cells, point);
    return (vf_vec2){vf_clamp_double(position.x, 0, cells->width),
                     vf_clamp_double(position.y, 0, cells->height)};
}

// A heap item that ranks a cell by its distance from a position.
static uint64_t ranked_cell(const vf_map_cells *cells, vf_cell_xy place, vf_vec2 position)
{
    const float square = vf_rounded(vf_distance_squared(vf_cell_centre(place), position));
    return vf_heap_item(vf_float_bits(square), vf_cell_index(cells, place));
}

// The position's own node, or else the nearest that has moves, from squares of growing size.
static uint32_t nearest_node(const vf_map_cells *cells, double radius, vf_vec2 position)
{
    const uint32_t own = vf_node_at(cells, radius, position);
    if (own != VF_NO_CELL) return own;

    const vf_cell_xy middle = vf_cell_holding(cells, position);
    uint64_t best = vf_heap_item(vf_float_bits(INFINITY), VF_NO_CELL);
    for (int32_t margin = 1;; margin *= 2) {
        const vf_cell_rect square = vf_around(cells, (vf_cell_rect){middle, middle}, margin);
        VF_FOR_EACH_CELL (place, square) {
            const uint64_t item = ranked_cell(cells, place, position);
            if (item < best && vf_moves_from(cells, radius, place)) best = item;
        }
        if (vf_bits_float(vf_item_rank(best)) <= (float)(margin * margin) ||
            margin >= vf_max_int(cells->width, cells->height))
            return vf_item_index(best);
    }
}

vf_status vf_aim_rally_search(vf_rally_search *search, vf_point goal, float radius, uint32_t team)
{
    const vf_map_cells *cells = &search->map->cells;
    VF_TRY(vf_link_table_reserve(search->host, &search->links, search->map->links.count));
    vf_link_table_fill(&search->links, search->map, radius, team);
    search->radius = vf_radius_of(cells, radius);
    search->goal = position_on_map(cells, goal);
    search->target = nearest_node(cells, search->radius, search->goal);
    search->first_mark = search->last_mark + 1;
    search->answers.count = 0;
    return VF_OK;
}

void vf_release_rally_search(vf_rally_search *search)
{
    vf_buffer_release(search->host, &search->open);
    vf_buffer_release(search->host, &search->answers.buffer);
    vf_link_table_release(search->host, &search->links);
}

// Opens a cell that this search has not seen. Returns an earlier search's answer if that cell has
// one which holds here too, and otherwise VF_NO_CELL.
static uint32_t visit(vf_rally_search *search, vf_heap *open, vf_cell_xy place, uint32_t mark)
{
    const vf_map_cells *cells = &search->map->cells;
    uint32_t *seen = &search->marks[vf_cell_index(cells, place)];
    if (*seen >= search->last_mark - PAST_ONE_WAY) return VF_NO_CELL;
    const uint32_t earlier = *seen - search->first_mark, *answers = search->answers.buffer.data;
    if (*seen >= search->first_mark && earlier % MARKS_PER_SEARCH == 0 && mark < search->last_mark)
        return answers[earlier / MARKS_PER_SEARCH];
    *seen = mark;
    vf_heap_push(open, ranked_cell(cells, place, search->goal));
    return VF_NO_CELL;
}

// Visits what lies one step or one link from a cell, until that gives an answer.
static uint32_t expand(vf_rally_search *search, vf_heap *open, uint32_t cell)
{
    const vf_map_cells *cells = &search->map->cells;
    const vf_cell_xy place = vf_cell_place(cells, cell);
    const uint32_t moves = vf_moves_from(cells, search->radius, place), mark = search->marks[cell];
    uint32_t answer = VF_NO_CELL, rank = vf_first_link_end(&search->links, cell);
    for (uint32_t step = 0; step < VF_STEP_COUNT && answer == VF_NO_CELL; step++)
        if (moves >> step & 1) answer = visit(search, open, vf_neighbour(place, step), mark);
    for (const vf_link_end *end;
         answer == VF_NO_CELL && (end = vf_next_link_end(&search->links, cell, &rank));) {
        const vf_link_end *exit = vf_other_end(&search->links, end);
        if (end->is_entry)
            answer = visit(search, open, vf_cell_place(cells, exit->cell),
                           exit->is_entry ? mark : search->last_mark);
    }
    return answer;
}

vf_status vf_find_rally_node(vf_rally_search *search, vf_point agent, uint32_t *node)
{
    const vf_map_cells *cells = &search->map->cells;
    const uint32_t start = nearest_node(cells, search->radius, position_on_map(cells, agent));
    *node = start;
    if (start == VF_NO_CELL) return VF_OK;

    const size_t most_added = VF_STEP_COUNT + search->links.count;
    VF_TRY(vf_buffer_reserve(search->host, &search->open, most_added, sizeof(uint64_t)));
    uint32_t *answer = vf_array_append(search->host, &search->answers, 1, sizeof *answer);
    if (!answer) return VF_ERROR_MEMORY;
    search->last_mark += MARKS_PER_SEARCH;

    vf_heap open = {search->open.data, 0};
    uint64_t best = UINT64_MAX;
    *node = visit(search, &open, vf_cell_place(cells, start), search->last_mark - PAST_ONE_WAY);
    while (*node == VF_NO_CELL && open.count > 0) {
        VF_TRY(
            vf_buffer_reserve(search->host, &search->open, open.count + most_added, sizeof best));
        open.items = search->open.data;
        const uint64_t item = vf_heap_pop(&open);
        const uint32_t cell = vf_item_index(item);
        if (item < best) best = item;
        *node = cell == search->target ? cell : expand(search, &open, cell);
    }
    if (*node == VF_NO_CELL) *node = vf_item_index(best);
    *answer = *node;
    return VF_OK;
}

vf_vec2 vf_foothold(const vf_map_cells *cells, double radius, vf_cell_xy place)
{
    const vf_vec2 centre = vf_cell_centre(place);
    if (vf_is_small_unit(radius) || vf_fits(cells, centre, radius)) return centre;
    for (uint32_t step = 0; step < VF_STEP_COUNT; step += 2) {
        const vf_gap gap = vf_side_gap(cells, radius, place, step);
        if (vf_is_gap_open(gap)) return vf_lerp(gap.low, gap.high, 0.5);
    }
    return centre;
}

// It slides from the node towards the goal, and stops short of a wall by more than rounding.
vf_point vf_rally_point(const vf_rally_search *search, vf_point agent, uint32_t node)
{
    const vf_map_cells *cells = &search->map->cells;
    const vf_cell_xy place = vf_cell_place(cells, node);
    vf_sweep sweep = {position_on_map(cells, agent), search->goal, search->radius, 0};
    if (vf_node_at(cells, sweep.radius, sweep.to) == node)
        return vf_to_world(cells->transform, sweep.to);
    if (vf_node_at(cells, sweep.radius, sweep.from) != node)
        sweep.from = vf_foothold(cells, sweep.radius, place);
    double hit;
    vf_first_hits(cells, &sweep, 1, &hit);
    const double margin = vf_rounding_slack(cells) / vf_distance_between(sweep.from, sweep.to);
    return vf_to_world(cells->transform,
                       vf_lerp(sweep.from, sweep.to, vf_clamp_double(hit - margin, 0, 1)));
}
