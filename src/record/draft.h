// A draft describes a record: where each of its parts lies in the caller's memory.
#ifndef VF_RECORD_DRAFT_H
#define VF_RECORD_DRAFT_H

#include "base/input.h"
#include "base/memory.h"
#include "record/format.h"

#define VF_MAX_PARTS 13

/// Writes `count` elements that are not in a column, from some source of its own.
typedef void vf_part_writer(const void *source, size_t count, void *elements);

typedef struct vf_draft_part {
    vf_field field;
    bool is_by_agent; ///< It has an element for each of a lookup's agents.
    size_t count;
    vf_column column;      ///< Its values are converted to the field's size.
    vf_part_writer *write; ///< If not NULL, `column.first` is its source.
    char *elements;        ///< In the record, once that is laid out.
} vf_draft_part;

typedef struct vf_draft {
    uint32_t kind, object;
    uint32_t part_count;
    vf_draft_part parts[VF_MAX_PARTS];
    /// Room for a part of one element that is made for the record.
    union {
        uint32_t site_count;
        vf_stored_query query;
        vf_stored_step step;
        vf_stored_map map;
        vf_stored_flood flood;
        vf_stored_flood_site flood_site;
        vf_diagram_options diagram;
        struct {
            const void *field;
            vf_window cells;
        } buffer; ///< The source of a flood buffer's parts.
    } own;
    uint32_t other_object;  ///< The element of VF_FIELD_OBJECTS, if that is added as its own.
    bool are_agents_copied; ///< The lookup's own loop did that, while they were in the cache.

    // The recorder's.
    vf_recorder *recorder;    ///< NULL if the call is not recorded.
    vf_record_header *record; ///< NULL until it has room in the ring.
    uint64_t segment;
    bool is_open, is_change;
    double start;
    vf_backend backend;
} vf_draft;

/// Leaves the parts' memory alone, as most calls are not recorded.
static inline void vf_draft_init(vf_draft *draft, uint32_t kind, uint32_t object)
{
    draft->kind = kind;
    draft->object = object;
    draft->part_count = 0;
    draft->are_agents_copied = draft->is_open = draft->is_change = false;
    draft->recorder = NULL;
    draft->record = NULL;
    draft->backend = VF_BACKEND_CPU;
}

/// Does nothing if the column is left out, here and in the next two.
static inline void vf_add_column(vf_draft *draft, vf_field field, vf_column column, size_t count)
{
    if (column.first)
        draft->parts[draft->part_count++] =
            (vf_draft_part){field, false, count, column, NULL, NULL};
}

static inline void vf_add_array(vf_draft *draft, vf_field field, const void *elements, size_t count)
{
    vf_add_column(draft, field, (vf_column){elements, vf_field_layouts[field].size, 0}, count);
}

static inline void vf_add_points_part(vf_draft *draft, vf_field field, vf_points points)
{
    vf_add_column(draft, field, (vf_column){points.xy, sizeof(vf_point), points.stride},
                  points.count);
}

static inline void vf_add_written(vf_draft *draft, vf_field field, vf_part_writer *write,
                                  const void *source, size_t count)
{
    draft->parts[draft->part_count++] =
        (vf_draft_part){field, false, count, {.first = source}, write, NULL};
}

/// Adds the one element that is in `own`. It is written with the headers, so the draft may move.
static inline void vf_add_own(vf_draft *draft, vf_field field)
{
    draft->parts[draft->part_count++] = (vf_draft_part){.field = field, .count = 1};
}

/// Marks the parts so far as those that vf_copy_agents copies.
static inline void vf_mark_by_agent(vf_draft *draft)
{
    for (uint32_t i = 0; i < draft->part_count; i++) draft->parts[i].is_by_agent = true;
}

/// The record's size, which may be more than one can have.
uint64_t vf_draft_size(const vf_draft *draft);

/// Writes a record's headers and padding, and notes where its parts go.
void vf_lay_out(vf_draft *draft, vf_record_header *record);

/// Fills the parts of a record that is laid out, on `threads` unless that is NULL.
void vf_copy_parts(const vf_draft *draft, const vf_host *threads);

/// Does both, in a buffer that grows to hold the record after its first `offset` bytes.
vf_status vf_write_record(const vf_host *host, vf_draft *draft, vf_buffer *buffer, size_t offset,
                          vf_record_header **record);

/// Fills a range of the parts that are by agent.
void vf_copy_agents(const vf_draft *draft, size_t first, size_t end);

#endif
