// A formation grows from its rally point over a lattice, nearest node first. Distance is measured
// by a norm whose unit ball is the shape, and along paths that bend at walls as in Theta*. So it
// has its shape in the open, and flows round walls.
//
// A lattice can miss a narrow passage, so the search also follows the map's cells, a rank behind.
// They carry it through, and are places themselves where the lattice has left room.
#include "formation/places.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "base/random.h"
#include "map/sweep.h"

typedef struct disc {
    vf_point centre;
    double padded_radius;
    uint32_t next;
} disc;

typedef struct node {
    vf_vec2 point;
    vf_vec2 lattice_xy; ///< The whole coordinates of the nearest point of the lattice.
    double cost;        ///< Of the path from the rally point.
    uint32_t cell;      ///< VF_NO_CELL for a point of the lattice.
    uint32_t pivot;     ///< The node at which that path last bends.
    uint32_t next;
} node;

typedef struct growth {
    vf_formation_layout *layout;
    const vf_map_cells *cells;  ///< NULL on open ground.
    double radius;              ///< In cells.
    vf_vec2 origin;             ///< Of the lattice.
    double spacing, rank_depth; ///< Between neighbours in a rank, and between ranks.
    double shear;        ///< How far each rank lies to the right of the one behind, in spacings.
    double files, ranks; ///< Of a box. A line is a box of one rank.
    vf_heap open;
} growth;

static uint32_t *chain_at(const vf_formation_layout *layout, vf_buffer table, vf_vec2 key,
                          uint32_t octave)
{
    uint64_t bits[2];
    memcpy(bits, &(vf_vec2){key.x + 0.0, key.y + 0.0}, sizeof bits); // The sum turns -0 into 0.
    vf_random mixer = {bits[0] ^ (bits[1] << 32 | bits[1] >> 32) ^ octave};
    return (uint32_t *)table.data + ((uint64_t)vf_random_bits(&mixer) * layout->table_size >> 32);
}

// The places so far are in a hierarchical hash grid, with one level for each octave of sizes.

static vf_vec2 bucket_of(const vf_formation_layout *layout, vf_point point, uint32_t octave,
                         double shift)
{
    const double per_side = (1u << octave) / (4 * layout->largest_radius);
    return (vf_vec2){floor(point.x * per_side + shift), floor(point.y * per_side + shift)};
}

static bool is_vacant(const vf_formation_layout *layout, vf_point point, double padded_radius)
{
    const disc *discs = layout->discs.buffer.data;
    for (uint32_t octaves = layout->octaves; octaves; octaves &= octaves - 1) {
        const uint32_t octave = vf_first_member(octaves);
        const vf_vec2 low = bucket_of(layout, point, octave, -0.5);
        for (uint32_t corner = 0; corner < 4; corner++) {
            const vf_vec2 bucket = {low.x + (corner & 1), low.y + (corner >> 1)};
            for (uint32_t link = *chain_at(layout, layout->disc_table, bucket, octave); link;) {
                const disc *other = &discs[link - 1];
                const double apart = padded_radius + other->padded_radius;
                if (vf_distance_squared_to(vf_to_vec2(point), other->centre) < apart * apart)
                    return false;
                link = other->next;
            }
        }
    }
    return true;
}

static void occupy(vf_formation_layout *layout, vf_point point, double padded_radius)
{
    uint32_t octave = 0;
    while (octave < VF_SIZE_OCTAVES && padded_radius * (2u << octave) <= layout->largest_radius)
        octave++;
    uint32_t *chain =
        chain_at(layout, layout->disc_table, bucket_of(layout, point, octave, 0), octave);
    *(disc *)vf_array_push(&layout->discs, sizeof(disc)) = (disc){point, padded_radius, *chain};
    *chain = layout->discs.count;
    layout->octaves |= 1u << octave;
    layout->frontage += 2 * padded_radius;
}

// The lattice and the norm. In the formation's own frame, x is to the right and y is ahead.

static vf_vec2 in_frame(const growth *grown, vf_vec2 from, vf_vec2 to)
{
    const vf_vec2 way = vf_vector_to(from, to), ahead = grown->layout->facing;
    return (vf_vec2){vf_dot(way, (vf_vec2){ahead.y, -ahead.x}), vf_dot(way, ahead)};
}

static vf_vec2 lattice_point(const growth *grown, vf_vec2 lattice_xy)
{
    const vf_vec2 ahead = grown->layout->facing, right = {ahead.y, -ahead.x};
    const vf_vec2 in_rank = vf_add_scaled(grown->origin, ahead, lattice_xy.y * grown->rank_depth);
    return vf_add_scaled(in_rank, right,
                         (lattice_xy.x + grown->shear * lattice_xy.y) * grown->spacing);
}

