#include "cli/globe.h"

#include "io/array.h"
#include "io/sphere.h"

#include <voroflood/nearby.h>

#include <float.h>

enum {
    LEAF_SIZE = 8
};

typedef struct globe_site {
    double vector[3];
    uint32_t id, team_bit;
} globe_site;

// Its first child follows it. A leaf that is larger than the rest has equal sites, in order of id.
typedef struct globe_node {
    double low[3], high[3];
    uint32_t first, count, teams;
    uint32_t second_child; ///< 0 in a leaf.
} globe_node;

typedef struct ranked_site {
    double score;    ///< The least wins: the distance to the rim, or with radii the power.
    double distance; ///< To the centre, which settles a tie of rims.
    float reported;
    uint32_t id;
} ranked_site;

struct cli_globe {
    const io_points *given;
    globe_site *sites;
    globe_node *nodes;
    size_t node_count, node_capacity;
    double max_radius, max_size;
    ranked_site nearest[VF_MAX_NEAREST];
};

static int compare_ids(const void *one, const void *other)
{
    return ((const globe_site *)one)->id < ((const globe_site *)other)->id ? -1 : 1;
}

static globe_node bound_sites(const globe_site *sites, uint32_t first, uint32_t count)
{
    globe_node node = {{2, 2, 2}, {-2, -2, -2}, .first = first, .count = count};
    for (const globe_site *site = sites + first; site < sites + first + count; site++) {
        node.teams |= site->team_bit;
        for (int axis = 0; axis < 3; axis++) {
            if (site->vector[axis] < node.low[axis]) node.low[axis] = site->vector[axis];
            if (site->vector[axis] > node.high[axis]) node.high[axis] = site->vector[axis];
        }
    }
    return node;
}

// Splits at the middle of the longest side, and returns how many sites lie below that.
static uint32_t split(globe_site *sites, const globe_node *node)
{
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (node->high[other] - node->low[other] > node->high[axis] - node->low[axis]) axis = other;
    const double middle = (node->low[axis] + node->high[axis]) / 2;
    const double plane = middle > node->low[axis] ? middle : node->high[axis];

    uint32_t below = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        const globe_site site = sites[i];
        if (site.vector[axis] >= plane) continue;
        sites[i] = sites[below];
        sites[below++] = site;
    }
    return below;
}

static bool build(cli_globe *globe, uint32_t first, uint32_t count)
{
    const size_t index = globe->node_count++;
    globe_node *const nodes = io_reserve(globe->nodes, &globe->node_capacity, index, sizeof *nodes);
    if (!nodes) return false;
    globe->nodes = nodes;
    nodes[index] = bound_sites(globe->sites, first, count);
    if (count <= LEAF_SIZE) return true;

    const uint32_t below = split(globe->sites + first, &nodes[index]);
    if (below == 0) {
        qsort(globe->sites + first, count, sizeof *globe->sites, compare_ids);
        return true;
    }
    if (!build(globe, first, below)) return false;
    globe->nodes[index].second_child = (uint32_t)globe->node_count;
    return build(globe, first + below, count - below);
}

static double quantity_of(const cli_globe *globe, io_quantity kind, uint32_t id)
{
    return globe->given->quantities[kind] ? globe->given->quantities[kind][id] : 0;
}

cli_globe *cli_new_globe(const io_points *sites, io_error *error)
{
    cli_globe *const globe = calloc(1, sizeof *globe);
    if (globe) {
        globe->given = sites;
        globe->sites = io_new_array(error, sites->count, sizeof *globe->sites);
    }
    for (uint32_t id = 0; globe && globe->sites && id < sites->count; id++) {
        globe->sites[id] = (globe_site){.id = id, 1u << (sites->teams ? sites->teams[id] : 0)};
        io_unit_vector(sites->at[id], globe->sites[id].vector);
        globe->max_radius = fmax(globe->max_radius, quantity_of(globe, IO_RADIUS, id));
        globe->max_size = fmax(globe->max_size, quantity_of(globe, IO_SIZE, id));
    }
    if (globe && globe->sites && build(globe, 0, (uint32_t)sites->count)) return globe;
    cli_free_globe(globe);
    io_set_error(error, "not enough memory to index %zu sites", sites->count);
    return NULL;
}

void cli_free_globe(cli_globe *globe)
{
    if (!globe) return;
    free(globe->nodes);
    free(globe->sites);
    free(globe);
}

typedef struct globe_search {
    cli_globe *globe;
    const cli_globe_query *query;
    double vector[3];
    uint32_t k, found;
    double max_radius, max_size; ///< 0 if the query does not heed them.
    double max_squared_chord;    ///< No site beyond it can be among the nearest.
} globe_search;

