// Lockstep games need the same bytes from every build on every machine. The other tests show that
// the answers are right, and these hashes that they never change.
#include "support/answers.h"

static const vf_warp bends = {.amplitude = 12, .wavelength = 64, .octaves = 3, .seed = 7};

// A raster, or else a lookup.
static void assert_hash(const vf_raster_options *raster, vf_warp warp, float radius,
                        uint64_t expected)
{
    enum {
        AGENTS = 20000
    };
    scene world = scene_from_layout(LAYOUT_UNIFORM, 2000); // Made with exact arithmetic only.
    if (radius > 0) give_radii(&world, RADII_WITH_GIANTS, radius);
    vf_point *agents = new_array(AGENTS, sizeof *agents);
    layout_fill(LAYOUT_UNIFORM, 1, agents, AGENTS);
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], &world, warp);
        answers given = raster ? answers_of_raster(diagram, raster)
                               : answers_of_lookup(diagram, agents, AGENTS);
        const size_t size = given.count * sizeof(uint32_t);
        uint64_t hash = hash_bytes(HASH_START, given.fields.regions, size);
        hash = hash_bytes(hash, given.fields.distances, size);
        assert_int_equal(hash_bytes(hash, given.fields.borders, size), expected);
        answers_free(&given);
        vf_diagram_destroy(diagram);
    }
    free(agents);
    scene_free(&world);
}

static void lookups_keep_their_bytes(void **state)
{
    (void)state;
    assert_hash(NULL, NO_WARP, 0, 0x7826a3d3978a1bbeu);
    assert_hash(NULL, bends, 0, 0xa8ca955ed02aaf4u);
}

static void exact_rasters_keep_their_bytes(void **state)
{
    (void)state;
    const vf_raster_options raster = raster_of(250, 190);
    assert_hash(&raster, NO_WARP, 0, 0xdea4d1ed41149ab0u);
    assert_hash(&raster, bends, 0, 0xc1c5698f3e756c1u);
}

static void jump_floods_keep_their_bytes(void **state)
{
    (void)state;
    vf_raster_options raster = raster_of(250, 190);
    raster.method = VF_METHOD_JUMP_FLOOD;
    assert_hash(&raster, NO_WARP, 0, 0xc31f63b6760505e8u);
    assert_hash(&raster, bends, 0, 0x47fb5a8d68959175u);
}

static void weighted_sites_keep_their_bytes(void **state)
{
    (void)state;
    const vf_raster_options raster = raster_of(250, 190);
    assert_hash(NULL, bends, 60, 0xeaaf7c125271d14bu);
    assert_hash(&raster, NO_WARP, 60, 0x2817a66ffe1c712au);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lookups_keep_their_bytes),
        cmocka_unit_test(exact_rasters_keep_their_bytes),
        cmocka_unit_test(jump_floods_keep_their_bytes),
        cmocka_unit_test(weighted_sites_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
