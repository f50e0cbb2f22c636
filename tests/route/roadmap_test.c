#include "route/checks.h"

#include "support/oracle.h"

typedef struct field {
    const scene *world;
    vf_graph *graph;
    vf_roadmap *roadmap;
    vf_search *search;
} field;

static field field_of(const scene *world)
{
    field open = {world, .graph = graph_of(backends[1], world)};
    assert_ok(vf_roadmap_create(open.graph, &open.roadmap));
    assert_ok(vf_roadmap_create_search(open.roadmap, &open.search));
    return open;
}

static void free_field(field *open)
{
    vf_search_destroy(open->search);
    vf_roadmap_destroy(open->roadmap);
    vf_graph_destroy(open->graph);
}

static double clearance_of(const scene *world, const vf_point *points, size_t count)
{
    double least = INFINITY;
    for (size_t id = 0; id < world->count; id++)
        for (size_t i = 0; i < count; i++)
            least = fmin(least, distance_to_segment(world->sites[id], points[i],
                                                    points[i + (i + 1 < count)]));
    return least;
}

static void assert_keeps(const scene *world, const vf_point *points, size_t count, float clearance)
{
    const double kept = clearance_of(world, points, count);
    if (kept < clearance - allowance_for(clearance, world->bounds))
        fail_msg("%s: kept %.9g of %.9g", world->name, kept, clearance);
}

// One end in four is on the border.
static vf_point random_end(rng *seeded, vf_rect bounds)
{
    vf_point end = rng_point(seeded, bounds);
    const uint32_t choice = rng_below(seeded, 8);
    if (choice == 0) end.x = bounds.min_x;
    if (choice == 1) end.y = bounds.max_y;
    return oracle_counted(end);
}

// The clearance is often nearly all that an end has.
static vf_route_query random_query(rng *seeded, const scene *world, vf_route_kind kind)
{
    const vf_point from = random_end(seeded, world->bounds);
    vf_route_query query = query_between(from, random_end(seeded, world->bounds), kind);
    const double end_clearance =
        fmin(clearance_of(world, &query.from, 1), clearance_of(world, &query.to, 1));
    query.clearance =
        (float)(fmin(end_clearance, 0x1p49) * fminf(rng_between(seeded, 0.1f, 1.2f), 0.99999f));
    return query;
}

static void assert_found_if_open(const field *open, vf_route_query query)
{
    const scene *world = open->world;
    const vf_route route = route_for(open->search, query);
    if (route.outcome != VF_OUTCOME_FOUND) {
        assert_int_equal(route.outcome, VF_OUTCOME_NO_ROUTE);
        if (!are_parted(world, query.clearance * (1 + 1e-6), query))
            fail_msg("%s: missed a route", world->name);
        return;
    }
    assert_line_arrives(route, query, world->bounds);
    assert_keeps(world, route.points, route.count, query.clearance);
}

// Retraction: where the ray from a site through a point leaves the site's cell.
static vf_point moved_away(const scene *world, vf_point point)
{
    const vf_point site = world->sites[oracle_nearest(world->sites, world->count, point)];
    const double dx = (double)point.x - site.x, dy = (double)point.y - site.y;
    const vf_rect box = world->bounds;
    double times = INFINITY;
    if (dx != 0) times = ((double)(dx > 0 ? box.max_x : box.min_x) - site.x) / dx;
    if (dy != 0) times = fmin(times, ((double)(dy > 0 ? box.max_y : box.min_y) - site.y) / dy);
    for (size_t id = 0; id < world->count; id++) {
        const double ax = (double)world->sites[id].x - site.x,
                     ay = (double)world->sites[id].y - site.y;
        if (ax * dx + ay * dy > 0)
            times = fmin(times, (ax * ax + ay * ay) / (2 * (ax * dx + ay * dy)));
    }
    return (vf_point){(float)(site.x + dx * times), (float)(site.y + dy * times)};
}

