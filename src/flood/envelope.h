// One row of a distance transform. The squared distance from the row's pixels to the nearest source
// in one column is a parabola, and the lower envelope of those parabolas is the answer.
#ifndef VF_FLOOD_ENVELOPE_H
#define VF_FLOOD_ENVELOPE_H

#include "cpu/instruction_set.h"
#include "diagram/regions.h"

enum {
    VF_FAR_ROW = 1 << 29,     ///< A row this far before or after row 0 stands for no source.
    VF_ENVELOPE_PADDING = 72, ///< Extra elements on each side of a workspace's arrays.
    VF_ENVELOPE_WORDS = 9,    ///< 32-bit words of workspace for each padded column.
};

typedef struct vf_envelope_row {
    const vf_region_raster *shapes;
    int32_t y;
    const int32_t *lasts;  ///< For each column, the row of its last source up to `y`,
    const int32_t *firsts; ///< and of its first from `y` on.
    void *workspace;
    uint32_t *labels; ///< The row's results. Either may be NULL.
    float *distances;
} vf_envelope_row;

typedef void vf_envelope_routine(const vf_envelope_row *row);
vf_envelope_routine VF_VARIANTS(vf_find_envelope);

static inline size_t vf_padded_columns(size_t width)
{
    return width + 2 * VF_ENVELOPE_PADDING;
}

#endif
