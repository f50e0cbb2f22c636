// Radii for cells of a wanted size, against half-planes that are clipped one at a time.
#include "graph/validator.h"

#include <math.h>
#include <string.h>

enum {
    SITES = 60,
    COLUMNS = 12,
    ROWS = 9,
};

typedef struct polygon {
    double x[SITES + 9], y[SITES + 9];
    size_t count;
} polygon;

// Keeps the part where a * x + b * y <= c.
static polygon clipped(const polygon *shape, double a, double b, double c)
{
    polygon kept = {.count = 0};
    for (size_t i = 0; i < shape->count; i++) {
        const size_t next = (i + 1) % shape->count;
        const double here = c - a * shape->x[i] - b * shape->y[i];
        const double there = c - a * shape->x[next] - b * shape->y[next];
        for (int is_cut = here < 0; is_cut <= ((here < 0) != (there < 0)); is_cut++) {
            const double along = is_cut ? here / (here - there) : 0;
            kept.x[kept.count] = shape->x[i] + along * (shape->x[next] - shape->x[i]);
            kept.y[kept.count++] = shape->y[i] + along * (shape->y[next] - shape->y[i]);
        }
    }
    return kept;
}

// The fraction of a rectangle that a site owns.
static double part_owned(const scene *world, const float *radii, size_t id, double x, double y,
                         double width, double height)
{
    polygon shape = {{x, x + width, x + width, x}, {y, y, y + height, y + height}, 4};
    const double own_x = world->sites[id].x, own_y = world->sites[id].y, own = radii[id];
    for (size_t other = 0; other < world->count && shape.count > 0; other++) {
        const double at_x = world->sites[other].x, at_y = world->sites[other].y,
                     radius = radii[other];
        if (other == id || !is_active(world, other)) continue;
        shape = clipped(&shape, 2 * (at_x - own_x), 2 * (at_y - own_y),
                        (at_x - own_x) * (at_x + own_x) + (at_y - own_y) * (at_y + own_y) +
                            (own - radius) * (own + radius));
    }
    double area = 0;
    for (size_t i = 0; i < shape.count; i++) {
        const size_t next = (i + 1) % shape.count;
        area += (shape.x[i] - x) * (shape.y[next] - y) - (shape.y[i] - y) * (shape.x[next] - x);
    }
    return area / 2 / (width * height);
}

static void assert_shared_out(const scene *world, vf_graph *graph, const float *shares,
                              const vf_layout_density *given)
{
    assert_ok(vf_graph_fit_radii(graph, shares, given));
    float radii[SITES];
    assert_ok(vf_graph_radii(graph, radii));

    const vf_layout_density grid = given ? *given : (vf_layout_density){&(float){1}, 1, 1};
    const vf_rect box = world->bounds;
    const double width = ((double)box.max_x - box.min_x) / grid.width;
    const double height = ((double)box.max_y - box.min_y) / grid.height;
    double held[SITES] = {0}, all_held = 0, all_shares = 0;
    for (size_t id = 0; id < world->count; id++) {
        if (!is_active(world, id)) continue;
        for (uint32_t row = 0; row < grid.height; row++)
            for (uint32_t column = 0; column < grid.width; column++)
                held[id] += grid.values[row * grid.width + column] *
                            part_owned(world, radii, id, box.min_x + column * width,
                                       box.min_y + row * height, width, height);
        all_held += held[id];
        all_shares += shares ? shares[id] : 1;
    }
    for (size_t id = 0; id < world->count; id++)
        expect(!is_active(world, id) ||
               fabs(held[id] / all_held / ((shares ? shares[id] : 1) / all_shares) - 1) <= 0.01);
}

static void fill_shares(float *shares)
{
    rng seeded = {5};
    for (size_t id = 0; id < SITES; id++) shares[id] = rng_between(&seeded, 1, 20);
}

// Two islands, one with a city, in an empty sea.
static vf_layout_density islands(float *amounts)
{
    for (size_t i = 0; i < (size_t)COLUMNS * ROWS; i++) {
        const size_t column = i % COLUMNS, row = i / COLUMNS;
        amounts[i] = (column < 4 && row > 1) || (column > 7 && row < 5) ? (float)(1 + i % 3) : 0;
    }
    amounts[4 * COLUMNS + 2] = 60;
    return (vf_layout_density){amounts, COLUMNS, ROWS};
}

