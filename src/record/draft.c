#include "record/draft.h"

#include "base/numbers.h"
#include "base/tasks.h"
#include "shared/language.h"

enum {
    /// Columns are copied in slices, so that the caller's structs are fetched once for them all.
    SLICE_BYTES = 8192,
    SLICES_PER_RANGE = 4,
};

static uint64_t size_of(const vf_draft_part *part)
{
    return (uint64_t)part->count * vf_field_layouts[part->field].size;
}

uint64_t vf_draft_size(const vf_draft *draft)
{
    uint64_t size = sizeof(vf_record_header);
    for (uint32_t i = 0; i < draft->part_count; i++)
        size += sizeof(vf_part_header) + vf_padded(size_of(&draft->parts[i]));
    return size;
}

void vf_lay_out(vf_draft *draft, vf_record_header *record)
{
    char *at = (char *)(record + 1);
    for (vf_draft_part *part = draft->parts; part < draft->parts + draft->part_count; part++) {
        const size_t size = (size_t)size_of(part);
        memcpy(at, &(vf_part_header){part->field, (uint32_t)part->count}, sizeof(vf_part_header));
        part->elements = at + sizeof(vf_part_header);
        at = part->elements + vf_padded(size);
        if (size % VF_RECORD_ALIGNMENT) memset(at - VF_RECORD_ALIGNMENT, 0, VF_RECORD_ALIGNMENT);
        if (!part->column.first && !part->write)
            memcpy(part->elements,
                   part->field == VF_FIELD_OBJECTS ? (void *)&draft->other_object : &draft->own,
                   size);
    }
    const uint32_t size = (uint32_t)(at - (char *)record);
    *record =
        (vf_record_header){size, (uint16_t)draft->kind, VF_BACKEND_CPU, draft->object, 0, ~size, 0};
    draft->record = record;
}

// Inlined with a constant size, this is one load and one store an element.
VF_INLINE void gather(char *to, const char *from, size_t stride, size_t count, size_t size)
{
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t k = 0; k < 4; k++) memcpy(to + (i + k) * size, from + (i + k) * stride, size);
    for (; i < count; i++) memcpy(to + i * size, from + i * stride, size);
}

// Flags stay true, flood ids stay past the end, and sets of teams keep their low bits.
VF_INLINE void convert(char *to, vf_column from, size_t count, size_t size)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t value = vf_value_at(from, i);
        const uint64_t kept = size == 1                  ? value != 0
                              : size == 2 && value >> 16 ? UINT16_MAX
                                                         : value;
        memcpy(to + i * size, &kept, size);
    }
}

static void copy_elements(const vf_draft_part *part, size_t first, size_t end)
{
    const size_t size = vf_field_layouts[part->field].size, count = end - first;
    const size_t stride = part->column.stride ? part->column.stride : part->column.size;
    const char *const from = (const char *)part->column.first + first * stride;
    char *const to = part->elements + first * size;
    const vf_column rest = {from, part->column.size, stride};
    if (rest.size != size)
        size == 1   ? convert(to, rest, count, 1)
        : size == 2 ? convert(to, rest, count, 2)
                    : convert(to, rest, count, 4);
    else if (stride == size)
        memcpy(to, from, count * size);
    else
        size == 1   ? gather(to, from, stride, count, 1)
        : size == 2 ? gather(to, from, stride, count, 2)
        : size == 4 ? gather(to, from, stride, count, 4)
                    : gather(to, from, stride, count, 8);
}

void vf_copy_agents(const vf_draft *draft, size_t first, size_t end)
{
    for (const vf_draft_part *part = draft->parts; part < draft->parts + draft->part_count; part++)
        if (part->is_by_agent) copy_elements(part, first, end);
}

static bool is_left_to_copy(const vf_draft *draft, const vf_draft_part *part)
{
    return part->column.first && !part->write && !(part->is_by_agent && draft->are_agents_copied);
}

static size_t slice_count(const vf_draft *draft)
{
    return vf_groups(draft->record->size, SLICE_BYTES);
}

static void copy_slices(void *data, vf_range range)
{
    const vf_draft *draft = data;
    const size_t slices = slice_count(draft);
    for (size_t slice = range.begin; slice < range.end; slice++) {
        for (const vf_draft_part *part = draft->parts; part < draft->parts + draft->part_count;
             part++) {
            if (!is_left_to_copy(draft, part)) continue;
            const size_t share = slices == 1 ? part->count : vf_groups(part->count, slices);
            if (slice * share < part->count)
                copy_elements(part, slice * share, vf_smaller((slice + 1) * share, part->count));
        }
    }
}

void vf_copy_parts(const vf_draft *draft, const vf_host *threads)
{
    bool has_columns = false;
    for (const vf_draft_part *part = draft->parts; part < draft->parts + draft->part_count;
         part++) {
        if (part->write) part->write(part->column.first, part->count, part->elements);
        has_columns |= is_left_to_copy(draft, part);
    }
    if (has_columns)
        vf_parallel_for(threads, slice_count(draft), SLICES_PER_RANGE, copy_slices, (void *)draft);
}

vf_status vf_write_record(const vf_host *host, vf_draft *draft, vf_buffer *buffer, size_t offset,
                          vf_record_header **record)
{
    const uint64_t size = vf_draft_size(draft);
    if (size > UINT32_MAX)
        return VF_FAIL(host, VF_ERROR_LIMIT, "%llu bytes are too many for one call of a recording",
                       (unsigned long long)size);
    VF_TRY(vf_buffer_reserve(host, buffer, offset + (size_t)size, 1));
    *record = (vf_record_header *)((char *)buffer->data + offset);
    vf_lay_out(draft, *record);
    vf_copy_parts(draft, host);
    return VF_OK;
}
