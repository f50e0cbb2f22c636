#include "support/army.h"

#include <math.h>

static void check_case(const scene *world)
{
    assert_exact_nearby(world, 3);
}

static void the_hard_cases_are_exact(void **state)
{
    (void)state;
    for_each_exact_case(check_case);
}

static void every_layout_is_exact(void **state)
{
    (void)state;
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        scene world = scene_from_layout(kind, 700);
        assert_exact_nearby(&world, kind % 2 ? 2 : VF_MAX_TEAMS);
        scene_free(&world);
    }
}

// Units walk on whole numbers, so that they tie and stack.
static void fight(army all, rng *seeded)
{
    for (unit *one = all.units; one < all.units + all.count; one++) {
        const uint32_t fate = rng_below(seeded, 10);
        if (fate == 0) one->is_alive = false;
        if (fate == 1) *one = (unit){.team = (int)rng_below(seeded, 4), .is_alive = true};
        if (fate == 1) one->at = (vf_point){(float)(one->team * 12), 0};
        one->at.x += (float)rng_below(seeded, 5) - 2;
        one->at.y += (float)rng_below(seeded, 5) - 2;
    }
}

static void a_battle_with_deaths_and_spawns_is_exact(void **state)
{
    (void)state;
    rng seeded = {1};
    const army all = {new_array(400, sizeof(unit)), 400};
    vf_diagram *diagrams[BACKEND_COUNT];
    for (size_t b = 0; b < BACKEND_COUNT; b++)
        assert_ok(vf_diagram_create(backends[b], NULL, &diagrams[b]));

    for (uint32_t tick = 0; tick < 30; tick++) {
        for (size_t b = 0; b < BACKEND_COUNT; b++) set_army(diagrams[b], all);
        vf_query query = vf_query_among_sites(tick % 2 ? VF_ENEMIES : VF_FRIENDS);
        if (tick % 3) query.reach = 5;
        assert_true_nearby(diagrams, all, all, &query, 1 + tick % 4);
        fight(all, &seeded);
    }
    for (size_t b = 0; b < BACKEND_COUNT; b++) vf_diagram_destroy(diagrams[b]);
    free(all.units);
}

static void thousands_of_ranks_are_in_order(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_LATTICE, 2000);
    const army all = army_at(world.sites, world.count, 2, &(rng){1}), agents = {all.units, 9};
    vf_diagram *diagrams[BACKEND_COUNT];
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        diagrams[b] = diagram_of(backends[b], &world, NO_WARP);
        set_army(diagrams[b], all);
    }
    const vf_query query = vf_query_from(army_points(agents));
    assert_true_nearby(diagrams, all, agents, &query, 1000);
    assert_true_nearby(diagrams, all, agents, &query, VF_MAX_NEAREST);
    for (size_t b = 0; b < BACKEND_COUNT; b++) vf_diagram_destroy(diagrams[b]);
    free(all.units);
    scene_free(&world);
}

static void units_on_one_spot_find_each_other(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_ALL_EQUAL, 20000);
    uint32_t *found = new_array(2 * world.count, sizeof *found);
    vf_query query = vf_query_among_sites(VF_FRIENDS);
    query.reach = 0;
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], &world, NO_WARP);
        assert_ok(vf_diagram_nearest(diagram, &query, 2, found, NULL));
        for (size_t id = 0; id < world.count; id++) {
            assert_int_equal(found[2 * id], id == 0 ? 1 : 0);
            assert_int_equal(found[2 * id + 1], id <= 1 ? 2 : 1);
        }
        assert_ok(vf_diagram_count_within(diagram, &query, found));
        for (size_t id = 0; id < world.count; id++) assert_int_equal(found[id], world.count - 1);
        vf_diagram_destroy(diagram);
    }
    free(found);
    scene_free(&world);
}

