// The terrain's kernel on input that is small enough for Oclgrind.
#include "terrain/world.h"

static void a_device_gives_the_bytes_of_the_cpu(void **state)
{
    (void)state;
    static const uint8_t land[] = {0, 1, 1, 1};
    vf_terrain_options options = small_world(1);
    options.plan_size = 32;
    options.region_size = 6000;
    options.land_mask = (vf_land_mask){land, {.width = 2, .height = 2}};
    options.town_count = 2;
    const vf_point points[] = {{-5, 3}, {9000, 4000}, {1e9f, 16384}};

    uint64_t hashes[2];
    for (size_t i = 0; i < 2; i++) {
        vf_terrain *terrain = terrain_of(backends[i * (BACKEND_COUNT - 1)], &options);
        const picture tile = picture_of(terrain, (vf_tile){.grid = {.width = 13, .height = 11}});
        const picture samples = samples_of(terrain, (vf_points){&points->x, COUNT_OF(points), 0});
        hashes[i] = hash_of_picture(hash_of_picture(HASH_START, tile), samples);
        picture_free(tile);
        picture_free(samples);
        vf_terrain_destroy(terrain);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_device_gives_the_bytes_of_the_cpu)};
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
