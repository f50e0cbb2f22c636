// The gates of sections, and the forest that says which posts a unit can get between.
//
// Every taut line through a row of portals lies between the one that joins their left ends and the
// one that joins their right ends. So it can bend only where one of those two does.
#include "route/walls/walls.h"

enum {
    /// A longer section is dealt with in rows of this many portals.
    LONGEST_ROW = 128
};

typedef struct row {
    uint32_t count;
    uint32_t edges[LONGEST_ROW];
    vf_portal portals[LONGEST_ROW];
    bool has_bend[LONGEST_ROW];
} row;

static vf_vec2 end_of(vf_portal portal, vf_hand side)
{
    return side == VF_LEFT ? portal.left : portal.right;
}

// Each portal after the first moves one end, and so adds one knot.
static void mark_bends(row *portals, vf_hand side)
{
    vf_knot room[LONGEST_ROW + 1];
    vf_array knots = {.buffer.data = room, .capacity = LONGEST_ROW + 1};
    vf_funnel funnel = vf_funnel_from(&knots, end_of(portals->portals[0], side));
    for (uint32_t i = 0; i < portals->count; i++)
        vf_funnel_pass(&knots, &funnel, portals->portals[i]);
    for (uint32_t knot = room[funnel.tips[side]].parent; knot != VF_NONE && knot > 0;
         knot = room[knot].parent)
        portals->has_bend[knot - 1] = true;
}

// Whether a funnel can move one end from a portal to another, and then the other end, each forward.
static bool can_move(vf_portal from, vf_portal to, vf_hand first)
{
    const vf_hand second = vf_other_hand(first);
    const vf_portal between =
        first == VF_LEFT ? (vf_portal){to.left, from.right} : (vf_portal){from.left, to.right};
    return (vf_same_spot(end_of(from, first), end_of(to, first)) ||
            vf_ahead_of(from, end_of(to, first)) > 0) &&
           (vf_same_spot(end_of(from, second), end_of(to, second)) ||
            vf_ahead_of(between, end_of(to, second)) > 0);
}

static void link_gates(vf_walls *walls, row *portals)
{
    memset(portals->has_bend, false, portals->count);
    mark_bends(portals, VF_LEFT);
    mark_bends(portals, VF_RIGHT);

    const vf_portal *at = portals->portals;
    for (uint32_t gate = 0, i = 1; i < portals->count; i++) {
        if (i + 1 < portals->count && !portals->has_bend[i] &&
            (can_move(at[gate], at[i + 1], VF_LEFT) || can_move(at[gate], at[i + 1], VF_RIGHT)))
            continue;
        vf_crossing_of(walls, portals->edges[gate])->next_gate = portals->edges[i];
        vf_crossing_of(walls, portals->edges[i])->first_hand =
            can_move(at[gate], at[i], VF_LEFT) ? VF_LEFT : VF_RIGHT;
        gate = i;
    }
}

void vf_trace_section(vf_walls *walls, uint32_t section)
{
    vf_section *traced = vf_section_at(walls, section);
    traced->square = UINT32_MAX;
    row portals;
    portals.count = 0;
    for (uint32_t edge = traced->edge;;) {
        const uint32_t square = vf_square_of_width(walls, edge);
        if (square < traced->square) traced->square = square;
        vf_crossing_of(walls, edge)->is_traced = true;
        portals.edges[portals.count] = edge;
        portals.portals[portals.count++] = vf_portal_of(walls, edge);

        if (vf_post_beyond(walls, edge) != VF_NONE) {
            link_gates(walls, &portals);
            vf_crossing_of(walls, edge)->next_gate = VF_NONE;
            traced->back = vf_section_by(walls, vf_twin(edge));
            return;
        }
        if (portals.count < LONGEST_ROW) {
            edge = vf_onward(walls, edge);
        } else {
            link_gates(walls, &portals);
            portals.count = 0;
        }
    }
}

uint32_t vf_root_of(const vf_walls *walls, uint32_t post, uint32_t square)
{
    while (vf_post_at(walls, post)->parent != VF_NONE &&
           vf_post_at(walls, post)->parent_square >= square)
        post = vf_post_at(walls, post)->parent;
    return post;
}

// A parent outranks its children in a scrambled order, which keeps the trees shallow.
static uint32_t rank_of_post(uint32_t post)
{
    return post * 0x9e3779b1u;
}

// Links come in any order. One takes the place of a narrower one, which is then put in again.
static void link_posts(vf_walls *walls, uint32_t a, uint32_t b, uint32_t square)
{
    while (a != VF_NONE) {
        a = vf_root_of(walls, a, square);
        b = vf_root_of(walls, b, square);
        if (a == b) return;

        vf_post *lower = vf_post_at(walls, rank_of_post(a) < rank_of_post(b) ? a : b);
        b = rank_of_post(a) < rank_of_post(b) ? b : a;
        a = lower->parent;
        const uint32_t displaced_square = lower->parent_square;
        lower->parent = b;
        lower->parent_square = square;
        square = displaced_square;
    }
}

void vf_join_posts(vf_walls *walls)
{
    for (uint32_t post = 0; post < walls->post_count; post++)
        if (vf_post_at(walls, post)->corners[0] != VF_NONE)
            vf_post_at(walls, post)->parent = VF_NONE;

    for (uint32_t post = 0; post < walls->post_count; post++) {
        if (vf_post_at(walls, post)->corners[0] == VF_NONE) continue;
        for (size_t i = 0; i < 3; i++) {
            const vf_section section = vf_post_at(walls, post)->sections[i];
            if (section.back < 3 * post) link_posts(walls, post, section.back / 3, section.square);
        }
    }
}
