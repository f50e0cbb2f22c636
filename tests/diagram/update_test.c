// Frames in which few sites change, which the CPU takes into its index without building it again.
#include "support/army.h"

enum {
    UNITS = 1500,
    CHANGES = 12, // In one frame.
    SIDE = 48,    // Of the raster.
};

static const vf_rect square = {0, 0, LAYOUT_SIDE, LAYOUT_SIDE};

// A unit steps, jumps, dies, spawns, or goes to where another one stands. It may also take the
// other's radius.
static void change_one(army all, rng *seeded)
{
    const uint32_t id = rng_below(seeded, all.count), fate = rng_below(seeded, 6);
    unit *one = &all.units[id];
    const unit other = all.units[(id + 1 + rng_below(seeded, 2)) % all.count];
    if (fate % 2 == 0) one->radius = other.radius;
    if (!one->is_alive)
        *one = (unit){.at = rng_point(seeded, square), .team = (int)id % 3, .is_alive = true};
    else if (fate == 0)
        one->is_alive = false;
    else if (fate == 1)
        one->at = rng_point(seeded, square);
    else if (fate == 2)
        one->at.x += rng_between(seeded, -1, 1);
    else if (other.is_alive)
        one->at = other.at;
}

static void assert_same_ground(vf_diagram *updated, vf_diagram *built, const scene *world)
{
    const vf_raster_options raster = raster_of(SIDE, SIDE);
    answers pixels[] = {answers_of_raster(updated, &raster), answers_of_raster(built, &raster)};
    assert_same_bytes(&pixels[0], &pixels[1]);
    answers agents[] = {answers_of_lookup(updated, world->sites, world->count),
                        answers_of_lookup(built, world->sites, world->count)};
    assert_same_bytes(&agents[0], &agents[1]);
    for (size_t i = 0; i < 2; i++) {
        answers_free(&pixels[i]);
        answers_free(&agents[i]);
    }
}

// Nothing is asked between the frames of a round, since many agents call for a new index.
static void play_rounds(layout kind, float radius)
{
    rng seeded = {kind + 1};
    scene world = scene_from_layout(kind, UNITS);
    const army all = army_at(world.sites, world.count, 3, &seeded);
    for (size_t id = 0; radius > 0 && id < UNITS; id++)
        all.units[id].radius = rng_between(&seeded, 0, radius);
    vf_diagram *diagrams[BACKEND_COUNT];
    for (size_t b = 0; b < BACKEND_COUNT; b++)
        diagrams[b] = diagram_of(backends[b], &world, NO_WARP);

    for (uint32_t frames = 3; frames < 40; frames *= 3) {
        if (frames == 9) give_sizes(all, 30, &seeded);
        give_reaches(all, 60, &seeded);
        for (uint32_t frame = 0; frame < frames; frame++) {
            for (uint32_t i = 0; i < CHANGES; i++) change_one(all, &seeded);
            for (size_t b = 0; b < BACKEND_COUNT; b++) set_army(diagrams[b], all);
        }
        vf_diagram *built = diagram_of(backends[1], &(scene){.bounds = world.bounds}, NO_WARP);
        set_army(built, all);
        assert_same_ground(diagrams[1], built, &world);
        vf_diagram_destroy(built);

        vf_query query = vf_query_among_sites(frames == 9 ? VF_ENEMIES : VF_OTHERS);
        query.reach = 40;
        if (frames > 9) query.reaches = (vf_float_column)VF_FLOAT_COLUMN(all.units, reach);
        assert_true_nearby(diagrams, all, all, &query, 3);
    }
    for (size_t b = 0; b < BACKEND_COUNT; b++) vf_diagram_destroy(diagrams[b]);
    free(all.units);
    scene_free(&world);
}

static void an_updated_diagram_answers_as_a_new_one_does(void **state)
{
    (void)state;
    play_rounds(LAYOUT_UNIFORM, 0);
    play_rounds(LAYOUT_REPEATS, 0);
    for (size_t i = 0; i < FORMATION_COUNT; i++) play_rounds(formations[i], 0);
    play_rounds(LAYOUT_UNIFORM, 150);
    play_rounds(LAYOUT_REPEATS, 500);
}

static void a_site_that_moves_takes_its_ground_from_the_cache(void **state)
{
    (void)state;
    enum {
        AGENTS = 20000
    };
    scene world = scene_from_layout(LAYOUT_UNIFORM, 500);
    vf_point *agents = new_array(AGENTS, sizeof *agents);
    uint32_t *regions = new_array(AGENTS, sizeof *regions);
    layout_fill(LAYOUT_UNIFORM, 2, agents, AGENTS);
    vf_diagram *diagram = diagram_of(backends[1], &world, NO_WARP);
    for (uint32_t id = 0; id < 5; id++) {
        world.sites[id] = agents[id];
        assert_ok(vf_diagram_set_sites(diagram, packed(world.sites, world.count)));
        assert_ok(
            vf_diagram_locate(diagram, packed(agents, AGENTS), &(vf_fields){.regions = regions}));
        for (uint32_t moved = 0; moved <= id; moved++) assert_int_equal(regions[moved], moved);
    }
    vf_diagram_destroy(diagram);
    free(regions);
    free(agents);
    scene_free(&world);
}

static void frames_in_which_nothing_moves_allocate_nothing(void **state)
{
    (void)state;
    recorder record = {0};
    const vf_context_options options = watched_by(&record);
    vf_context *context;
    assert_ok(vf_context_create(&options, &context));
    scene world = scene_from_layout(LAYOUT_UNIFORM, UNITS);
    vf_diagram *diagram = diagram_of(context, &world, NO_WARP);
    const vf_points sites = packed(world.sites, world.count);
    uint32_t regions[UNITS];
    size_t warm = 0;
    for (int frame = 0; frame < 20; frame++) {
        assert_ok(vf_diagram_set_sites(diagram, sites));
        assert_ok(vf_diagram_locate(diagram, sites, &(vf_fields){.regions = regions}));
        if (frame == 0) warm = record.allocations;
    }
    assert_int_equal(record.allocations, warm);
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    scene_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_updated_diagram_answers_as_a_new_one_does),
        cmocka_unit_test(a_site_that_moves_takes_its_ground_from_the_cache),
        cmocka_unit_test(frames_in_which_nothing_moves_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
