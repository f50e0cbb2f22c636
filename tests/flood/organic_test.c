// Organic regions have no single right answer, so these check what is promised of any.
#include "support/answers.h"

#include <math.h>

enum {
    SIDE = 192,
    PIXELS = SIDE * SIDE
};

static uint32_t regions[PIXELS];
static float arrivals[PIXELS];

static void grow(vf_context *context, const scene *world, vf_growth_options options)
{
    vf_diagram *diagram = diagram_of(context, world, NO_WARP);
    assert_ok(vf_diagram_grow(diagram, &options, regions, arrivals));
    vf_diagram_destroy(diagram);
}

// Visits what a region's first pixel reaches without going back in time, and counts it.
static size_t count_grown_from(size_t start, size_t width, size_t height)
{
    static size_t stack[PIXELS];
    size_t count = 0, depth = 0;
    const uint32_t region = regions[start];
    regions[stack[depth++] = start] = VF_NO_REGION;
    for (; depth > 0; count++) {
        const size_t at = stack[--depth], x = at % width, y = at / width;
        const size_t beside[] = {at - (x > 0), at + (x + 1 < width), at - (y > 0) * width,
                                 at + (y + 1 < height) * width};
        for (size_t k = 0; k < COUNT_OF(beside); k++)
            if (regions[beside[k]] == region && arrivals[beside[k]] >= arrivals[at])
                regions[stack[depth++] = beside[k]] = VF_NO_REGION;
    }
    return count;
}

static size_t line_of(double coordinate, double min, double max, uint32_t count)
{
    return (size_t)fmin((coordinate - min) * count / (max - min), count - 1);
}

static void assert_whole_regions(const scene *world, vf_growth_options options)
{
    grow(backends[0], world, options);
    const vf_rect box = world->bounds;
    size_t grown = 0;
    for (size_t id = 0; id < world->count; id++) {
        vf_point site = world->sites[id];
        site.x *= (float)(fabsf(site.x) >= VF_MIN_COORDINATE);
        site.y *= (float)(fabsf(site.y) >= VF_MIN_COORDINATE);
        if (site.x < box.min_x || site.x > box.max_x || site.y < box.min_y || site.y > box.max_y)
            continue;
        const size_t pixel =
            line_of(site.y, box.min_y, box.max_y, options.grid.height) * options.grid.width +
            line_of(site.x, box.min_x, box.max_x, options.grid.width);
        assert_true(arrivals[pixel] == 0);
        if (regions[pixel] == VF_NO_REGION) continue; // A lower id's, and counted.
        assert_int_equal(regions[pixel], id);
        grown += count_grown_from(pixel, options.grid.width, options.grid.height);
    }
    const size_t count = (size_t)options.grid.width * options.grid.height;
    assert_true(grown == count || (grown == 0 && isinf(arrivals[0])));
    for (size_t i = 0; i < count; i++) assert_int_equal(regions[i], VF_NO_REGION);
}

static void check_case(const scene *world)
{
    assert_whole_regions(
        world, (vf_growth_options){{.width = 64, .height = 40}, .roughness = 1, .seed = 3});
    assert_whole_regions(
        world,
        (vf_growth_options){{.width = 1, .height = 30}, .roughness = 0, .allows_zeros = true});
}

static void each_region_is_one_piece_that_grew_from_its_site(void **state)
{
    (void)state;
    for_each_exact_case(check_case);
    scene world = scene_from_layout(LAYOUT_UNIFORM, 9000); // The queue has to grow.
    assert_whole_regions(&world,
                         (vf_growth_options){{.width = SIDE, .height = SIDE}, .roughness = 0.5f});
    scene_free(&world);
}

static void roughness_takes_regions_further_from_the_plain_diagram(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 20);
    vf_diagram *diagram = diagram_of(backends[0], &world, NO_WARP);
    const vf_raster_options raster = raster_of(SIDE, SIDE);
    answers plain = answers_of_raster(diagram, &raster);
    size_t previous = 0;
    for (int thirds = 0; thirds <= 3; thirds++) {
        grow(backends[0], &world,
             (vf_growth_options){{.width = SIDE, .height = SIDE},
                                 .roughness = (float)thirds / 3,
                                 .allows_zeros = true});
        size_t moved = 0;
        for (size_t i = 0; i < PIXELS; i++) moved += regions[i] != plain.fields.regions[i];
        assert_true(thirds == 0 ? moved < 10 : moved > previous + PIXELS / 100);
        previous = moved;
    }
    answers_free(&plain);
    vf_diagram_destroy(diagram);
    scene_free(&world);
}

// Compared with the first of these headings, an octagon is 8% slower at the second, and a diamond
// 41% at the third.
static void growth_favours_no_heading(void **state)
{
    (void)state;
    const scene world = {.bounds = {0, 0, 61, 61}, .sites = &(vf_point){30.5f, 30.5f}, .count = 1};
    const int offsets[][2] = {{29, 0}, {27, 11}, {20, 21}};
    double sums[COUNT_OF(offsets)] = {0};
    for (uint32_t seed = 0; seed < 200; seed++) {
        grow(backends[0], &world,
             (vf_growth_options){{.width = 61, .height = 61}, .roughness = 0.5f, .seed = seed});
        for (size_t k = 0; k < COUNT_OF(offsets); k++) {
            const int x = offsets[k][0], y = offsets[k][1], centre = 30 * 61 + 30;
            sums[k] += (arrivals[centre + y * 61 + x] + arrivals[centre - x * 61 + y] +
                        arrivals[centre - y * 61 - x] + arrivals[centre + x * 61 - y]) /
                       hypot(x, y);
        }
    }
    for (size_t k = 1; k < COUNT_OF(sums); k++) assert_true(fabs(sums[k] / sums[0] - 1) < 0.03);
}

