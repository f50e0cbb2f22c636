// Recordings, which are read, replayed and compared as the programs do.
#include "fuzz/fuzz.h"
#include "record/format.h"

#include <string.h>

// Seals each record again, as its checksum would otherwise reject almost every mutation.
static void update_checksums(uint8_t *bytes, size_t size)
{
    for (size_t at = sizeof(vf_file_header); at + sizeof(vf_record_header) <= size;) {
        vf_record_header *record = (vf_record_header *)(bytes + at);
        if (record->size < sizeof *record || record->size > size - at || record->size % 8) return;
        record->inverted_size = ~record->size;
        record->checksum = vf_checksum_of(record);
        at += record->size;
    }
}

// A flood's id takes memory for all the ids below it, as it does in a game.
static void *allocate_little(void *user, size_t size, size_t alignment)
{
    (void)user;
    return size <= 1 << 24 ? aligned_alloc(alignment, size) : NULL;
}

static void release(void *user, void *memory, size_t size)
{
    (void)user;
    (void)size;
    free(memory);
}

// Reads an array's last byte, for a sanitizer to see.
static void touch(const void *elements, size_t count, size_t size)
{
    if (elements && count > 0) (void)((const volatile uint8_t *)elements)[count * size - 1];
}

static void read_call(const vf_recording *recording, size_t frame, size_t index)
{
    const vf_recorded_call call = vf_recording_call(recording, frame, index);
    const size_t ranks = call.count * (call.exchange.k ? call.exchange.k : 1);
    touch(call.exchange.query.agents.xy, call.count, sizeof(vf_point));
    touch(call.exchange.answers.regions, ranks, sizeof(uint32_t));
    touch(call.exchange.answers.distances, ranks, sizeof(float));
    touch(call.flow.directions, call.count, sizeof(vf_point));
    touch(call.moved, call.count, sizeof(vf_point));
    size_t within = 0;
    for (size_t i = 0; call.counts && i < call.count; i++) within += call.counts[i];
    touch(call.within, within, sizeof(uint32_t));
    for (size_t i = 0; call.kind == VF_CALL_FIND_ROUTES && i < call.count; i++) {
        const vf_route route = vf_recording_route(recording, frame, index, i, NULL);
        touch(route.points, route.count, sizeof(vf_point));
        touch(route.regions ? route.regions : route.links, route.count, sizeof(uint32_t));
    }
}

static void replay(vf_context *context, vf_recording *recording, size_t frame)
{
    for (size_t index = 0; index < vf_recording_frame(recording, frame).call_count; index++) {
        read_call(recording, frame, index);
        const vf_recorded_call call = vf_recording_call(recording, frame, index);
        vf_recorded_world world;
        vf_explanation why;
        size_t count;
        if (call.kind == VF_CALL_STEP_CROWD &&
            vf_recording_seek(recording, frame, index, &world) == VF_OK)
            vf_crowd_explain(context, &world.crowd, call.time, call.step, 0, &why, NULL, 0, &count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static vf_context *context;
    const vf_context_options options = {VF_BACKEND_CPU, .threads = 1,
                                        .allocator = {allocate_little, release, NULL}};
    if (!context) require(vf_context_create(&options, &context) == VF_OK);
    uint8_t *const mended = memcpy(new_array(size, 1), bytes, size);
    update_checksums(mended, size);

    vf_recording *whole, *halves;
    require(vf_recording_create(context, &whole) == VF_OK);
    require(vf_recording_create(context, &halves) == VF_OK);
    const vf_status status = vf_recording_append(whole, mended, size);
    vf_recording_append(halves, mended, size / 2);
    require(vf_recording_append(halves, mended + size / 2, size - size / 2) == status ||
            status == VF_ERROR_MEMORY);
    free(mended);

    const size_t count = vf_recording_frame_count(whole);
    vf_difference found;
    if (vf_recording_compare(whole, halves, &found) == VF_OK)
        require(found.kind == VF_NO_DIFFERENCE && found.frames_compared == count);
    for (size_t frame = count; frame-- > 0;) replay(context, whole, frame);
    vf_recording_destroy(halves);
    vf_recording_destroy(whole);
    return 0;
}
