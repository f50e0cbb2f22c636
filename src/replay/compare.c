// Lines two recordings up by their frames' numbers, and pairs each frame's calls.
#include "base/numbers.h"
#include "replay/recording.h"

#define UNPAIRED SIZE_MAX

enum {
    MAX_REMEMBERED = 1024
};

typedef struct side {
    vf_recording *recording;
    size_t frame, call_count;
    vf_buffer partners; ///< By call, the other side's call that is the same.
    vf_buffer object;   ///< Room for an object as a record.
} side;

typedef struct comparison {
    const vf_host *host;
    side sides[2];
    vf_difference *found;
    uint32_t equal_objects[MAX_REMEMBERED]; ///< By their ids in the first recording.
    size_t equal_count;
} comparison;

static const vf_record_header *call_of(const side *one, size_t call)
{
    return vf_call_at(one->recording, one->frame, call);
}

static size_t *partners_of(const side *one)
{
    return one->partners.data;
}

// The first call from `call` on that has no partner, and is of a kind unless that is negative.
static size_t next_unpaired(const side *one, size_t call, int kind)
{
    while (call < one->call_count &&
           (partners_of(one)[call] != UNPAIRED || (kind >= 0 && call_of(one, call)->kind != kind)))
        call++;
    return call;
}

// The first such call of the second side that differs from one of the first in just that way.
static size_t find_partner(const comparison *work, size_t call, size_t from, vf_difference_kind way)
{
    const side *b = &work->sides[1];
    const vf_record_header *record = call_of(&work->sides[0], call);
    size_t other = next_unpaired(b, from, record->kind);
    while (other < b->call_count &&
           vf_compare_records(record, call_of(b, other), NULL, NULL) != way)
        other = next_unpaired(b, other + 1, record->kind);
    return other;
}

// Of a call that changes an object, what it leaves is compared, and not what it replaces.
static vf_status write_object(comparison *work, side *one, size_t call, uint32_t *id,
                              vf_record_header **record)
{
    vf_recorded_world world;
    VF_TRY(vf_recording_seek(one->recording, one->frame,
                             call + vf_is_change(call_of(one, call)->kind), &world));
    vf_draft draft;
    *id = vf_describe_replayed(&one->recording->replay, *id, &draft);
    return vf_write_record(work->host, &draft, &one->object, 0, record);
}

static bool is_known_equal(const comparison *work, uint32_t id)
{
    for (size_t i = 0; i < work->equal_count; i++)
        if (work->equal_objects[i] == id) return true;
    return false;
}

// Whether the frame goes on to make the same call on another object, as in submitting two floods.
static bool is_repeated(const side *one, size_t call)
{
    const vf_record_header *record = call_of(one, call);
    while ((call = next_unpaired(one, call + 1, record->kind)) < one->call_count)
        if (call_of(one, call)->object != record->object &&
            vf_compare_records(record, call_of(one, call), NULL, NULL) == VF_NO_DIFFERENCE)
            return true;
    return false;
}

// Sets `partner` to the first such call whose object is the same, if there is one. Sites count only
// in their diagram, as one recording may have them all where the other has those that moved.
static vf_status find_partner_by_object(comparison *work, size_t call, size_t *partner)
{
    side *a = &work->sides[0], *b = &work->sides[1];
    const vf_record_header *record = call_of(a, call);
    vf_record_header *first, *second;
    VF_TRY(write_object(work, a, call, &(uint32_t){record->object}, &first));
    for (size_t other = 0; (other = next_unpaired(b, other, record->kind)) < b->call_count;
         other++) {
        if (record->kind != VF_CALL_SET_SITES &&
            vf_compare_records(record, call_of(b, other), NULL, NULL) != VF_NO_DIFFERENCE)
            continue;
        VF_TRY(write_object(work, b, other, &(uint32_t){call_of(b, other)->object}, &second));
        if (vf_compare_records(first, second, NULL, NULL) != VF_NO_DIFFERENCE) continue;
        *partner = other;
        break;
    }
    return VF_OK;
}

