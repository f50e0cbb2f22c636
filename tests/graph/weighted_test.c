// Graphs of sites with radii, against brute force in exact arithmetic.
#include "graph/big.h"
#include "graph/validator.h"
#include "support/oracle.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct realm {
    scene world; ///< Canonical sites, or NaN.
    float *radii;
} realm;

static vf_diagram *diagram_of_realm(vf_context *context, const realm *land)
{
    const scene *world = &land->world;
    bool *active = new_array(world->count, sizeof *active);
    for (size_t id = 0; id < world->count; id++) active[id] = is_active(world, id);
    vf_diagram *diagram = diagram_of(context, &(scene){.bounds = world->bounds}, NO_WARP);
    const vf_roster roster = {.active = {active, sizeof *active, 0}, .radii.first = land->radii};
    assert_ok(vf_diagram_set_units(diagram, packed(world->sites, world->count), &roster));
    free(active);
    return diagram;
}

static vf_graph *graph_of_realm(vf_context *context, const realm *land)
{
    vf_diagram *diagram = diagram_of_realm(context, land);
    vf_graph *graph;
    assert_ok(vf_graph_create(diagram, &graph));
    vf_diagram_destroy(diagram);
    return graph;
}

static float width_of(const scene *world)
{
    return world->bounds.max_x - world->bounds.min_x;
}

// A few sizes give ties, and now and then a giant hides many.
static float some_radius(rng *seeded, float unit, bool has_ties)
{
    const float size = has_ties ? (float)rng_below(seeded, 3) : rng_between(seeded, 0, 2);
    const float radius =
        fminf(unit * size * (rng_below(seeded, 40) ? 1.0f : 4.0f), VF_MAX_COORDINATE);
    return radius < VF_MIN_COORDINATE ? 0 : radius;
}

static realm realm_of(const scene *places, size_t count, float unit, bool has_ties)
{
    realm land = {*places, new_array(count, sizeof(float))};
    land.world.count = count;
    land.world.sites = new_array(count, sizeof(vf_point));
    rng seeded = {count};
    for (size_t id = 0; id < count; id++) {
        land.world.sites[id] = oracle_counted(places->sites[id]);
        land.radii[id] = some_radius(&seeded, unit, has_ties);
    }
    return land;
}

static void realm_free(realm *land)
{
    free(land->radii);
    scene_free(&land->world);
}

static uint32_t true_owner(const realm *land, vf_point point)
{
    uint32_t owner = VF_NO_REGION;
    big least = {0};
    for (uint32_t id = 0; id < land->world.count; id++) {
        if (!is_active(&land->world, id)) continue;
        const big power = big_power(point, land->world.sites[id], land->radii[id]);
        if (owner != VF_NO_REGION && big_sign(big_difference(power, least)) >= 0) continue;
        owner = id;
        least = power;
    }
    return owner;
}

// The triangles turn left and fill the hull, and no site is in conflict with any.
static void check_triangles(const realm *land, const tables *all)
{
    const scene *world = &land->world;
    const vf_point *at = world->sites;
    big area = {0};
    for (size_t i = 0; i < all->triangle_count; i++) {
        const uint32_t *ids = all->triangles[i].sites;
        const big part =
            big_cross(big_between(at[ids[0]], at[ids[1]]), big_between(at[ids[0]], at[ids[2]]));
        expect(big_sign(part) > 0);
        area = big_sum(area, part);
        for (uint32_t id = 0; id < world->count; id++) {
            if (!is_active(world, id)) continue;
            const int side =
                big_in_power_circle((vf_point[]){at[ids[0]], at[ids[1]], at[ids[2]], at[id]},
                                    (float[]){land->radii[ids[0]], land->radii[ids[1]],
                                              land->radii[ids[2]], land->radii[id]});
            expect(side < 0 || (side == 0 && id >= ids[0]));
        }
    }
    for (size_t i = 0; i < all->hull_count; i++) {
        const vf_point from = at[all->hull[i]], to = at[all->hull[(i + 1) % all->hull_count]];
        area = big_difference(area, big_cross(big_between(at[all->hull[0]], from),
                                              big_between(at[all->hull[0]], to)));
        for (uint32_t id = 0; id < world->count; id++)
            expect(!is_active(world, id) || big_turn(from, to, at[id]) >= 0);
    }
    expect(big_sign(area) == 0);
}

