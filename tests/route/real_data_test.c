// Every query of the Moving AI maps, against its published length in 8-neighbour steps.
#include "io/map.h"
#include "io/queries.h"
#include "route/grid.h"

#include <stdio.h>

typedef struct tally {
    double sum_of_ratios;
    size_t count;
} tally;

static void check_query(vf_search *search, const grid *map, io_query row, tally *all)
{
    vf_route_query query =
        query_between((vf_point){(float)row.from.x, (float)row.from.y},
                      (vf_point){(float)row.to.x, (float)row.to.y}, VF_ROUTE_SHORTEST);
    vf_route route = route_for(search, query);
    assert_line_arrives(route, query, grid_bounds(map));
    assert_true(grid_allows(map, route.points, route.count));
    if (route.length > 1.1 * row.optimum)
        fail_msg("%g is long beside %g", route.length, row.optimum);
    all->sum_of_ratios += row.optimum > 0 ? route.length / row.optimum : 1;
    if (all->count++ % 50 > 0) return;

    query.clearance = 0.5f; // A unit as wide as a cell can follow the published steps.
    route = route_for(search, query);
    assert_line_arrives(route, query, grid_bounds(map));
    assert_true(grid_allows(map, route.points, route.count));
    assert_true(grid_clearance(map, route.points, route.count) >=
                0.5 - allowance_for(0.5f, grid_bounds(map)));
    assert_true(route.length <= 1.1 * row.optimum);
}

static void check_map(const char *name, tally *all)
{
    char path[4096];
    io_map map;
    io_queries queries;
    io_error error;
    snprintf(path, sizeof path, DATA_DIR "/maps/%s.map", name);
    if (!io_read_map(path, &map, &error)) fail_msg("%s", error.message);
    snprintf(path, sizeof path, DATA_DIR "/maps/%s.map.scen", name);
    if (!io_read_queries(path, &map.grid, (io_dialect){0}, &queries, &error))
        fail_msg("%s", error.message);

    vf_map *walls;
    vf_search *search;
    assert_ok(vf_map_create(backends[1], &map.grid, &walls));
    assert_ok(vf_map_create_search(walls, &search));
    const grid cells = {(int)map.grid.width, (int)map.grid.height, map.walls};
    for (size_t i = 0; i < queries.count; i++) check_query(search, &cells, queries.at[i], all);
    vf_search_destroy(search);
    vf_map_destroy(walls);
    io_free_queries(&queries);
    io_free_map(&map);
}

static void every_query_is_solved_by_a_short_line_that_enters_no_wall(void **state)
{
    (void)state;
    const char *const names[] = {"arena",      "brc202d",        "Berlin_0_256",
                                 "Aftershock", "BigGameHunters", "AcrosstheCape"};
    tally all = {0, 0};
    for (size_t i = 0; i < COUNT_OF(names); i++) check_map(names[i], &all);
    assert_int_equal(all.count, 10149);
    assert_true(all.sum_of_ratios / (double)all.count <= 0.96);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_query_is_solved_by_a_short_line_that_enters_no_wall),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
