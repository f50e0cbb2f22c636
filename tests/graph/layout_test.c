// Seeded layouts, and Lloyd relaxation.
#include "graph/validator.h"

#include <math.h>
#include <string.h>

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
    const scene world = {"a layout", options.bounds, new_array(count, sizeof(vf_point)), count,
                         NULL};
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
    const float extremes[] = {1e-30f, 0, 3e38f, 1e37f};
    for (size_t l = 0; l < COUNT_OF(layouts); l++) {
        for (size_t b = 0; b < COUNT_OF(bounds); b++) {
            vf_layout_options options = options_for(layouts[l], bounds[b]);
            for (size_t c = 0; c < 2 * COUNT_OF(counts); c++) {
                if (c == COUNT_OF(counts)) options.density = (vf_layout_density){extremes, 2, 2};
                for (options.relax_steps = 0; options.relax_steps <= 2; options.relax_steps += 2)
                    assert_inside_bounds(options, counts[c % COUNT_OF(counts)]);
            }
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

// Over (0, 0) to (400, 200), in pixels of 100. The values sum to 25.
static const float densities[] = {1, 4, 0, 2, 9, 0, 8, 1};

static vf_layout_options uneven_options(vf_layout kind)
{
    vf_layout_options options = options_for(kind, (vf_rect){0, 0, 400, 200});
    options.density = (vf_layout_density){densities, 4, 2};
    return options;
}

static size_t pixel_of(vf_point site)
{
    return (size_t)(site.y / 100) * 4 + (size_t)(site.x / 100);
}

static void each_pixel_gets_its_share_of_the_sites(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(layouts); i++) {
        vf_layout_options options = uneven_options(layouts[i / 2]);
        options.relax_steps = i % 2 * 8;
        scene world = laid_out(options, 2500);
        double counts[COUNT_OF(densities)] = {0};
        for (size_t id = 0; id < world.count; id++) counts[pixel_of(world.sites[id])]++;
        for (size_t pixel = 0; pixel < COUNT_OF(densities); pixel++) {
            const double share = 100 * densities[pixel];
            assert_true(fabs(counts[pixel] - share) <= 4 * sqrt(share));
        }
        scene_free(&world);
    }
}

static void poisson_sites_keep_the_distance_of_the_denser_pixel(void **state)
{
    (void)state;
    scene world = laid_out(uneven_options(VF_LAYOUT_POISSON), 1000);
    for (const vf_point *a = world.sites; a < world.sites + world.count; a++) {
        for (const vf_point *b = world.sites; b < a; b++) {
            const double in_pixel = 40 * fmaxf(densities[pixel_of(*a)], densities[pixel_of(*b)]);
            const double distance = hypot((double)a->x - b->x, (double)a->y - b->y);
            assert_true(distance >= 0.7499 * sqrt(100 * 100 / in_pixel));
        }
    }
    scene_free(&world);
}

// Few sites and many steps, so that a wrong weight has the time to show. The left half of a ramp
// holds a quarter of it.
static void relaxation_settles_at_the_density(void **state)
{
    (void)state;
    float ramp[64];
    for (size_t i = 0; i < COUNT_OF(ramp); i++) ramp[i] = (float)i + 0.5f;
    vf_layout_options options = options_for(VF_LAYOUT_RANDOM, (vf_rect){0, 0, 100, 100});
    options.density = (vf_layout_density){ramp, COUNT_OF(ramp), 1};
    options.relax_steps = 150;
    scene world = laid_out(options, 100);
    double mean = 0;
    for (size_t id = 0; id < world.count; id++) mean += world.sites[id].x / 100;
    assert_true(fabs(mean - 200.0 / 3) < 1.5);
    scene_free(&world);
}

static void an_even_density_relaxes_to_the_plain_centroids(void **state)
{
    (void)state;
    vf_layout_options options = options_for(VF_LAYOUT_RANDOM, (vf_rect){-30, 10, 70, 90});
    options.relax_steps = 1;
    scene plain = laid_out(options, 100);
    options.density = (vf_layout_density){(const float[]){3, 3, 3, 3, 3, 3}, 3, 2};
    scene weighted = laid_out(options, plain.count);
    for (size_t id = 0; id < plain.count; id++)
        assert_true(hypotf(plain.sites[id].x - weighted.sites[id].x,
                           plain.sites[id].y - weighted.sites[id].y) < 1e-3);
    scene_free(&plain);
    scene_free(&weighted);
}

static void a_bad_density_is_refused_by_name(void **state)
{
    (void)state;
    const struct {
        vf_layout_density density;
        const char *cause;
    } refusals[] = {
        {{(const float[]){1, -1}, 1, 2}, "row 1, column 0 is -1"},
        {{(const float[]){1, NAN}, 2, 1}, "row 0, column 1"},
        {{(const float[]){0, 0}, 2, 1}, "0 everywhere"},
        {{densities, 8, 0}, "8 by 0"},
        {{NULL, 2, 1}, "NULL"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        vf_layout_options options = vf_layout_options_default();
        options.density = refusals[i].density;
        vf_point site;
        assert_int_equal(vf_layout_sites(backends[0], &options, &site, 1), VF_ERROR_ARGUMENT);
        assert_non_null(strstr(vf_last_error(), refusals[i].cause));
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
        cmocka_unit_test(each_pixel_gets_its_share_of_the_sites),
        cmocka_unit_test(poisson_sites_keep_the_distance_of_the_denser_pixel),
        cmocka_unit_test(relaxation_settles_at_the_density),
        cmocka_unit_test(an_even_density_relaxes_to_the_plain_centroids),
        cmocka_unit_test(a_bad_density_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
