#include "frame/game.h"

static void take_steps(game *state, const game_step *steps)
{
    for (; steps->name; steps++) assert_ok(steps->take(state));
}

// The warm frame has the most units alive, and the later ones move them anywhere.
static void assert_steady_on(vf_backend backend)
{
    recorder record = {0};
    static game state;
    state = (game){.options = watched_by(&record)};
    state.options.backend = backend;
    place_units(&state, LAYOUT_UNIFORM, 0);
    take_steps(&state, opening_steps);
    take_steps(&state, frame_steps);

    const size_t warm = record.allocations;
    for (uint64_t frame = 0; frame < 2 * LAYOUT_COUNT; frame++) {
        const layout kind = (layout)(frame / 2);
        place_units(&state, kind, frame);
        for (const game_step *step = frame_steps; step->name; step++) {
            assert_ok(step->take(&state));
            if (record.allocations != warm)
                fail_msg("%s allocated, on the layout \"%s\"", step->name, layout_name(kind));
        }
    }
    close_game(&state);
}

static void a_warm_frame_allocates_nothing_however_the_sites_move(void **state)
{
    (void)state;
    assert_steady_on(VF_BACKEND_CPU);
    if (TESTS_OPENCL) assert_steady_on(VF_BACKEND_OPENCL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warm_frame_allocates_nothing_however_the_sites_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
