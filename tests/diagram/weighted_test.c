// Lookups and rasters of sites with radii, against brute force in exact arithmetic.
#include "support/army.h"
#include "support/oracle.h"

#include <math.h>

static const vf_warp bends = {.amplitude = 90, .wavelength = 400, .octaves = 3, .seed = 7};

static float spacing_of(const scene *world)
{
    return (world->bounds.max_x - world->bounds.min_x) / sqrtf((float)world->count + 1);
}

static void check_case(const scene *given)
{
    scene world = *given;
    for (radius_mix mix = 0; mix < RADIUS_MIX_COUNT; mix++) {
        give_radii(&world, mix, spacing_of(&world));
        assert_exact_lookups(&world, NO_WARP, 90);
        assert_exact_raster(&world, NO_WARP, 16, 16);
    }
    free(world.radii);
}

static void every_hard_case_has_its_true_owners(void **state)
{
    (void)state;
    for_each_exact_case(check_case);
}

static void every_layout_has_its_true_owners(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 2 * LAYOUT_COUNT; i++) {
        scene world = scene_from_layout(i / 2, i % 2 ? 100 : 1200);
        give_radii(&world, i % RADIUS_MIX_COUNT, i % 3 ? spacing_of(&world) : 16);
        // The first are enough to repay the cache, and the second each search alone.
        assert_exact_lookups(&world, i % 4 == 1 ? bends : NO_WARP, i % 2 ? 700 : 300);
        assert_exact_lookups(&world, NO_WARP, 7);
        assert_exact_raster(&world, i % 4 == 3 ? bends : NO_WARP, i % 2 ? 72 : 24, 40);
        scene_free(&world);
    }
}

static void many_sites_have_their_true_owners(void **state)
{
    (void)state;
    static const layout kinds[] = {LAYOUT_UNIFORM, LAYOUT_CLUSTERED, LAYOUT_STACKS, LAYOUT_LINE,
                                   LAYOUT_REPEATS};
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        scene world = scene_from_layout(kinds[i], 12000);
        give_radii(&world, i % RADIUS_MIX_COUNT, spacing_of(&world));
        assert_exact_in_bulk(&world);
        scene_free(&world);
    }
}

// Pairs of sites have equal powers at a pixel's centre, but for rounding. Their borders are
// upright, level, nearly so or askew, and pass through many centres.
static void borders_that_graze_the_centres_of_pixels_are_exact(void **state)
{
    (void)state;
    static const vf_rect areas[] = {{0, 0, 64, 64},
                                    {-1, -1, 1, 2},
                                    {70000, 500, 70100, 600},
                                    {0, 0, 1e-9f, 1e-9f},
                                    {0, 0, 1e12f, 1e12f}};
    static const float steps[] = {0, 1e-7f, -1e-4f, 1, -1, 2, 3},
                       stretches[] = {-1, -2, 1.001f, 2, 90};
    enum {
        SIDE = 64,
        ROUNDS = 100
    };
    rng seeded = {5};
    vf_point sites[8];
    float radii[COUNT_OF(sites)];
    for (size_t round = 0; round < ROUNDS; round++) {
        const vf_rect area = areas[round % COUNT_OF(areas)];
        const scene world = {"grazing borders", area, sites,
                             2 + 2 * rng_below(&seeded, COUNT_OF(sites) / 2), radii};
        for (size_t i = 0; i < world.count; i += 2) {
            const vf_point centre =
                oracle_pixel(area, SIDE, SIDE, rng_below(&seeded, SIDE), rng_below(&seeded, SIDE));
            const float length = (area.max_x - area.min_x) * rng_between(&seeded, 0.01f, 0.5f);
            const float x = length * steps[rng_below(&seeded, COUNT_OF(steps))];
            const float y = length * steps[rng_below(&seeded, COUNT_OF(steps))];
            const float stretch = stretches[rng_below(&seeded, COUNT_OF(stretches))];
            sites[i] = (vf_point){centre.x + x, centre.y + y};
            sites[i + 1] = (vf_point){centre.x + stretch * x, centre.y + stretch * y};
            radii[i] = oracle_distance(centre, sites[i]);
            radii[i + 1] = oracle_distance(centre, sites[i + 1]);
        }
        assert_exact_raster(&world, NO_WARP, SIDE, SIDE);
    }
}