static void assert_safest(const field *open, vf_route_query query)
{
    const scene *world = open->world;
    query.kind = VF_ROUTE_SAFEST;
    query.clearance = 0;
    const vf_route route = route_for(open->search, query);
    assert_line_arrives(route, query, world->bounds);
    if (world->count == 0 || route.count == 1) return;
    if (route.count > 2) assert_keeps(world, route.points + 1, route.count - 2, route.clearance);

    const vf_point moved[] = {moved_away(world, query.from), moved_away(world, query.to)};
    if (isnan(moved[0].x) || isnan(moved[1].x)) return; // An end on a site has no one way to move.
    const double end_clearance =
        fmin(clearance_of(world, moved, 1), clearance_of(world, moved + 1, 1));
    const double slack = allowance_for(route.clearance / 100, world->bounds);
    const vf_route_query between = query_between(moved[0], moved[1], VF_ROUTE_SAFEST);
    if (route.clearance > end_clearance + slack ||
        are_parted(world, route.clearance - slack, between) ||
        (route.clearance + slack < end_clearance &&
         !are_parted(world, route.clearance + slack, between)))
        fail_msg("%s: %.9g is not the most clearance", world->name, route.clearance);
}

static void check_scene(const scene *world, size_t query_count)
{
    rng seeded = {world->count};
    field open = field_of(world);
    for (size_t i = 0; i < query_count; i++) {
        vf_route_query query = random_query(&seeded, world, VF_ROUTE_SHORTEST);
        assert_found_if_open(&open, query);
        assert_safest(&open, query);
        query.caution = query.clearance * rng_between(&seeded, 0.5f, 2);
        assert_found_if_open(&open, query);
    }
    free_field(&open);
}

static void check_case(const scene *given)
{
    scene world = *given;
    for (size_t id = 0; id < world.count; id++) world.sites[id] = oracle_counted(world.sites[id]);
    if (world.count <= 500) check_scene(&world, 12 * ROUNDS);
}

static void routes_keep_their_clearance_and_exist_whenever_they_can(void **state)
{
    (void)state;
    for_each_exact_case(check_case);
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        for (size_t count = 3; count < 200; count *= 6) {
            scene world = scene_from_layout(kind, count);
            check_scene(&world, 25 * ROUNDS);
            scene_free(&world);
        }
    }
}

static void a_gap_of_just_twice_the_clearance_is_open(void **state)
{
    (void)state;
    vf_point fence[] = {{5, 1}, {5, 4}, {5, 6}, {5, 9}};
    const scene world = {"fence", {0, 0, 10, 10}, fence, COUNT_OF(fence), NULL};
    field open = field_of(&world);
    vf_route_query query = query_between((vf_point){1, 5}, (vf_point){9, 5}, VF_ROUTE_SHORTEST);
    query.clearance = 1.5f;
    assert_int_equal(route_for(open.search, query).outcome, VF_OUTCOME_FOUND);
    assert_found_if_open(&open, query);
    query.clearance = nextafterf(1.5f, 2);
    assert_int_equal(route_for(open.search, query).outcome, VF_OUTCOME_NO_ROUTE);
    free_field(&open);
}

static void a_route_is_taut_and_straight_where_it_can_be(void **state)
{
    (void)state;
    const scene pillar = {"pillar", {-9, -9, 9, 9}, &(vf_point){0, 0}, 1, NULL};
    field open = field_of(&pillar);
    vf_route_query query = query_between((vf_point){-5, 0}, (vf_point){5, 0}, VF_ROUTE_SHORTEST);
    query.clearance = 3;
    const double tangents_and_arc = 2 * 4 + 3 * 2 * asin(0.6);
    assert_true(fabs(route_for(open.search, query).length / tangents_and_arc - 1) < 1e-3);
    free_field(&open);

    rng seeded = {1};
    scene world = scene_from_layout(LAYOUT_UNIFORM, 60);
    open = field_of(&world);
    for (size_t i = 0; i < 200 * ROUNDS; i++) {
        query = random_query(&seeded, &world, VF_ROUTE_SHORTEST);
        query.clearance =
            (float)(0.99 * clearance_of(&world, (vf_point[]){query.from, query.to}, 2));
        assert_true(route_for(open.search, query).length <
                    distance_between(query.from, query.to) * 1.001);
    }
    free_field(&open);
    scene_free(&world);
}

static void caution_buys_clearance_with_length(void **state)
{
    (void)state;
    vf_point fence[] = {{50, 2}, {50, 8}, {50, 14}, {50, 20}, {50, 26}, {50, 32}, {50, 70}};
    const scene world = {"fence", {0, 0, 100, 72}, fence, COUNT_OF(fence), NULL};
    field open = field_of(&world);
    vf_route_query query = query_between((vf_point){10, 17}, (vf_point){90, 17}, VF_ROUTE_SHORTEST);
    query.caution = 1;
    const vf_route bold = route_for(open.search, query);
    assert_true(bold.length == 80);
    query.caution = 40;
    const vf_route wary = route_for(open.search, query);
    assert_true(wary.length > 100);
    assert_keeps(&world, wary.points, wary.count, 19);
    free_field(&open);
}

