// Checks a group order, and parts the selection into squads: first by size, then by rally point.
#include "base/heap.h"
#include "base/input.h"
#include "formation/places.h"
#include "operation/crowd.h"

/// Agents are of one size down to this share of the largest of them.
#define SIZE_RATIO 0.8f

/// Up to this radius, in cells, agents of one size pass exactly the same gaps.
#define EXACT_RADIUS 4.0

typedef struct order {
    vf_host *host;
    const vf_crowd *crowd;
    vf_formation_options options;
    uint32_t count;
    uint64_t
        *members; ///< Heap items of an agent, ranked by its radius and later by its rally node.
    vf_walk_end *starts, *places;
    vf_scratch *lists, *marks;
    vf_rally_search search;
    vf_formation_layout layout;
} order;

vf_formation_options vf_formation_options_default(void)
{
    return (vf_formation_options){.gap = 0.5f, .allows_zeros = true};
}

static vf_point position_of(const vf_crowd *crowd, uint32_t agent)
{
    return vf_flushed_point(vf_point_in(crowd->positions, agent));
}

static float radius_of(const vf_crowd *crowd, uint32_t agent)
{
    return vf_float_in(crowd->radii, agent, crowd->radius);
}

static vf_status check_crowd(const vf_host *host, const vf_crowd *crowd)
{
    const vf_points positions = {crowd->positions.first, crowd->count, crowd->positions.stride};
    const vf_points goals = {crowd->goals.first, crowd->count, crowd->goals.stride};
    VF_TRY(vf_check_points(host, "positions", positions, VF_MAX_CROWD));
    VF_TRY(vf_check_points(host, "goals", goals, VF_MAX_CROWD));
    VF_TRY(vf_check_column(host, "radii", vf_column_of(crowd, VF_RADII)));
    return vf_check_column(host, "active flags", crowd->active);
}

static vf_status check_options(const vf_host *host, const vf_formation_options *options)
{
    if (!vf_is_point_in_range(options->goal) || !vf_is_point_in_range(options->facing))
        return VF_FAIL(
            host, VF_ERROR_ARGUMENT,
            "the goal (%g, %g) and the facing (%g, %g) must be finite and within 2^50 of 0",
            options->goal.x, options->goal.y, options->facing.x, options->facing.y);
    if ((uint32_t)options->shape > VF_FORMATION_BOX)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "there is no shape %d", (int)options->shape);
    if (!(options->gap >= 0 && options->gap <= VF_MAX_FORMATION_GAP))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the gap is %g, but must be from 0 to 1024 radii",
                       options->gap);
    if (options->team >= VF_MAX_TEAMS)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the team is %u, but must be below %u",
                       options->team, VF_MAX_TEAMS);
    return vf_check_zero(host, "gap", options->gap, options->allows_zeros,
                         "vf_formation_options_default");
}

static vf_status check_agent(const vf_host *host, const vf_crowd *crowd, uint32_t agent)
{
    const vf_point position = position_of(crowd, agent);
    const float radius = radius_of(crowd, agent);
    if (!vf_is_point_in_range(position))
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "agent %u is at (%g, %g), but must be finite and within 2^50 of 0", agent,
                       position.x, position.y);
    if (!(radius >= VF_MIN_CROWD_SCALE && radius <= VF_MAX_CROWD_SCALE))
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "agent %u's radius is %g, but must be from 2^-20 to 2^20", agent, radius);
    if (crowd->map && vf_radius_of(&crowd->map->cells, radius) > VF_MAX_UNIT_RADIUS)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "agent %u's radius is %g, but must be at most 64 cells", agent, radius);
    return VF_OK;
}

