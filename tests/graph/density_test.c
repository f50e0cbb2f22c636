// Density queries against brute force.
#include "graph/big.h"
#include "graph/validator.h"
#include "support/oracle.h"

#include <float.h>
#include <math.h>

enum {
    DROPS = 6,
    FEW_SITES = 140, // Brute force for the best disc takes cubic time.
};

static vf_point site_of(const scene *world, size_t id)
{
    return oracle_counted(world->sites[id]);
}

static double distance(vf_point a, vf_point b)
{
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

static double four_ulp_of(vf_point point)
{
    return 4 * (FLT_EPSILON * fmaxf(fabsf(point.x), fabsf(point.y)) + VF_MIN_COORDINATE);
}

static int compare_radii(const void *first, const void *second)
{
    const vf_triangle *a = *(const vf_triangle *const *)first;
    const vf_triangle *b = *(const vf_triangle *const *)second;
    if (a->radius != b->radius) return a->radius < b->radius ? -1 : 1;
    return (a > b) - (a < b);
}

// Takes the sites on a triangle's circle and counts them, unless one is taken.
static uint32_t take_circle(const scene *world, const vf_triangle *triangle, bool *is_taken)
{
    const uint32_t *ids = triangle->sites;
    if (is_taken[ids[0]] || is_taken[ids[1]] || is_taken[ids[2]]) return 0;

    uint32_t *on_circle = new_array(world->count, sizeof *on_circle), count = 0;
    bool is_free = true;
    for (uint32_t id = 0; id < world->count && is_free; id++) {
        if (big_in_circle(site_of(world, ids[0]), site_of(world, ids[1]), site_of(world, ids[2]),
                          site_of(world, id)) != 0)
            continue;
        on_circle[count++] = id;
        is_free = !is_taken[id];
    }
    for (uint32_t i = 0; i < count && is_free; i++) is_taken[on_circle[i]] = true;
    free(on_circle);
    return is_free ? count : 0;
}

static void check_smallest_circles(const scene *world)
{
    vf_graph *graph = graph_of(backends[1], world);
    vf_disc discs[DROPS];
    size_t found, expected = 0;
    assert_ok(vf_graph_smallest_circles(graph, discs, DROPS, &found));

    tables all = tables_of(graph);
    const vf_triangle **order = new_array(all.triangle_count, sizeof(void *));
    for (size_t i = 0; i < all.triangle_count; i++) order[i] = &all.triangles[i];
    qsort(order, all.triangle_count, sizeof(void *), compare_radii);
    bool *is_taken = new_array(world->count, sizeof *is_taken);
    for (size_t i = 0; i < all.triangle_count && expected < DROPS; i++) {
        const vf_disc disc = {order[i]->centre, order[i]->radius,
                              take_circle(world, order[i], is_taken)};
        if (disc.count > 0) assert_memory_equal(&discs[expected++], &disc, sizeof disc);
    }
    expect(found == expected);
    free(is_taken);
    free(order);
    tables_free(&all);
    vf_graph_destroy(graph);
}

static void the_smallest_circles_share_no_site(void **state)
{
    (void)state;
    for_each_exact_case(check_smallest_circles);
}

// The most sites in a disc of this radius. Some best disc has two on its rim, or one in its middle.
static uint32_t most_covered(const vf_point *sites, size_t count, double radius)
{
    uint32_t most = 0;
    for (size_t a = 0; a < count && radius >= 0; a++) {
        for (size_t b = 0; b < count; b++) {
            const double dx = (double)sites[b].x - sites[a].x, dy = (double)sites[b].y - sites[a].y;
            const double square = dx * dx + dy * dy;
            if (square > 4 * radius * radius) continue;
            const double aside = square > 0 ? sqrt(radius * radius / square - 0.25) : 0;
            uint32_t covered = 0;
            for (size_t c = 0; c < count; c++) {
                const double x = ((double)sites[c].x - sites[a].x) - (dx / 2 - aside * dy);
                const double y = ((double)sites[c].y - sites[a].y) - (dy / 2 + aside * dx);
                covered += x * x + y * y <= radius * radius * (1 + 0x1p-40);
            }
            most = covered > most ? covered : most;
        }
    }
    return most;
}

static void check_discs(const scene *world, const vf_graph *graph, float radius,
                        size_t most_checked)
{
    vf_disc discs[DROPS];
    size_t found, left = world->count;
    assert_ok(vf_graph_best_discs(graph, radius, discs, DROPS, &found));

    vf_point *sites = new_array(left, sizeof *sites);
    double slack = 0;
    for (size_t id = 0; id < left; id++) {
        sites[id] = site_of(world, id);
        slack = fmax(slack, four_ulp_of(sites[id]));
    }
    for (const vf_disc *disc = discs; disc < discs + found; disc++) {
        if (left <= most_checked)
            expect(disc->count >= most_covered(sites, left, radius - radius / 4096.0 - slack));
        size_t kept = 0;
        for (size_t i = 0; i < left; i++)
            if (!big_is_within(disc->centre, disc->radius, sites[i])) sites[kept++] = sites[i];
        expect(disc->radius == radius && disc->count == left - kept && kept < left);
        left = kept;
    }
    expect(found == DROPS || left == 0);
    free(sites);
}

static void check_discs_of_radius(const scene *world, const vf_graph *graph, float radius)
{
    check_discs(world, graph, radius, FEW_SITES);
}

static void check_best_discs(const scene *world)
{
    vf_graph *graph = graph_of(backends[1], world);
    const float width = world->bounds.max_x - world->bounds.min_x;
    const float radii[] = {0, width / 128, width / 16, width / 5, width / 2};
    for (size_t i = 0; i < COUNT_OF(radii); i++) check_discs_of_radius(world, graph, radii[i]);
    vf_graph_destroy(graph);
}

static void no_slightly_smaller_disc_beats_the_best(void **state)
{
    (void)state;
    for_each_exact_case(check_best_discs);
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        scene world = scene_from_layout(kind, 90);
        check_best_discs(&world);
        scene_free(&world);
    }
}

