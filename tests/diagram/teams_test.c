#include "support/army.h"
#include "support/oracle.h"

#include <math.h>
#include <string.h>

enum {
    SITES = 300,
    AGENTS = 3000
};

static uint32_t nearest_alive(army all, vf_point point)
{
    uint32_t best = VF_NO_REGION;
    for (uint32_t id = 0; id < all.count; id++)
        if (all.units[id].is_alive &&
            (best == VF_NO_REGION ||
             oracle_compare(point, all.units[id].at, all.units[best].at) < 0))
            best = id;
    return best;
}

static void assert_counts_the_living(vf_diagram *diagram, army all, const vf_point *agents)
{
    uint32_t regions[AGENTS], counts[SITES], alone[SITES], expected[SITES] = {0};
    assert_ok(vf_diagram_count_agents(diagram, packed(agents, AGENTS),
                                      &(vf_fields){.regions = regions}, counts));
    assert_ok(vf_diagram_count_agents(diagram, packed(agents, AGENTS), NULL, alone));
    for (size_t i = 0; i < AGENTS; i++) {
        assert_int_equal(regions[i], nearest_alive(all, agents[i]));
        if (regions[i] != VF_NO_REGION) expected[regions[i]]++;
    }
    assert_memory_equal(counts, expected, sizeof expected);
    assert_memory_equal(alone, expected, sizeof expected);
}

// With repeats, the death of a site hands its region to the next on the same spot.
static void the_roster_changes_without_the_sites(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_REPEATS, SITES);
    const army all = {new_array(SITES, sizeof(unit)), SITES};
    for (size_t id = 0; id < SITES; id++) all.units[id].at = world.sites[id];
    vf_point agents[AGENTS];
    layout_fill(LAYOUT_UNIFORM, 2, agents, AGENTS);
    vf_diagram *diagrams[BACKEND_COUNT];
    for (size_t b = 0; b < BACKEND_COUNT; b++)
        diagrams[b] = diagram_of(backends[b], &world, NO_WARP);

    rng seeded = {3};
    const vf_query enemies = vf_query_among_sites(VF_ENEMIES);
    for (uint32_t round = 0; round < 6; round++) {
        vf_roster change = {0};
        for (unit *one = all.units; one < all.units + SITES; one++) {
            if (round % 2)
                one->team = (int)rng_below(&seeded, 3);
            else
                one->is_alive = rng_below(&seeded, 4) < round;
        }
        if (round % 2)
            change.teams = (vf_column)VF_COLUMN(all.units, team);
        else
            change.active = (vf_column)VF_COLUMN(all.units, is_alive);

        for (size_t b = 0; b < BACKEND_COUNT; b++) {
            assert_ok(vf_diagram_set_roster(diagrams[b], &change));
            assert_counts_the_living(diagrams[b], all, agents);
        }
        assert_true_nearby(diagrams, all, all, &enemies, 2);
    }
    for (size_t b = 0; b < BACKEND_COUNT; b++) vf_diagram_destroy(diagrams[b]);
    free(all.units);
    scene_free(&world);
}

static void assert_true_owners(army all, const scene *world, vf_warp warp, float reach)
{
    // Pixels and sites lie on whole numbers, so that some pixels are on the rim.
    vf_raster_options raster = raster_of(50, 40);
    raster.area = (vf_rect){-0.5f, -0.5f, 49.5f, 39.5f};
    raster.window = (vf_window){5, 3, 41, 30};
    raster.row_stride = 44;
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], world, warp);
        set_army(diagram, all);
        uint8_t owners[30][44];
        memset(owners, 77, sizeof owners);
        assert_ok(vf_diagram_rasterize_teams(diagram, &raster, reach, owners[0]));
        for (size_t y = 0; y < 30; y++) {
            for (size_t x = 0; x < 44; x++) {
                vf_point point = oracle_pixel(raster.area, 50, 40, x + 5, y + 3);
                assert_ok(vf_diagram_warp(diagram, packed(&point, 1), &point));
                const unit *owner = &all.units[nearest_alive(all, point)];
                const int team =
                    oracle_is_within(point, owner->at, reach) ? owner->team : VF_NO_TEAM;
                assert_int_equal(owners[y][x], x < 41 ? team : 77);
            }
        }
        vf_diagram_destroy(diagram);
    }
}