// Whole radii on a grid put borders and corners on pixels' centres, as 3, 4 and 5 do.
static void ties_on_a_grid_go_to_the_lowest_id(void **state)
{
    (void)state;
    enum {
        SIDE = 64,
        ACROSS = 9,
        ROUNDS = 32
    };
    static const float pixel_sizes[] = {1, 0.1f, 0x1p-38f, 0x3p30f},
                       sizes[] = {0, 3, 4, 5, 5, 12, 13, 2.5f};
    static const uint32_t spacings[] = {3, 4, 8, 13};
    rng seeded = {9};
    vf_point sites[ACROSS * ACROSS];
    float radii[COUNT_OF(sites)];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const float pixel = pixel_sizes[round % 4];
        const uint32_t spacing = spacings[round / 4 % 4];
        for (size_t i = 0; i < COUNT_OF(sites); i++) {
            sites[i].x = (0.5f + (float)(spacing * rng_below(&seeded, ACROSS))) * pixel;
            sites[i].y = (0.5f + (float)(spacing * rng_below(&seeded, ACROSS))) * pixel;
            radii[i] = sizes[rng_below(&seeded, round < ROUNDS / 2 ? 5 : COUNT_OF(sizes))] * pixel;
        }
        const scene world = {
            "a grid", {0, 0, SIDE * pixel, SIDE * pixel}, sites, COUNT_OF(sites), radii};
        assert_exact_raster(&world, NO_WARP, SIDE, SIDE);
        assert_exact_lookups(&world, NO_WARP, round % 2 ? 700 : 200);
    }
}

// The sites of a stack differ by an ulp or two of radius. One that comes later stands apart from
// the others in an updated index, which must not change a border by a bit.
static void of_equal_sites_the_largest_owns_the_ground(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 400);
    give_radii(&world, RADII_RANDOM, spacing_of(&world));
    vf_diagram *diagram = diagram_of(backends[1], &world, NO_WARP);
    for (size_t id = 1; id < 80; id += 2) {
        world.sites[id] = world.sites[id - 1];
        world.radii[id] = nextafterf(world.radii[id - 1], id % 4 == 1 ? INFINITY : 0);
    }
    set_scene(diagram, &world);
    vf_diagram *built = diagram_of(backends[1], &world, NO_WARP);
    const vf_raster_options raster = raster_of(200, 200);
    answers pixels[] = {answers_of_raster(diagram, &raster), answers_of_raster(built, &raster)};
    assert_same_bytes(&pixels[0], &pixels[1]);
    for (size_t i = 0; i < pixels[0].count; i++) {
        const uint32_t region = pixels[0].fields.regions[i];
        assert_true(region >= 80 || region % 4 == 1 || region % 4 == 2);
    }
    for (size_t i = 0; i < COUNT_OF(pixels); i++) answers_free(&pixels[i]);
    vf_diagram_destroy(built);
    vf_diagram_destroy(diagram);
    scene_free(&world);
}

static void a_raster_and_its_windows_equal_lookups(void **state)
{
    (void)state;
    enum {
        WIDTH = 200,
        HEIGHT = 136,
        COUNT = WIDTH * HEIGHT
    };
    static const size_t site_counts[] = {40, 700, 9000};
    vf_point *points = new_array(COUNT, sizeof *points);
    for (uint32_t round = 0; round < COUNT_OF(site_counts) * RADIUS_MIX_COUNT; round++) {
        scene world = scene_from_layout(round % 2 ? LAYOUT_UNIFORM : LAYOUT_LATTICE,
                                        site_counts[round / RADIUS_MIX_COUNT]);
        give_radii(&world, round % RADIUS_MIX_COUNT, spacing_of(&world));
        for (size_t i = 0; i < COUNT; i++)
            points[i] = oracle_pixel(world.bounds, WIDTH, HEIGHT, i % WIDTH, i / WIDTH);
        vf_diagram *diagram = diagram_of(backends[1], &world, round % 3 ? NO_WARP : bends);
        answers agents = answers_of_lookup(diagram, points, COUNT), pixels = answers_new(COUNT);
        vf_raster_options raster = raster_of(WIDTH, HEIGHT);
        raster.row_stride = WIDTH;
        for (uint32_t x = 0; x < WIDTH; x += WIDTH / 2) {
            raster.window = (vf_window){x, 0, WIDTH / 2, HEIGHT};
            const vf_fields all = pixels.fields;
            assert_ok(vf_diagram_rasterize(
                diagram, &raster,
                &(vf_fields){all.regions + x, all.distances + x, all.borders + x}));
        }
        assert_same_bytes(&agents, &pixels);
        answers_free(&agents);
        answers_free(&pixels);
        vf_diagram_destroy(diagram);
        scene_free(&world);
    }
    free(points);
}

