// Files that are cut off, damaged, still growing or from earlier versions.
#include "record/match.h"
#include "support/fixture.h"

#include <string.h>

enum {
    FRAMES = 3
};

static recorder record;
static vf_context *context;
static tape stream;
static size_t frame_ends[FRAMES];

static int record_match(void **state)
{
    (void)state;
    const vf_context_options options = watched_by(&record);
    if (vf_context_create(&options, &context) != VF_OK) return -1;
    match game = match_start(context, 1 << 15);
    const vf_writer writer = writer_to(&stream);
    uint64_t cursor = 0;
    for (size_t frame = 0; frame < FRAMES; frame++) {
        match_play(&game, 1);
        assert_ok(vf_recorder_write(game.recorder, &writer, &cursor));
        frame_ends[frame] = stream.size;
    }
    match_end(&game);
    return 0;
}

static int close_context(void **state)
{
    (void)state;
    free(stream.bytes);
    vf_context_destroy(context);
    return record.bytes == 0 ? 0 : -1;
}

static size_t frames_within(size_t size)
{
    size_t count = 0;
    while (count < FRAMES && frame_ends[count] <= size) count++;
    return count;
}

static void a_file_cut_at_any_byte_has_its_whole_frames(void **state)
{
    (void)state;
    vf_recording *recording;
    assert_ok(vf_recording_create(context, &recording));
    for (size_t size = 1; size <= stream.size; size++) {
        assert_ok(vf_recording_append(recording, stream.bytes + size - 1, 1));
        assert_int_equal(vf_recording_frame_count(recording), frames_within(size));
    }
    for (size_t size = frame_ends[0]; size <= stream.size; size += 97) {
        vf_recording *cut =
            recording_of(context, (tape){memcpy(new_array(size, 1), stream.bytes, size), size, 0});
        vf_difference found;
        assert_ok(vf_recording_compare(cut, recording, &found));
        assert_int_equal(found.kind, VF_NO_DIFFERENCE);
        assert_int_equal(found.frames_compared, frames_within(size));
        vf_recording_destroy(cut);
    }
    vf_recording_destroy(recording);
}

static void a_flipped_bit_is_found_and_spares_the_frames_before_it(void **state)
{
    (void)state;
    for (size_t at = 0; at < stream.size; at += at < 200 ? 1 : 11) {
        vf_recording *recording;
        assert_ok(vf_recording_create(context, &recording));
        stream.bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_int_equal(vf_recording_append(recording, stream.bytes, stream.size),
                         VF_ERROR_ARGUMENT);
        stream.bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_error_says(&record, at < 8              ? "not a recording"
                                   : at > 8 && at < 12 ? "reads up to 1"
                                                       : "damaged at byte");
        assert_int_equal(vf_recording_frame_count(recording), frames_within(at));
        assert_int_equal(vf_recording_append(recording, stream.bytes, 1), VF_ERROR_ARGUMENT);
        assert_error_says(&record, "no bytes can follow");
        vf_recording_destroy(recording);
    }
}

static void memory_may_run_out_anywhere(void **state)
{
    (void)state;
    vf_status status = VF_ERROR_MEMORY;
    for (size_t failing = 1; status != VF_OK; failing++) {
        const size_t bytes = record.bytes;
        record.failing_allocation = record.allocations + failing;
        vf_recording *recording;
        vf_difference found;
        status = vf_recording_create(context, &recording);
        if (status == VF_OK) status = vf_recording_append(recording, stream.bytes, frame_ends[0]);
        if (status == VF_OK) status = vf_recording_compare(recording, recording, &found);
        vf_recording_destroy(recording);
        assert_true(status == VF_OK || status == VF_ERROR_MEMORY);
        assert_true(record.bytes <= bytes + 4096); // The context keeps its scratch memory.
    }
    record.failing_allocation = record.errors = 0;
}

static void assert_capture_opens_whole(const char *path)
{
    const tape bytes = tape_from(path);
    vf_capture *capture;
    vf_recording *recording;
    assert_ok(vf_capture_open(context, bytes.bytes, bytes.size, &capture));
    assert_ok(vf_recording_create(context, &recording));
    for (size_t at = 0; at < bytes.size; at++) {
        assert_int_equal(vf_recording_frame_count(recording), 0);
        assert_ok(vf_recording_append(recording, bytes.bytes + at, 1));
    }
    const vf_captured_frame old = vf_capture_frame(capture);
    const vf_exchange asked = vf_recording_call(recording, 0, 1).exchange;
    assert_string_equal(vf_recording_frame(recording, 0).backend.name, old.backend.name);

    // Capturing what the recording holds gives the same sites, question and answers again.
    vf_recorded_world world;
    vf_diagram *diagram;
    assert_ok(vf_recording_seek(recording, 0, 1, &world));
    assert_ok(vf_diagram_create(context, &old.options, &diagram));
    assert_ok(vf_diagram_set_units(diagram, old.sites, &old.roster));
    uint8_t *first = new_array(bytes.size, 1), *second = new_array(bytes.size, 1);
    size_t size;
    assert_ok(vf_diagram_capture(diagram, &old.exchange, first, bytes.size, &size));
    assert_ok(vf_diagram_capture(world.objects->diagram, &asked, second, bytes.size, &size));
    assert_memory_equal(first, second, bytes.size);

    free(second);
    free(first);
    vf_diagram_destroy(diagram);
    vf_recording_destroy(recording);
    vf_capture_destroy(capture);
    free(bytes.bytes);
}

static void captures_of_both_formats_open_whole(void **state)
{
    (void)state;
    assert_capture_opens_whole("diagram/format_1.vfcap");
    assert_capture_opens_whole("diagram/format_2.vfcap");
}

// The sample is this match, so it also shows that the library still gives the same answers.
static void the_stored_sample_of_format_1_still_opens(void **state)
{
    (void)state;
    vf_recording *stored = recording_of(context, tape_from("record/format_1.vfrec"));
    vf_recording *fresh =
        recording_of(context, (tape){memcpy(new_array(stream.size, 1), stream.bytes, stream.size),
                                     stream.size, 0});
    vf_difference found;
    assert_ok(vf_recording_compare(stored, fresh, &found));
    assert_int_equal(found.kind, VF_NO_DIFFERENCE);
    assert_int_equal(found.frames_compared, FRAMES);
    vf_recording_destroy(fresh);
    vf_recording_destroy(stored);
}

static void an_index_past_the_end_gives_nothing(void **state)
{
    (void)state;
    vf_recording *recording = recording_of(context, tape_from("record/format_1.vfrec"));
    vf_recorded_world world;
    assert_int_equal(vf_recording_frame(recording, FRAMES).call_count, 0);
    assert_int_equal(vf_recording_call(recording, 1, MATCH_CALLS).count, 0);
    assert_null(vf_recording_route(recording, 1, 0, 0, NULL).points);
    assert_int_equal(vf_recording_frame_count(NULL), 0);
    assert_int_equal(vf_recording_seek(recording, 1, MATCH_CALLS + 1, &world), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "no call 15");
    vf_recording_destroy(recording);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_at_any_byte_has_its_whole_frames),
        cmocka_unit_test(a_flipped_bit_is_found_and_spares_the_frames_before_it),
        cmocka_unit_test(memory_may_run_out_anywhere),
        cmocka_unit_test(captures_of_both_formats_open_whole),
        cmocka_unit_test(the_stored_sample_of_format_1_still_opens),
        cmocka_unit_test(an_index_past_the_end_gives_nothing),
    };
    return cmocka_run_group_tests(tests, record_match, close_context);
}