static bool have_touching_pixels(uint32_t a, uint32_t b)
{
    for (size_t i = 0; i < PIXELS; i++) {
        const uint32_t here = regions[i], other = here == a ? b : a;
        if (here != a && here != b) continue;
        if (i % SIDE > 0 && regions[i - 1] == other) return true;
        if (i >= SIDE && regions[i - SIDE] == other) return true;
    }
    return false;
}

static void a_route_over_grown_regions_steps_between_neighbours(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 200);
    grow(backends[0], &world, (vf_growth_options){{.width = SIDE, .height = SIDE}, .roughness = 1});
    const vf_region_raster raster = {regions, .grid = {SIDE, SIDE, world.bounds}};
    vf_raster_graph *graph;
    assert_ok(vf_raster_graph_create(backends[0], &raster,
                                     &(vf_raster_graph_options){.id_count = 200}, &graph));
    const vf_raster_lists lists = vf_raster_graph_lists(graph);
    vf_network *network;
    vf_search *search;
    assert_ok(vf_network_create_from_adjacency(backends[0], &lists.adjacency, NULL, &network));
    assert_ok(vf_network_create_search(network, &search));

    vf_route_query query = vf_route_query_default();
    query.kind = VF_ROUTE_CELLS;
    query.from_region = regions[0];
    query.to_region = regions[PIXELS - 1];
    vf_route route;
    assert_ok(vf_search_find(search, &query, &route));
    assert_true(route.outcome == VF_OUTCOME_FOUND && route.count > 8);
    assert_int_equal(route.regions[route.count - 1], query.to_region);
    for (size_t i = 1; i < route.count; i++)
        assert_true(have_touching_pixels(route.regions[i - 1], route.regions[i]));

    vf_search_destroy(search);
    vf_network_destroy(network);
    vf_raster_graph_destroy(graph);
    scene_free(&world);
}

static void a_pixel_is_measured_to_its_own_site_if_that_exists(void **state)
{
    (void)state;
    vf_point sites[] = {{3.5f, 4.5f}, {1.5f, 0.5f}};
    vf_diagram *diagram =
        diagram_of(backends[0], &(scene){"", {0, 0, 9, 9}, sites, 2, NULL}, NO_WARP);
    const uint32_t ids[] = {0, 1, 7, 2, VF_NO_REGION};
    const vf_region_raster raster = {ids, {.width = 2, .height = 2}, .row_stride = 3};
    const float expected[] = {5, 0, INFINITY, INFINITY};
    float distances[COUNT_OF(expected)];
    assert_ok(vf_regions_distances(diagram, &raster, distances));
    assert_memory_equal(distances, expected, sizeof expected);
    vf_diagram_destroy(diagram);
}

static void bad_options_and_lack_of_memory_are_reported(void **state)
{
    (void)state;
    recorder record = {0};
    const vf_context_options setup = watched_by(&record);
    vf_context *context;
    assert_ok(vf_context_create(&setup, &context));
    scene world = scene_from_layout(LAYOUT_UNIFORM, 9000);
    vf_diagram *diagram = diagram_of(context, &world, NO_WARP);

    vf_growth_options options = {{.width = SIDE, .height = SIDE}, .roughness = NAN};
    assert_int_equal(vf_diagram_grow(diagram, &options, regions, NULL), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "roughness");
    options = vf_growth_options_default();
    assert_int_equal(vf_diagram_grow(diagram, &options, regions, NULL), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "no pixels");

    options.grid.width = options.grid.height = SIDE;
    for (record.failing_allocation = record.allocations + 1;
         vf_diagram_grow(diagram, &options, regions, NULL) != VF_OK;
         record.failing_allocation = record.allocations + 2)
        assert_error_says(&record, "out of memory");
    record.failing_allocation = 0;
    const size_t allocations = record.allocations;
    assert_ok(vf_diagram_grow(diagram, &options, regions, NULL));
    assert_int_equal(record.allocations, allocations);

    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    scene_free(&world);
    assert_int_equal(record.bytes, 0);
}

static void organic_regions_keep_their_bytes(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 30);
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        grow(backends[b], &world,
             (vf_growth_options){{.width = SIDE, .height = SIDE}, .roughness = 0.7f, .seed = 9});
        const uint64_t hash = hash_bytes(HASH_START, regions, sizeof regions);
        assert_int_equal(hash_bytes(hash, arrivals, sizeof arrivals), 0x91f9300a63e7f328u);
    }
    scene_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_region_is_one_piece_that_grew_from_its_site),
        cmocka_unit_test(roughness_takes_regions_further_from_the_plain_diagram),
        cmocka_unit_test(growth_favours_no_heading),
        cmocka_unit_test(a_route_over_grown_regions_steps_between_neighbours),
        cmocka_unit_test(a_pixel_is_measured_to_its_own_site_if_that_exists),
        cmocka_unit_test(bad_options_and_lack_of_memory_are_reported),
        cmocka_unit_test(organic_regions_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
