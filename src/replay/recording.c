// Gathers a file's bytes into checked frames, and finds its way among them.
#include "replay/recording.h"

#include "base/numbers.h"
#include "diagram/records.h"

vf_status vf_recording_create(vf_context *context, vf_recording **recording)
{
    if (recording) *recording = NULL;
    if (!context) return VF_FAIL_NULL("context");
    if (!recording)
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the place for the recording is NULL");
    if (!VF_IS_LITTLE_ENDIAN)
        return VF_FAIL(&context->host, VF_ERROR_LIMIT,
                       "a big-endian processor cannot read recordings");
    *recording = vf_allocate(&context->host, sizeof **recording);
    if (!*recording) return VF_ERROR_MEMORY;
    (*recording)->context = (*recording)->replay.context = context;
    return VF_OK;
}

void vf_recording_destroy(vf_recording *recording)
{
    if (!recording) return;

    const vf_host *host = &recording->context->host;
    vf_replay_release(&recording->replay);
    for (size_t i = 0; i < recording->frames.count; i++)
        vf_release(host, vf_frame_at(recording, i)->records, vf_frame_at(recording, i)->size);
    vf_buffer_release(host, &recording->pending);
    vf_buffer_release(host, &recording->calls.buffer);
    vf_buffer_release(host, &recording->frames.buffer);
    vf_release(host, recording, sizeof *recording);
}

static vf_status refuse_damage(const vf_recording *recording)
{
    return VF_FAIL(&recording->context->host, VF_ERROR_ARGUMENT,
                   "the recording is damaged at byte %llu, after %u whole frames",
                   (unsigned long long)(recording->bytes_before + recording->checked_size),
                   recording->frames.count);
}

static vf_status index_frame(vf_recording *recording, vf_frame *frame)
{
    const vf_host *host = &recording->context->host;
    const vf_record_header *record = frame->records;
    for (; record->kind != VF_RECORD_FRAME; record = vf_record_after(record)) {
        if (record->kind >= VF_CALL_KIND_COUNT) continue;
        const void **call = vf_array_append(host, &recording->calls, 1, sizeof *call);
        if (!call) return VF_ERROR_MEMORY;
        *call = record;
        frame->call_count++;
    }
    frame->end = record;
    frame->stored = vf_parts_of(record).elements[VF_FIELD_FRAME];

    const size_t index = recording->frames.count;
    const vf_frame *before = index > 0 ? vf_frame_at(recording, index - 1) : NULL;
    const bool is_key = frame->records->kind == VF_RECORD_KEYFRAME;
    frame->follows = before && frame->stored->serial == before->stored->serial + 1;
    if ((before && frame->stored->number <= before->stored->number) || !(is_key || frame->follows))
        return refuse_damage(recording);
    frame->keyframe = is_key ? index : before->keyframe;
    vf_frame *last = vf_array_append(host, &recording->frames, 1, sizeof *last);
    if (!last) return VF_ERROR_MEMORY;
    *last = *frame;
    return VF_OK;
}

static void drop_pending(vf_recording *recording)
{
    recording->bytes_before += recording->pending_size;
    recording->pending_size = recording->checked_size = 0;
}

static vf_status add_frame(vf_recording *recording)
{
    const vf_host *host = &recording->context->host;
    vf_frame frame = {vf_allocate(host, recording->pending_size), recording->pending_size,
                      .first_call = recording->calls.count};
    if (!frame.records) return VF_ERROR_MEMORY;
    memcpy(frame.records, recording->pending.data, frame.size);
    const vf_status status = index_frame(recording, &frame);
    if (status != VF_OK) vf_release(host, frame.records, frame.size);
    drop_pending(recording);
    return status;
}

// Turning a capture into a frame

static vf_status add_record(vf_recording *recording, vf_draft *draft, vf_backend backend)
{
    vf_record_header *record;
    VF_TRY(vf_write_record(&recording->context->host, draft, &recording->pending,
                           recording->pending_size, &record));
    record->backend = (uint16_t)backend;
    recording->pending_size += record->size;
    return VF_OK;
}

static void write_teams(const void *source, size_t count, void *elements)
{
    for (size_t i = 0; i < count; i++)
        ((uint8_t *)elements)[i] = (uint8_t)vf_smaller(((const uint32_t *)source)[i], VF_NO_TEAM);
}

