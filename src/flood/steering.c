// Steering beside walls. An agent aims at the gap by which its path leaves its cell, and each wall
// near it forbids the directions that would take it too close within a step. As in ORCA (van den
// Berg, Guy, Lin and Manocha, 2011), that is a half-plane, and the agent takes the nearest
// direction that all of them allow.
#include "flood/field.h"

#include "map/sweep.h"

/// Agents aim this far inside the ends of a gap, in cells.
#define GAP_INSET 0.25

/// An agent that overlaps a wall by more than this gets clear before it goes on.
#define MOST_OVERLAP 0.25

/// A direction that gains less than this towards the aim could shuttle across a gap for ever.
#define LEAST_PROGRESS 0.5

/// The most that a wall asks of a unit vector. Two walls at a right angle can both have that.
#define STEEPEST 0.7

enum {
    MAX_WALLS = 4 * ((int)VF_MAX_UNIT_RADIUS + 3),
    MAX_GAPS_SKIPPED = 3,
    MAX_HALVINGS = 2,
    MAX_PUSHES = 4,
    OPEN_STEPS = 4, ///< A crowd's aim lies this far along a path that no wall is near.
};

// The nearest point of a wall, as seen from an agent.
typedef struct near_wall {
    vf_vec2 normal; ///< From it to the agent.
    double distance;
    double least_speed; ///< Along the normal, for a unit vector.
} near_wall;

typedef struct surroundings {
    near_wall walls[MAX_WALLS];
    uint32_t count, nearest;
} surroundings;

static vf_vec2 unit_vector_to(vf_vec2 from, vf_vec2 to)
{
    const double distance = vf_distance_between(from, to);
    return distance > 0 ? (vf_vec2){(to.x - from.x) / distance, (to.y - from.y) / distance}
                        : (vf_vec2){0, 0};
}

static void add_wall(surroundings *near, double radius, vf_vec2 position, vf_vec2 wall)
{
    const double kept = radius + VF_WALL_MARGIN, range = kept + VF_LOOK_AHEAD;
    if (vf_distance_squared(wall, position) >= range * range) return;
    const double distance = vf_distance_between(wall, position);
    if (near->count > 0 && distance < near->walls[near->nearest].distance)
        near->nearest = near->count;
    near->walls[near->count++] =
        (near_wall){unit_vector_to(wall, position), distance,
                    vf_min_double((kept - distance) / VF_LOOK_AHEAD, STEEPEST)};
}

// Goes out along the agent's row to each side. A column's walls count only if they are nearer to
// the row than those of all the columns before.
static void find_walls(const vf_flow_field *field, vf_cell_xy place, vf_vec2 position,
                       surroundings *near)
{
    const vf_gap inside = {{place.x + 0x1p-30, place.y + 0x1p-30},
                           {place.x + 1 - 0x1p-30, place.y + 1 - 0x1p-30}};
    position = vf_nearest_in_gap(inside, position); // So that no normal is zero.
    const double range = field->radius + VF_WALL_MARGIN + VF_LOOK_AHEAD;
    near->count = near->nearest = 0;
    for (int32_t side = -1; side <= 1; side += 2) {
        int32_t above = INT32_MAX, below = INT32_MAX;
        for (int32_t x = place.x; above > 0; x += side) {
            const double face = vf_clamp_double(position.x, x, x + 1);
            if (fabs(face - position.x) >= range) break;
            const int32_t up = vf_open_run(&field->map, x, place.y, VF_NORTH, range + 1);
            const int32_t down = vf_open_run(&field->map, x, place.y, VF_SOUTH, range + 1);
            const bool is_new = x != place.x || side < 0;
            if (is_new && up < above)
                add_wall(near, field->radius, position,
                         (vf_vec2){face, up > 0 ? place.y + up : position.y});
            if (is_new && down < below && down > 0)
                add_wall(near, field->radius, position, (vf_vec2){face, place.y + 1 - down});
            above = vf_min_int(above, up);
            below = vf_min_int(below, down);
        }
    }
}