static vf_vec2 nearest_lattice_xy(const growth *grown, vf_vec2 point)
{
    const vf_vec2 way = in_frame(grown, grown->origin, point);
    const double rank = floor(way.y / grown->rank_depth + 0.5);
    return (vf_vec2){floor(way.x / grown->spacing - grown->shear * rank + 0.5), rank};
}

// A box's rear rank is the last to be filled, and the small term fills a rank from its middle.
static double norm(const growth *grown, vf_vec2 way)
{
    if (grown->layout->shape == VF_FORMATION_BLOB) return sqrt(vf_dot(way, way));
    const double across = fabs(way.x) / grown->files;
    const double along =
        way.y > 0 ? way.y / grown->ranks : -way.y / vf_max_double(grown->ranks - 1, 1);
    return vf_max_double(across, along) + across / (2 * grown->files);
}

// A line's files include those that stand level with the larger agents in its middle.
static growth growth_of(vf_formation_layout *layout, const vf_squad *squad)
{
    const vf_rally_search *ground = layout->ground;
    growth grown = {layout, ground->map ? &ground->map->cells : NULL, ground->radius,
                    .origin = vf_to_vec2(squad->rally_point)};
    const double flank = ceil(layout->frontage / (4 * squad->padded_radius));
    const bool is_line = layout->shape == VF_FORMATION_LINE;
    grown.files = is_line ? squad->count + 2 * flank : ceil(sqrt(squad->count));
    grown.ranks = ceil(squad->count / grown.files);

    // Rounding to floats must not bring neighbours too near.
    const double farthest =
        fabs(grown.origin.x) + fabs(grown.origin.y) + 4 * squad->padded_radius * (grown.files + 1);
    grown.spacing = grown.rank_depth = 2 * squad->padded_radius + 2 * FLT_EPSILON * farthest;
    if (layout->shape == VF_FORMATION_BLOB) {
        grown.rank_depth *= sqrt(0.75);
        grown.shear = 0.5;
    } else {
        grown.origin =
            lattice_point(&grown, (vf_vec2){(1 - grown.files) / 2, (1 - grown.ranks) / 2});
    }
    return grown;
}

// The search.

static node *node_at(const growth *grown, uint32_t index)
{
    return (node *)grown->layout->nodes.buffer.data + index;
}

static vf_vec2 position_of(const growth *grown, vf_vec2 point)
{
    return vf_position_of(grown->cells, vf_round_to_point(point));
}

static bool can_walk(const growth *grown, vf_vec2 from, vf_vec2 to)
{
    if (!grown->cells) return true;
    const vf_vec2 start = position_of(grown, from);
    return vf_is_on_map(grown->cells, start) &&
           vf_can_slide(grown->cells, start, position_of(grown, to), grown->radius);
}

static bool can_stand(const growth *grown, vf_point point)
{
    return vf_is_point_in_range(point) &&
           (!grown->cells ||
            vf_fits(grown->cells, vf_position_of(grown->cells, point), grown->radius));
}

// Works out the node's cost, and adds it to the search. Its memory is reserved already.
static void open_node(growth *grown, node opened)
{
    const node *pivot = node_at(grown, opened.pivot);
    opened.cost = pivot->cost + norm(grown, in_frame(grown, pivot->point, opened.point));
    const double lag =
        opened.cell == VF_NO_CELL ? 0 : norm(grown, (vf_vec2){grown->spacing, -grown->spacing});
    const uint32_t index = grown->layout->nodes.count++;
    *node_at(grown, index) = opened;
    vf_heap_push(&grown->open, vf_heap_item(vf_float_bits(vf_rounded(opened.cost + lag)), index));
}

static void visit_lattice_point(growth *grown, uint32_t from, vf_vec2 lattice_xy)
{
    uint32_t *chain = chain_at(grown->layout, grown->layout->node_table, lattice_xy, 0);
    for (uint32_t link = *chain; link; link = node_at(grown, link - 1)->next)
        if (vf_same_vec2(node_at(grown, link - 1)->lattice_xy, lattice_xy)) return;

    const vf_vec2 point = lattice_point(grown, lattice_xy);
    uint32_t pivot = node_at(grown, from)->pivot;
    if (!can_walk(grown, node_at(grown, pivot)->point, point)) {
        if (!can_walk(grown, node_at(grown, from)->point, point)) return;
        pivot = from;
    }
    open_node(grown, (node){point, lattice_xy, .cell = VF_NO_CELL, .pivot = pivot, .next = *chain});
    *chain = grown->layout->nodes.count;
}