// Moving a point changes the difference of two powers by twice the sites' distance for each unit.
static void check_corner(const realm *land, uint32_t id, vf_point corner)
{
    const scene *world = &land->world;
    corner = oracle_counted(corner);
    const uint32_t owner = true_owner(land, corner);
    const vf_point own = world->sites[id], other = world->sites[owner];
    const double excess =
        BIG_UNIT * BIG_UNIT *
        big_to_double(big_difference(big_power(corner, own, land->radii[id]),
                                     big_power(corner, other, land->radii[owner])));
    const double slip_x = FLT_EPSILON * fabsf(corner.x) + 2 * VF_MIN_COORDINATE;
    const double slip_y = FLT_EPSILON * fabsf(corner.y) + 2 * VF_MIN_COORDINATE;
    expect(excess <=
           2 * (fabs((double)own.x - other.x) * slip_x + fabs((double)own.y - other.y) * slip_y));
}

// Convex cells whose corners are all their own, and which add up to the bounds, are the true ones.
static void check_cells(const realm *land, const vf_graph *graph, const tables *all)
{
    const scene *world = &land->world;
    double total = 0;
    for (uint32_t id = 0; id < world->count; id++) {
        const vf_cell cell = all->cells[id];
        total += cell.area;
        for (uint32_t i = 0; i < cell.corner_count; i++) {
            const vf_point corner = oracle_counted(all->corners[cell.first_corner + i]);
            check_corner(land, id, corner);
            expect(vf_graph_region_at(graph, corner) == true_owner(land, corner));
        }
        if (is_active(world, id))
            expect(vf_graph_region_at(graph, world->sites[id]) ==
                   true_owner(land, world->sites[id]));
    }
    const vf_rect box = world->bounds;
    const double whole = ((double)box.max_x - box.min_x) * ((double)box.max_y - box.min_y);
    expect(all->hull_count == 0 || fabs(total - whole) <= whole * 0x1p-24);
    for (const vf_edge *edge = all->edges; edge < all->edges + all->edge_count; edge++) {
        check_corner(land, edge->site_a, edge->start);
        check_corner(land, edge->site_b, edge->end);
    }
}

static void assert_true_graph(const realm *land, const vf_graph *graph)
{
    tables all = tables_of(graph);
    check_triangles(land, &all);
    check_cells(land, graph, &all);
    tables_free(&all);
}

static void assert_true_build(const realm *land)
{
    vf_graph *graph = graph_of_realm(backends[0], land);
    assert_true_graph(land, graph);
    vf_graph_destroy(graph);
}

static void check_some_of(const scene *places)
{
    for (int has_ties = 0; has_ties < 2; has_ties++) {
        realm land = realm_of(places, places->count < 24 ? places->count : 24,
                              width_of(places) / 16, has_ties);
        assert_true_build(&land);
        realm_free(&land);
    }
}

static void every_hard_case_and_layout_is_true(void **state)
{
    (void)state;
    for_each_exact_case(check_some_of);
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        scene places = scene_from_layout(kind, 24);
        check_some_of(&places);
        scene_free(&places);
    }
}

// Here sites repeat, line up, and are left with a point or a segment, often on the bounds.
static void sites_on_a_tiny_lattice_are_true(void **state)
{
    (void)state;
    rng seeded = {1};
    for (size_t round = 0; round < 600; round++) {
        vf_point sites[14];
        float radii[COUNT_OF(sites)];
        const realm land = {
            {"a tiny lattice", {0, -1, 3, 2}, sites, 1 + round % COUNT_OF(sites), NULL}, radii};
        for (size_t id = 0; id < land.world.count; id++) {
            sites[id].x = (float)rng_below(&seeded, round % 3 ? 5 : 9) - 1;
            sites[id].y = (float)rng_below(&seeded, round % 3 ? 5 : 1 + round % 2) - 1;
            radii[id] = (float)rng_below(&seeded, 3);
        }
        assert_true_build(&land);
    }
}