// Rounding may keep a site too many, but must never drop one.
static void limit_search(globe_search *search, double score)
{
    const double radius = search->max_radius;
    const double distance =
        radius > 0 ? sqrt(fmax(score, -radius * radius) + radius * radius * (1 + 1e-15))
                   : score + search->max_size;
    const double chord = 2 * sin(fmin(distance / (2 * IO_EARTH_RADIUS), M_PI / 2)) + 1e-14;
    search->max_squared_chord = chord * chord;
}

static double squared_chord_to(const globe_search *search, const double *low, const double *high)
{
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double at = search->vector[axis];
        const double above = at > low[axis] ? at : low[axis];
        const double gap = at - (above < high[axis] ? above : high[axis]);
        sum += gap * gap;
    }
    return sum;
}

static bool is_before(const globe_search *search, ranked_site one, ranked_site other)
{
    if (one.score != other.score) return one.score < other.score;
    if (search->max_size > 0 && one.distance != other.distance)
        return one.distance < other.distance;
    return one.id < other.id;
}

static ranked_site measure(const globe_search *search, uint32_t id)
{
    const double distance =
        io_distance_on_sphere(search->query->agent, search->globe->given->at[id]);
    if (search->max_radius > 0) {
        const double radius = quantity_of(search->globe, IO_RADIUS, id);
        return (ranked_site){(distance - radius) * (distance + radius), distance, (float)distance,
                             id};
    }
    const double size = search->max_size > 0 ? quantity_of(search->globe, IO_SIZE, id) : 0;
    const double gap = fmax(distance - size, 0);
    return (ranked_site){gap, distance, (float)gap, id};
}

// Returns whether the site is among the nearest so far.
static bool offer(globe_search *search, const globe_site *site)
{
    if (squared_chord_to(search, site->vector, site->vector) > search->max_squared_chord)
        return false;
    const ranked_site offered = measure(search, site->id);
    ranked_site *const nearest = search->globe->nearest;
    if (offered.reported > search->query->reach ||
        (search->found == search->k && !is_before(search, offered, nearest[search->k - 1])))
        return false;

    if (search->found < search->k) search->found++;
    uint32_t rank = search->found - 1;
    for (; rank > 0 && is_before(search, offered, nearest[rank - 1]); rank--)
        nearest[rank] = nearest[rank - 1];
    nearest[rank] = offered;
    if (search->found == search->k) limit_search(search, nearest[search->k - 1].score);
    return true;
}

static void search_leaf(globe_search *search, const globe_node *leaf)
{
    const bool are_alike = leaf->count > LEAF_SIZE && search->max_radius + search->max_size == 0;
    for (uint32_t i = 0; i < leaf->count; i++) {
        const globe_site *const site = &search->globe->sites[leaf->first + i];
        if (site->id == search->query->skip || !(site->team_bit & search->query->teams)) continue;
        if (!offer(search, site) && are_alike) return;
    }
}

static void search_node(globe_search *search, const globe_node *node)
{
    if (!(node->teams & search->query->teams)) return;
    if (!node->second_child) {
        search_leaf(search, node);
        return;
    }
    const globe_node *const children[] = {node + 1, search->globe->nodes + node->second_child};
    const double squares[] = {squared_chord_to(search, children[0]->low, children[0]->high),
                              squared_chord_to(search, children[1]->low, children[1]->high)};
    const bool nearer = squares[1] < squares[0];
    if (squares[nearer] <= search->max_squared_chord) search_node(search, children[nearer]);
    if (squares[!nearer] <= search->max_squared_chord) search_node(search, children[!nearer]);
}

cli_globe_query cli_globe_query_from(io_point agent)
{
    return (cli_globe_query){agent, INFINITY, UINT32_MAX, VF_NO_REGION, false};
}

void cli_globe_nearest(cli_globe *globe, const cli_globe_query *query, uint32_t k, uint32_t *sites,
                       float *distances)
{
    globe_search search = {globe, query, .k = k,
                           .max_radius = query->is_nearby ? 0 : globe->max_radius,
                           .max_size = query->is_nearby ? globe->max_size : 0};
    if (io_is_place(query->agent)) {
        io_unit_vector(query->agent, search.vector);
        limit_search(&search, query->reach * (1.0 + FLT_EPSILON));
        search_node(&search, globe->nodes);
    }
    for (uint32_t rank = 0; rank < k; rank++) {
        sites[rank] = rank < search.found ? globe->nearest[rank].id : VF_NO_REGION;
        distances[rank] = rank < search.found ? globe->nearest[rank].reported : INFINITY;
    }
}
