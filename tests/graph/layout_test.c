// Seeded layouts, and Lloyd relaxation.
#include "graph/validator.h"

#include <math.h>

static const vf_layout layouts[] = {VF_LAYOUT_RANDOM, VF_LAYOUT_JITTER, VF_LAYOUT_POISSON};

static vf_layout_options options_for(vf_layout kind, vf_rect bounds)
{
    vf_layout_options options = vf_layout_options_default();
    options.layout = kind;
    options.bounds = bounds;
    return options;
}

static scene laid_out(vf_layout_options options, size_t count)
{
    const scene world = {"a layout", options.bounds, new_array(count, sizeof(vf_point)), count};
    assert_ok(vf_layout_sites(backends[1], &options, world.sites, count));
    return world;
}

static void assert_inside_bounds(vf_layout_options options, size_t count)
{
    scene world = laid_out(options, count);
    for (const vf_point *site = world.sites; site < world.sites + count; site++) {
        assert_true(site->x >= world.bounds.min_x && site->x <= world.bounds.max_x);
        assert_true(site->y >= world.bounds.min_y && site->y <= world.bounds.max_y);
    }
    scene_free(&world);
}

static void any_count_fits_in_any_bounds(void **state)
{
    (void)state;
    const vf_rect bounds[] = {{10, 20, 110, 70},
                              {-300, -200, -10, -5},
                              {1, 1, 1e6f, 2},
                              {1, 1, 1 + 0x1p-22f, 1 + 0x1p-22f}, // Nine points in all.
                              {-0x1p50f, -0x1p50f, 0x1p50f, 0x1p50f}};
    const size_t counts[] = {0, 1, 2, 7, 257};
    for (size_t l = 0; l < COUNT_OF(layouts); l++) {
        for (size_t b = 0; b < COUNT_OF(bounds); b++) {
            vf_layout_options options = options_for(layouts[l], bounds[b]);
            for (size_t c = 0; c < COUNT_OF(counts); c++)
                for (options.relax_steps = 0; options.relax_steps <= 2; options.relax_steps += 2)
                    assert_inside_bounds(options, counts[c]);
        }
    }
}

static void every_layout_spreads_evenly_and_follows_its_seed(void **state)
{
    (void)state;
    for (size_t l = 0; l < COUNT_OF(layouts); l++) {
        vf_layout_options options = options_for(layouts[l], (vf_rect){0, 0, 400, 100});
        scene world = laid_out(options, 6400);
        options.seed++;
        scene other = laid_out(options, world.count);
        assert_memory_not_equal(world.sites, other.sites, world.count * sizeof(vf_point));

        int counts[4][4] = {{0}};
        for (size_t id = 0; id < world.count; id++)
            counts[(int)world.sites[id].x / 100 % 4][(int)world.sites[id].y / 25 % 4]++;
        for (size_t i = 0; i < 16; i++)
            assert_in_range(counts[i / 4][i % 4], 320, 480); // Four deviations.
        scene_free(&other);
        scene_free(&world);
    }
}

static void a_jittered_site_stays_in_its_part_of_its_cell(void **state)
{
    (void)state;
    vf_layout_options options = options_for(VF_LAYOUT_JITTER, (vf_rect){0, 0, 120, 80});
    for (int halves = 0; halves <= 2; halves++) {
        options.jitter = (float)halves / 2;
        scene world = laid_out(options, 96);
        float farthest = 0;
        for (int id = 0; id < 96; id++) {
            const int column = id % 12, row = id / 12;
            farthest = fmaxf(farthest, fabsf(world.sites[id].x - (float)(10 * column + 5)));
            farthest = fmaxf(farthest, fabsf(world.sites[id].y - (float)(10 * row + 5)));
        }
        assert_true(farthest <= 5 * options.jitter && farthest >= 4 * options.jitter);
        scene_free(&world);
    }
}

static void poisson_sites_keep_their_distance(void **state)
{
    (void)state;
    const float widths[] = {100, 700, 30000, 1e6f};
    const size_t counts[] = {2, 3, 5, 30, 1000};
    for (size_t i = 0; i < COUNT_OF(widths) * COUNT_OF(counts); i++) {
        const float width = widths[i % COUNT_OF(widths)];
        scene world = laid_out(options_for(VF_LAYOUT_POISSON, (vf_rect){0, 0, width, 100}),
                               counts[i / COUNT_OF(widths)]);
        const double least_square = 0.75 * 0.75 * width * 100 / (double)world.count;
        for (const vf_point *a = world.sites; a < world.sites + world.count; a++) {
            for (const vf_point *b = world.sites; b < a; b++) {
                const double dx = (double)a->x - b->x, dy = (double)a->y - b->y;
                assert_true(dx * dx + dy * dy >= least_square);
            }
        }
        scene_free(&world);
    }
}

static void check_relaxation(const scene *world)
{
    vf_graph *graph = graph_of(backends[1], world);
    if (world->count > 2) assert_ok(vf_graph_remove(graph, 1));
    tables before = tables_of(graph);
    assert_ok(vf_graph_relax(graph, 1));

    scene moved = *world;
    moved.sites = new_array(world->count, sizeof(vf_point));
    for (size_t id = 0; id < world->count; id++) moved.sites[id] = before.cells[id].centroid;
    assert_valid_graph(backends[0], graph, &moved);
    scene_free(&moved);
    tables_free(&before);
    vf_graph_destroy(graph);
}

static void a_step_of_relaxation_moves_each_site_to_its_centroid(void **state)
{
    (void)state;
    for_each_exact_case(check_relaxation);
}

static double spread_of_areas(vf_layout_options options)
{
    scene world = laid_out(options, 1024);
    vf_graph *graph = graph_of(backends[0], &world);
    tables all = tables_of(graph);
    double sum = 0;
    for (size_t id = 0; id < world.count; id++) sum += fabs(all.cells[id].area - 1024);
    tables_free(&all);
    vf_graph_destroy(graph);
    scene_free(&world);
    return sum;
}

static void relaxation_evens_out_every_layout(void **state)
{
    (void)state;
    for (size_t l = 0; l < COUNT_OF(layouts); l++) {
        vf_layout_options options = options_for(layouts[l], (vf_rect){0, 0, 1024, 1024});
        const double rough = spread_of_areas(options);
        options.relax_steps = 20;
        assert_true(spread_of_areas(options) < rough * 0.6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_count_fits_in_any_bounds),
        cmocka_unit_test(every_layout_spreads_evenly_and_follows_its_seed),
        cmocka_unit_test(a_jittered_site_stays_in_its_part_of_its_cell),
        cmocka_unit_test(poisson_sites_keep_their_distance),
        cmocka_unit_test(a_step_of_relaxation_moves_each_site_to_its_centroid),
        cmocka_unit_test(relaxation_evens_out_every_layout),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