static vf_status pair_calls(comparison *work)
{
    side *a = &work->sides[0], *b = &work->sides[1];
    for (side *one = a; one <= b; one++) {
        one->call_count = vf_frame_at(one->recording, one->frame)->call_count;
        VF_TRY(vf_buffer_reserve(work->host, &one->partners, one->call_count, sizeof(size_t)));
        for (size_t call = 0; call < one->call_count; call++) partners_of(one)[call] = UNPAIRED;
    }
    for (size_t call = 0, from = 0; call < a->call_count; call++) {
        from = next_unpaired(b, from, -1);
        size_t other = find_partner(work, call, from, VF_NO_DIFFERENCE);
        const vf_record_header *record = call_of(a, call);
        const bool is_in_doubt =
            other == b->call_count ? record->kind == VF_CALL_SET_SITES
                                   : !is_known_equal(work, record->object) && is_repeated(b, other);
        if (is_in_doubt) VF_TRY(find_partner_by_object(work, call, &other));
        if (other == b->call_count) continue;
        partners_of(a)[call] = other;
        partners_of(b)[other] = call;
    }
    return VF_OK;
}

static void note_place(comparison *work, const size_t calls[2], uint32_t kind)
{
    work->found->call = (vf_call_kind)kind;
    work->found->a.frame = work->sides[0].frame;
    work->found->b.frame = work->sides[1].frame;
    work->found->a.call = calls[0];
    work->found->b.call = calls[1];
}

// Goes on from a flood to its map.
static vf_status compare_objects(comparison *work, const size_t calls[2], uint32_t a, uint32_t b)
{
    vf_difference *found = work->found;
    while (found->kind != VF_INPUTS_DIFFER && (a || b) && !is_known_equal(work, a)) {
        if (work->equal_count == MAX_REMEMBERED) work->equal_count = 0;
        if (a) work->equal_objects[work->equal_count++] = a;
        vf_record_header *first, *second;
        VF_TRY(write_object(work, &work->sides[0], calls[0], &a, &first));
        VF_TRY(write_object(work, &work->sides[1], calls[1], &b, &second));
        if (vf_compare_records(first, second, found, &work->sides[0].recording->texts))
            found->kind = VF_INPUTS_DIFFER;
    }
    return VF_OK;
}

static vf_status write_shown_cells(comparison *work, side *one, size_t call, uint32_t id,
                                   vf_record_header **record)
{
    vf_recorded_world world;
    vf_draft draft;
    VF_TRY(vf_recording_seek(one->recording, one->frame, call, &world));
    VF_TRY(vf_describe_shown_cells(&one->recording->replay, id, &draft));
    return vf_write_record(work->host, &draft, &one->object, 0, record);
}

// Double-buffered floods with the same sites and map may show what was flooded from earlier ones.
// Both are flooded here, so cells that differ are no fault of either player's machine.
static vf_status compare_shown_cells(comparison *work, const size_t calls[2], uint32_t a,
                                     uint32_t b)
{
    vf_difference *found = work->found;
    if (found->kind != VF_ANSWERS_DIFFER) return VF_OK;
    vf_record_header *first, *second;
    VF_TRY(write_shown_cells(work, &work->sides[0], calls[0], a, &first));
    VF_TRY(write_shown_cells(work, &work->sides[1], calls[1], b, &second));
    if (vf_compare_records(first, second, found, &work->sides[0].recording->texts)) {
        found->kind = VF_INPUTS_DIFFER;
        found->subject = "shown flood cell";
    }
    return VF_OK;
}

static uint32_t other_object(const vf_parts *parts, size_t index)
{
    const uint32_t *ids = parts->elements[VF_FIELD_OBJECTS];
    return index < parts->counts[VF_FIELD_OBJECTS] ? ids[index] : 0;
}