static void a_pixel_goes_to_the_team_of_its_site_within_reach(void **state)
{
    (void)state;
    rng seeded = {5};
    scene world = scene_from_layout(LAYOUT_UNIFORM, 20);
    for (size_t id = 0; id < world.count; id++)
        world.sites[id] =
            (vf_point){floorf(world.sites[id].x / 80), floorf(world.sites[id].y / 100)};
    const army all = army_at(world.sites, world.count, VF_MAX_TEAMS, &seeded);
    assert_true_owners(all, &world, NO_WARP, INFINITY);
    assert_true_owners(all, &world, NO_WARP, 5);
    assert_true_owners(all, &world, NO_WARP, sqrtf(13));
    assert_true_owners(all, &world, NO_WARP, 0);
    assert_true_owners(all, &world, (vf_warp){2, 9, 2, 1}, 5);
    free(all.units);
    scene_free(&world);
}

static void a_large_minimap_agrees_with_the_regions(void **state)
{
    (void)state;
    enum {
        WIDTH = 1300,
        HEIGHT = 900
    };
    scene world = scene_from_layout(LAYOUT_UNIFORM, 50);
    const army all = army_at(world.sites, world.count, 4, &(rng){1});
    vf_diagram *diagram = diagram_of(backends[1], &world, NO_WARP);
    set_army(diagram, all);
    const vf_raster_options raster = raster_of(WIDTH, HEIGHT);
    uint8_t *owners = new_array(WIDTH * HEIGHT, 1);
    uint32_t *regions = new_array(WIDTH * HEIGHT, sizeof *regions);
    assert_ok(vf_diagram_rasterize_teams(diagram, &raster, INFINITY, owners));
    assert_ok(vf_diagram_rasterize(diagram, &raster, &(vf_fields){.regions = regions}));
    for (size_t i = 0; i < WIDTH * HEIGHT; i++)
        assert_int_equal(owners[i], all.units[regions[i]].team);
    free(regions);
    free(owners);
    vf_diagram_destroy(diagram);
    free(all.units);
    scene_free(&world);
}

static void a_bad_roster_names_the_site_and_changes_nothing(void **state)
{
    (void)state;
    recorder record = {0};
    const vf_context_options options = watched_by(&record);
    vf_context *context;
    vf_diagram *diagram;
    assert_ok(vf_context_create(&options, &context));
    assert_ok(vf_diagram_create(context, NULL, &diagram));
    unit units[] = {{.at = {1, 1}, .is_alive = true},
                    {.at = {2, 2}, .team = 1, .is_alive = true},
                    {.at = {NAN, 0}},
                    {.at = {3, 3}, .team = -1}};
    set_army(diagram, (army){units, 4});

    const uint16_t teams[] = {0, 256, 0, 0};
    assert_int_equal(vf_diagram_set_roster(diagram, &(vf_roster){.teams = {teams, 2, 0}}),
                     VF_ERROR_SITE);
    assert_error_says(&record, "site 1 is active, but its team is not from 0 to 31");
    const vf_roster revival = {.active = VF_COLUMN(units, is_alive)};
    units[3].is_alive = true;
    assert_int_equal(vf_diagram_set_roster(diagram, &revival), VF_ERROR_SITE);
    assert_error_says(&record, "site 3 is active");
    units[2].is_alive = true;
    assert_int_equal(vf_diagram_set_roster(diagram, &revival), VF_ERROR_SITE);
    assert_error_says(&record, "site 2 is (nan, 0)");

    uint32_t found[4];
    const uint32_t expected[] = {1, 0, VF_NO_REGION, VF_NO_REGION};
    const vf_query query = vf_query_among_sites(VF_ENEMIES);
    assert_ok(vf_diagram_nearest(diagram, &query, 1, found, NULL));
    assert_memory_equal(found, expected, sizeof expected);
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_roster_changes_without_the_sites),
        cmocka_unit_test(a_pixel_goes_to_the_team_of_its_site_within_reach),
        cmocka_unit_test(a_large_minimap_agrees_with_the_regions),
        cmocka_unit_test(a_bad_roster_names_the_site_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