// Lists the active agents, the largest first. That also puts a repeated id beside itself.
static vf_status list_selected(order *given, const uint32_t *selection, size_t count)
{
    const vf_crowd *crowd = given->crowd;
    VF_TRY(vf_scratch_borrow(given->host, count, sizeof(uint64_t) + 2 * sizeof(vf_walk_end),
                             &given->lists));
    given->members = given->lists->data;
    given->starts = (vf_walk_end *)(given->members + count);
    given->places = given->starts + count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t agent = selection ? selection[i] : (uint32_t)i;
        if (agent >= crowd->count)
            return VF_FAIL(given->host, VF_ERROR_ARGUMENT,
                           "agent %u is selected, but the crowd has %zu", agent, crowd->count);
        if (!vf_is_active((vf_roster){.active = crowd->active}, agent)) continue;
        VF_TRY(check_agent(given->host, crowd, agent));
        given->members[given->count++] =
            vf_heap_item(vf_float_bits(radius_of(crowd, agent)), agent);
    }
    vf_sort_descending(given->members, given->count);
    for (uint32_t i = 1; i < given->count; i++)
        if (given->members[i] == given->members[i - 1])
            return VF_FAIL(given->host, VF_ERROR_ARGUMENT, "agent %u is selected twice",
                           vf_item_index(given->members[i]));
    return VF_OK;
}

static vf_point member_position(const order *given, uint32_t member)
{
    return position_of(given->crowd, vf_item_index(given->members[member]));
}

static float member_radius(const order *given, uint32_t member)
{
    return radius_of(given->crowd, vf_item_index(given->members[member]));
}

// A selection that is centred on its goal faces along x.
static vf_vec2 facing_of(const order *given)
{
    vf_vec2 way = vf_to_vec2(vf_flushed_point(given->options.facing));
    const bool is_given = way.x != 0 || way.y != 0;
    for (uint32_t i = 0; i < given->count && !is_given; i++)
        way = vf_add_scaled(
            way,
            vf_vector_to(vf_to_vec2(member_position(given, i)), vf_to_vec2(given->options.goal)),
            1);
    const double length = sqrt(vf_dot(way, way));
    return length > 0 ? (vf_vec2){way.x / length, way.y / length} : (vf_vec2){1, 0};
}

static double padded_radius_of(const order *given, float radius)
{
    return vf_max_double(radius * (1 + (double)given->options.gap / 2),
                         given->layout.largest_radius / (1 << VF_SIZE_OCTAVES));
}

// Walls have their corners on a lattice, so the square of any gap's width is a whole number of
// cells. This is the least such number that lets an agent pass.
static double narrowest_gap(const order *given, float radius)
{
    if (!given->crowd->map) return 0;
    const double in_cells =
        vf_min_double(vf_radius_of(&given->crowd->map->cells, radius), EXACT_RADIUS);
    return ceil(4 * in_cells * in_cells);
}

static bool is_same_size(const order *given, float larger, float smaller)
{
    return padded_radius_of(given, smaller) >= SIZE_RATIO * padded_radius_of(given, larger) &&
           narrowest_gap(given, smaller) == narrowest_gap(given, larger);
}

// Ranks members of one size by their rally nodes, and so brings each squad together.
static vf_status sort_by_rally_node(order *given, uint32_t first, uint32_t end, float radius)
{
    if (given->crowd->map)
        VF_TRY(
            vf_aim_rally_search(&given->search, given->options.goal, radius, given->options.team));
    for (uint32_t i = first; i < end; i++) {
        const uint32_t agent = vf_item_index(given->members[i]);
        uint32_t node = VF_NO_CELL;
        if (given->crowd->map) {
            VF_TRY(vf_find_rally_node(&given->search, member_position(given, i), &node));
            if (node == VF_NO_CELL)
                return VF_FAIL(given->host, VF_ERROR_LIMIT,
                               "agent %u has no room anywhere on the map", agent);
        }
        given->members[i] = vf_heap_item(node, agent);
    }
    if (given->crowd->map) vf_sort_descending(given->members + first, end - first);
    return VF_OK;
}

