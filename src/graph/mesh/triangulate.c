// Delaunay triangulation by divide and conquer (Guibas and Stolfi, 1985). Each cut is across the
// longer side, as in a k-d tree, so that merges are short. A triangulated part is represented by
// one of its hull edges, with the outside on the left.
#include "base/numbers.h"
#include "base/tasks.h"
#include "graph/mesh/seam.h"

#include <string.h>

typedef enum split_axis {
    AXIS_X,
    AXIS_Y,
} split_axis;

/// The first `count` vertices precede the others along the axis.
typedef struct kd_split {
    split_axis axis;
    uint32_t count;
} kd_split;

static inline bool precedes_along(split_axis axis, vf_point a, vf_point b)
{
    return axis == AXIS_X ? vf_precedes(a, b)
                          : vf_precedes((vf_point){a.y, a.x}, (vf_point){b.y, b.x});
}

// Copied field by field, a vertex would stall the next swap, which loads it whole.
static inline void swap_vertices(vf_vertex *a, vf_vertex *b)
{
    char first[sizeof *a], second[sizeof *b];
    memcpy(first, a, sizeof first);
    memcpy(second, b, sizeof second);
    memcpy(a, second, sizeof second);
    memcpy(b, first, sizeof first);
}

enum {
    SAMPLES = 16
};

static split_axis longer_axis(const vf_vertex *vertices, uint32_t count)
{
    vf_rect box = vf_no_box();
    for (uint32_t i = 0; i < count; i += count / SAMPLES + 1)
        box = vf_box_with(box, vertices[i].site.point);
    return box.max_x - box.min_x >= box.max_y - box.min_y ? AXIS_X : AXIS_Y;
}

VF_INLINE uint32_t median_of_three(const vf_vertex *vertices, uint32_t count, split_axis axis)
{
    const uint32_t a = count / 6, b = count / 2, c = count - 1 - count / 6;
    const bool ab = precedes_along(axis, vertices[a].site.point, vertices[b].site.point);
    const bool bc = precedes_along(axis, vertices[b].site.point, vertices[c].site.point);
    const bool ac = precedes_along(axis, vertices[a].site.point, vertices[c].site.point);
    const uint32_t outer = ab == ac ? c : a;
    return ab == bc ? b : outer;
}

// Lomuto's partition, which returns the pivot's index. It swaps every vertex, as a branch here
// would be mispredicted half of the time.
VF_INLINE uint32_t partition(vf_vertex *vertices, uint32_t count, split_axis axis)
{
    vf_vertex *last = &vertices[count - 1];
    swap_vertices(&vertices[median_of_three(vertices, count, axis)], last);
    const vf_point pivot = last->site.point;
    uint32_t before = 0;
    for (vf_vertex *vertex = vertices; vertex < last; vertex++) {
        const bool precedes = precedes_along(axis, vertex->site.point, pivot);
        swap_vertices(vertex, &vertices[before]);
        before += precedes;
    }
    swap_vertices(&vertices[before], last);
    return before;
}

// Splits four or more vertices across their longer side, by quickselect. Each part gets at least
// two, and the first is within `slack` of half.
static kd_split split_vertices(vf_vertex *vertices, uint32_t count, uint32_t slack)
{
    const split_axis axis = longer_axis(vertices, count);
    const uint32_t least = (uint32_t)vf_larger(2, count / 2 - slack), most = count - least;
    for (uint32_t begin = 0, end = count;;) {
        const uint32_t pivot =
            begin + (axis == AXIS_X ? partition(vertices + begin, end - begin, AXIS_X)
                                    : partition(vertices + begin, end - begin, AXIS_Y));
        if (pivot + 1 < least)
            begin = pivot + 1;
        else if (pivot > most)
            end = pivot;
        else
            return (kd_split){axis, pivot < count / 2 ? pivot + 1 : pivot};
    }
}

// Of three vertices on a line, puts second the one that is between the others.
static void put_in_line(vf_vertex *three)
{
    for (size_t end = 0; end <= 2; end += 2)
        if (vf_is_between(three[end].site.point, three[1].site.point, three[2 - end].site.point))
            swap_vertices(&three[end], &three[1]);
}

static void unpack_radii(vf_mesh *mesh, uint32_t first, uint32_t count)
{
    for (uint32_t vertex = first; mesh->weights && vertex < first + count; vertex++)
        mesh->weights[vertex] = vf_new_weight(vf_bits_float(mesh->vertices[vertex].edge));
}