// By how much a direction falls short of what the walls ask, or 0 but for rounding.
static double violation(const surroundings *near, vf_vec2 direction)
{
    double worst = 0x1p-30;
    for (uint32_t i = 0; i < near->count; i++)
        worst = vf_max_double(worst, near->walls[i].least_speed -
                                         vf_dot(near->walls[i].normal, direction));
    return worst - 0x1p-30;
}

typedef struct choice {
    vf_vec2 wanted, best;
    double violation;
} choice;

// Tries the two unit vectors whose dot product with `normal` is `speed`, if they lead onwards.
static void try_line(const surroundings *near, vf_vec2 normal, double speed, choice *chosen)
{
    const double square = vf_dot(normal, normal), rest = square - speed * speed;
    for (int32_t sign = -1; sign <= 1 && rest > 0; sign += 2) {
        const double aside = sign * sqrt(rest);
        const vf_vec2 direction = {(speed * normal.x - aside * normal.y) / square,
                                   (speed * normal.y + aside * normal.x) / square};
        const double progress = vf_dot(direction, chosen->wanted);
        const double shortfall = progress > (near->count > 1 ? LEAST_PROGRESS : 0)
                                     ? violation(near, direction)
                                     : INFINITY;
        if (shortfall < chosen->violation ||
            (shortfall == chosen->violation && progress > vf_dot(chosen->best, chosen->wanted)))
            *chosen = (choice){chosen->wanted, direction, shortfall};
    }
}

// Where walls close in, no direction may be safe for a whole step, so the agent looks less far
// ahead. In a gap with no room for its margin it heads for the middle, where two walls are let down
// equally.
static vf_vec2 slide(surroundings *near, vf_vec2 wanted)
{
    near_wall *walls = near->walls;
    choice chosen;
    for (uint32_t halvings = 0;; halvings++) {
        chosen = (choice){wanted, wanted, violation(near, wanted)};
        if (chosen.violation == 0) return wanted;
        for (uint32_t i = 0; i < near->count; i++)
            try_line(near, walls[i].normal, walls[i].least_speed, &chosen);
        if (chosen.violation == 0) return chosen.best;
        if (halvings == MAX_HALVINGS) break;
        for (uint32_t i = 0; i < near->count; i++)
            walls[i].least_speed = vf_min_double(walls[i].least_speed, 2 * walls[i].least_speed);
    }
    for (uint32_t i = 0; i < near->count; i++)
        for (uint32_t j = 0; j < i; j++)
            try_line(near, vf_vector_to(walls[j].normal, walls[i].normal),
                     walls[i].least_speed - walls[j].least_speed, &chosen);
    return chosen.best;
}

// Pushes a position away from the nearest wall a few times, and returns whether it then fits.
static bool push_clear(const vf_flow_field *field, vf_vec2 *position)
{
    vf_cell_xy place;
    for (uint32_t i = 0; i < MAX_PUSHES && vf_find_open_cell(&field->map, *position, &place); i++) {
        surroundings near;
        find_walls(field, place, *position, &near);
        if (near.count == 0) return true;
        const near_wall wall = near.walls[near.nearest];
        const double margin =
            i < MAX_PUSHES / 2 ? VF_WALL_MARGIN : 0x1p-28; // There may be no room.
        *position = vf_add_scaled(*position, wall.normal, field->radius + margin - wall.distance);
        if (vf_fits(&field->map, *position, field->radius)) return true;
    }
    return false;
}