// Each of these squares is that of a circle through 8 or more points of the lattice, half of which
// a slightly smaller disc must lose.
static void rings_that_just_fit_or_just_fail_are_told_apart(void **state)
{
    (void)state;
    vf_point sites[11 * 11];
    for (size_t row = 0, id = 0; row < 11; row++)
        for (size_t column = 0; column < 11; column++)
            sites[id++] = (vf_point){(float)column, (float)row};
    const scene world = {"", {0, 0, 10, 10}, sites, COUNT_OF(sites), NULL};
    vf_graph *graph = graph_of(backends[1], &world);
    const float squares[] = {2.5f, 5, 6.5f, 8.5f, 12.5f, 25};
    for (size_t i = 0; i < COUNT_OF(squares); i++) {
        check_discs_of_radius(&world, graph, sqrtf(squares[i]) * 0.9999f);
        check_discs_of_radius(&world, graph, sqrtf(squares[i]) * 1.0003f);
    }
    vf_graph_destroy(graph);
}

// A straggler or a repeated site makes one place better than the rest of its formation.
static void formations_hide_no_better_disc(void **state)
{
    (void)state;
    const layout kinds[] = {LAYOUT_DECIMAL_GRID, LAYOUT_TURNED_LATTICE, LAYOUT_FRONT, LAYOUT_COLUMN,
                            LAYOUT_DIAGONAL,     LAYOUT_CIRCLE,         LAYOUT_ROW};
    rng seeded = {3};
    for (size_t round = 0; round < 6 * COUNT_OF(kinds); round++) {
        scene world = scene_from_layout(kinds[round / 6], 300);
        const vf_point some = world.sites[rng_below(&seeded, world.count)];
        const float spacing = (float)distance(world.sites[0], world.sites[2]) / 2;
        if (round % 3 > 0) world.sites[0] = some;
        if (round % 3 > 1) world.sites[0].x += spacing / 16;
        vf_graph *graph = graph_of(backends[1], &world);
        const float radius = fminf(spacing * rng_between(&seeded, 1, 4), LAYOUT_SIDE / 8.0f);
        check_discs(&world, graph, radius, world.count);
        vf_graph_destroy(graph);
        scene_free(&world);
    }
}

// The circle's lists outgrow a worker's first stack, and the uniform sites' many boxes fill the
// rounds.
static void threads_do_not_change_the_best_discs(void **state)
{
    (void)state;
    const struct {
        layout kind;
        float radius;
    } cases[] = {{LAYOUT_CIRCLE, 1990}, {LAYOUT_LATTICE, 100}, {LAYOUT_UNIFORM, 100}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene world = scene_from_layout(cases[i].kind, 3000);
        vf_disc discs[2][DROPS] = {0};
        for (uint32_t k = 0; k < 2; k++) {
            vf_context_options options = vf_context_options_default();
            options.backend = VF_BACKEND_CPU;
            options.threads = 1 + 4 * k;
            vf_context *context;
            assert_ok(vf_context_create(&options, &context));
            vf_graph *graph = graph_of(context, &world);
            size_t found;
            assert_ok(vf_graph_best_discs(graph, cases[i].radius, discs[k], DROPS, &found));
            check_discs_of_radius(&world, graph, cases[i].radius);
            vf_graph_destroy(graph);
            vf_context_destroy(context);
        }
        assert_memory_equal(discs[0], discs[1], sizeof discs[0]);
        scene_free(&world);
    }
}