static uint32_t triangulate_three(vf_mesh *mesh, uint32_t first)
{
    vf_vertex *three = &mesh->vertices[first];
    const int turn = vf_orient(three[0].site.point, three[1].site.point, three[2].site.point);
    if (turn == 0) put_in_line(three);
    unpack_radii(mesh, first, 3);
    if (turn == 0 && mesh->weights &&
        vf_is_hidden_between(vf_site_in(mesh, first + 1), vf_site_in(mesh, first),
                             vf_site_in(mesh, first + 2))) {
        mesh->weights[first + 1].visibility = VF_HIDDEN;
        return vf_new_edge(mesh, first, first + 2);
    }

    const uint32_t ab = vf_new_edge(mesh, first, first + 1);
    const uint32_t bc = vf_new_edge(mesh, first + 1, first + 2);
    vf_attach(mesh, bc, vf_twin(ab));
    if (turn != 0) vf_connect(mesh, vf_twin(bc), ab);
    return turn > 0 ? vf_twin(ab) : ab;
}

typedef enum extreme {
    FIRST,
    LAST,
} extreme;

VF_INLINE bool leads_towards(const vf_mesh *mesh, uint32_t edge, split_axis axis, extreme goal)
{
    const vf_point tail = vf_tail(mesh, edge)->point, head = vf_head(mesh, edge)->point;
    return precedes_along(axis, tail, head) == (goal == LAST);
}

// The hull edge that leaves a part's first or last vertex along an axis.
VF_INLINE uint32_t hull_at(const vf_mesh *mesh, uint32_t hull, split_axis axis, extreme goal)
{
    while (leads_towards(mesh, hull, axis, goal)) hull = vf_next_in_face(mesh, hull);
    while (leads_towards(mesh, vf_ccw(mesh, hull), axis, goal))
        hull = vf_previous_in_face(mesh, hull);
    return hull;
}

// Whether a tangent from a vertex passes the origin of a hull edge, and goes on to its target.
// `side` is the vertex's side of the hull there.
VF_INLINE bool passes(const vf_mesh *mesh, int side, uint32_t edge, uint32_t vertex)
{
    return side > 0 ||
           (side == 0 && mesh->weights &&
            vf_is_hidden_between(vf_weighted_tail(mesh, edge), vf_weighted_head(mesh, edge),
                                 vf_site_in(mesh, vertex)));
}

// Joins two parts along their lower common tangent, as seen with the first on the left.
static uint32_t connect_lower_tangent(vf_mesh *mesh, uint32_t left, uint32_t right, split_axis axis)
{
    left = axis == AXIS_X ? hull_at(mesh, left, AXIS_X, LAST) : hull_at(mesh, left, AXIS_Y, LAST);
    right =
        axis == AXIS_X ? hull_at(mesh, right, AXIS_X, FIRST) : hull_at(mesh, right, AXIS_Y, FIRST);
    for (;;) {
        const uint32_t before_right = vf_previous_in_face(mesh, right);
        if (passes(mesh, vf_side_of(mesh, left, vf_tail(mesh, right)->point), left,
                   vf_origin(mesh, right)))
            left = vf_next_in_face(mesh, left);
        else if (passes(mesh, vf_side_of(mesh, before_right, vf_tail(mesh, left)->point),
                        vf_twin(before_right), vf_origin(mesh, left)))
            right = before_right;
        else
            return vf_connect(mesh, left, right);
    }
}

// Fills the gap between two parts from their lower tangent upwards, a triangle at a time.
VF_INLINE void stitch(vf_mesh *mesh, vf_base base)
{
    for (;;) {
        const vf_candidate left = vf_best_candidate(mesh, base, VF_AT_TAIL);
        const vf_candidate right = vf_best_candidate(mesh, base, VF_AT_HEAD);
        if (left.edge == VF_NONE && right.edge == VF_NONE) return;

        if (left.edge == VF_NONE ||
            (right.edge != VF_NONE && vf_is_better(mesh, base, right, left)))
            base = vf_advance(mesh, base, right.edge, VF_AT_HEAD);
        else
            base = vf_advance(mesh, base, left.edge, VF_AT_TAIL);
    }
}

static uint32_t merge(vf_mesh *mesh, uint32_t left_hull, uint32_t right_hull, split_axis axis)
{
    const uint32_t bottom = connect_lower_tangent(mesh, left_hull, right_hull, axis);
    if (mesh->weights) {
        stitch(mesh, vf_base_at(mesh, bottom, true));
        vf_hide_cut_off(mesh);
    } else {
        stitch(mesh, vf_base_at(mesh, bottom, false));
    }
    return vf_twin(bottom);
}