static vf_status compare_calls(comparison *work, const size_t calls[2], bool are_partners)
{
    vf_difference *found = work->found;
    const vf_record_header *a = call_of(&work->sides[0], calls[0]);
    const vf_record_header *b = call_of(&work->sides[1], calls[1]);
    if (!are_partners) {
        if (a->kind != VF_CALL_SET_SITES)
            found->kind = vf_compare_records(a, b, found, &work->sides[0].recording->texts);
        // The calls before may have come in another order, and left the objects otherwise.
        work->equal_count = 0;
    }
    VF_TRY(compare_objects(work, calls, a->object, b->object));
    const vf_parts first = vf_parts_of(a), second = vf_parts_of(b);
    for (size_t i = 0; other_object(&first, i) || other_object(&second, i); i++)
        VF_TRY(compare_objects(work, calls, other_object(&first, i), other_object(&second, i)));
    VF_TRY(compare_shown_cells(work, calls, a->object, b->object));
    for (size_t i = 0; other_object(&first, i); i++)
        VF_TRY(compare_shown_cells(work, calls, other_object(&first, i), other_object(&second, i)));
    if (found->kind != VF_NO_DIFFERENCE) note_place(work, calls, a->kind);
    return VF_OK;
}

// Whether one side's first call with no partner has none of its kind on the other side either.
static bool is_extra(const comparison *work, size_t own, size_t call)
{
    const side *one = &work->sides[own], *other = &work->sides[1 - own];
    return call < one->call_count &&
           next_unpaired(other, 0, call_of(one, call)->kind) == other->call_count;
}

static void note_extra_call(comparison *work, size_t own, size_t call)
{
    size_t calls[2] = {work->sides[0].call_count, work->sides[1].call_count};
    calls[own] = call;
    note_place(work, calls, call_of(&work->sides[own], call)->kind);
    work->found->kind = VF_CALLS_DIFFER;
    work->found->field = "call";
    work->found->a.value = own == 0 ? "made" : "not made";
    work->found->b.value = own == 1 ? "made" : "not made";
}

static vf_status compare_frames(comparison *work)
{
    const side *a = &work->sides[0], *b = &work->sides[1];
    VF_TRY(pair_calls(work));
    const size_t left = next_unpaired(a, 0, -1), right = next_unpaired(b, 0, -1);
    for (size_t call = 0; call < left && partners_of(a)[call] < right; call++) {
        VF_TRY(compare_calls(work, (size_t[]){call, partners_of(a)[call]}, true));
        if (work->found->kind != VF_NO_DIFFERENCE) return VF_OK;
    }
    if (is_extra(work, 1, right) && (right <= left || left == a->call_count)) {
        note_extra_call(work, 1, right);
    } else if (is_extra(work, 0, left)) {
        note_extra_call(work, 0, left);
    } else if (left < a->call_count) {
        size_t other = find_partner(work, left, right, VF_ANSWERS_DIFFER);
        if (other == b->call_count) other = next_unpaired(b, right, call_of(a, left)->kind);
        return compare_calls(work, (size_t[]){left, other}, false);
    }
    return VF_OK;
}

static vf_status compare(comparison *work)
{
    side *a = &work->sides[0], *b = &work->sides[1];
    while (a->frame < a->recording->frames.count && b->frame < b->recording->frames.count) {
        const vf_frame *first = vf_frame_at(a->recording, a->frame);
        const vf_frame *second = vf_frame_at(b->recording, b->frame);
        const uint64_t one = first->stored->number, other = second->stored->number;
        if (one != other || !first->follows || !second->follows) work->equal_count = 0;
        if (one == other) {
            work->found->frames_compared++;
            VF_TRY(compare_frames(work));
            if (work->found->kind != VF_NO_DIFFERENCE) break;
        }
        a->frame += one <= other;
        b->frame += other <= one;
    }
    return VF_OK;
}

vf_status vf_recording_compare(vf_recording *a, vf_recording *b, vf_difference *difference)
{
    if (!a || !b) return VF_FAIL_NULL("recording");
    const vf_host *host = &a->context->host;
    if (!difference)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the difference is NULL");
    *difference = (vf_difference){
        .a.value = "", .b.value = "", .subject = "", .index = VF_NO_REGION, .field = ""};

    comparison work = {host, {{.recording = a}, {.recording = b}}, .found = difference};
    const vf_status status = compare(&work);
    for (size_t i = 0; i < VF_COUNT_OF(work.sides); i++) {
        vf_buffer_release(host, &work.sides[i].partners);
        vf_buffer_release(host, &work.sides[i].object);
    }
    return status;
}