static vf_status add_captured_frame(vf_recording *recording, const vf_captured_frame *frame)
{
    const vf_exchange *asked = &frame->exchange;
    const size_t count = frame->sites.count;
    vf_draft drafts[5];
    vf_draft_init(&drafts[0], VF_RECORD_KEYFRAME, 0);
    vf_draft_init(&drafts[1], VF_RECORD_DIAGRAM, 1);
    vf_add_array(&drafts[1], VF_FIELD_DIAGRAM, &frame->options, 1);

    vf_draft_init(&drafts[2], VF_CALL_SET_SITES, 1);
    vf_add_points_part(&drafts[2], VF_FIELD_SITES, frame->sites);
    vf_add_written(&drafts[2], VF_FIELD_TEAMS, write_teams, frame->roster.teams.first, count);
    vf_add_column(&drafts[2], VF_FIELD_SITES_ACTIVE, frame->roster.active, count);
    vf_add_array(&drafts[2], VF_FIELD_SITE_RADII, frame->roster.radii.first, count);
    vf_add_array(&drafts[2], VF_FIELD_SIZES, frame->roster.sizes.first, count);

    const vf_ranks ranks = {asked->k, asked->answers.regions, asked->answers.distances};
    vf_draft_init(&drafts[3], asked->k > 0 ? VF_CALL_NEAREST : VF_CALL_LOCATE, 1);
    if (asked->k > 0)
        vf_add_nearby(&drafts[3], &asked->query, ranks, frame->roster.active);
    else
        vf_add_lookup(&drafts[3], NULL, &(vf_lookup){asked->query.agents, .out = asked->answers});

    const vf_stored_frame end = vf_stored_frame_of(0, frame->backend);
    vf_draft_init(&drafts[4], VF_RECORD_FRAME, 0);
    vf_add_array(&drafts[4], VF_FIELD_FRAME, &end, 1);

    for (size_t i = 0; i < VF_COUNT_OF(drafts); i++)
        VF_TRY(add_record(recording, &drafts[i], frame->backend.backend));
    return add_frame(recording);
}

static vf_status add_capture(vf_recording *recording)
{
    vf_capture *capture;
    VF_TRY(vf_capture_open(recording->context, recording->pending.data, recording->pending_size,
                           &capture));
    drop_pending(recording);
    recording->stage = VF_AT_END;
    const vf_captured_frame frame = vf_capture_frame(capture);
    const vf_status status = add_captured_frame(recording, &frame);
    vf_capture_destroy(capture);
    return status;
}

// Taking bytes

static vf_status take_signature(vf_recording *recording)
{
    const vf_host *host = &recording->context->host;
    const vf_file_header *header = recording->pending.data;
    const size_t length = vf_smaller(recording->pending_size, sizeof header->signature);
    const bool is_capture = memcmp(header, VF_CAPTURE_SIGNATURE, length) == 0;
    if (!is_capture && memcmp(header, VF_RECORDING_SIGNATURE, length) != 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "this is not a recording, which starts with \"%s\"",
                       VF_RECORDING_SIGNATURE);
    if (recording->pending_size < sizeof *header) return VF_OK;

    recording->stage = is_capture ? VF_IN_CAPTURE : VF_IN_RECORDS;
    if (is_capture) return VF_OK;
    if (header->format > VF_RECORDING_FORMAT)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the recording is of format %u, and this version reads up to %u",
                       header->format, VF_RECORDING_FORMAT);
    if (header->format == 0 || header->zero != 0) return refuse_damage(recording);
    drop_pending(recording);
    return VF_OK;
}

static const vf_record_header *unchecked_record(const vf_recording *recording)
{
    if (recording->pending_size - recording->checked_size < sizeof(vf_record_header)) return NULL;
    return (const vf_record_header *)((const char *)recording->pending.data +
                                      recording->checked_size);
}

static vf_status take_record(vf_recording *recording)
{
    const vf_record_header *record = unchecked_record(recording);
    if (!record) return VF_OK;
    if (record->size != ~record->inverted_size || record->size < sizeof *record ||
        record->size % VF_RECORD_ALIGNMENT != 0)
        return refuse_damage(recording);
    if (recording->pending_size - recording->checked_size < record->size) return VF_OK;

    if (record->checksum != vf_checksum_of(record) || !vf_is_sound(record))
        return refuse_damage(recording);
    if (record->kind == VF_RECORD_FRAME) return add_frame(recording);
    recording->checked_size = recording->pending_size;
    return VF_OK;
}

// How many bytes must be pending before there is more to do. Memory is taken only as they come.
static uint64_t size_wanted(const vf_recording *recording)
{
    if (recording->stage == VF_AT_SIGNATURE) return sizeof(vf_file_header);
    if (recording->stage == VF_IN_CAPTURE)
        return vf_capture_size(recording->pending.data, recording->pending_size);
    const vf_record_header *record = unchecked_record(recording);
    return (uint64_t)recording->checked_size + (record ? record->size : sizeof *record);
}