// Nothing on a fine grid that fits, and that is in reach if that is asked, may be nearer.
static void assert_nearest(const scene *world, vf_route_query query, vf_point found, bool in_reach)
{
    assert_true((float)clearance_of(world, &found, 1) >= query.clearance);
    const vf_point wanted = query.to;
    const double distance = distance_between(found, wanted) - 1e-2;
    for (int i = 0; i <= 64 * 65; i++) {
        const int column = i % 65, row = i / 65;
        query.to = (vf_point){(float)column * LAYOUT_SIDE / 64, (float)row * LAYOUT_SIDE / 64};
        if (distance_between(query.to, wanted) < distance &&
            clearance_of(world, &query.to, 1) > query.clearance)
            assert_true(in_reach && are_parted(world, query.clearance, query));
    }
}

static void snaps_and_approaches_go_to_the_nearest_point(void **state)
{
    (void)state;
    rng seeded = {2};
    scene world = scene_from_layout(LAYOUT_UNIFORM, 40);
    field open = field_of(&world);
    size_t approaches = 0;
    for (size_t i = 0; i < 150 * ROUNDS; i++) {
        vf_route_query query = query_between(rng_point(&seeded, (vf_rect){-500, -500, 4600, 4600}),
                                             (vf_point){0}, VF_ROUTE_SHORTEST);
        query.to = query.from;
        query.clearance = rng_between(&seeded, 200, 500);
        query.snap = true;
        const vf_route still = route_for(open.search, query);
        assert_int_equal(still.count, 1);
        query.from = still.points[0];
        assert_nearest(&world, query, query.from, false);

        query.to = rng_point(&seeded, world.bounds);
        query.snap = false;
        query.approach = true;
        const vf_route route = route_for(open.search, query);
        if (route.outcome != VF_OUTCOME_NO_ROUTE) continue;
        approaches++;
        assert_keeps(&world, route.points, route.count, query.clearance);
        assert_nearest(&world, query, route.points[route.count - 1], true);
    }
    assert_true(approaches > 3);
    free_field(&open);
    scene_free(&world);
}

static void patrols_vary_and_stay_within_their_stretch(void **state)
{
    (void)state;
    rng seeded = {3};
    scene world = scene_from_layout(LAYOUT_UNIFORM, 80);
    field open = field_of(&world);
    size_t different = 0;
    for (uint32_t i = 0; i < 40; i++) {
        vf_route_query query = random_query(&seeded, &world, VF_ROUTE_SHORTEST);
        query.clearance = i % 2 ? fminf(query.clearance, 60) : 0;
        const double shortest = route_for(open.search, query).length;
        query.kind = VF_ROUTE_PATROL;
        query.stretch = rng_between(&seeded, 1.05f, 3);
        double lengths[2];
        for (query.seed = 0; query.seed < 2; query.seed++) {
            assert_found_if_open(&open, query);
            lengths[query.seed] = route_for(open.search, query).length;
            assert_true(lengths[query.seed] <= shortest * query.stretch);
        }
        different += lengths[0] != lengths[1] && lengths[0] > shortest;
    }
    assert_true(different >= 36);
    free_field(&open);
    scene_free(&world);
}

static uint64_t hash_of_field(const field *open)
{
    const vf_route_kind kinds[] = {VF_ROUTE_SHORTEST, VF_ROUTE_SAFEST, VF_ROUTE_PATROL};
    rng seeded = {4};
    vf_route_query queries[30];
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        const vf_point from = rng_point(&seeded, open->world->bounds);
        queries[i] = query_between(from, rng_point(&seeded, open->world->bounds), kinds[i % 3]);
        queries[i].clearance = rng_between(&seeded, 10, 160);
        queries[i].caution = i % 4 ? 0 : 200;
        queries[i].snap = queries[i].approach = i % 5 > 0;
    }
    return hash_of_answers(open->search, queries, COUNT_OF(queries));
}

