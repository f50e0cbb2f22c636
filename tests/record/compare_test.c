// Two players who part in known ways.
#include "record/format.h"
#include "record/match.h"
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    PARTING = 6,
    FRAMES = 9,
    RING = 1 << 18
};

static vf_recording *first, *second;
static vf_difference found;

static int close_recordings(void **state)
{
    vf_recording_destroy(first);
    vf_recording_destroy(second);
    return close_backends(state);
}

static void compare(tape a, tape b)
{
    vf_recording_destroy(first);
    vf_recording_destroy(second);
    first = recording_of(backends[0], a);
    second = recording_of(backends[0], b);
    assert_ok(vf_recording_compare(first, second, &found));
}

// The recorder starts at a tick, and `meddle` comes before the frame PARTING.
static tape play(vf_context *context, uint32_t start, void (*meddle)(match *game))
{
    match game = match_start(context, start == 0 ? RING : 0);
    while (game.tick < FRAMES) {
        if (game.tick == start && start > 0) match_record(&game, RING);
        if (game.tick == PARTING && meddle) meddle(&game);
        match_play(&game, 1);
    }
    const tape out = tape_of(game.recorder);
    match_end(&game);
    return out;
}

static void assert_found(vf_difference_kind kind, uint64_t frame, vf_call_kind call,
                         const char *what)
{
    char text[100];
    snprintf(text, sizeof text, "%s %d %s", found.subject, (int32_t)found.index, found.field);
    assert_string_equal(text, what);
    assert_int_equal(found.kind, kind);
    assert_int_equal(found.call, call);
    assert_int_equal(vf_recording_frame(first, found.a.frame).number, frame);
    assert_int_equal(vf_recording_frame(second, found.b.frame).number, frame);
}

static void litter_the_dead(match *game)
{
    game->units[5] = (soldier){.at = {NAN, 3}, .radius = -1, .team = 99, .flood = 1};
    assert_ok(vf_recorder_set_name(game->recorder, VF_NAME_TEAM, 0, "Rot"));
}

static void back_ends_names_starts_and_the_dead_do_not_count(void **state)
{
    (void)state;
    for (size_t i = 1; i < BACKEND_COUNT; i++) {
        compare(play(backends[0], 0, NULL), play(backends[i], 2, litter_the_dead));
        assert_int_equal(found.kind, VF_NO_DIFFERENCE);
        assert_int_equal(found.frames_compared, FRAMES - 2);
    }
}

static void nudge_two_units(match *game)
{
    game->units[19].velocity.x = 0;
    game->units[17].goal.y = nextafterf(6, 7);
}

static void an_ulp_is_traced_to_the_lowest_agent(void **state)
{
    (void)state;
    compare(play(backends[0], 3, NULL), play(backends[1], 1, nudge_two_units));
    assert_found(VF_INPUTS_DIFFER, PARTING, VF_CALL_STEP_CROWD, "agent 17 goal");
    assert_string_equal(found.a.value, "(16, 6)");
    assert_string_equal(found.b.value, "(16, 6.00000048)");
    assert_true(found.a.frame == PARTING - 3 && found.b.frame == PARTING - 1);
    assert_true(found.a.call == MATCH_CALLS - 1 && found.b.call == MATCH_CALLS - 1);
}

static void kill_a_unit(match *game)
{
    game->units[8].is_alive = 0;
}

static void a_death_is_named_by_its_flag(void **state)
{
    (void)state;
    compare(play(backends[0], 0, NULL), play(backends[0], 0, kill_a_unit));
    assert_found(VF_INPUTS_DIFFER, PARTING, VF_CALL_SET_SITES, "site 8 active flag");
    assert_string_equal(found.b.value, "false");
}

static void pave_a_cell(match *game)
{
    assert_ok(
        vf_map_edit(game->map, &(vf_edit){VF_FILL_GROUND, .area = {0, 1.2f, 1, 2}, .cost = 3}, 1));
}

static void an_edit_that_one_player_made_is_found_then_or_in_the_map(void **state)
{
    (void)state;
    compare(play(backends[0], 0, NULL), play(backends[0], 0, pave_a_cell));
    assert_found(VF_CALLS_DIFFER, PARTING, VF_CALL_EDIT_MAP, " -1 call");
    assert_true(found.a.call == MATCH_CALLS && found.b.call == 0);
    assert_string_equal(found.a.value, "not made");

    compare(play(backends[0], PARTING + 1, pave_a_cell), play(backends[0], 0, NULL));
    assert_found(VF_INPUTS_DIFFER, PARTING + 1, VF_CALL_EDIT_MAP, "cell 20 cost");
    assert_string_equal(found.a.value, "3");
}

// Both games have the same map and sites again when the frame begins.
static void submit_from_a_passing_site(match *game)
{
    uint32_t id = 1;
    assert_ok(vf_flood_swap(game->floods[1]));
    assert_ok(vf_flood_insert(game->floods[1], &(vf_flood_site){.position = {0.5f, 0.5f}}, &id));
    assert_ok(vf_flood_submit(game->floods[1]));
    assert_ok(vf_flood_remove(game->floods[1], id));
}

static tape play_after(void (*meddle)(match *game))
{
    match game = match_start(backends[0], 0);
    match_play(&game, PARTING);
    if (meddle) meddle(&game);
    match_record(&game, RING);
    match_play(&game, 1);
    const tape out = tape_of(game.recorder);
    match_end(&game);
    return out;
}

static void the_buffer_that_a_flood_shows_is_an_input(void **state)
{
    (void)state;
    compare(play_after(NULL), play_after(submit_from_a_passing_site));
    assert_found(VF_INPUTS_DIFFER, PARTING, VF_CALL_FLOOD_LOCATE, "shown flood cell 0 region");
    assert_string_equal(found.b.value, "1");
}

