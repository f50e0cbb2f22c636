// The graph of a raster, checked by counting pixels and by drawing its lines back onto them.
#include "support/answers.h"

#include <math.h>
#include <string.h>

#define NONE VF_NO_REGION

static recorder record;
static vf_context *context;

static int set_up(void **state)
{
    (void)state;
    const vf_context_options options = watched_by(&record);
    return vf_context_create(&options, &context) != VF_OK;
}

static int tear_down(void **state)
{
    (void)state;
    vf_context_destroy(context);
    return record.bytes != 0;
}

static uint32_t id_at(const vf_region_raster *raster, float x, float y)
{
    if (x < 0 || y < 0 || x >= (float)raster->grid.width || y >= (float)raster->grid.height)
        return NONE;
    return raster->regions[(size_t)y * raster->row_stride + (size_t)x];
}

static uint32_t id_of(const vf_raster_lists *lists, uint32_t index)
{
    return index == NONE ? NONE : lists->regions[index].id;
}

// How many sides have `a` on one hand and `b` on the other.
static uint32_t count_sides(const vf_region_raster *raster, uint32_t a, uint32_t b)
{
    uint32_t count = 0;
    for (int j = 0; j <= (int)raster->grid.height; j++) {
        for (int i = 0; i <= (int)raster->grid.width; i++) {
            const float x = (float)i, y = (float)j;
            const uint32_t here = id_at(raster, x, y);
            const uint32_t others[] = {id_at(raster, x - 1, y), id_at(raster, x, y - 1)};
            for (size_t k = 0; k < 2; k++)
                count += (here == a && others[k] == b) || (here == b && others[k] == a);
        }
    }
    return count;
}

// Walks a line a side at a time, and adds the area that it sweeps to its two regions.
static void walk_line(const vf_region_raster *raster, const vf_raster_lists *lists,
                      vf_border_line line, double *swept)
{
    assert_true(line.left < line.right);
    uint32_t sides = 0;
    vf_point at = lists->points[line.first_point];
    for (uint32_t p = 1; p < line.point_count; p++) {
        const vf_point to = lists->points[line.first_point + p];
        const float dx = (float)((to.x > at.x) - (to.x < at.x));
        const float dy = (float)((to.y > at.y) - (to.y < at.y));
        assert_true(fabsf(dx) + fabsf(dy) == 1);
        for (; at.x != to.x || at.y != to.y; at.x += dx, at.y += dy, sides++) {
            assert_int_equal(id_at(raster, at.x + (dx - dy) / 2, at.y + (dy + dx) / 2),
                             id_of(lists, line.left));
            assert_int_equal(id_at(raster, at.x + (dx + dy) / 2, at.y + (dy - dx) / 2),
                             id_of(lists, line.right));
            swept[line.left] += at.x * dy;
            if (line.right != NONE) swept[line.right] -= at.x * dy;
        }
    }
    assert_int_equal(sides, line.side_count);
}

static void assert_true_regions(const vf_region_raster *raster, const vf_raster_lists *lists)
{
    double *swept = new_array(lists->region_count, sizeof *swept);
    for (size_t i = 0; i < lists->line_count; i++) walk_line(raster, lists, lists->lines[i], swept);

    size_t listed = 0, painted = 0;
    for (size_t r = 0; r < lists->region_count; r++) {
        const vf_raster_region region = lists->regions[r];
        size_t count = painted = 0;
        for (size_t i = 0; i < (size_t)raster->grid.width * raster->grid.height; i++) {
            const uint32_t id =
                raster
                    ->regions[i / raster->grid.width * raster->row_stride + i % raster->grid.width];
            count += id == region.id;
            painted += id != NONE;
        }
        assert_true(r == 0 || lists->regions[r - 1].id < region.id);
        assert_int_equal(region.pixel_count, count);
        assert_true(region.area == (double)count && swept[r] == (double)count);
        const vf_point position = lists->adjacency.positions[r];
        assert_int_equal(id_at(raster, position.x, position.y), region.id);
        listed += count;
    }
    assert_int_equal(listed, painted);
    free(swept);
}

