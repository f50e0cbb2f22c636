// A call takes room in the ring under the lock, and fills it outside. Nothing waits for such a
// call: its frame is only held back from the output until it has ended.
#include "record/recorder.h"

#include "base/pages.h"
#include "base/tasks.h"
#include "record/names.h"
#include "record/ring.h"

enum {
    DEFAULT_CAPACITY = 64 << 20,
    MIN_CAPACITY = 4096,
    /// A record up to this size is quicker to fill under the lock than to take the lock again.
    SMALL_RECORD = 4096,
};

struct vf_recorder {
    vf_host *host;
    vf_mutex lock;
    vf_buffer memory;
    vf_ring ring;
    uint64_t keyframe_end;
    bool is_frame_lost; ///< A record found no room, so none counts until the next keyframe.
    uint64_t lost_size; ///< Of that frame, as far as it is known.

    vf_tracked *first, **last_link; ///< In order of id, so a map comes before its floods.
    uint32_t last_id;
    uint32_t changes_under_way; ///< A keyframe waits for a frame that ends with none.
    vf_array names;

    uint64_t frame_count, last_number;
};

// The lock is held, from here down to vf_track.
static bool take_room(vf_recorder *recorder, vf_draft *draft)
{
    const uint64_t size = vf_draft_size(draft);
    vf_record_header *record =
        recorder->is_frame_lost ? NULL : vf_ring_reserve(&recorder->ring, size);
    if (record) {
        vf_lay_out(draft, record);
        return true;
    }
    if (!recorder->is_frame_lost)
        recorder->lost_size = recorder->ring.head - recorder->ring.frames_end;
    recorder->lost_size += size;
    recorder->is_frame_lost = true;
    return false;
}

static void append(vf_recorder *recorder, vf_draft *draft)
{
    if (take_room(recorder, draft)) vf_copy_parts(draft, vf_threads_under_lock(recorder->host));
}

static void append_array(vf_recorder *recorder, uint32_t kind, uint32_t object, vf_field field,
                         const void *elements, size_t count)
{
    vf_draft draft;
    vf_draft_init(&draft, kind, object);
    vf_add_array(&draft, field, elements, count);
    append(recorder, &draft);
}

static void append_object(vf_recorder *recorder, const vf_tracked *object, uint32_t id)
{
    vf_draft draft;
    vf_draft_init(&draft, 0, id);
    object->describe(object, &draft);
    append(recorder, &draft);
    for (uint32_t kind = VF_RECORD_SHOWN_BUFFER; kind <= VF_RECORD_SUBMITTED_BUFFER; kind++) {
        vf_draft_init(&draft, kind, id);
        if (object->describe_buffer && object->describe_buffer(object, &draft))
            append(recorder, &draft);
    }
}

static void append_keyframe(vf_recorder *recorder)
{
    if (recorder->changes_under_way > 0 || !vf_ring_start_segment(&recorder->ring)) return;
    recorder->is_frame_lost = false;
    append_array(recorder, VF_RECORD_KEYFRAME, 0, VF_FIELD_NAMES, recorder->names.buffer.data,
                 recorder->names.count);
    for (const vf_tracked *object = recorder->first; object; object = object->next)
        append_object(recorder, object, atomic_load(&object->id));
    recorder->keyframe_end = recorder->ring.head;
}

static void add_to_list(vf_recorder *recorder, vf_tracked *object)
{
    if (!object || atomic_load(&object->id)) return;
    object->next = NULL;
    *recorder->last_link = object;
    recorder->last_link = &object->next;
    append_object(recorder, object, ++recorder->last_id);
    atomic_store(&object->id, recorder->last_id);
}

uint32_t vf_track(vf_recorder *recorder, vf_tracked *object)
{
    if (!object || !object->describe) return 0;
    if (!atomic_load(&object->id)) {
        vf_mutex_lock(&recorder->lock);
        add_to_list(recorder, object->map);
        add_to_list(recorder, object);
        vf_mutex_unlock(&recorder->lock);
    }
    return atomic_load(&object->id);
}

void vf_untrack(const vf_host *host, vf_tracked *object)
{
    vf_recorder *recorder = host->recorder;
    if (!atomic_load(&object->id)) return;

    vf_mutex_lock(&recorder->lock);
    vf_tracked **link = &recorder->first;
    while (*link != object) link = &(*link)->next;
    *link = object->next;
    if (!*link) recorder->last_link = link;
    append_array(recorder, VF_RECORD_DESTRUCTION, atomic_exchange(&object->id, 0), VF_FIELD_OBJECTS,
                 NULL, 0);
    vf_mutex_unlock(&recorder->lock);
}