static void equal_radii_change_nothing(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_REPEATS, 300);
    vf_diagram *plain = diagram_of(backends[1], &world, bends);
    world.radii = new_array(world.count, sizeof(float));
    for (size_t id = 0; id < world.count; id++) world.radii[id] = 1e9f;
    vf_diagram *equal = diagram_of(backends[1], &world, bends);
    vf_raster_options raster = raster_of(50, 50);
    for (raster.method = 0; raster.method <= VF_METHOD_JUMP_FLOOD; raster.method++) {
        answers pixels[] = {answers_of_raster(plain, &raster), answers_of_raster(equal, &raster)};
        assert_same_bytes(&pixels[0], &pixels[1]);
        for (size_t i = 0; i < COUNT_OF(pixels); i++) answers_free(&pixels[i]);
    }
    vf_diagram_destroy(equal);
    vf_diagram_destroy(plain);
    scene_free(&world);
}

static void new_radii_alone_move_the_borders(void **state)
{
    (void)state;
    enum {
        AGENTS = 1100
    }; // Enough to repay the cache.
    scene world = scene_from_layout(LAYOUT_UNIFORM, 200);
    vf_point *agents = awkward_agents(&world, AGENTS);
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(
            backends[b], &(scene){"", world.bounds, world.sites, world.count, NULL}, NO_WARP);
        give_radii(&world, RADII_RANDOM, 300);
        for (uint32_t step = 0; step < 6; step++) {
            if (step == 1) world.radii[7] = 900;
            if (step == 2) world.radii[7] = 500;
            if (step == 3) give_radii(&world, RADII_TYING, 100);
            for (size_t id = 0; step == 4 && id < world.count; id++) world.radii[id] = 5;
            if (step == 5) world.radii[9] = 600;
            assert_ok(vf_diagram_set_roster(diagram, &(vf_roster){.radii = {world.radii, 0}}));
            answers given = answers_new(AGENTS);
            assert_ok(vf_diagram_locate(diagram, packed(agents, AGENTS),
                                        &(vf_fields){.regions = given.fields.regions}));
            for (size_t i = 0; i < AGENTS; i++)
                assert_int_equal(given.fields.regions[i],
                                 oracle_owner(world.sites, world.radii, world.count, agents[i]));
            answers_free(&given);
        }
        vf_diagram_destroy(diagram);
    }
    free(agents);
    scene_free(&world);
}

// Its corners are rounded, so a point may be a hair outside.
static void assert_in_cell(const vf_graph *graph, uint32_t id, vf_point point)
{
    vf_point corners[64];
    vf_cell cell;
    size_t count;
    assert_ok(vf_graph_cell(graph, id, &cell, corners, COUNT_OF(corners), &count));
    assert_in_range(count, 3, COUNT_OF(corners));
    for (size_t i = 0; i < count; i++) {
        const vf_point a = corners[i], b = corners[(i + 1) % count];
        assert_true((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x) >= -2);
    }
}

