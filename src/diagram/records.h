// What a recorder keeps of a diagram's queries.
#ifndef VF_DIAGRAM_RECORDS_H
#define VF_DIAGRAM_RECORDS_H

#include "diagram/diagram.h"

/// As vf_begin_call, but false too if the sites are only on a device.
bool vf_begin_query(vf_draft *draft, vf_diagram *diagram, vf_call_kind kind);

/// `counts` may be NULL, and so may the snapshot then.
void vf_add_lookup(vf_draft *draft, const vf_snapshot *snapshot, const vf_lookup *lookup);

/// A query that is checked, and its ranks if `k` is not 0. `active` is the sites' column.
void vf_add_nearby(vf_draft *draft, const vf_query *query, vf_ranks ranks, vf_column active);

/// The counts that a list's starts stand for, and the list, which may be NULL.
void vf_add_lists(vf_draft *draft, size_t agent_count, const size_t *starts, const uint32_t *sites);

#endif