static uint32_t triangulate(vf_mesh *mesh, uint32_t first, uint32_t count)
{
    if (count == 3) return triangulate_three(mesh, first);
    if (count == 2) {
        unpack_radii(mesh, first, count);
        return vf_new_edge(mesh, first, first + 1);
    }

    const kd_split split = split_vertices(&mesh->vertices[first], count, count / 4);
    const uint32_t left = triangulate(mesh, first, split.count);
    const uint32_t right = triangulate(mesh, first + split.count, count - split.count);
    return merge(mesh, left, right, split.axis);
}

// The top of the recursion is shared between threads, a level at a time.

enum {
    MAX_SUBPROBLEMS = 128,
    SUBPROBLEMS_PER_THREAD = 4,
    MIN_SUBPROBLEM = 512, // In vertices. Fewer are not worth a thread.
};

// A subproblem takes its edges from the range that goes with its vertices, so it needs no locks.
typedef struct subproblem {
    vf_mesh mesh;
    uint32_t first, count;
    split_axis axis;
    uint32_t hull;
} subproblem;

// Subproblem 1 is the whole, and the halves of subproblem n are 2n and 2n + 1.
typedef struct parallel_build {
    subproblem subproblems[2 * MAX_SUBPROBLEMS];
    size_t level; ///< The level's first subproblem, and also how many it has.
} parallel_build;

static void split_subproblem(void *data, vf_range range)
{
    parallel_build *work = data;
    const size_t index = work->level + range.begin;
    subproblem *whole = &work->subproblems[index], *halves = &work->subproblems[2 * index];
    const kd_split split =
        split_vertices(&whole->mesh.vertices[whole->first], whole->count, whole->count / 16);
    whole->axis = split.axis;
    halves[0] = halves[1] = *whole;
    halves[0].count = split.count;
    halves[1].first += split.count;
    halves[1].count -= split.count;
}

static void triangulate_subproblem(void *data, vf_range range)
{
    parallel_build *work = data;
    subproblem *part = &work->subproblems[work->level + range.begin];
    vf_mesh mesh = part->mesh;
    mesh.unused_edge = part->first * VF_HALF_EDGES_PER_VERTEX;
    part->hull = triangulate(&mesh, part->first, part->count);

    const uint32_t end = (part->first + part->count) * VF_HALF_EDGES_PER_VERTEX;
    for (; mesh.unused_edge < end; mesh.unused_edge += 2) vf_free_edge(&mesh, mesh.unused_edge);
    part->mesh = mesh;
}

static void merge_subproblem(void *data, vf_range range)
{
    parallel_build *work = data;
    const size_t index = work->level + range.begin;
    subproblem *whole = &work->subproblems[index], *halves = &work->subproblems[2 * index];
    vf_mesh mesh = halves[1].mesh;
    while (halves[0].mesh.free_edge != VF_NONE)
        vf_free_edge(&mesh, vf_allocate_edge(&halves[0].mesh));
    whole->hull = merge(&mesh, halves[0].hull, halves[1].hull, whole->axis);
    whole->mesh = mesh;
}

static size_t subproblem_count(const vf_host *threads, uint32_t vertex_count)
{
    const size_t workers = vf_worker_count(threads, vertex_count, MIN_SUBPROBLEM);
    size_t count = 1;
    while (workers > 1 && count < workers * SUBPROBLEMS_PER_THREAD && count < MAX_SUBPROBLEMS &&
           2 * count * MIN_SUBPROBLEM <= vertex_count)
        count *= 2;
    return count;
}

void vf_mesh_triangulate(const vf_host *threads, vf_mesh *mesh, uint32_t count)
{
    mesh->vertex_count = count;
    mesh->free_vertex = mesh->free_edge = mesh->cut_off = mesh->newly_hidden = VF_NONE;
    mesh->unused_edge = 0;
    if (count == 1) {
        unpack_radii(mesh, 0, count);
        mesh->vertices[0].edge = VF_NONE;
    }
    if (count <= 1) return;

    const size_t leaves = subproblem_count(threads, count);
    parallel_build work;
    work.subproblems[1] = (subproblem){.mesh = *mesh, .count = count};
    for (work.level = 1; work.level < leaves; work.level *= 2)
        vf_parallel_for(threads, work.level, 1, split_subproblem, &work);
    vf_parallel_for(threads, leaves, 1, triangulate_subproblem, &work);
    for (work.level = leaves / 2; work.level > 0; work.level /= 2)
        vf_parallel_for(threads, work.level, 1, merge_subproblem, &work);
    *mesh = work.subproblems[1].mesh;
    mesh->newly_hidden = VF_NONE;
    if (mesh->weights) vf_mesh_find_hosts(threads, mesh);
}
