// A call that fails names the cause and the place, and leaves the flood as it was.
#include "flood/land.h"

#include <math.h>

static recorder record;
static vf_context *context;
static land ground;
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
    flood = flood_of(context, &ground);
    first_hash = hash_of_flood(flood, &ground);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    vf_flood_destroy(flood);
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
        {{.position = {7.5f, 4}}, "site 1 at (7.5, 4) is in a wall"},
        {{.position = {5.5f, 4}}, "no room for the radius"},
        {{.position = {-0.01f, 4}}, "off the map"},
        {{.position = {3, 1e30f}}, "off the map"},
        {{.position = {NAN, 4}}, "not finite"},
        {{{-9, 4}, .size = {8, 1}}, "off the map"},
        {{{9, 6}, .size = {1, 1}}, "no open cell"},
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
        const vf_flood_options options = {
            {2, 2, .cell_size = 1}, .costs = costs, .reach = INFINITY};
        vf_flood *made = flood;
        assert_refused(vf_flood_create(context, &options, &made), VF_ERROR_ARGUMENT, "cell (0, 1)");
        assert_null(made);
        assert_refused(vf_flood_set_costs(flood, (vf_window){2, 3, 2, 2}, costs), VF_ERROR_ARGUMENT,
                       "cell (2, 4)");
    }
}

static void bad_options_windows_and_ids_are_refused(void **state)
{
    (void)state;
    vf_flood *made;
    vf_flood_options options = vf_flood_options_default();
    assert_refused(vf_flood_create(context, &options, &made), VF_ERROR_ARGUMENT, "no cells");
    options.map.width = options.map.height = VF_MAX_MAP_SIDE + 1;
    assert_refused(vf_flood_create(context, &options, &made), VF_ERROR_LIMIT, "limit");
    options = (vf_flood_options){{4, 4, .cell_size = 0.5f}, .radius = 33};
    assert_refused(vf_flood_create(context, &options, &made), VF_ERROR_ARGUMENT,
                   "radius is 66 cells");
    options = (vf_flood_options){{4, 4, .cell_size = 1}, .reach = NAN};
    assert_refused(vf_flood_create(context, &options, &made), VF_ERROR_ARGUMENT, "reach");

    const vf_window past_the_edge = {UINT32_MAX, 0, 2, 1};
    assert_refused(vf_flood_set_costs(flood, past_the_edge, (float[]){1, 1}), VF_ERROR_ARGUMENT,
                   "not a part");
    assert_refused(vf_flood_fill_area(flood, (vf_rect){0, 0, NAN, 1}, 1), VF_ERROR_ARGUMENT,
                   "area");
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
    const vf_flood_options options = {.map = {4, 4, .cell_size = 1}, .reach = INFINITY};
    const size_t bytes = record.bytes;
    vf_flood *made = NULL;
    for (size_t failing = 1; !made; failing++) {
        assert_int_equal(record.bytes, bytes);
        record.failing_allocation = record.allocations + failing;
        if (vf_flood_create(context, &options, &made) != VF_OK)
            assert_error_says(&record, "out of memory");
    }
    vf_flood_destroy(made);

    const vf_flood_site sites[] = {
        {.position = {3, 7}}, {.position = {3, 3}}, {.position = {4, 7}}};
    record.failing_allocation = record.allocations + 1;
    assert_refused(vf_flood_set_sites(flood, sites, 3), VF_ERROR_MEMORY, "out of memory");
    record.failing_allocation = record.allocations + 1;
    assert_refused(vf_flood_insert(flood, sites, &(uint32_t){9}), VF_ERROR_MEMORY, "out of memory");

    const size_t allocations = record.allocations;
    assert_ok(vf_flood_set_sites(flood, ground.sites, 1));
    assert_ok(vf_flood_fill_area(flood, (vf_rect){1, 1, 3, 3}, INFINITY));
    assert_ok(vf_flood_fill_area(flood, (vf_rect){1, 1, 3, 3}, 1));
    assert_int_equal(hash_of_flood(flood, &ground), first_hash);
    assert_int_equal(record.allocations, allocations);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_site_is_named),
        cmocka_unit_test(a_bad_cost_is_named),
        cmocka_unit_test(bad_options_windows_and_ids_are_refused),
        cmocka_unit_test(any_allocation_may_fail_and_a_warm_flood_makes_none),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