// A place in sight where an agent fits: straight away from the walls, or else in the nearest gap.
// If there is none nearby, it is the agent's own position.
static vf_vec2 way_out(const vf_flow_field *field, vf_cell_xy own, vf_vec2 position)
{
    const vf_map_cells *map = &field->map;
    vf_vec2 best = position;
    if (push_clear(field, &best) && vf_can_slide(map, position, best, 0)) return best;

    best = position;
    double least = INFINITY;
    const vf_cell_rect nearby =
        vf_around(map, (vf_cell_rect){own, own}, 2 * (int32_t)field->radius + 3);
    VF_FOR_EACH_CELL (place, nearby) {
        if (vf_distance_between(position, vf_cell_centre(place)) - 1 > least) continue;
        for (uint32_t step = 0; step < VF_STEP_COUNT; step++) {
            if (!(vf_cell_at(field, place)->moves >> step & 1)) continue;
            const vf_vec2 spot =
                vf_nearest_in_gap(vf_crossing(map, field->radius, place, step), position);
            if (vf_distance_between(position, spot) >= least ||
                !vf_can_slide(map, position, spot, 0))
                continue;
            least = vf_distance_between(position, spot);
            best = spot;
        }
    }
    return best;
}

static vf_vec2 aim_in(vf_gap gap, vf_vec2 position)
{
    return vf_nearest_in_gap(vf_narrowed(gap, GAP_INSET), position);
}

// Finds where an agent should head, which is its own position once it has arrived. A path may pass
// through cells of which a unit can only touch the edge. So gaps that the agent is nearly at are
// skipped, and within a step of a site or a link it is there.
static vf_vec2 find_aim(const vf_flow_field *field, vf_node node, vf_vec2 position,
                        vf_guidance *guidance)
{
    vf_vec2 aim = node.is_elsewhere ? aim_in(node.exit, position) : position;
    for (uint32_t skipped = 0; vf_cell_at(field, node.place)->step < VF_NO_STEP; skipped++) {
        if (vf_distance_between(position, aim) >= VF_LOOK_AHEAD || skipped > MAX_GAPS_SKIPPED)
            return aim;
        const uint32_t step = vf_reversed(vf_cell_at(field, node.place)->step);
        aim = aim_in(vf_crossing(&field->map, field->radius, node.place, step), position);
        node = (vf_node){vf_neighbour(node.place, step), .is_elsewhere = true};
    }
    if (vf_distance_between(position, aim) >= VF_LOOK_AHEAD) return aim;

    const vf_flood_cell *last = vf_cell_at(field, node.place);
    const vf_source *source = vf_source_of(field, last->owner);
    const vf_link_end *entry = last->step == VF_LINK_STEP
                                   ? vf_link_taken(field, vf_cell_index(&field->map, node.place))
                                   : NULL;
    if (entry || source->is_point)
        aim = entry ? vf_position_of(&field->map, entry->point) : source->position;
    if (node.is_elsewhere && vf_distance_between(position, aim) >= VF_LOOK_AHEAD) return aim;
    *guidance = (vf_guidance){*last, entry ? entry->id : VF_NO_LINK};
    return entry ? aim : position;
}

// An agent on a diagonal step crosses a cell beside it. Where walls lengthen the step on from
// there, that cell's path may go back to the diagonal's start, so the agent skips to its end
// instead.
static vf_node node_onward(const vf_flow_field *field, vf_cell_xy place)
{
    const vf_flood_cell *own = vf_cell_at(field, place);
    if (own->step >= VF_NO_STEP || own->step % 2 == 1) return (vf_node){.place = place};
    const vf_flood_cell *parent = vf_cell_at(field, vf_neighbour(place, vf_reversed(own->step)));
    for (uint32_t turn = 2; turn < VF_STEP_COUNT; turn += 4) {
        const uint32_t aside = vf_turned(own->step, turn),
                       diagonal = vf_turned(own->step, turn == 2 ? 1 : 7);
        if (parent->step == vf_reversed(diagonal) && own->moves >> aside & 1)
            return (vf_node){vf_neighbour(place, aside), true,
                             vf_side_gap(&field->map, field->radius, place, aside)};
    }
    return (vf_node){.place = place};
}

