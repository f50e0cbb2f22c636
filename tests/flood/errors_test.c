// A call that fails names the cause and the place, and leaves the map and its flood as they were.
#include "flood/land.h"

#include <math.h>

static recorder record;
static vf_context *context;
static land ground;
static vf_map *map;
static vf_flood *flood;
static uint64_t first_hash;

static int set_up(void **state)
{
    (void)state;
    const vf_context_options options = watched_by(&record);
    if (vf_context_create(&options, &context) != VF_OK) return -1;
    ground = land_new(12, 10);
    ground.radius = 1;
    land_fill(&ground, (vf_window){6, 3, 6, 7}, INFINITY);
    ground.sites[ground.site_count++].position = (vf_point){2, 2};
    const flooded both = flood_of(context, &ground);
    map = both.map;
    flood = both.flood;
    first_hash = hash_of_flood(flood, &ground);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    flooded_free(&(flooded){map, flood});
    vf_context_destroy(context);
    land_free(&ground);
    return record.bytes != 0;
}

static void assert_refused(vf_status status, vf_status expected, const char *words)
{
    assert_int_equal(status, expected);
    assert_error_says(&record, words);
    assert_int_equal(hash_of_flood(flood, &ground), first_hash);
}

static void a_bad_site_is_named(void **state)
{
    (void)state;
    const struct {
        vf_flood_site site;
        const char *words;
    } cases[] = {
        {{.position = {-0.01f, 4}}, "site 1 at (-0.00999999978, 4) is off the map"},
        {{.position = {3, 1e30f}}, "off the map"},
        {{.position = {NAN, 4}}, "not finite"},
        {{{-9, 4}, .size = {8, 1}}, "off the map"},
        {{{2, 2}, .size = {-1, 1}}, "size"},
        {{{2, 2}, .head_start = NAN}, "head start"},
        {{{2, 2}, .head_start = -2e9f}, "head start"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vf_flood_site sites[] = {{.position = {3, 7}}, cases[i].site};
        uint32_t id = VF_NO_REGION;
        assert_refused(vf_flood_set_sites(flood, sites, 2), VF_ERROR_SITE, cases[i].words);
        assert_refused(vf_flood_insert(flood, &sites[1], &id), VF_ERROR_SITE, cases[i].words);
        assert_int_equal(id, VF_NO_REGION);
    }
}

static void a_bad_cost_is_named(void **state)
{
    (void)state;
    const float bad_costs[] = {NAN, 0, -1, -INFINITY, 0.0156f, 4096.5f};
    for (size_t i = 0; i < COUNT_OF(bad_costs); i++) {
        const float costs[] = {VF_MIN_CELL_COST, VF_MAX_CELL_COST, bad_costs[i], 1};
        const vf_map_options options = {2, 2, .cell_size = 1, .costs = costs};
        vf_map *made = map;
        assert_refused(vf_map_create(context, &options, &made), VF_ERROR_ARGUMENT, "cell (0, 1)");
        assert_null(made);
        assert_refused(
            vf_map_edit(map, &(vf_edit){VF_SET_GROUND, .cells = {2, 3, 2, 2}, .costs = costs}, 1),
            VF_ERROR_ARGUMENT, "cell (2, 4)");
    }
}

static void a_bad_edit_is_named_and_its_batch_is_dropped(void **state)
{
    (void)state;
    const vf_map_link link = vf_map_link_between((vf_point){2, 2}, (vf_point){3, 7});
    const struct {
        vf_edit edit;
        const char *words;
    } cases[] = {
        {{VF_PLACE_OBSTACLE, .area = {0, 0, NAN, 1}}, "edit 1: an obstacle"},
        {{VF_REMOVE_OBSTACLE, .id = 6}, "edit 1: the map has no obstacle 6"},
        {{VF_REMOVE_LINK, .id = 5}, "no link 5"},
        {{VF_PLACE_LINK, VF_NO_LINK, .link = link}, "not an id"},
        {{VF_PLACE_LINK, .link = vf_map_link_between(link.from, link.from)}, "two points"},
        {{VF_PLACE_LINK, .link = vf_map_link_between(link.from, (vf_point){13, 1})}, "two points"},
        {{VF_PLACE_LINK, .link = {link.from, link.to, .cost = -1}}, "costs -1"},
        {{VF_FILL_GROUND, .area = {1, 1, 1, 2}, .cost = 1}, "an area"},
        {{VF_SET_GROUND, .cells = {UINT32_MAX, 0, 2, 1}}, "not a part"},
        {{VF_SET_GROUND, .cells = {0, 0, 2, 1}}, "NULL"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vf_edit edits[] = {{VF_PLACE_OBSTACLE, 5, .area = {1, 1, 4, 4}}, cases[i].edit};
        assert_refused(vf_map_edit(map, edits, 2), VF_ERROR_ARGUMENT, cases[i].words);
    }
    const vf_edit twice[] = {
        {VF_PLACE_LINK, 5, .link = link}, {VF_REMOVE_LINK, .id = 5}, {VF_REMOVE_LINK, .id = 5}};
    assert_refused(vf_map_edit(map, twice, 3), VF_ERROR_ARGUMENT, "edit 2: the map has no link 5");
}

static void bad_options_windows_and_ids_are_refused(void **state)
{
    (void)state;
    vf_flood *made;
    vf_map *large;
    assert_refused(
        vf_map_create(context, &(vf_map_options){VF_MAX_MAP_SIDE + 1, 1, .cell_size = 1}, &large),
        VF_ERROR_LIMIT, "limit");
    assert_refused(vf_flood_create(map, &(vf_flood_options){.radius = 66}, &made),
                   VF_ERROR_ARGUMENT, "radius is 66 cells");
    assert_refused(vf_flood_create(map, &(vf_flood_options){.team = 32}, &made), VF_ERROR_ARGUMENT,
                   "team is 32");
    assert_refused(vf_flood_create(map, &(vf_flood_options){.reach = NAN}, &made),
                   VF_ERROR_ARGUMENT, "reach");
    assert_refused(vf_flood_submit(flood), VF_ERROR_ARGUMENT, "is_double_buffered");
    assert_refused(vf_flood_swap(flood), VF_ERROR_ARGUMENT, "submit the flood first");

    const vf_window past_the_edge = {UINT32_MAX, 0, 2, 1};
    assert_refused(vf_flood_read(flood, &past_the_edge, &(vf_flood_fields){0}), VF_ERROR_ARGUMENT,
                   "not a part");
    assert_refused(vf_flood_locate(flood, (vf_points){0}, NULL), VF_ERROR_ARGUMENT, "NULL");
    assert_refused(vf_flood_set_sites(flood, NULL, 1), VF_ERROR_ARGUMENT, "NULL");
    assert_refused(vf_flood_remove(flood, 1), VF_ERROR_ARGUMENT, "site 1 is not active");
    assert_refused(vf_flood_insert(flood, ground.sites, &(uint32_t){0}), VF_ERROR_ARGUMENT,
                   "already active");
    assert_refused(vf_flood_insert(flood, ground.sites, &(uint32_t){VF_MAX_SITES}), VF_ERROR_LIMIT,
                   "limit");
    assert_int_equal(vf_flood_remove(NULL, 0), VF_ERROR_ARGUMENT);
    vf_flood_destroy(NULL);
}

static void any_allocation_may_fail_and_a_warm_flood_makes_none(void **state)
{
    (void)state;
    const vf_flood_options options = {.reach = INFINITY, .is_double_buffered = true};
    const size_t bytes = record.bytes;
    vf_flood *made = NULL;
    for (size_t failing = 1; !made; failing++) {
        assert_int_equal(record.bytes, bytes);
        record.failing_allocation = record.allocations + failing;
        if (vf_flood_create(map, &options, &made) != VF_OK)
            assert_error_says(&record, "out of memory");
    }
    vf_flood_destroy(made);

    const vf_flood_site sites[] = {
        {.position = {3, 7}}, {.position = {3, 3}}, {.position = {4, 7}}};
    record.failing_allocation = record.allocations + 1;
    assert_refused(vf_flood_set_sites(flood, sites, 3), VF_ERROR_MEMORY, "out of memory");
    record.failing_allocation = record.allocations + 1;
    assert_refused(vf_flood_insert(flood, sites, &(uint32_t){9}), VF_ERROR_MEMORY, "out of memory");

    size_t allocations = 0;
    for (int frame = 0; frame < 2; frame++) {
        allocations = record.allocations;
        assert_ok(vf_flood_set_sites(flood, ground.sites, 1));
        assert_ok(vf_map_edit(map, &(vf_edit){VF_PLACE_OBSTACLE, .area = {1, 1, 3, 3}}, 1));
        assert_ok(vf_map_edit(map, &(vf_edit){.kind = VF_REMOVE_OBSTACLE}, 1));
    }
    assert_int_equal(hash_of_flood(flood, &ground), first_hash);
    assert_int_equal(record.allocations, allocations);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_site_is_named),
        cmocka_unit_test(a_bad_cost_is_named),
        cmocka_unit_test(a_bad_edit_is_named_and_its_batch_is_dropped),
        cmocka_unit_test(bad_options_windows_and_ids_are_refused),
        cmocka_unit_test(any_allocation_may_fail_and_a_warm_flood_makes_none),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
