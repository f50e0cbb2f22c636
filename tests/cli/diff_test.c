// The diff command, on the recordings of players who part at a known frame.
#include "cli/program.h"
#include "record/match.h"

static void record(const char *path, uint32_t first, uint32_t end, bool strays)
{
    vf_context *context;
    assert_ok(vf_context_create(&(vf_context_options){VF_BACKEND_CPU, .threads = 1}, &context));
    match game = match_start(context, 0);
    for (; game.tick < end; match_play(&game, 1)) {
        if (game.tick == 5 && strays) game.units[7].goal.x = 16.5f;
        if (game.tick != first) continue;
        match_record(&game, 1 << 20);
        assert_ok(vf_recorder_set_name(game.recorder, VF_NAME_AGENT, 7, "Борис\x1b[2J"));
    }
    const tape bytes = tape_of(game.recorder);
    scratch_write(path, bytes.bytes, bytes.size);
    free(bytes.bytes);
    match_end(&game);
    vf_context_destroy(context);
}

static int record_players(void **state)
{
    if (scratch_enter(state) != 0) return -1;
    record("a.vfrec", 1, 8, false);
    record("b.vfrec", 3, 9, true);
    record("early.vfrec", 0, 3, false);
    record("late.vfrec", 6, 9, true);
    return 0;
}

static void the_first_frame_call_and_agent_are_named_with_both_values(void **state)
{
    (void)state;
    assert_int_equal(run("voroflood diff a.vfrec - < b.vfrec"), 1);
    assert_file_holds("out",
                      "frame 5, call 13 (crowd step), agent 7 (Борис [2J): the inputs differ\n"
                      "  goal in a.vfrec: (16, 6)\n"
                      "  goal in standard input: (16.5, 6)\n");
    assert_file_holds("err", "voroflood: the recordings differ\n");
    assert_int_equal(run("voroflood diff a.vfrec late.vfrec 2>&1"), 1);
    assert_printed("may have parted before");
}

static void recordings_that_agree_where_they_overlap_print_nothing(void **state)
{
    (void)state;
    assert_int_equal(run("voroflood diff early.vfrec a.vfrec"), 0);
    assert_file_holds("out", "");
    assert_int_equal(run("voroflood diff a.vfrec early.vfrec 2>&1"), 0);
    assert_printed("early.vfrec ends at frame 2, so the other's later frames are not compared");
    assert_done(run("head -c 20001 a.vfrec > cut.vfrec && voroflood diff cut.vfrec cut.vfrec"));
    assert_done(run("voroflood diff '%s/diagram/format_1.vfcap' - < '%s/diagram/format_1.vfcap'",
                    TESTS_DIR, TESTS_DIR));
    assert_int_equal(run("head -c 4096 /dev/zero >> cut.vfrec; head -c 9000 /dev/zero >> cut.vfrec;"
                         "voroflood diff cut.vfrec a.vfrec 2>&1"),
                     0);
    assert_printed("cut.vfrec: the recording is damaged at byte");
}

static void what_cannot_be_compared_is_an_error(void **state)
{
    (void)state;
    assert_failed(run("voroflood diff early.vfrec late.vfrec"), 1,
                  "share no frame: early.vfrec has 0 to 2, and late.vfrec has 6 to 8");
    assert_failed(run("echo x,y > t.csv; voroflood diff a.vfrec t.csv"), 1,
                  "t.csv: this is not a recording");
    assert_failed(run("head -c 500 a.vfrec | voroflood diff - a.vfrec"), 1, "cut short");
    assert_failed(run("voroflood diff a.vfrec none.vfrec"), 1, "cannot read none.vfrec");
    assert_failed(run("voroflood diff a.vfrec"), 2, "A B");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_frame_call_and_agent_are_named_with_both_values),
        cmocka_unit_test(recordings_that_agree_where_they_overlap_print_nothing),
        cmocka_unit_test(what_cannot_be_compared_is_an_error),
    };
    return cmocka_run_group_tests(tests, record_players, scratch_leave);
}