// Corners are where ties are.
static void the_graph_and_lookups_agree_on_every_owner(void **state)
{
    (void)state;
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        scene places = scene_from_layout(kind, 300);
        realm land = realm_of(&places, places.count, width_of(&places) / 32, true);
        vf_diagram *diagram = diagram_of_realm(backends[0], &land);
        vf_graph *graph = graph_of_realm(backends[0], &land);
        tables all = tables_of(graph);
        uint32_t *owners = new_array(all.corner_count, sizeof *owners);
        assert_ok(vf_diagram_locate(diagram, packed(all.corners, all.corner_count),
                                    &(vf_fields){.regions = owners}));
        for (size_t i = 0; i < all.corner_count; i++)
            assert_int_equal(vf_graph_region_at(graph, all.corners[i]), owners[i]);
        free(owners);
        tables_free(&all);
        vf_graph_destroy(graph);
        vf_diagram_destroy(diagram);
        realm_free(&land);
        scene_free(&places);
    }
}

static void equal_radii_give_the_plain_graph(void **state)
{
    (void)state;
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        scene places = scene_from_layout(kind, 200);
        realm land = realm_of(&places, places.count, 0, false);
        for (size_t id = 0; id < places.count; id++) land.radii[id] = 70.3f;
        vf_graph *plain = graph_of(backends[0], &places),
                 *graph = graph_of_realm(backends[0], &land);
        assert_int_equal(graph_hash(graph), graph_hash(plain));

        assert_ok(vf_graph_set_radius(graph, 100, 900));
        assert_ok(vf_graph_set_radius(graph, 100, 70.3f));
        assert_int_equal(graph_hash(graph), graph_hash(plain));
        vf_graph_destroy(graph);
        vf_graph_destroy(plain);
        realm_free(&land);
        scene_free(&places);
    }
}

static void assert_equals_fresh_build(const realm *land, const vf_graph *graph, vf_context *context)
{
    vf_graph *fresh = graph_of_realm(context, land);
    assert_int_equal(graph_hash(fresh), graph_hash(graph));
    vf_graph_destroy(fresh);
}

static uint32_t edit_at_random(realm *land, vf_graph *graph, const scene *places, float unit,
                               rng *seeded)
{
    uint32_t id = rng_below(seeded, land->world.count);
    const uint32_t choice = rng_below(seeded, 8);
    vf_point *site = &land->world.sites[id];
    const vf_point place = oracle_counted(places->sites[rng_below(seeded, places->count)]);
    if (!is_active(&land->world, id)) {
        land->radii[id] = 0;
        assert_ok(vf_graph_insert(graph, *site = place, &id));
    } else if (choice < 2) {
        *site = (vf_point){NAN, NAN};
        assert_ok(vf_graph_remove(graph, id));
    } else if (choice < 5) {
        assert_ok(vf_graph_set_radius(graph, id,
                                      land->radii[id] = some_radius(seeded, unit, choice < 4)));
    } else {
        *site = choice == 5 ? (vf_point){site->x + unit / 4, site->y} : place;
        assert_ok(vf_graph_move(graph, id, *site));
    }
    return id;
}

static bool has_same_cell(const tables *before, const tables *after, uint32_t id)
{
    const vf_cell one = before->cells[id], other = after->cells[id];
    return one.area == other.area && one.corner_count == other.corner_count &&
           memcmp(&before->corners[one.first_corner], &after->corners[other.first_corner],
                  one.corner_count * sizeof(vf_point)) == 0;
}