static vf_status place_squad(order *given, uint32_t first, uint32_t end, float radius)
{
    vf_squad squad = {end - first, padded_radius_of(given, radius), given->options.goal,
                      vf_item_rank(given->members[first])};
    if (given->crowd->map)
        squad.rally_point =
            vf_rally_point(&given->search, member_position(given, first), squad.rally_node);
    uint32_t found;
    VF_TRY(vf_find_places(&given->layout, &squad, given->places + first, &found));
    if (found < squad.count)
        return VF_FAIL(given->host, VF_ERROR_LIMIT,
                       "agent %u is one of %u with a radius of up to %g, but the ground round (%g, "
                       "%g) has room for %u: select fewer, or narrow the gap",
                       vf_item_index(given->members[first]), squad.count, radius,
                       squad.rally_point.x, squad.rally_point.y, found);
    for (uint32_t i = first; i < end; i++)
        given->starts[i] =
            (vf_walk_end){member_position(given, i), .agent = vf_item_index(given->members[i])};
    vf_assign_places(given->starts + first, given->places + first, squad.count);
    return VF_OK;
}

static vf_status place_size(order *given, uint32_t first, uint32_t end)
{
    const float radius = member_radius(given, first);
    VF_TRY(sort_by_rally_node(given, first, end, radius));
    for (uint32_t next = first; first < end; first = next) {
        while (next < end &&
               vf_item_rank(given->members[next]) == vf_item_rank(given->members[first]))
            next++;
        VF_TRY(place_squad(given, first, next, radius));
    }
    return VF_OK;
}

static vf_status prepare(order *given)
{
    const vf_map *map = given->crowd->map;
    given->search.map = map;
    if (map) {
        VF_TRY(vf_scratch_borrow(given->host, vf_cell_count(&map->cells), sizeof(uint32_t),
                                 &given->marks));
        given->search.marks =
            memset(given->marks->data, 0, vf_cell_count(&map->cells) * sizeof(uint32_t));
    }
    given->layout.facing = facing_of(given);
    given->layout.largest_radius = padded_radius_of(given, member_radius(given, 0));
    return vf_reserve_layout(&given->layout, given->count);
}

static vf_status carry_out(order *given, const uint32_t *selection, size_t count)
{
    VF_TRY(list_selected(given, selection, count));
    if (given->count == 0) return VF_OK;
    VF_TRY(prepare(given));
    for (uint32_t first = 0, next = 0; first < given->count; first = next) {
        while (next < given->count &&
               is_same_size(given, member_radius(given, first), member_radius(given, next)))
            next++;
        VF_TRY(place_size(given, first, next));
    }
    for (uint32_t i = 0; i < given->count; i++)
        vf_set_point_in(given->crowd->goals, given->starts[i].agent, given->places[i].point);
    return VF_OK;
}

vf_status vf_crowd_form_up(vf_context *context, const vf_crowd *crowd, const uint32_t *selection,
                           size_t count, const vf_formation_options *options)
{
    if (!context) return VF_FAIL_NULL("context");
    vf_host *host = &context->host;
    if (!crowd) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the crowd is NULL");
    if (!options) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the formation's options are NULL");
    if (count > VF_MAX_CROWD)
        return VF_FAIL(host, VF_ERROR_LIMIT, "%zu selected agents are more than the limit of %u",
                       count, VF_MAX_CROWD);
    VF_TRY(check_crowd(host, crowd));
    VF_TRY(check_options(host, options));

    order given = {host, crowd, *options, .search = {.host = host}};
    given.options.goal = vf_flushed_point(options->goal);
    given.layout = (vf_formation_layout){host, &given.search, .shape = options->shape};
    const vf_status status = carry_out(&given, selection, count);
    vf_release_layout(&given.layout);
    vf_release_rally_search(&given.search);
    vf_scratch_return(host, given.marks);
    vf_scratch_return(host, given.lists);
    return status;
}
