// Steps one agent among its neighbours alone, with the step's own functions, and then meets each
// neighbour and wall again to tell what it did. The agent is in the first lane of the first block.
#define VF_LANES_PORTABLE // With forced inlining, a sanitizer build of these lanes takes very long.

#include "base/memory.h"
#include "base/numbers.h"
#include "base/vec2.h"
#include "crowd/checks.h"
#include "operation/crowd_blocks.h"
#include "shared/crowd/step.h"

#include <voroflood/explanation.h>

typedef struct inquiry {
    const vf_stepping *stepping;
    vf_agent_block *blocks;
    size_t neighbour_count; ///< They fill the blocks after the first.
    vf_scene scene;
    vf_agent_lanes own;
    vf_explanation why;
    vf_influence *influences; ///< NULL while they are only counted.
    size_t count;
} inquiry;

static float first_of(vf_floats lanes)
{
    float values[VF_LANES];
    vf_store(values, lanes);
    return values[0];
}

static vf_point first_point_of(vf_point_lanes lanes)
{
    return (vf_point){first_of(lanes.x), first_of(lanes.y)};
}

static void store_blanks(const vf_stepping *stepping, vf_agent_block *block)
{
    for (uint32_t i = 0; i < VF_AGENTS_PER_BLOCK; i++)
        vf_store_agent(block, i, vf_blank_agent(), VF_NO_REGION, stepping->time, stepping->seconds);
}

static bool is_active(const vf_crowd *crowd, size_t id)
{
    return vf_is_active((vf_roster){.active = crowd->active}, id);
}

// A little more than vf_reach_of gives.
static double reach_of(vf_agent agent, float seconds)
{
    return 1.01 * (agent.radius + fmax(agent.radius * VF_SIGHT, (double)agent.speed * seconds));
}

// Counts them, and stores them too unless `blocks` is NULL.
static size_t gather_neighbours(const vf_stepping *stepping, uint32_t own_id,
                                vf_agent_block *blocks)
{
    const vf_agent own = vf_agent_of(stepping->crowd, own_id);
    size_t count = 0;
    for (uint32_t id = 0; id < stepping->crowd->count; id++) {
        if (id == own_id || !is_active(stepping->crowd, id)) continue;
        const vf_agent other = vf_agent_of(stepping->crowd, id);
        if (vf_distance_between(vf_to_vec2(own.position), vf_to_vec2(other.position)) >
            reach_of(own, stepping->seconds) + reach_of(other, stepping->seconds))
            continue;
        if (blocks) {
            vf_agent_block *block = &blocks[count / VF_AGENTS_PER_BLOCK];
            if (count % VF_AGENTS_PER_BLOCK == 0) store_blanks(stepping, block);
            vf_enter_agent(stepping, block, count % VF_AGENTS_PER_BLOCK, id);
        }
        count++;
    }
    return count;
}

static void find_motive(inquiry *work, uint32_t id, vf_aim aim)
{
    const vf_agent agent = vf_agent_of(work->stepping->crowd, id);
    const vf_point wanted = vf_canonical_point(agent.wanted);
    vf_explanation *why = &work->why;
    if (work->blocks->speed[0] == 0) {
        why->motive = VF_MOTIVE_HOLDING;
    } else if (aim.goal != VF_NO_GOAL || !vf_is_blank(aim.point)) {
        why->motive = vf_is_blank(aim.point) ? VF_MOTIVE_IDLE : VF_MOTIVE_FLOOD;
        if (!vf_is_blank(aim.point)) why->aim = aim.point;
    } else if (work->blocks->heading_x[0] == 0 && work->blocks->heading_y[0] == 0 &&
               work->blocks->goal[0] == VF_NO_GOAL) {
        why->motive = VF_MOTIVE_IDLE;
    } else if (wanted.x != 0 || wanted.y != 0) {
        why->motive = VF_MOTIVE_WANTED;
    } else {
        why->motive = VF_MOTIVE_GOAL;
        why->aim = agent.goal;
    }
}

static vf_surroundings nothing_around(vf_forces forces)
{
    const vf_point_lanes zero = vf_splat_point((vf_point){0, 0});
    return (vf_surroundings){.forces = forces, .sweep = vf_begin_sweep(zero, zero, vf_splat(1))};
}

