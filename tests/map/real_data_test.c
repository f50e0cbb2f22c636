// Units of several sizes on the Moving AI maps.
#include "io/map.h"
#include "map/followers.h"

#include <stdio.h>

static void check_map(const char *name)
{
    char path[4096];
    io_map map;
    io_error error;
    snprintf(path, sizeof path, DATA_DIR "/maps/%s.map", name);
    if (!io_read_map(path, &map, &error)) fail_msg("%s", error.message);
    maze built = maze_of((grid){(int)map.grid.width, (int)map.grid.height, map.walls});

    const float radii[] = {0.3f, 0.6f, 1, 1.6f, 3.5f};
    rng seeded = {1};
    size_t followers = 0;
    for (const float *radius = radii; radius < radii + COUNT_OF(radii); radius++) {
        vf_route_query query = vf_route_query_default();
        query.clearance = *radius;
        query.to = place_for(&seeded, &built, *radius);
        vf_flood *flood = flood_to(&built, (vf_flood_site){.position = query.to}, *radius, 0);
        for (size_t i = 0; i < 100 * ROUNDS; i++) {
            query.from = place_for(&seeded, &built, *radius);
            if (!assert_agree(&built, flood, query) || i % 5 > 0) continue;
            assert_true(follow_flow(&built, flood, query, 0.25f, NULL) <=
                        (*radius < 0.5f ? 1e-4f : 0.0625f / *radius));
            followers++;
        }
        vf_flood_destroy(flood);
    }
    assert_true(followers > 30);
    close_maze(&built);
    io_free_map(&map);
}

static void floods_agree_with_routes_and_their_followers_keep_their_radius(void **state)
{
    (void)state;
    const char *const names[] = {"arena", "brc202d", "Berlin_0_256", "Aftershock"};
    for (size_t i = 0; i < COUNT_OF(names); i++) check_map(names[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floods_agree_with_routes_and_their_followers_keep_their_radius),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