static void assert_true_borders(const vf_region_raster *raster, const vf_raster_lists *lists)
{
    const vf_adjacency *adjacency = &lists->adjacency;
    const vf_border *border = lists->borders;
    const vf_link *link = adjacency->links;
    for (uint32_t a = 0; a < lists->region_count; a++) {
        assert_ptr_equal(link, adjacency->links + adjacency->starts[a]);
        for (uint32_t b = 0; b < lists->region_count; b++) {
            const uint32_t sides = count_sides(raster, id_of(lists, a), id_of(lists, b));
            if (a == b || sides == 0) continue;
            const vf_point from = adjacency->positions[a], to = adjacency->positions[b];
            assert_int_equal(link->to, b);
            assert_true(fabsf(link++->length - hypotf(from.x - to.x, from.y - to.y)) < 1e-4f);
            if (a > b) continue;

            assert_true(border->region_a == a && border->region_b == b);
            assert_true(border->side_count == sides && border->length == (float)sides);
            const vf_border_line *lines = lists->lines + border->first_line;
            for (uint32_t i = 0; i < border->line_count; i++)
                assert_true(lines[i].left == a && lines[i].right == b);
            border++;
        }
    }
    assert_ptr_equal(border, lists->borders + lists->border_count);
    assert_ptr_equal(link, adjacency->links + adjacency->starts[lists->region_count]);
}

static vf_raster_graph *graph_of(const vf_region_raster *raster, float tolerance)
{
    vf_raster_graph_options options = vf_raster_graph_options_default();
    options.tolerance = tolerance;
    vf_raster_graph *graph;
    assert_ok(vf_raster_graph_create(context, raster, &options, &graph));
    return graph;
}

static void assert_true_graph(const vf_region_raster *raster)
{
    vf_raster_graph *graph = graph_of(raster, 0);
    const vf_raster_lists lists = vf_raster_graph_lists(graph);
    assert_true_regions(raster, &lists);
    assert_true_borders(raster, &lists);
    for (uint32_t i = 0; i < lists.region_count; i++)
        assert_int_equal(vf_raster_graph_find(graph, lists.regions[i].id), i);
    vf_raster_graph_destroy(graph);
}

// The warp is strong enough to break regions into pieces.
static vf_region_raster warped_raster(void)
{
    static uint32_t pixels[120 * 90];
    scene world = scene_from_layout(LAYOUT_UNIFORM, 25);
    vf_diagram *diagram = diagram_of(context, &world, (vf_warp){400, 500, 3, 5});
    const vf_raster_options options = raster_of(120, 90);
    assert_ok(vf_diagram_rasterize(diagram, &options, &(vf_fields){.regions = pixels}));
    vf_diagram_destroy(diagram);
    scene_free(&world);
    return (vf_region_raster){pixels, {.width = 120, .height = 90}, .row_stride = 120};
}

static void a_warped_raster_matches_its_pixels(void **state)
{
    (void)state;
    const vf_region_raster raster = warped_raster();
    assert_true_graph(&raster);
}

static void painted_rasters_with_holes_and_sparse_ids_match_their_pixels(void **state)
{
    (void)state;
    const uint32_t ids[] = {NONE, 0xfffffffe, 0, 0xff00ff, 7};
    rng seeded = {1};
    for (int round = 0; round < 400; round++) {
        uint32_t pixels[16 * 12];
        const size_t choices = 1 + rng_below(&seeded, COUNT_OF(ids));
        const uint32_t plainness = 1 + rng_below(&seeded, 6);
        for (size_t i = 0; i < COUNT_OF(pixels); i++)
            pixels[i] =
                ids[rng_below(&seeded, plainness) ? choices - 1 : rng_below(&seeded, choices)];
        const uint32_t width = 1 + rng_below(&seeded, 16), height = 1 + rng_below(&seeded, 12);
        assert_true_graph(
            &(vf_region_raster){pixels, {.width = width, .height = height}, .row_stride = 16});
    }
}