static void teams_counts_requests_and_the_graph_agree_on_the_owners(void **state)
{
    (void)state;
    enum {
        SIDE = 48,
        COUNT = SIDE * SIDE,
        SITES = 150,
        REACH = 400
    };
    scene world = scene_from_layout(LAYOUT_UNIFORM, SITES);
    give_radii(&world, RADII_WITH_GIANTS, spacing_of(&world));
    uint8_t teams[SITES], owners[COUNT];
    for (size_t id = 0; id < SITES; id++) teams[id] = (uint8_t)(id % 7);
    vf_point points[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        points[i] = oracle_pixel(world.bounds, SIDE, SIDE, i % SIDE, i / SIDE);
    const vf_raster_options raster = raster_of(SIDE, SIDE);

    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], &world, NO_WARP);
        assert_ok(vf_diagram_set_roster(diagram, &(vf_roster){.teams = {teams, 1, 0}}));
        uint32_t regions[COUNT], counts[SITES];
        vf_request *request;
        assert_ok(vf_diagram_submit_locate(diagram, packed(points, COUNT),
                                           &(vf_fields){.regions = regions}, &request));
        assert_ok(vf_request_wait(request));
        assert_ok(vf_diagram_count_agents(diagram, packed(points, COUNT), NULL, counts));
        assert_ok(vf_diagram_rasterize_teams(diagram, &raster, REACH, owners));
        vf_graph *graph;
        assert_ok(vf_graph_create(diagram, &graph));
        for (size_t i = 0; i < COUNT; i++) {
            const uint32_t id = regions[i];
            assert_int_equal(id, oracle_owner(world.sites, world.radii, SITES, points[i]));
            assert_int_equal(owners[i], oracle_is_within(points[i], world.sites[id], REACH)
                                            ? teams[id]
                                            : VF_NO_TEAM);
            counts[id]--;
            assert_in_cell(graph, id, points[i]);
        }
        for (size_t id = 0; id < SITES; id++) assert_int_equal(counts[id], 0);
        vf_graph_destroy(graph);
        vf_diagram_destroy(diagram);
    }
    scene_free(&world);
}

static void nearby_queries_ignore_radii_and_see_hidden_sites(void **state)
{
    (void)state;
    static const layout kinds[] = {LAYOUT_UNIFORM, LAYOUT_REPEATS, LAYOUT_STACKS, LAYOUT_ALL_EQUAL};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        scene world = scene_from_layout(kinds[i], 300);
        give_radii(&world, RADII_WITH_GIANTS, 200);
        assert_exact_nearby(&world, 1 + i % 2);
        scene_free(&world);
    }
}

static void methods_that_cannot_weigh_sites_refuse_them(void **state)
{
    (void)state;
    recorder record = {0};
    const vf_context_options options = watched_by(&record);
    vf_context *context;
    assert_ok(vf_context_create(&options, &context));
    const scene world = {"a pair", {0, 0, 4, 4}, (vf_point[]){{1, 1}, {3, 3}}, 2, (float[]){1, 2}};
    vf_diagram *diagram = diagram_of(context, &world, NO_WARP);
    uint32_t regions[16];
    vf_raster_options raster = raster_of(4, 4);
    raster.method = VF_METHOD_JUMP_FLOOD;
    assert_int_equal(vf_diagram_rasterize(diagram, &raster, &(vf_fields){.regions = regions}),
                     VF_ERROR_ARGUMENT);
    assert_error_says(&record, "radii, which a jump flood cannot");
    vf_growth_options growth = vf_growth_options_default();
    growth.grid.width = growth.grid.height = 4;
    assert_int_equal(vf_diagram_grow(diagram, &growth, regions, NULL), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "radii, which organic growth cannot");
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_hard_case_has_its_true_owners),
        cmocka_unit_test(every_layout_has_its_true_owners),
        cmocka_unit_test(many_sites_have_their_true_owners),
        cmocka_unit_test(borders_that_graze_the_centres_of_pixels_are_exact),
        cmocka_unit_test(ties_on_a_grid_go_to_the_lowest_id),
        cmocka_unit_test(of_equal_sites_the_largest_owns_the_ground),
        cmocka_unit_test(a_raster_and_its_windows_equal_lookups),
        cmocka_unit_test(equal_radii_change_nothing),
        cmocka_unit_test(new_radii_alone_move_the_borders),
        cmocka_unit_test(teams_counts_requests_and_the_graph_agree_on_the_owners),
        cmocka_unit_test(nearby_queries_ignore_radii_and_see_hidden_sites),
        cmocka_unit_test(methods_that_cannot_weigh_sites_refuse_them),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