// `side` is NULL if the two cannot touch. It held the agent if it is in the way of the proposed
// move, or if the agent slid off another side and came to rest on it.
static void add_influence(inquiry *work, vf_influence found, vf_forces before, vf_forces after,
                          const vf_cell_side *side)
{
    found.push = first_point_of(
        vf_mul_points((vf_point_lanes){vf_sub(vf_from_ints(after.x), vf_from_ints(before.x)),
                                       vf_sub(vf_from_ints(after.y), vf_from_ints(before.y))},
                      vf_splat(1 / VF_FORCE_STEPS)));
    found.room = INFINITY;
    if (side) {
        const vf_point_lanes proposed = vf_splat_point(work->why.proposed);
        const vf_point_lanes made =
            vf_sub_points(vf_splat_point(work->why.moved), work->own.position);
        const vf_point_lanes lost = vf_sub_points(proposed, made);
        const float tolerance = first_of(vf_tolerance_of(work->own.position, work->own.radius));
        found.normal = first_point_of(side->normal);
        found.room = first_of(side->room);
        found.holds = first_of(vf_dots(proposed, side->normal)) > first_of(side->limit) ||
                      (vf_length_of(first_point_of(lost)) > tolerance &&
                       first_of(vf_dots(made, side->normal)) >= found.room - tolerance);
    }
    if (work->influences) work->influences[work->count] = found;
    work->count++;
}

// Returns the walls' forces, on which those of the neighbours depend.
static vf_forces list_walls(inquiry *work)
{
    const vf_agent_lanes own = work->own;
    const vf_scene *scene = &work->scene;
    const vf_point position = first_point_of(own.position);
    vf_forces forces = vf_no_forces(own);
    if (!scene->walls.words) return forces;
    const vf_wall_cell cell = vf_wall_cell_at(scene->walls.layout, position);
    if (!vf_is_open_cell(scene->walls, cell)) return forces;

    const vf_floats stride = vf_scale(own.speed, scene->seconds);
    vf_wall_scan scan =
        vf_begin_wall_scan(position, cell, first_of(vf_wall_range_of(own, scene->seconds)));
    for (vf_point offset; vf_next_wall(scene->walls, &scan, &offset);) {
        const vf_contact contact =
            vf_contact_at(vf_are_present(own), vf_splat_point(offset), own.radius);
        const vf_cell_side side =
            vf_side_along_wall(own, contact, offset, vf_mul_points(own.heading, stride), 0);
        const vf_forces before = forces;
        vf_add_wall_force(&forces, own, contact, scene->seconds);
        const vf_point point = {position.x + offset.x, position.y + offset.y};
        add_influence(work, (vf_influence){VF_NO_REGION, point, .gap = first_of(contact.gap)},
                      before, forces, &side);
    }
    return forces;
}

static void list_influences(inquiry *work)
{
    const vf_forces walls = list_walls(work);
    for (size_t place = 0; place < work->neighbour_count; place++) {
        const vf_agent_block *block = &work->blocks[1 + place / VF_AGENTS_PER_BLOCK];
        const uint32_t i = place % VF_AGENTS_PER_BLOCK;
        const vf_agent_lanes other = vf_splat_agent(block, i);
        const float square = first_of(vf_squares(other.position, work->own.position));
        const float range = first_of(vf_add(vf_reach_of(work->own, work->scene.seconds),
                                            vf_reach_of(other, work->scene.seconds)));
        if (!(square < range * range)) continue;

        vf_surroundings around = nothing_around(walls);
        vf_visit_agent(work->own, block, i, work->scene.seconds, &around);
        const vf_influence found = {block->id[i],
                                    {block->x[i], block->y[i]},
                                    .gap = sqrtf(square) -
                                           (work->blocks->radius[0] + block->radius[i])};
        add_influence(work, found, walls, around.forces,
                      around.cell.count > 0 ? around.cell.sides : NULL);
    }
}