static void check_every_edit(const scene *places, float unit, size_t edit_count)
{
    const scene *world = places;
    realm land = realm_of(places, places->count, 0, true);
    vf_graph *graph = graph_of_realm(backends[0], &land);
    tables before = tables_of(graph);
    uint32_t *changed = new_array(places->count, sizeof *changed);
    rng seeded = {edit_count};
    for (size_t edit = 0; edit < edit_count; edit++) {
        edit_at_random(&land, graph, places, unit, &seeded);
        assert_equals_fresh_build(&land, graph, backends[0]);

        const tables after = tables_of(graph);
        size_t count, listed = 0;
        assert_ok(vf_graph_changes(graph, changed, places->count, &count));
        for (uint32_t id = 0; id < places->count; id++) {
            const bool is_listed = listed < count && changed[listed] == id;
            listed += is_listed;
            expect(is_listed || has_same_cell(&before, &after, id));
        }
        tables_free(&before);
        before = after;
    }
    assert_true_graph(&land, graph);
    free(changed);
    tables_free(&before);
    vf_graph_destroy(graph);
    realm_free(&land);
}

static void every_edit_equals_a_fresh_build_and_lists_its_changes(void **state)
{
    (void)state;
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        scene places = scene_from_layout(kind, 16);
        check_every_edit(&places, kind % 2 ? 256 : 1024, 300);
        scene_free(&places);
    }
    scene places = scene_from_layout(LAYOUT_LATTICE, 64);
    check_every_edit(&places, places.sites[1].x, 1000);
    places.count = 4;
    check_every_edit(&places, places.sites[1].x, 1000);
    scene_free(&places);
}

// Insertions and merges share little, so their agreement checks both at a size beyond brute force.
static void many_edits_equal_a_build_on_any_threads(void **state)
{
    (void)state;
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        scene places = scene_from_layout(kind, 1200);
        const float unit = kind % 2 ? 117 : 16;
        realm land = realm_of(&places, places.count, unit, kind % 3 == 0);
        vf_graph *graph = graph_of_realm(backends[1], &land);
        rng seeded = {kind};
        for (size_t edit = 0; edit < 600; edit++)
            edit_at_random(&land, graph, &places, unit, &seeded);
        assert_equals_fresh_build(&land, graph, backends[0]);
        assert_equals_fresh_build(&land, graph, backends[1]);
        vf_graph_destroy(graph);
        realm_free(&land);
        scene_free(&places);
    }
}

static vf_point row[] = {{0, 0}, {2, 0}, {4, 0}, {2, 4}};

static void a_castle_hides_a_hut_until_it_falls(void **state)
{
    (void)state;
    float radii[COUNT_OF(row)] = {3, 0, 3, 0};
    const realm land = {{"a hut", {-1, -1, 5, 1}, row, 3, NULL}, radii};
    vf_graph *graph = graph_of_realm(backends[0], &land);
    vf_cell cell;
    size_t count;
    assert_ok(vf_graph_cell(graph, 1, &cell, NULL, 0, &count));
    assert_true(cell.area == 0 && count == 0 && vf_graph_is_active(graph, 1));
    assert_int_equal(vf_graph_region_at(graph, row[1]), 0);

    // The border is where x^2 - 9 = (x - 2)^2.
    assert_ok(vf_graph_remove(graph, 2));
    assert_ok(vf_graph_cell(graph, 1, &cell, NULL, 0, &count));
    assert_true(cell.area == 2 * (5 - 3.25));
    vf_edge edge;
    assert_ok(vf_graph_edges(graph, &edge, 1, &count));
    assert_true(edge.start.x == 3.25f && edge.clearance == 1.25f);

    assert_int_equal(vf_graph_set_radius(graph, 2, 1), VF_ERROR_ARGUMENT);
    assert_int_equal(vf_graph_set_radius(graph, 1, -1), VF_ERROR_SITE);
    assert_int_equal(vf_graph_set_radius(graph, 1, NAN), VF_ERROR_SITE);
    vf_graph_destroy(graph);
}