static void ask_for(match *game, float x)
{
    uint32_t region;
    assert_ok(vf_diagram_locate(game->diagram, (vf_points){(float[]){x, 5}, 1, 0},
                                &(vf_fields){.regions = &region}));
}

static void ask_twice(match *game)
{
    ask_for(game, 1);
    ask_for(game, 9);
}

static void ask_twice_in_reverse(match *game)
{
    ask_for(game, 9);
    ask_for(game, 1);
}

static void add_a_camp(vf_flood *flood)
{
    assert_ok(vf_flood_insert(flood, &(vf_flood_site){.position = {3, 3}}, &(uint32_t){5}));
}

static void add_camps(match *game)
{
    add_a_camp(game->floods[0]);
    add_a_camp(game->floods[1]);
}

static void add_camps_in_reverse(match *game)
{
    add_a_camp(game->floods[1]);
    add_a_camp(game->floods[0]);
}

static void the_order_of_calls_does_not_count(void **state)
{
    (void)state;
    compare(play(backends[0], 0, ask_twice), play(backends[0], 0, ask_twice_in_reverse));
    assert_int_equal(found.kind, VF_NO_DIFFERENCE);
    compare(play(backends[0], PARTING, add_camps), play(backends[0], 0, add_camps_in_reverse));
    assert_int_equal(found.kind, VF_NO_DIFFERENCE);
}

// A recorder that starts late meets a diagram with no sites, and so records them all, where the
// other records those that moved.
static tape move_towers(uint32_t start, float last_move)
{
    vf_point towers[40] = {{0, 0}};
    vf_recorder *ring = NULL;
    vf_diagram *diagram;
    assert_ok(vf_diagram_create(backends[0], NULL, &diagram));
    for (uint32_t tick = start; tick < FRAMES; tick++) {
        if (!ring) assert_ok(vf_recorder_create(backends[0], &(vf_recorder_options){RING}, &ring));
        towers[9].x = (float)tick;
        towers[30].y = tick == PARTING ? last_move : 0;
        assert_ok(vf_diagram_set_sites(diagram, (vf_points){&towers->x, COUNT_OF(towers), 0}));
        assert_ok(vf_recorder_end_frame(ring, tick));
    }
    const tape out = tape_of(ring);
    vf_recorder_destroy(ring);
    vf_diagram_destroy(diagram);
    return out;
}

static void sites_are_compared_however_they_were_stored(void **state)
{
    (void)state;
    compare(move_towers(0, 0), move_towers(3, 0));
    assert_int_equal(found.kind, VF_NO_DIFFERENCE);
    compare(move_towers(0, 0), move_towers(3, 2.5f));
    assert_found(VF_INPUTS_DIFFER, PARTING, VF_CALL_SET_SITES, "site 30 position");
    assert_string_equal(found.b.value, "(0, 2.5)");
}

// Does what a faulty machine would: flips a bit of one answer, and seals the record again.
static tape with_wrong_answer(tape bytes, vf_call_kind kind, vf_field field, size_t element)
{
    size_t frame = 0;
    for (size_t at = sizeof(vf_file_header); at < bytes.size;) {
        vf_record_header *record = (vf_record_header *)(bytes.bytes + at);
        frame += record->kind == VF_RECORD_FRAME;
        at += record->size;
        if (frame != PARTING || record->kind != kind) continue;
        for (vf_part_header *part = (vf_part_header *)(record + 1);
             (uint8_t *)part < bytes.bytes + at;) {
            const size_t size = vf_field_layouts[part->field].size;
            if (part->field == field) ((uint8_t *)(part + 1))[element * size] ^= 1;
            part += 1 + vf_padded(part->count * size) / sizeof *part;
        }
        record->checksum = vf_checksum_of(record);
        break;
    }
    return bytes;
}

static void compare_with_wrong(vf_call_kind kind, vf_field field, size_t element)
{
    compare(play(backends[0], 0, NULL),
            with_wrong_answer(play(backends[0], 0, NULL), kind, field, element));
}

static void a_wrong_answer_is_told_from_a_wrong_input(void **state)
{
    (void)state;
    compare_with_wrong(VF_CALL_STEP_CROWD, VF_FIELD_MOVED, 11);
    assert_found(VF_ANSWERS_DIFFER, PARTING, VF_CALL_STEP_CROWD, "agent 11 new position");
    compare_with_wrong(VF_CALL_NEAREST, VF_FIELD_DISTANCES, 7);
    assert_found(VF_ANSWERS_DIFFER, PARTING, VF_CALL_NEAREST, "agent 3 distance[1]");

    const size_t routes = call_of_kind(first, PARTING, VF_CALL_FIND_ROUTES);
    compare_with_wrong(VF_CALL_FIND_ROUTES, VF_FIELD_WAYPOINTS,
                       vf_recording_route(first, PARTING, routes, 0, NULL).count + 1);
    assert_found(VF_ANSWERS_DIFFER, PARTING, VF_CALL_FIND_ROUTES, "route 1 waypoint[1]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(back_ends_names_starts_and_the_dead_do_not_count),
        cmocka_unit_test(an_ulp_is_traced_to_the_lowest_agent),
        cmocka_unit_test(a_death_is_named_by_its_flag),
        cmocka_unit_test(an_edit_that_one_player_made_is_found_then_or_in_the_map),
        cmocka_unit_test(the_buffer_that_a_flood_shows_is_an_input),
        cmocka_unit_test(the_order_of_calls_does_not_count),
        cmocka_unit_test(sites_are_compared_however_they_were_stored),
        cmocka_unit_test(a_wrong_answer_is_told_from_a_wrong_input),
    };
    return cmocka_run_group_tests(tests, open_backends, close_recordings);
}
