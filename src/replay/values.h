// Where the values in two records differ.
#ifndef VF_REPLAY_VALUES_H
#define VF_REPLAY_VALUES_H

#include "replay/parts.h"

typedef struct vf_difference_texts {
    char field[48], values[2][80];
} vf_difference_texts;

/// Whether two records of one kind differ in their inputs, or else in their answers. If so, and
/// `difference` is not NULL, this fills its subject, index, field and values, and the texts.
vf_difference_kind vf_compare_records(const vf_record_header *a, const vf_record_header *b,
                                      vf_difference *difference, vf_difference_texts *texts);

#endif