static void a_site_is_within_its_reported_distance_and_no_less(void **state)
{
    (void)state;
    const vf_point site = {0, 0};
    const scene world = {.bounds = {0, 0, 9, 9}, .sites = (vf_point *)&site, .count = 1};
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], &world, NO_WARP);
        for (int i = 1; i <= 20; i++) {
            const vf_point agent = {0.3f * (float)i, 0.4f};
            vf_query query = vf_query_from(packed(&agent, 1));
            float distance;
            assert_ok(vf_diagram_nearest(diagram, &query, 1, NULL, &distance));
            for (uint32_t is_within = 0; is_within < 2; is_within++) {
                query.reach = is_within ? distance : nextafterf(distance, 0);
                uint32_t found, count;
                assert_ok(vf_diagram_nearest(diagram, &query, 1, &found, NULL));
                assert_ok(vf_diagram_count_within(diagram, &query, &count));
                assert_int_equal(found, is_within ? 0 : VF_NO_REGION);
                assert_int_equal(count, is_within);
            }
        }
        vf_diagram_destroy(diagram);
    }
}

static void range_is_measured_to_the_rim(void **state)
{
    (void)state;
    // A pikeman, an archer, a giant, and a scout who stands under the giant.
    const vf_point sites[] = {{0, 0}, {0, 3}, {12, 0}, {12, 5}};
    const float sizes[] = {0.5f, 0.5f, 10, 0}, reaches[] = {2, 30, 0, 0};
    const uint32_t expected[] = {2, VF_NO_REGION, 2, 0, VF_NO_REGION, VF_NO_REGION,
                                 2, VF_NO_REGION};
    vf_query query = vf_query_among_sites(VF_OTHERS);
    query.reaches.first = reaches;
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram;
        assert_ok(vf_diagram_create(backends[b], NULL, &diagram));
        assert_ok(
            vf_diagram_set_units(diagram, packed(sites, 4), &(vf_roster){.sizes = {sizes, 0}}));
        uint32_t found[8];
        float distances[8];
        vf_request *request;
        assert_ok(vf_diagram_submit_nearest(diagram, &query, 2, found, distances, &request));
        assert_ok(vf_request_wait(request));
        assert_memory_equal(found, expected, sizeof found);
        assert_true(distances[0] == 2 && distances[3] == 2.5f && distances[6] == 0);

        vf_query touching = query;
        touching.reaches.first = sizes;
        vf_site_pair pair;
        size_t count;
        assert_ok(vf_diagram_pairs_within(diagram, &touching, &pair, 1, &count));
        assert_true(count == 1 && pair.a == 2 && pair.b == 3);
        vf_diagram_destroy(diagram);
    }
}

// Each unit is larger than all before it, so none of them can stand in for it.
static void a_stack_of_growing_sizes_is_ranked_exactly(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_STACKS, 12000);
    const army all = army_at(world.sites, world.count, 1, &(rng){1});
    for (size_t id = 0; id < all.count; id++) all.units[id].size = 0.001f * (float)id;
    vf_diagram *diagrams[BACKEND_COUNT];
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        diagrams[b] = diagram_of(backends[b], &world, NO_WARP);
        set_army(diagrams[b], all);
    }
    const army agents = {(unit[]){{.at = {1000, 1000}}, {.at = {1006, 1000}}, {.at = {2000, 2000}}},
                         3};
    const vf_query query = vf_query_from(army_points(agents));
    assert_true_nearby(diagrams, all, agents, &query, 4);
    for (size_t b = 0; b < BACKEND_COUNT; b++) vf_diagram_destroy(diagrams[b]);
    free(all.units);
    scene_free(&world);
}