bool vf_begin_recorded_call(vf_draft *draft, vf_recorder *recorder, vf_tracked *object)
{
    if (object && !object->describe) return false;
    draft->recorder = recorder;
    draft->object = vf_track(recorder, object);
    draft->is_change = vf_is_change(draft->kind);
    if (draft->is_change) {
        vf_mutex_lock(&recorder->lock);
        recorder->changes_under_way++;
        vf_mutex_unlock(&recorder->lock);
    }
    draft->start = vf_nanoseconds();
    return true;
}

static void open_under_lock(vf_recorder *recorder, vf_draft *draft)
{
    draft->is_open = true;
    if (!take_room(recorder, draft)) return;
    draft->record->kind = VF_RECORD_OPEN;
    draft->segment = recorder->ring.newest;
    vf_segment_of(&recorder->ring, draft->segment)->open_calls++;
}

void vf_open_call(vf_draft *draft)
{
    if (draft->is_open) return;
    vf_mutex_lock(&draft->recorder->lock);
    open_under_lock(draft->recorder, draft);
    vf_mutex_unlock(&draft->recorder->lock);
}

void vf_end_recorded_call(vf_draft *draft, bool has_succeeded)
{
    vf_recorder *recorder = draft->recorder;
    const float seconds = (float)(1e-9 * (vf_nanoseconds() - draft->start));
    const bool is_small = !draft->is_open && vf_draft_size(draft) <= SMALL_RECORD;
    if (has_succeeded && !is_small) {
        vf_open_call(draft);
        if (draft->record) vf_copy_parts(draft, recorder->host);
    }

    vf_mutex_lock(&recorder->lock);
    if (has_succeeded && is_small) append(recorder, draft);
    if (draft->record) {
        draft->record->kind = (uint16_t)(has_succeeded ? draft->kind : VF_RECORD_GAP);
        draft->record->backend = (uint16_t)draft->backend;
        draft->record->seconds = seconds;
        if (draft->is_open) vf_segment_of(&recorder->ring, draft->segment)->open_calls--;
    }
    recorder->changes_under_way -= draft->is_change;
    vf_mutex_unlock(&recorder->lock);
}

vf_recorder_options vf_recorder_options_default(void)
{
    return (vf_recorder_options){.capacity = DEFAULT_CAPACITY};
}

vf_status vf_recorder_start(vf_host *host, const vf_recorder_options *options,
                            vf_recorder **recorder)
{
    if (!recorder) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the recorder is NULL");
    if (!VF_IS_LITTLE_ENDIAN)
        return VF_FAIL(host, VF_ERROR_LIMIT, "a big-endian processor cannot make recordings");
    if (host->recorder) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the context has a recorder");
    const size_t capacity = options && options->capacity ? options->capacity : DEFAULT_CAPACITY;
    if (capacity < MIN_CAPACITY || capacity > SIZE_MAX / 2)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the capacity is %zu bytes, but must be from %d to half of all memory",
                       capacity, MIN_CAPACITY);

    vf_recorder *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->host = host;
    made->last_link = &made->first;
    made->ring.capacity = capacity - capacity % VF_RECORD_ALIGNMENT;
    if (vf_buffer_reserve(host, &made->memory, made->ring.capacity, 1) != VF_OK) {
        vf_release(host, made, sizeof *made);
        return VF_ERROR_MEMORY;
    }
    // Touching the ring now spares each frame of its first lap the page faults.
    vf_prefer_large_pages(made->memory.data, made->ring.capacity);
    made->ring.bytes = memset(made->memory.data, 0, made->ring.capacity);
    vf_mutex_init(&made->lock);
    vf_ring_init(&made->ring);
    append_keyframe(made);
    *recorder = host->recorder = made;
    return VF_OK;
}

vf_host *vf_recorded_host(const vf_recorder *recorder)
{
    return recorder->host;
}

void vf_recorder_destroy(vf_recorder *recorder)
{
    if (!recorder) return;

    vf_host *host = recorder->host;
    host->recorder = NULL;
    for (vf_tracked *object = recorder->first; object; object = object->next)
        atomic_store(&object->id, 0);
    vf_buffer_release(host, &recorder->names.buffer);
    vf_mutex_destroy(&recorder->ring.output_lock);
    vf_buffer_release(host, &recorder->memory);
    vf_mutex_destroy(&recorder->lock);
    vf_release(host, recorder, sizeof *recorder);
}

