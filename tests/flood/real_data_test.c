// The Moving AI maps, and the best length that is published for each of their queries.
#include "flood/checker.h"
#include "io/map.h"
#include "io/queries.h"

#include <math.h>
#include <stdio.h>

static vf_point rounded(io_point point)
{
    return (vf_point){(float)point.x, (float)point.y};
}

static void assert_published_optima(const io_map *map, const io_queries *queries)
{
    land ground = land_new((int)map->grid.width, (int)map->grid.height);
    for (size_t i = 0; i < (size_t)map->grid.width * map->grid.height; i++)
        if (map->walls[i]) ground.costs[i] = INFINITY;
    ground.reach = 0; // With a head start, each flood stops just past its goal.
    flooded both = flood_of(backends[0], &ground);

    assert_true(queries->count > 100);
    for (size_t i = 0; i < queries->count; i++) {
        const io_query query = queries->at[i];
        const vf_point goal = rounded(query.to);
        float cost = 0;
        const float head_start = ceilf((float)query.optimum) + 1;
        ground.sites[0] = (vf_flood_site){rounded(query.from), .head_start = head_start};
        assert_ok(vf_flood_set_sites(both.flood, ground.sites, 1));
        assert_ok(
            vf_flood_locate(both.flood, packed(&goal, 1), &(vf_flood_fields){.costs = &cost}));
        cost += head_start;
        if (!(fabs(cost - query.optimum) <= query.optimum / 10000))
            fail_msg("query %zu costs %.9g, but the optimum is %.9g", i, cost, query.optimum);
    }

    vf_flood_fields fields = fields_of(both.flood, &ground);
    assert_always_arrives(&ground, &fields);
    fields_free(&fields);
    flooded_free(&both);
    land_free(&ground);
}

static void every_query_costs_its_published_optimum(void **state)
{
    char map_path[4096], queries_path[sizeof map_path + sizeof ".scen"];
    snprintf(map_path, sizeof map_path, DATA_DIR "/maps/%s.map", (const char *)*state);
    snprintf(queries_path, sizeof queries_path, "%s.scen", map_path);
    io_map map;
    io_queries queries;
    io_error error;
    if (!io_read_map(map_path, &map, &error) ||
        !io_read_queries(queries_path, &map.grid, (io_dialect){0}, &queries, &error)) {
        fail_msg("%s", error.message);
        return;
    }
    assert_published_optima(&map, &queries);
    io_free_queries(&queries);
    io_free_map(&map);
}

#define ON_MAP(name)                                                                               \
    {                                                                                              \
        name, every_query_costs_its_published_optimum, .initial_state = (name)                     \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_MAP("arena"),      ON_MAP("Berlin_0_256"),   ON_MAP("brc202d"),
        ON_MAP("Aftershock"), ON_MAP("BigGameHunters"), ON_MAP("AcrosstheCape"),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