static const layout kinds[] = {LAYOUT_UNIFORM,  LAYOUT_CLUSTERED, LAYOUT_CIRCLE_AND_CENTRE,
                               LAYOUT_DIAGONAL, LAYOUT_LATTICE,   LAYOUT_OUTSIDE,
                               LAYOUT_LINE,     LAYOUT_COLUMN,    LAYOUT_FRONT};

static void every_site_gets_its_share_of_the_area(void **state)
{
    (void)state;
    float shares[SITES];
    fill_shares(shares);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        for (size_t count = 1; count <= SITES; count += count < 3 ? 1 : SITES - 3) {
            scene world = scene_from_layout(kinds[i], count);
            vf_graph *graph = graph_of(backends[1], &world);
            assert_shared_out(&world, graph, NULL, NULL);
            assert_shared_out(&world, graph, shares, NULL);
            vf_graph_destroy(graph);
            scene_free(&world);
        }
    }
}

static void every_site_gets_its_share_of_a_population(void **state)
{
    (void)state;
    float shares[SITES], amounts[COLUMNS * ROWS];
    fill_shares(shares);
    const vf_layout_density people = islands(amounts);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        scene world = scene_from_layout(kinds[i], 25);
        world.bounds = (vf_rect){-100.3f, 0.7f, 4100, 3000.1f};
        vf_graph *graph = graph_of(backends[1], &world);
        assert_ok(vf_graph_remove(graph, 7));
        world.sites[7].x = shares[7] = NAN;
        assert_shared_out(&world, graph, shares, &people);
        vf_graph_destroy(graph);
        scene_free(&world);
    }
}

static void radii_keep_their_bytes(void **state)
{
    (void)state;
    float shares[SITES], amounts[COLUMNS * ROWS];
    fill_shares(shares);
    const vf_layout_density people = islands(amounts);
    scene few = scene_from_layout(LAYOUT_UNIFORM, SITES),
          many = scene_from_layout(LAYOUT_UNIFORM, 1100);
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_graph *provinces = graph_of(backends[b], &few), *plots = graph_of(backends[b], &many);
        assert_ok(vf_graph_fit_radii(provinces, shares, &people));
        assert_ok(vf_graph_fit_radii(plots, NULL, NULL));
        assert_int_equal(graph_hash(provinces) ^ graph_hash(plots), 0x87cd9dd8f9cf2cfcu);
        vf_graph_destroy(plots);
        vf_graph_destroy(provinces);
    }
    scene_free(&many);
    scene_free(&few);
}

static void assert_refused(vf_graph *graph, const float *shares, const vf_layout_density *people,
                           vf_status expected, const char *words)
{
    const uint64_t before = graph_hash(graph);
    assert_int_equal(vf_graph_fit_radii(graph, shares, people), expected);
    assert_non_null(strstr(vf_last_error(), words));
    assert_int_equal(graph_hash(graph), before);
}

static void what_cannot_be_shared_out_is_named_and_changes_nothing(void **state)
{
    (void)state;
    vf_point sites[] = {{1, 1}, {2, 1}, {3, 1}};
    vf_graph *graph = graph_of(backends[0], &(scene){"three", {0, 0, 4, 4}, sites, 3, NULL});
    assert_refused(graph, (float[]){1, 0, 1}, NULL, VF_ERROR_SITE, "site 1 has a share of 0");
    assert_refused(graph, (float[]){1, 1, NAN}, NULL, VF_ERROR_SITE, "site 2 has a share");
    assert_refused(graph, (float[]){1, 1e-12f, 2}, NULL, VF_ERROR_LIMIT, "site 1 stays");
    assert_refused(graph, NULL, &(vf_layout_density){(float[]){1, -1}, 2, 1}, VF_ERROR_ARGUMENT,
                   "column 1");
    assert_refused(graph, NULL, &(vf_layout_density){(float[]){0, 0}, 2, 1}, VF_ERROR_ARGUMENT,
                   "0 everywhere");
    assert_ok(vf_graph_move(graph, 2, sites[0]));
    assert_refused(graph, NULL, NULL, VF_ERROR_SITE, "sites 0 and 2");
    assert_int_equal(vf_graph_fit_radii(NULL, NULL, NULL), VF_ERROR_ARGUMENT);
    vf_graph_destroy(graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_site_gets_its_share_of_the_area),
        cmocka_unit_test(every_site_gets_its_share_of_a_population),
        cmocka_unit_test(radii_keep_their_bytes),
        cmocka_unit_test(what_cannot_be_shared_out_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