// Every float there is a site, and 12 of the 81 within five steps of one are just five away.
static void a_disc_covers_its_rim(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_ULP_BLOCK, 121);
    vf_graph *graph = graph_of(backends[0], &world);
    vf_disc disc;
    size_t found;
    const float five_steps = 5 * 0x1p-13f;
    assert_ok(vf_graph_best_discs(graph, five_steps, &disc, 1, &found));
    assert_in_range(disc.count, 81 - 12 + 1, 81);
    check_discs_of_radius(&world, graph, five_steps);
    vf_graph_destroy(graph);
    scene_free(&world);
}

static void check_densities(const scene *world)
{
    vf_graph *graph = graph_of(backends[1], world);
    tables all = tables_of(graph);
    float *densities = new_array(world->count, sizeof *densities);
    assert_ok(vf_graph_densities(graph, densities));
    for (size_t id = 0; id < world->count; id++) {
        size_t owner = id, equals = 0;
        for (size_t other = world->count; other-- > 0;) {
            const vf_point a = all.adjacency.positions[id], b = all.adjacency.positions[other];
            if (a.x != b.x || a.y != b.y) continue;
            owner = other;
            equals++;
        }
        const vf_cell cell = all.cells[owner];
        expect(densities[id] == (cell.corner_count > 0 ? (float)((double)equals / cell.area) : 0));
    }
    free(densities);
    tables_free(&all);
    vf_graph_destroy(graph);
}

static void a_density_is_the_sites_at_a_point_over_their_area(void **state)
{
    (void)state;
    for_each_exact_case(check_densities);
}

static double distance_to_sites(const scene *world, vf_point point)
{
    double square = INFINITY;
    for (size_t id = 0; id < world->count; id++) {
        const vf_point site = site_of(world, id);
        const double dx = (double)site.x - point.x, dy = (double)site.y - point.y;
        if (dx * dx + dy * dy < square) square = dx * dx + dy * dy;
    }
    return sqrt(square);
}

static void check_largest_empty_circle(const scene *world)
{
    vf_graph *graph = graph_of(backends[1], world);
    vf_disc disc;
    assert_ok(vf_graph_largest_empty_circle(graph, &disc));
    const vf_rect box = world->bounds;
    expect(disc.centre.x >= box.min_x && disc.centre.x <= box.max_x);
    expect(disc.centre.y >= box.min_y && disc.centre.y <= box.max_y);

    const double radius = disc.radius, clear = distance_to_sites(world, disc.centre);
    const double slack = four_ulp_of(disc.centre) + radius * FLT_EPSILON;
    expect(clear == radius || fabs(clear - radius) <= slack);

    tables all = tables_of(graph);
    const size_t stride = all.corner_count / 2000 + 1;
    for (size_t i = 0; i < all.corner_count; i += stride)
        expect(distance_to_sites(world, all.corners[i]) <=
               radius + slack + four_ulp_of(all.corners[i]));
    rng seeded = {3};
    for (size_t i = 0; i < 300; i++)
        expect(distance_to_sites(world, rng_point(&seeded, box)) <= radius + slack);
    tables_free(&all);
    vf_graph_destroy(graph);
}

static void no_point_in_the_bounds_is_farther_from_the_sites_than_the_spawn(void **state)
{
    (void)state;
    for_each_exact_case(check_largest_empty_circle);
}

static void removed_sites_are_not_counted(void **state)
{
    (void)state;
    vf_point sites[] = {{1, 1}, {2, 1}, {1, 2}, {2, 2}, {20, 20}, {22, 20}, {20, 22}};
    vf_graph *graph =
        graph_of(backends[0], &(scene){"", {0, 0, 32, 32}, sites, COUNT_OF(sites), NULL});
    assert_ok(vf_graph_remove(graph, 0));
    assert_ok(vf_graph_remove(graph, 3));

    vf_disc discs[3];
    size_t found;
    assert_ok(vf_graph_best_discs(graph, 2, discs, COUNT_OF(discs), &found));
    assert_true(found == 2 && discs[0].count == 3 && discs[1].count == 2);
    assert_ok(vf_graph_smallest_circles(graph, discs, COUNT_OF(discs), &found));
    assert_true(found == 1 && distance(discs[0].centre, (vf_point){21, 21}) == 0);
    float densities[COUNT_OF(sites)];
    assert_ok(vf_graph_densities(graph, densities));
    assert_true(densities[0] == 0 && densities[1] > 0);
    vf_graph_destroy(graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_smallest_circles_share_no_site),
        cmocka_unit_test(no_slightly_smaller_disc_beats_the_best),
        cmocka_unit_test(rings_that_just_fit_or_just_fail_are_told_apart),
        cmocka_unit_test(formations_hide_no_better_disc),
        cmocka_unit_test(threads_do_not_change_the_best_discs),
        cmocka_unit_test(a_disc_covers_its_rim),
        cmocka_unit_test(a_density_is_the_sites_at_a_point_over_their_area),
        cmocka_unit_test(no_point_in_the_bounds_is_farther_from_the_sites_than_the_spawn),
        cmocka_unit_test(removed_sites_are_not_counted),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