static void step_alone(inquiry *work, uint32_t id, vf_rect *boxes, uint32_t leaves)
{
    const vf_stepping *stepping = work->stepping;
    const size_t block_count = 1 + vf_groups(work->neighbour_count, VF_AGENTS_PER_BLOCK);
    store_blanks(stepping, work->blocks);
    find_motive(work, id, vf_enter_agent(stepping, work->blocks, 0, id));
    gather_neighbours(stepping, id, work->blocks + 1);
    for (size_t i = 0; i < block_count; i++)
        boxes[leaves + i] = vf_box_of_block(&work->blocks[i], stepping->seconds);
    vf_fit_agent_tree(boxes, leaves, block_count);
    work->scene =
        (vf_scene){{work->blocks, boxes, leaves}, stepping->ground.walls, stepping->seconds};

    const vf_agent_lanes own = work->own = vf_load_agents(work->blocks, 0);
    vf_surroundings around = nothing_around(vf_no_forces(own));
    vf_visit_walls(&work->scene, own, work->blocks, 0, &around);
    vf_visit_agents(&work->scene, own, &around);
    if (vf_lane_set(around.is_in_wall)) work->why.motive = VF_MOTIVE_IN_WALL;
    work->why.preferred =
        first_point_of(vf_mul_points(own.heading, vf_scale(own.speed, stepping->seconds)));
    work->why.proposed = first_point_of(vf_proposed_move(own, &around, stepping->seconds));
    work->why.moved = first_point_of(vf_step_agents(&work->scene, work->blocks, 0));
}

static vf_status explain(vf_host *host, inquiry *work, uint32_t id, vf_influence *influences,
                         size_t capacity)
{
    work->neighbour_count = gather_neighbours(work->stepping, id, NULL);
    const size_t block_count = 1 + vf_groups(work->neighbour_count, VF_AGENTS_PER_BLOCK);
    const uint32_t leaves = vf_leaves_for(block_count, 1);
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(host, leaves, sizeof(vf_agent_block) + 2 * sizeof(vf_rect), &scratch));
    work->blocks = scratch->data;
    step_alone(work, id, (vf_rect *)(work->blocks + leaves), leaves);
    if (work->why.motive != VF_MOTIVE_HOLDING) list_influences(work);
    if (influences && work->count > 0 && work->count <= capacity) {
        work->influences = influences;
        work->count = 0;
        list_influences(work);
    }
    vf_scratch_return(host, scratch);
    return VF_OK;
}

vf_status vf_crowd_explain(vf_context *context, const vf_crowd *crowd, double time, float seconds,
                           uint32_t agent, vf_explanation *explanation, vf_influence *influences,
                           size_t capacity, size_t *count)
{
    if (!context) return VF_FAIL_NULL("context");
    vf_host *host = &context->host;
    if (!crowd) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the crowd is NULL");
    if (!explanation || !count)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the place for the explanation or the count is NULL");
    vf_guide guides[VF_MAX_CROWD_FLOODS];
    vf_stepping stepping = {crowd, .time = vf_clock_reading(time), .seconds = seconds};
    VF_TRY(vf_check_crowd(context, crowd, time, seconds, guides, &stepping.ground));
    if (seconds == 0) return VF_FAIL(host, VF_ERROR_ARGUMENT, "a step of 0 seconds moves nobody");
    if (agent >= crowd->count)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "a crowd of %zu has no agent %u", crowd->count,
                       agent);
    for (size_t id = 0; id < crowd->count; id++)
        if (is_active(crowd, id) && vf_fault_of(vf_agent_of(crowd, id)) != VF_SOUND_AGENT)
            return vf_refuse_agent(host, id, vf_fault_of(vf_agent_of(crowd, id)));

    const vf_point position = vf_point_in(crowd->positions, agent);
    inquiry work = {&stepping, .why = {VF_MOTIVE_INACTIVE, .aim = position, .moved = position}};
    if (is_active(crowd, agent)) VF_TRY(explain(host, &work, agent, influences, capacity));
    *explanation = work.why;
    *count = work.count;
    if (!influences || work.count <= capacity) return VF_OK;
    return VF_FAIL(host, VF_ERROR_LIMIT, "there are %zu influences, but the capacity is %zu",
                   work.count, capacity);
}