static void visit_cell(growth *grown, uint32_t from, vf_cell_xy place)
{
    const vf_rally_search *ground = grown->layout->ground;
    const uint32_t cell = vf_cell_index(grown->cells, place);
    if (ground->marks[cell] == ground->last_mark) return;
    ground->marks[cell] = ground->last_mark;

    const vf_transform transform = grown->cells->transform;
    const vf_vec2 point =
        vf_to_vec2(vf_to_world(transform, vf_foothold(grown->cells, grown->radius, place)));
    uint32_t pivot = node_at(grown, from)->pivot;
    if (!can_walk(grown, node_at(grown, pivot)->point, point)) pivot = from;
    open_node(grown, (node){point, nearest_lattice_xy(grown, point), .cell = cell, .pivot = pivot});
}

// Makes room for all that one node can open.
static vf_status reserve_nodes(growth *grown)
{
    vf_formation_layout *layout = grown->layout;
    const size_t needed = (size_t)layout->nodes.count + 2 * VF_STEP_COUNT + 2;
    VF_TRY(vf_array_reserve(layout->host, &layout->nodes, needed, sizeof(node)));
    VF_TRY(
        vf_buffer_reserve(layout->host, &layout->open, layout->nodes.capacity, sizeof(uint64_t)));
    grown->open.items = layout->open.data;
    return VF_OK;
}

static void expand(growth *grown, uint32_t index)
{
    const node *from = node_at(grown, index);
    VF_FOR_EACH_CELL (step, ((vf_cell_rect){{-1, -1}, {1, 1}}))
        visit_lattice_point(grown, index,
                            (vf_vec2){from->lattice_xy.x + step.x, from->lattice_xy.y + step.y});
    if (from->cell == VF_NO_CELL) return;

    const vf_cell_xy place = vf_cell_place(grown->cells, from->cell);
    const uint32_t moves = vf_moves_from(grown->cells, grown->radius, place);
    for (uint32_t step = 0; step < VF_STEP_COUNT; step++)
        if (moves >> step & 1) visit_cell(grown, index, vf_neighbour(place, step));
}

// Forgets the last squad's search. The rally point is node 0, and on a map it stands for its cell.
static vf_status start_search(growth *grown, const vf_squad *squad)
{
    vf_formation_layout *layout = grown->layout;
    for (uint32_t i = 0; i < layout->nodes.count; i++)
        *chain_at(layout, layout->node_table, node_at(grown, i)->lattice_xy, 0) = 0;
    layout->nodes.count = 1;
    layout->ground->last_mark++;
    VF_TRY(reserve_nodes(grown));

    const vf_vec2 root = vf_to_vec2(squad->rally_point);
    *node_at(grown, 0) = (node){root, nearest_lattice_xy(grown, root), .cell = squad->rally_node};
    if (grown->cells) open_node(grown, *node_at(grown, 0));
    expand(grown, 0);
    return VF_OK;
}

vf_status vf_find_places(vf_formation_layout *layout, const vf_squad *squad, vf_walk_end *places,
                         uint32_t *found)
{
    growth grown = growth_of(layout, squad);
    VF_TRY(start_search(&grown, squad));
    for (*found = 0; *found < squad->count && grown.open.count > 0;) {
        VF_TRY(reserve_nodes(&grown));
        const uint32_t index = vf_item_index(vf_heap_pop(&grown.open));
        const vf_point point = vf_round_to_point(node_at(&grown, index)->point);
        if (is_vacant(layout, point, squad->padded_radius) && can_stand(&grown, point)) {
            occupy(layout, point, squad->padded_radius);
            places[(*found)++].point = point;
        }
        expand(&grown, index);
    }
    return VF_OK;
}

vf_status vf_reserve_layout(vf_formation_layout *layout, uint32_t agent_count)
{
    layout->table_size = 4 * agent_count + 1024;
    VF_TRY(vf_array_reserve(layout->host, &layout->discs, agent_count, sizeof(disc)));
    VF_TRY(vf_array_reserve(layout->host, &layout->nodes, 2 * agent_count + 256, sizeof(node)));
    VF_TRY(
        vf_buffer_reserve(layout->host, &layout->disc_table, layout->table_size, sizeof(uint32_t)));
    VF_TRY(
        vf_buffer_reserve(layout->host, &layout->node_table, layout->table_size, sizeof(uint32_t)));
    memset(layout->disc_table.data, 0, layout->disc_table.size);
    memset(layout->node_table.data, 0, layout->node_table.size);
    return VF_OK;
}

void vf_release_layout(vf_formation_layout *layout)
{
    vf_buffer *buffers[] = {&layout->discs.buffer, &layout->nodes.buffer, &layout->open,
                            &layout->disc_table, &layout->node_table};
    for (size_t i = 0; i < VF_COUNT_OF(buffers); i++) vf_buffer_release(layout->host, buffers[i]);
}