static double distance_to_line(vf_point p, const vf_point *points, uint32_t count)
{
    double least = INFINITY;
    for (uint32_t i = 1; i < count; i++) {
        const vf_point a = points[i - 1], b = points[i];
        const double dx = b.x - a.x, dy = b.y - a.y;
        const double t = ((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy);
        const double share = fmin(fmax(t, 0), 1);
        least = fmin(least, hypot(a.x + share * dx - p.x, a.y + share * dy - p.y));
    }
    return least;
}

static void simplified_lines_keep_their_ends_and_stay_within_the_tolerance(void **state)
{
    (void)state;
    vf_region_raster raster = warped_raster();
    raster.grid.area = (vf_rect){-100, 50, 140, 95};
    vf_raster_graph *exact_graph = graph_of(&raster, 0);
    const vf_raster_lists exact = vf_raster_graph_lists(exact_graph);
    const float tolerances[] = {0.6f, 1.5f, 3, INFINITY};
    size_t previous_count = exact.point_count;
    for (size_t t = 0; t < COUNT_OF(tolerances); t++) {
        vf_raster_graph *graph = graph_of(&raster, tolerances[t]);
        const vf_raster_lists simple = vf_raster_graph_lists(graph);
        assert_int_equal(simple.line_count, exact.line_count);
        assert_true(simple.point_count < previous_count);
        previous_count = simple.point_count;
        for (size_t i = 0; i < exact.line_count; i++) {
            const vf_point *all = exact.points + exact.lines[i].first_point;
            const vf_point *kept = simple.points + simple.lines[i].first_point;
            const uint32_t count = exact.lines[i].point_count, left = simple.lines[i].point_count;
            assert_memory_equal(all, kept, sizeof *all);
            assert_memory_equal(all + count - 1, kept + left - 1, sizeof *all);
            for (uint32_t p = 0; p < count; p++)
                assert_true(distance_to_line(all[p], kept, left) <= tolerances[t] + 1e-9);
        }
        vf_raster_graph_destroy(graph);
    }
    vf_raster_graph_destroy(exact_graph);
}

static void an_id_count_lists_empty_regions_too(void **state)
{
    (void)state;
    const vf_region_raster raster = {(const uint32_t[]){3, 1, 1, 1}, .grid = {2, 2, {0, 0, 20, 4}}};
    vf_raster_graph *graph;
    assert_ok(vf_raster_graph_create(context, &raster, &(vf_raster_graph_options){0, 5}, &graph));
    const vf_raster_lists lists = vf_raster_graph_lists(graph);
    assert_true(lists.region_count == 5 && lists.border_count == 1);
    assert_true(lists.borders->region_a == 1 && lists.borders->region_b == 3);
    assert_true(lists.borders->length == 12 && lists.regions[1].area == 60);
    assert_true(isnan(lists.adjacency.positions[2].x) && lists.adjacency.positions[3].x == 5);
    assert_int_equal(vf_raster_graph_find(graph, 5), NONE);
    vf_raster_graph_destroy(graph);
}

static void agents_get_the_pixel_that_holds_them(void **state)
{
    (void)state;
    const uint32_t pixels[] = {1, 2, 3, 99, 4, 5, 6, 99};
    const vf_region_raster raster = {pixels, {3, 2, {-30, 0, 0, 1}}, 4};
    const vf_point agents[] = {{-30, 0},  {-20, 0.2f},   {-0.1f, 0.4f}, {-21, 0.5f},   {0, 1},
                               {0.1f, 0}, {-5, -0.001f}, {NAN, 0},      {-5, INFINITY}};
    const uint32_t expected[] = {1, 2, 3, 4, 6, NONE, NONE, NONE, NONE};
    uint32_t regions[COUNT_OF(agents)];
    assert_ok(vf_regions_locate(context, &raster, packed(agents, COUNT_OF(agents)), regions));
    assert_memory_equal(regions, expected, sizeof regions);
}

static uint64_t hash_of(const vf_raster_graph *graph)
{
    const vf_raster_lists lists = vf_raster_graph_lists(graph);
    const vf_adjacency links = lists.adjacency;
    uint64_t hash =
        hash_bytes(HASH_START, lists.regions, lists.region_count * sizeof *lists.regions);
    hash = hash_bytes(hash, lists.borders, lists.border_count * sizeof *lists.borders);
    hash = hash_bytes(hash, lists.lines, lists.line_count * sizeof *lists.lines);
    hash = hash_bytes(hash, lists.points, lists.point_count * sizeof *lists.points);
    hash = hash_bytes(hash, links.positions, links.region_count * sizeof *links.positions);
    return hash_bytes(hash, links.links, links.link_capacity * sizeof *links.links);
}

static void a_failed_rebuild_names_the_cause_and_changes_nothing(void **state)
{
    (void)state;
    const uint32_t pixels[] = {0, 1, 1, 9};
    const struct {
        vf_region_raster raster;
        vf_raster_graph_options options;
        const char *words;
    } cases[] = {
        {{.grid = {.width = 2, .height = 2}}, .words = "NULL"},
        {{pixels, .grid = {.width = 0, .height = 2}}, .words = "no pixels"},
        {{pixels, .grid = {.width = 16385, .height = 16384}}, .words = "limit"},
        {{pixels, {.width = 2, .height = 2}, .row_stride = 1}, .words = "stride"},
        {{pixels, .grid = {2, 2, {0, 0, 1, NAN}}}, .words = "area"},
        {{pixels, .grid = {.width = 2, .height = 2}}, {.tolerance = NAN}, "tolerance"},
        {{pixels, .grid = {.width = 2, .height = 2}}, {.id_count = 9}, "pixel (1, 1) has the id 9"},
    };
    vf_raster_graph *graph =
        graph_of(&(vf_region_raster){pixels, .grid = {.width = 4, .height = 1}}, 0);
    const uint64_t before = hash_of(graph);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(vf_raster_graph_rebuild(graph, &cases[i].raster, &cases[i].options) != VF_OK);
        assert_error_says(&record, cases[i].words);
        assert_int_equal(hash_of(graph), before);
    }

    // Each try keeps the memory that it got, so failing every second allocation fails each in turn.
    const vf_region_raster larger = warped_raster();
    const vf_raster_graph_options options = {.tolerance = 1};
    for (record.failing_allocation = record.allocations + 1;
         vf_raster_graph_rebuild(graph, &larger, &options) != VF_OK;
         record.failing_allocation = record.allocations + 2) {
        assert_error_says(&record, "out of memory");
        assert_int_equal(hash_of(graph), before);
    }
    record.failing_allocation = 0;

    const size_t allocations = record.allocations;
    assert_ok(vf_raster_graph_rebuild(graph, &larger, &options));
    assert_int_equal(record.allocations, allocations);
    vf_raster_graph_destroy(graph);
}

static void raster_graphs_keep_their_bytes(void **state)
{
    (void)state;
    vf_region_raster raster = warped_raster();
    raster.grid.area = (vf_rect){-10, 3, 991, 700};
    vf_raster_graph *graph = graph_of(&raster, 9);
    assert_int_equal(hash_of(graph), 0xa2f8930f8019c255u);
    vf_raster_graph_destroy(graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warped_raster_matches_its_pixels),
        cmocka_unit_test(painted_rasters_with_holes_and_sparse_ids_match_their_pixels),
        cmocka_unit_test(simplified_lines_keep_their_ends_and_stay_within_the_tolerance),
        cmocka_unit_test(an_id_count_lists_empty_regions_too),
        cmocka_unit_test(agents_get_the_pixel_that_holds_them),
        cmocka_unit_test(a_failed_rebuild_names_the_cause_and_changes_nothing),
        cmocka_unit_test(raster_graphs_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
