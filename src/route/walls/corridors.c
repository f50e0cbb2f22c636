// Contracts each corridor to its key portals, and builds the forest that tells which junctions a
// unit of any width can travel between.
//
// Every shortest line through a sequence of portals lies between the one that joins the left ends
// of the first and last, and the one that joins their right ends. So it can turn only where one of
// those two does. A funnel may skip the other ends, as long as it only ever moves forward.
#include "route/walls/walls.h"

enum {
    /// A longer corridor is processed in runs of this many portals.
    MAX_RUN = 128
};

typedef struct portal_run {
    uint32_t count;
    uint32_t edges[MAX_RUN];
    vf_portal portals[MAX_RUN];
    bool has_bend[MAX_RUN];

    uint32_t last_key;  ///< The last key portal that was linked.
    vf_portal reached;  ///< By a funnel that has passed the key portals.
    uint32_t movers[2]; ///< The last portal so far that moved each side.
} portal_run;

static vf_vec2 end_of(vf_portal portal, vf_funnel_side side)
{
    return side == VF_LEFT ? portal.left : portal.right;
}

// Marks the portals at which one side's shortest line turns. Each portal after the first moves one
// end of the funnel, so node `n` of the tree belongs to portal `n - 1`.
static void mark_bends(portal_run *portals, vf_funnel_side side)
{
    vf_funnel_node storage[MAX_RUN + 1];
    vf_array funnel_tree = {.buffer.data = storage, .capacity = MAX_RUN + 1};
    vf_funnel funnel = vf_funnel_start(&funnel_tree, end_of(portals->portals[0], side));
    for (uint32_t i = 0; i < portals->count; i++)
        vf_funnel_pass(&funnel_tree, &funnel, portals->portals[i]);
    for (uint32_t corner = storage[funnel.tips[side]].parent; corner != VF_NONE && corner > 0;
         corner = storage[corner].parent)
        portals->has_bend[corner - 1] = true;
}

// Whether a funnel can skip from one portal to another, moving each end forward, `first` first.
static bool can_move(vf_portal from, vf_portal to, vf_funnel_side first)
{
    const vf_funnel_side second = vf_other_side(first);
    const vf_portal between =
        first == VF_LEFT ? (vf_portal){to.left, from.right} : (vf_portal){from.left, to.right};
    return (vf_same_vec2(end_of(from, first), end_of(to, first)) ||
            vf_ahead_of(from, end_of(to, first)) > 0) &&
           (vf_same_vec2(end_of(from, second), end_of(to, second)) ||
            vf_ahead_of(between, end_of(to, second)) > 0);
}

// Brings one side of the funnel up to date.
static void add_key_portal(vf_walls *walls, portal_run *run, vf_funnel_side side)
{
    const uint32_t edge = run->movers[side];
    const vf_vec2 end = vf_portal_end(walls, edge, side);
    if (vf_same_vec2(end_of(run->reached, side), end)) return;
    *(side == VF_LEFT ? &run->reached.left : &run->reached.right) = end;
    vf_edge_info_of(walls, run->last_key)->next_key_portal = edge;
    vf_edge_info_of(walls, edge)->key_side = (uint8_t)side;
    run->last_key = edge;
}

static void link_key_portals(vf_walls *walls, portal_run *run)
{
    memset(run->has_bend, false, run->count);
    mark_bends(run, VF_LEFT);
    mark_bends(run, VF_RIGHT);

    const vf_portal *at = run->portals;
    run->reached = at[0];
    run->movers[VF_LEFT] = run->movers[VF_RIGHT] = run->edges[0];
    for (uint32_t i = 1; i < run->count; i++) {
        const vf_funnel_side side = vf_side_moved(walls, run->edges[i - 1], run->edges[i]);
        run->movers[side] = run->edges[i];
        if (run->has_bend[i]) {
            if (!can_move(run->reached, at[i], side))
                add_key_portal(walls, run, vf_other_side(side));
            add_key_portal(walls, run, side);
        }
        if (i + 1 < run->count && (can_move(run->reached, at[i + 1], VF_LEFT) ||
                                   can_move(run->reached, at[i + 1], VF_RIGHT)))
            continue;
        const vf_funnel_side first = can_move(run->reached, at[i], VF_LEFT) ? VF_LEFT : VF_RIGHT;
        add_key_portal(walls, run, first);
        add_key_portal(walls, run, vf_other_side(first));
    }
    vf_edge_info_of(walls, run->last_key)->next_key_portal = VF_NONE;
}

void vf_trace_corridor(vf_walls *walls, uint32_t corridor)
{
    vf_corridor *traced = vf_corridor_at(walls, corridor);
    traced->width_squared = UINT32_MAX;
    portal_run portals;
    portals.count = 0;
    portals.last_key = traced->edge;
    for (uint32_t edge = traced->edge;;) {
        const uint32_t width_squared = vf_portal_width_squared(walls, edge);
        if (width_squared < traced->width_squared) traced->width_squared = width_squared;
        vf_edge_info_of(walls, edge)->is_traced = true;
        portals.edges[portals.count] = edge;
        portals.portals[portals.count++] = vf_portal_of(walls, edge);

        if (vf_junction_beyond(walls, edge) != VF_NONE) {
            link_key_portals(walls, &portals);
            traced->back = vf_corridor_by(walls, vf_twin(edge));
            return;
        }
        if (portals.count < MAX_RUN) {
            edge = vf_next_axis_portal(walls, edge);
        } else {
            link_key_portals(walls, &portals);
            portals.count = 0;
        }
    }
}

uint32_t vf_component_of(const vf_walls *walls, uint32_t junction, uint32_t width_squared)
{
    while (vf_junction_at(walls, junction)->parent != VF_NONE &&
           vf_junction_at(walls, junction)->parent_width_squared >= width_squared)
        junction = vf_junction_at(walls, junction)->parent;
    return junction;
}

// Randomised linking: a parent has a higher hash than its children, which keeps the trees shallow.
static uint32_t rank_of_junction(uint32_t junction)
{
    return junction * 0x9e3779b1u;
}

// Union-find with a width on each link. Links may come in any order: a wider one displaces a
// narrower, which is then inserted again.
static void link_junctions(vf_walls *walls, uint32_t a, uint32_t b, uint32_t width_squared)
{
    while (a != VF_NONE) {
        a = vf_component_of(walls, a, width_squared);
        b = vf_component_of(walls, b, width_squared);
        if (a == b) return;

        vf_junction *lower =
            vf_junction_at(walls, rank_of_junction(a) < rank_of_junction(b) ? a : b);
        b = rank_of_junction(a) < rank_of_junction(b) ? b : a;
        a = lower->parent;
        const uint32_t displaced_width_squared = lower->parent_width_squared;
        lower->parent = b;
        lower->parent_width_squared = width_squared;
        width_squared = displaced_width_squared;
    }
}

void vf_rebuild_junction_forest(vf_walls *walls)
{
    for (uint32_t junction = 0; junction < walls->junction_count; junction++)
        if (vf_junction_at(walls, junction)->corners[0] != VF_NONE)
            vf_junction_at(walls, junction)->parent = VF_NONE;

    for (uint32_t junction = 0; junction < walls->junction_count; junction++) {
        if (vf_junction_at(walls, junction)->corners[0] == VF_NONE) continue;
        for (size_t i = 0; i < 3; i++) {
            const vf_corridor corridor = vf_junction_at(walls, junction)->corridors[i];
            if (vf_junction_of(corridor.back) < junction)
                link_junctions(walls, junction, vf_junction_of(corridor.back),
                               corridor.width_squared);
        }
    }
}