static vf_status take_bytes(vf_recording *recording, const char *bytes, size_t size)
{
    const vf_host *host = &recording->context->host;
    while (size > 0) {
        if (recording->stage == VF_AT_END)
            return VF_FAIL(host, VF_ERROR_ARGUMENT,
                           "no bytes can follow a capture, or those that were refused");
        const uint64_t missing = size_wanted(recording) - recording->pending_size;
        const size_t taken = missing < size ? (size_t)missing : size;
        VF_TRY(vf_buffer_reserve(host, &recording->pending, recording->pending_size + taken, 1));
        memcpy((char *)recording->pending.data + recording->pending_size, bytes, taken);
        recording->pending_size += taken;
        bytes += taken;
        size -= taken;

        if (recording->stage == VF_AT_SIGNATURE)
            VF_TRY(take_signature(recording));
        else if (recording->stage == VF_IN_RECORDS)
            VF_TRY(take_record(recording));
        else if (size_wanted(recording) == recording->pending_size)
            VF_TRY(add_capture(recording));
    }
    return VF_OK;
}

vf_status vf_recording_append(vf_recording *recording, const void *bytes, size_t size)
{
    if (!recording) return VF_FAIL_NULL("recording");
    if (size > 0 && !bytes)
        return VF_FAIL(&recording->context->host, VF_ERROR_ARGUMENT,
                       "there are %zu bytes, but they are NULL", size);
    const vf_status status = take_bytes(recording, bytes, size);
    if (status != VF_OK) recording->stage = VF_AT_END;
    return status;
}

// Reading

size_t vf_recording_frame_count(const vf_recording *recording)
{
    return recording ? recording->frames.count : 0;
}

vf_recorded_frame vf_recording_frame(const vf_recording *recording, size_t frame)
{
    if (frame >= vf_recording_frame_count(recording)) return (vf_recorded_frame){0};
    const vf_frame *found = vf_frame_at(recording, frame);
    const vf_stored_frame *stored = found->stored;
    return (vf_recorded_frame){stored->number,
                               found->call_count,
                               {(vf_backend)found->end->backend, (vf_simd)stored->simd,
                                stored->threads, stored->backend_name, ""}};
}

vf_recorded_call vf_recording_call(const vf_recording *recording, size_t frame, size_t call)
{
    if (call >= vf_recording_frame(recording, frame).call_count) return (vf_recorded_call){0};
    return vf_call_in(vf_call_at(recording, frame, call));
}

vf_route vf_recording_route(const vf_recording *recording, size_t frame, size_t call, size_t route,
                            vf_route_query *query)
{
    if (query) *query = (vf_route_query){0};
    if (call >= vf_recording_frame(recording, frame).call_count) return (vf_route){0};
    return vf_route_in(vf_call_at(recording, frame, call), route, query);
}

static bool can_go_on(const vf_recording *recording, size_t frame, const vf_record_header *target)
{
    const size_t at = recording->replayed_frame;
    if (!recording->next_record || at > frame) return false;
    if (at == frame) return recording->next_record <= target;
    const vf_frame *goal = vf_frame_at(recording, frame);
    return at >= goal->keyframe || (at + 1 == frame && goal->follows);
}

static vf_status replay_up_to(vf_recording *recording, size_t frame, const vf_record_header *target)
{
    const vf_record_header *record = recording->next_record;
    if (!can_go_on(recording, frame, target)) {
        vf_replay_clear(&recording->replay);
        recording->replayed_frame = vf_frame_at(recording, frame)->keyframe;
        record = vf_frame_at(recording, recording->replayed_frame)->records;
    }
    recording->next_record = NULL;
    while (record != target) {
        VF_TRY(vf_replay_record(&recording->replay, record));
        record = record->kind == VF_RECORD_FRAME
                     ? vf_frame_at(recording, ++recording->replayed_frame)->records
                     : vf_record_after(record);
    }
    return VF_OK;
}

vf_status vf_recording_seek(vf_recording *recording, size_t frame, size_t call,
                            vf_recorded_world *world)
{
    if (world) *world = (vf_recorded_world){0};
    if (!recording) return VF_FAIL_NULL("recording");
    const vf_host *host = &recording->context->host;
    if (!world) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the world is NULL");
    if (frame >= recording->frames.count || call > vf_frame_at(recording, frame)->call_count)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the recording has no call %zu in a frame %zu",
                       call, frame);

    const vf_record_header *target = vf_call_at(recording, frame, call);
    VF_TRY(replay_up_to(recording, frame, target));
    VF_TRY(vf_replay_finish(&recording->replay, target, world));
    recording->next_record = target;
    return VF_OK;
}