static void relaxed_graphs_keep_the_radii_and_keep_their_bytes(void **state)
{
    (void)state;
    scene places = scene_from_layout(LAYOUT_UNIFORM, 200);
    realm land = realm_of(&places, places.count, 150, false);
    vf_graph *graph = graph_of_realm(backends[1], &land);
    tables before = tables_of(graph);
    assert_ok(vf_graph_relax(graph, 1));
    for (size_t id = 0; id < places.count; id++) land.world.sites[id] = before.cells[id].centroid;
    assert_equals_fresh_build(&land, graph, backends[0]);

    vf_diagram *diagram = diagram_of(backends[0], &places, NO_WARP);
    assert_ok(vf_diagram_set_sites_from_graph(diagram, graph));
    assert_ok(vf_graph_rebuild(graph, diagram));
    assert_equals_fresh_build(&land, graph, backends[0]);
    assert_int_equal(graph_hash(graph), 0xef2da88592d4b767u);
    vf_diagram_destroy(diagram);
    tables_free(&before);
    vf_graph_destroy(graph);
    realm_free(&land);
    scene_free(&places);
}

static uint64_t density_hash(const vf_graph *graph)
{
    vf_disc discs[7];
    float densities[200];
    size_t found;
    assert_ok(vf_graph_largest_empty_circle(graph, discs));
    assert_ok(vf_graph_smallest_circles(graph, discs + 1, 3, &found));
    assert_ok(vf_graph_best_discs(graph, 400, discs + 4, 3, &found));
    assert_ok(vf_graph_densities(graph, densities));
    return hash_bytes(hash_bytes(HASH_START, discs, sizeof discs), densities, sizeof densities);
}

static void density_ignores_radii(void **state)
{
    (void)state;
    scene places = scene_from_layout(LAYOUT_UNIFORM, 200);
    realm land = realm_of(&places, places.count, 300, false);
    vf_graph *plain = graph_of(backends[0], &places), *graph = graph_of_realm(backends[0], &land);
    assert_int_equal(density_hash(graph), density_hash(plain));
    vf_graph_destroy(graph);
    vf_graph_destroy(plain);
    realm_free(&land);
    scene_free(&places);
}

// Site 1 stands in the cell of site 0, so a line from it starts in the middle of its own.
static void networks_follow_weighted_cells_and_roadmaps_refuse_them(void **state)
{
    (void)state;
    float radii[COUNT_OF(row)] = {3, 0, 0, 0};
    const realm land = {{"a hut", {-1, -1, 5, 5}, row, 2, NULL}, radii};
    vf_graph *graph = graph_of_realm(backends[0], &land);
    vf_network *network;
    vf_search *search;
    assert_ok(vf_network_create(graph, NULL, &network));
    assert_ok(vf_network_create_search(network, &search));
    vf_route_query query = vf_route_query_default();
    query.from_region = 1;
    query.to_region = 0;
    vf_route route;
    assert_ok(vf_search_find(search, &query, &route));
    assert_true(route.outcome == VF_OUTCOME_FOUND && route.points[0].x == 4.125f);
    vf_search_destroy(search);
    vf_network_destroy(network);

    vf_roadmap *roadmap;
    assert_int_equal(vf_roadmap_create(graph, &roadmap), VF_ERROR_ARGUMENT);
    assert_non_null(strstr(vf_last_error(), "unequal radii"));
    assert_ok(vf_graph_set_radius(graph, 1, 3));
    assert_ok(vf_roadmap_create(graph, &roadmap));
    assert_ok(vf_graph_set_radius(graph, 1, 2));
    assert_int_equal(vf_roadmap_update(roadmap), VF_ERROR_ARGUMENT);
    vf_roadmap_destroy(roadmap);
    vf_graph_destroy(graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_hard_case_and_layout_is_true),
        cmocka_unit_test(sites_on_a_tiny_lattice_are_true),
        cmocka_unit_test(the_graph_and_lookups_agree_on_every_owner),
        cmocka_unit_test(equal_radii_give_the_plain_graph),
        cmocka_unit_test(every_edit_equals_a_fresh_build_and_lists_its_changes),
        cmocka_unit_test(many_edits_equal_a_build_on_any_threads),
        cmocka_unit_test(a_castle_hides_a_hut_until_it_falls),
        cmocka_unit_test(relaxed_graphs_keep_the_radii_and_keep_their_bytes),
        cmocka_unit_test(density_ignores_radii),
        cmocka_unit_test(networks_follow_weighted_cells_and_roadmaps_refuse_them),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