static vf_node cheapest_node(const vf_flow_field *field, vf_cell_xy place, vf_vec2 position)
{
    if (vf_cell_at(field, place)->moves != 0) return (vf_node){.place = place};
    vf_node nodes[2];
    const uint32_t count = vf_nodes_in(&field->map, field->radius, place, position, nodes);
    return nodes[count == 2 &&
                 vf_cell_at(field, nodes[1].place)->cost < vf_cell_at(field, nodes[0].place)->cost];
}

// An agent that overlaps a wall only a little goes on as from the nearest place where it fits. One
// that has arrived rests, unless it has the room to step clear.
static vf_vec2 recover(const vf_flow_field *field, vf_cell_xy place, vf_vec2 position,
                       double overlap, bool has_arrived)
{
    const vf_vec2 clear = way_out(field, place, position), out = unit_vector_to(position, clear);
    vf_cell_xy clear_place;
    if (overlap > MOST_OVERLAP || !vf_find_open_cell(&field->map, clear, &clear_place)) return out;
    const vf_node node = cheapest_node(field, clear_place, clear);
    if (vf_cell_at(field, node.place)->cost == VF_UNREACHED) return out;

    const vf_vec2 aim = find_aim(field, node, clear, &(vf_guidance){0});
    if (has_arrived || vf_same_vec2(aim, clear)) {
        const bool has_room =
            vf_fits(&field->map, vf_add_scaled(position, out, VF_LOOK_AHEAD), field->radius);
        return has_room ? out : (vf_vec2){0, 0};
    }
    surroundings near;
    find_walls(field, place, position, &near);
    return slide(&near, unit_vector_to(position, aim));
}

vf_guidance vf_guide_agent(const vf_flow_field *field, vf_point agent, vf_cell_xy place,
                           vf_point *direction)
{
    const vf_vec2 position = vf_position_of(&field->map, agent);
    const vf_node node = cheapest_node(field, place, position);
    const vf_flood_cell *own = vf_cell_at(field, node.place);
    vf_guidance guidance = {*own, VF_NO_LINK};
    const vf_node onward = node.is_elsewhere ? node : node_onward(field, node.place);
    const vf_vec2 aim =
        own->cost == VF_UNREACHED ? position : find_aim(field, onward, position, &guidance);
    const double overlap = field->radius - vf_wall_distance(&field->map, position, field->radius);
    if (overlap > 0) vf_reset_cell(&guidance.cell);
    if (overlap > MOST_OVERLAP) guidance.link = VF_NO_LINK;
    if (!direction) return guidance;

    vf_vec2 way = unit_vector_to(position, aim);
    const bool has_aim = !vf_same_vec2(position, aim);
    if (overlap > (has_aim ? MOST_OVERLAP : 0)) {
        way = recover(field, place, position, overlap, own->cost != VF_UNREACHED);
    } else if (has_aim && field->radius > 0) {
        surroundings near;
        find_walls(field, place, position, &near);
        const bool may_go_as_cell =
            !onward.is_elsewhere && !(own->ground & VF_OBSTRUCTED) && own->step < VF_NO_STEP;
        if (may_go_as_cell && violation(&near, vf_to_vec2(*direction)) == 0) return guidance;
        way = slide(&near, way);
    }
    *direction = vf_round_to_point(way);
    return guidance;
}

// Agents stop at a point, or on the nearest part of a rectangle.
static vf_aim aim_at_site(const vf_flow_field *field, const vf_source *source, vf_vec2 position)
{
    const vf_transform transform = field->map.transform;
    const vf_point site = vf_to_world(transform, source->position);
    const uint32_t goal = vf_goal_key(site) | VF_IS_LAST;
    if (source->is_point) return (vf_aim){site, goal};

    const vf_cell_rect cells = source->footprint;
    const vf_gap covered = {{cells.min.x, cells.min.y}, {cells.max.x + 1, cells.max.y + 1}};
    const vf_vec2 nearest = vf_nearest_in_gap(covered, position);
    const bool is_there = vf_same_vec2(nearest, position);
    return (vf_aim){is_there ? vf_no_site().point : vf_to_world(transform, nearest), goal};
}