static void bad_queries_name_their_cause(void **state)
{
    (void)state;
    recorder record = {0};
    const vf_context_options options = watched_by(&record);
    vf_context *context;
    assert_ok(vf_context_create(&options, &context));
    scene world = scene_from_layout(LAYOUT_UNIFORM, 5);
    vf_diagram *diagram = diagram_of(context, &world, NO_WARP);

    uint32_t found[20] = {7};
    size_t starts[6], count;
    vf_query query = vf_query_among_sites(VF_OTHERS);
    assert_int_equal(vf_diagram_within(diagram, &query, starts, found, 19, &count), VF_ERROR_LIMIT);
    assert_error_says(&record, "20 sites within reach, but the capacity is 19");
    assert_int_equal(count, 20);
    assert_int_equal(starts[5], 20);
    assert_int_equal(found[0], 7);

    assert_int_equal(vf_diagram_nearest(diagram, &query, 0, found, NULL), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "k is 0");
    assert_int_equal(vf_diagram_nearest(diagram, &query, VF_MAX_NEAREST + 1, found, NULL),
                     VF_ERROR_LIMIT);
    assert_error_says(&record, "from 1 to 4096");
    query.reach = NAN;
    assert_int_equal(vf_diagram_count_within(diagram, &query, found), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "the reach is");
    query = vf_query_from(packed(world.sites, 5));
    query.skips = (vf_column){found, 3, 0};
    assert_int_equal(vf_diagram_count_within(diagram, &query, found), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "the sites to skip are 3 bytes each");

    query = vf_query_from(packed(world.sites, 5));
    assert_int_equal(vf_diagram_pairs_within(diagram, &query, NULL, 0, &count), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "vf_query_among_sites");
    query.reaches.first = (float[]){1, INFINITY, 0, -2, NAN};
    assert_int_equal(vf_diagram_nearest(diagram, &query, 1, found, NULL), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "agent 3 has a reach of -2");
    world.sites[3].x = NAN;
    assert_int_equal(vf_diagram_count_within(diagram, &query, found), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "agent 4 has a reach of");

    query = vf_query_among_sites(VF_OTHERS);
    vf_site_pair pairs[9] = {{7, 7}};
    assert_int_equal(vf_diagram_pairs_within(diagram, &query, pairs, 9, &count), VF_ERROR_LIMIT);
    assert_error_says(&record, "10 pairs within reach, but the capacity is 9");
    assert_true(count == 10 && pairs[0].a == 7);

    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    scene_free(&world);
}

static void queries_keep_their_bytes(void **state)
{
    (void)state;
    enum {
        COUNT = 3000,
        RANKS = 4 * COUNT
    };
    scene world = scene_from_layout(LAYOUT_UNIFORM, COUNT);
    const army all = army_at(world.sites, COUNT, 5, &(rng){1});
    static uint32_t found[RANKS];
    static float distances[RANKS];
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], &world, NO_WARP);
        set_army(diagram, all);
        vf_query query = query_of(all);
        query.reach = 150;
        assert_ok(vf_diagram_nearest(diagram, &query, RANKS / COUNT, found, distances));
        const uint64_t hash = hash_bytes(HASH_START, found, sizeof found);
        assert_int_equal(hash_bytes(hash, distances, sizeof distances), 0x365c4dd8f4cd1771u);
        vf_diagram_destroy(diagram);
    }
    free(all.units);
    scene_free(&world);
}

static void sized_queries_and_pairs_keep_their_bytes(void **state)
{
    (void)state;
    enum {
        COUNT = 3000,
        RANKS = 4 * COUNT
    };
    scene world = scene_from_layout(LAYOUT_DECIMAL_GRID, COUNT);
    const army all = army_at(world.sites, COUNT, 5, &(rng){1});
    give_sizes(all, 60, &(rng){2});
    give_reaches(all, 110, &(rng){3});
    vf_query query = vf_query_among_sites(VF_ENEMIES);
    query.reaches = (vf_float_column)VF_FLOAT_COLUMN(all.units, reach);
    static uint32_t found[RANKS];
    static float distances[RANKS];
    static vf_site_pair pairs[RANKS];
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], &world, NO_WARP);
        set_army(diagram, all);
        size_t count;
        assert_ok(vf_diagram_nearest(diagram, &query, RANKS / COUNT, found, distances));
        assert_ok(vf_diagram_pairs_within(diagram, &query, pairs, RANKS, &count));
        uint64_t hash = hash_bytes(HASH_START, found, sizeof found);
        hash = hash_bytes(hash, distances, sizeof distances);
        assert_int_equal(hash_bytes(hash, pairs, count * sizeof *pairs), 0x8f972a118808f5f1u);
        vf_diagram_destroy(diagram);
    }
    free(all.units);
    scene_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hard_cases_are_exact),
        cmocka_unit_test(every_layout_is_exact),
        cmocka_unit_test(a_battle_with_deaths_and_spawns_is_exact),
        cmocka_unit_test(thousands_of_ranks_are_in_order),
        cmocka_unit_test(units_on_one_spot_find_each_other),
        cmocka_unit_test(a_site_is_within_its_reported_distance_and_no_less),
        cmocka_unit_test(range_is_measured_to_the_rim),
        cmocka_unit_test(a_stack_of_growing_sizes_is_ranked_exactly),
        cmocka_unit_test(bad_queries_name_their_cause),
        cmocka_unit_test(queries_keep_their_bytes),
        cmocka_unit_test(sized_queries_and_pairs_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