// Returns the size of the frame if it is lost, or else 0.
static uint64_t end_under_lock(vf_recorder *recorder, const vf_stored_frame *frame,
                               bool is_on_device)
{
    vf_ring *ring = &recorder->ring;
    vf_draft draft;
    vf_draft_init(&draft, VF_RECORD_FRAME, 0);
    vf_add_array(&draft, VF_FIELD_FRAME, frame, 1);
    append(recorder, &draft);
    if (draft.record) {
        draft.record->backend = is_on_device ? VF_BACKEND_OPENCL : VF_BACKEND_CPU;
        ring->frames_end = ring->head;
    }
    recorder->frame_count++;
    recorder->last_number = frame->number;

    const uint64_t lost_size = recorder->is_frame_lost ? recorder->lost_size : 0;
    if (lost_size > 0 ||
        ring->head - recorder->keyframe_end >= ring->capacity / VF_SEGMENTS_PER_RING)
        append_keyframe(recorder);
    return lost_size;
}

vf_status vf_end_frame(vf_recorder *recorder, uint64_t number, vf_backend_info backend)
{
    vf_stored_frame frame = vf_stored_frame_of(number, backend);
    vf_mutex_lock(&recorder->lock);
    frame.serial = recorder->frame_count;
    const unsigned long long last = recorder->last_number;
    const bool is_in_order = frame.serial == 0 || number > last;
    const uint64_t lost_size =
        is_in_order ? end_under_lock(recorder, &frame, backend.backend == VF_BACKEND_OPENCL) : 0;
    vf_mutex_unlock(&recorder->lock);

    if (!is_in_order)
        return VF_FAIL(recorder->host, VF_ERROR_ARGUMENT, "frame %llu cannot follow frame %llu",
                       (unsigned long long)number, last);
    if (lost_size == 0) return VF_OK;
    return VF_FAIL(
        recorder->host, VF_ERROR_LIMIT,
        "frame %llu is left out: its %llu bytes found no room in a ring of %zu, so raise "
        "the recorder's capacity",
        (unsigned long long)number, (unsigned long long)lost_size, recorder->ring.capacity);
}

vf_status vf_recorder_set_name(vf_recorder *recorder, vf_name_kind kind, uint32_t id,
                               const char *name)
{
    if (!recorder) return VF_FAIL_NULL("recorder");
    const vf_host *host = recorder->host;
    if ((unsigned)kind > VF_NAME_TEAM)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "%d is not a vf_name_kind", (int)kind);
    if (kind == VF_NAME_TEAM && id >= VF_MAX_TEAMS)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the team is %u, but must be below %u", id,
                       VF_MAX_TEAMS);
    if (!name) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the name is NULL");

    size_t length = 0;
    while (length < VF_MAX_NAME_LENGTH && name[length]) length++;
    while (length > 0 && ((unsigned char)name[length] & 0xc0) == 0x80) length--;
    vf_stored_name stored = {kind, id, {0}};
    memcpy(stored.text, name, length);

    bool has_changed = false;
    vf_mutex_lock(&recorder->lock);
    const vf_status status = vf_put_name(host, &recorder->names, &stored, &has_changed);
    if (status == VF_OK && has_changed)
        append_array(recorder, VF_RECORD_NAMES, 0, VF_FIELD_NAMES, &stored, 1);
    vf_mutex_unlock(&recorder->lock);
    return status;
}

vf_status vf_recorder_write(vf_recorder *recorder, const vf_writer *writer, uint64_t *cursor)
{
    if (!recorder) return VF_FAIL_NULL("recorder");
    const vf_host *host = recorder->host;
    if (!writer || !writer->write)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the writer or its function is NULL");

    const uint64_t start = cursor ? *cursor : 0;
    vf_mutex_lock(&recorder->lock);
    const bool is_ours = start <= recorder->ring.frames_end && start % VF_RECORD_ALIGNMENT == 0;
    const vf_ring_span span = is_ours ? vf_ring_pin(&recorder->ring, start) : (vf_ring_span){0};
    vf_mutex_unlock(&recorder->lock);
    if (!is_ours)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the cursor is not 0, and is not what this recorder left there");
    if (!vf_ring_output(&recorder->ring, span, start == 0, writer))
        return VF_FAIL(host, VF_ERROR_LIMIT, "the writer would not take the recording's bytes");

    if (start > 0 && start < span.start)
        vf_report(&host->log, VF_LOG_WARNING,
                  "some frames left the ring before they were written: write more often, or raise "
                  "the recorder's capacity");
    if (cursor) *cursor = span.end;
    return VF_OK;
}