// Follows a path for a few steps, as long as it is over even ground with no wall near.
static vf_cell_xy cell_farther_on(const vf_flow_field *field, vf_cell_xy place)
{
    for (uint32_t i = 0; i < OPEN_STEPS; i++) {
        const vf_flood_cell *cell = vf_cell_at(field, place);
        if (cell->step >= VF_NO_STEP || (cell->ground & (VF_UNIFORM | VF_NEAR_WALL)) != VF_UNIFORM)
            break;
        place = vf_neighbour(place, vf_reversed(cell->step));
    }
    return place;
}

// Whether the site or a link is a few steps on, and the unit can walk straight to it. Agents that
// head for the very point take turns at it.
static bool sees_end(const vf_flow_field *field, vf_cell_xy place, vf_vec2 position, vf_aim *last)
{
    const vf_flood_cell *cell = vf_cell_at(field, place);
    for (int32_t left = OPEN_STEPS + 2 * (int32_t)field->radius; cell->step < VF_NO_STEP; left--) {
        if (left == 0) return false;
        place = vf_neighbour(place, vf_reversed(cell->step));
        cell = vf_cell_at(field, place);
    }
    if (cell->step == VF_LINK_STEP)
        last->point = vf_link_taken(field, vf_cell_index(&field->map, place))->point;
    return !vf_is_blank(last->point) &&
           vf_can_slide(&field->map, position, vf_position_of(&field->map, last->point),
                        field->radius);
}

vf_aim vf_aim_from(const void *flow_field, vf_cell_xy place, uint32_t quarter)
{
    const vf_flow_field *field = flow_field;
    const vf_aim none = {vf_no_site().point, VF_NO_GOAL | VF_IS_LAST};
    if (vf_is_wall(&field->map, place.x, place.y)) return none;
    const vf_vec2 position = {place.x + (quarter & 1 ? 0.75 : 0.25),
                              place.y + (quarter & 2 ? 0.75 : 0.25)};
    const vf_node node = cheapest_node(field, place, position);
    const vf_flood_cell *own = vf_cell_at(field, node.place);
    if (own->cost == VF_UNREACHED) return none;

    vf_aim last = aim_at_site(field, vf_source_of(field, own->owner), position);
    const bool is_in_sight = own->state == VF_CELL_IN_SIGHT && !(own->ground & VF_OBSTRUCTED);
    if ((is_in_sight && !node.is_elsewhere) || sees_end(field, node.place, position, &last))
        return last;

    // Keeping their places in the cell, agents walk side by side and not in one file.
    const vf_cell_xy ahead = node.is_elsewhere ? place : cell_farther_on(field, node.place);
    vf_vec2 aim = {position.x + (ahead.x - place.x), position.y + (ahead.y - place.y)};
    vf_guidance guidance = {.link = VF_NO_LINK};
    if (vf_same_vec2(aim, position))
        aim = find_aim(field, node.is_elsewhere ? node : node_onward(field, node.place), position,
                       &guidance);

    const vf_point point = vf_to_world(field->map.transform, aim);
    if (guidance.link != VF_NO_LINK) return (vf_aim){point, last.goal};
    return vf_same_vec2(aim, position) ? last : (vf_aim){point, last.goal & ~VF_IS_LAST};
}

vf_cell_rect vf_changed_aims(const vf_flow_field *field)
{
    if (vf_cell_rect_is_empty(field->changes)) return field->changes;
    const int32_t margin = OPEN_STEPS + MAX_GAPS_SKIPPED + 2 * (int32_t)field->radius;
    return vf_around(&field->map, field->changes, margin);
}