static void an_edited_graph_gives_the_routes_of_a_fresh_one(void **state)
{
    (void)state;
    rng seeded = {5};
    scene world = scene_from_layout(LAYOUT_LATTICE, 196);
    field edited = field_of(&world);
    for (size_t i = 0; i < 60; i++) {
        const uint32_t id = rng_below(&seeded, world.count);
        world.sites[id] = rng_point(&seeded, world.bounds);
        assert_ok(vf_graph_move(edited.graph, id, world.sites[id]));
    }
    assert_ok(vf_roadmap_update(edited.roadmap));
    field fresh = field_of(&world);
    assert_int_equal(hash_of_field(&edited), hash_of_field(&fresh));
    free_field(&fresh);

    for (uint32_t id = 0; id < world.count; id++) assert_ok(vf_graph_remove(edited.graph, id));
    assert_ok(vf_roadmap_update(edited.roadmap));
    const vf_route_query across =
        query_between((vf_point){1, 1}, (vf_point){4, 5}, VF_ROUTE_SAFEST);
    assert_true(route_for(edited.search, across).length == 5);
    free_field(&edited);
    scene_free(&world);
}

// The line turns at each site that it passes, so its funnel has a chain of hundreds.
static void a_route_hugs_a_ring_and_an_approach_stops_at_it(void **state)
{
    (void)state;
    const double pi = acos(-1), middle = LAYOUT_SIDE / 2.0, radius = 1000, outer = radius + 8;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 2000);
    for (size_t id = 0; id < world.count; id++) {
        const double angle = 2 * pi * (double)id / (double)world.count;
        world.sites[id] = (vf_point){(float)(middle + radius * cos(angle)),
                                     (float)(middle + radius * sin(angle))};
    }
    field open = field_of(&world);
    const double away = 1500;
    vf_route_query query =
        query_between((vf_point){(float)(middle - away), (float)middle},
                      (vf_point){(float)(middle + away), (float)middle}, VF_ROUTE_SHORTEST);
    query.clearance = (float)(outer - radius);
    vf_route route = route_for(open.search, query);
    assert_line_arrives(route, query, world.bounds);
    assert_keeps(&world, route.points, route.count, query.clearance);
    const double tangents_and_arc =
        2 * (sqrt(away * away - outer * outer) + outer * asin(outer / away));
    assert_true(fabs(route.length - tangents_and_arc) < 0.1);

    query.to = (vf_point){(float)middle, (float)middle};
    query.approach = true;
    route = route_for(open.search, query);
    assert_int_equal(route.outcome, VF_OUTCOME_NO_ROUTE);
    assert_keeps(&world, route.points, route.count, query.clearance);
    assert_true(distance_between(route.points[route.count - 1], query.to) < outer);
    free_field(&open);
    scene_free(&world);
}

static void routes_on_a_roadmap_keep_their_bytes(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 200);
    field open = field_of(&world);
    assert_int_equal(hash_of_field(&open), 0x1281e348bf2e7eecu);
    free_field(&open);
    scene_free(&world);
}

static void a_safest_route_that_stays_put_has_the_clearance_of_its_point(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 1);
    world.sites[0] = (vf_point){100, 100};
    field open = field_of(&world);
    const vf_point at = {130, 140};
    const vf_route route = route_for(open.search, query_between(at, at, VF_ROUTE_SAFEST));
    assert_true(route.count == 1 && route.clearance == 50);
    free_field(&open);
    scene_free(&world);
}

static void a_line_may_end_where_a_cell_only_touches_the_bounds(void **state)
{
    (void)state;
    scene world = scene_with_tied_corners();
    field open = field_of(&world);
    assert_corners_are_joined(open.search, world.bounds, 1);
    free_field(&open);
    scene_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_keep_their_clearance_and_exist_whenever_they_can),
        cmocka_unit_test(a_gap_of_just_twice_the_clearance_is_open),
        cmocka_unit_test(a_route_is_taut_and_straight_where_it_can_be),
        cmocka_unit_test(caution_buys_clearance_with_length),
        cmocka_unit_test(snaps_and_approaches_go_to_the_nearest_point),
        cmocka_unit_test(patrols_vary_and_stay_within_their_stretch),
        cmocka_unit_test(an_edited_graph_gives_the_routes_of_a_fresh_one),
        cmocka_unit_test(a_route_hugs_a_ring_and_an_approach_stops_at_it),
        cmocka_unit_test(routes_on_a_roadmap_keep_their_bytes),
        cmocka_unit_test(a_safest_route_that_stays_put_has_the_clearance_of_its_point),
        cmocka_unit_test(a_line_may_end_where_a_cell_only_touches_the_bounds),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
