// Each allocation of a whole game fails in turn.
#include "frame/game.h"

enum {
    MOST_STEPS = 64
};

static game_step steps[MOST_STEPS];
static size_t step_count;
static uint64_t prints[MOST_STEPS + 1]; // Before each step, and after the last.

static void add_steps(const game_step *list)
{
    for (; list->name; list++) steps[step_count++] = *list;
}

static void start(game *state, recorder *record)
{
    *state = (game){.options = watched_by(record)};
    state->options.threads = 2;
    place_units(state, LAYOUT_UNIFORM, 1);
}

static void take_step(game *state, size_t step)
{
    if (steps[step].take(state) != VF_OK) fail_msg("%s failed", steps[step].name);
}

static void record_a_game_that_goes_well(void)
{
    recorder record = {0};
    static game state;
    start(&state, &record);
    for (size_t step = 0; step < step_count; step++) {
        prints[step] = fingerprint(&state);
        take_step(&state, step);
    }
    prints[step_count] = fingerprint(&state);
    close_game(&state);
}

// Returns false if the game makes fewer allocations.
static bool survives_failure_of(size_t allocation)
{
    recorder record = {.failing_allocation = allocation};
    static game state;
    start(&state, &record);
    vf_status status = VF_OK;
    size_t step = 0;
    while (step < step_count && (status = steps[step].take(&state)) == VF_OK) step++;

    const bool has_failed = record.allocations >= allocation;
    if (has_failed) {
        assert_int_equal(status, VF_ERROR_MEMORY);
        assert_error_says(&record, "out of memory");
        if (fingerprint(&state) != prints[step])
            fail_msg("a failed %s left its mark", steps[step].name);
        take_step(&state, step);
        if (fingerprint(&state) != prints[step + 1])
            fail_msg("a second %s went astray", steps[step].name);
    }
    close_game(&state);
    assert_int_equal(record.bytes, 0);
    return has_failed;
}

static void a_call_that_runs_out_of_memory_changes_nothing_and_can_be_made_again(void **state)
{
    (void)state;
    add_steps(opening_steps);
    add_steps(frame_steps);
    add_steps(editing_steps);
    record_a_game_that_goes_well();

    size_t allocation = 1;
    while (survives_failure_of(allocation)) allocation++;
    assert_true(allocation > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_that_runs_out_of_memory_changes_nothing_and_can_be_made_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
