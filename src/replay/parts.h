// Reading one record.
#ifndef VF_REPLAY_PARTS_H
#define VF_REPLAY_PARTS_H

#include "record/format.h"

/// A record's parts by field. One that it does not have is NULL, with a count of 0.
typedef struct vf_parts {
    const void *elements[VF_FIELD_COUNT];
    uint32_t counts[VF_FIELD_COUNT];
} vf_parts;

/// Whether a record's parts fill it, and have the counts that the functions below rely on.
bool vf_is_sound(const vf_record_header *record);

vf_parts vf_parts_of(const vf_record_header *record);

static inline const vf_record_header *vf_record_after(const vf_record_header *record)
{
    return (const vf_record_header *)((const char *)record + record->size);
}

/// How many elements each agent has in a field, or 0 if subjects have lists of their own lengths.
uint32_t vf_elements_each(const vf_parts *parts, vf_field field);

/// The length of one subject's list in such a field.
uint64_t vf_list_length(const vf_parts *parts, vf_field field, size_t subject);

vf_recorded_call vf_call_in(const vf_record_header *record);
vf_route vf_route_in(const vf_record_header *record, size_t index, vf_route_query *query);

#endif
