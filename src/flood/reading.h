// A call that reads a flood, once it is checked.
#ifndef VF_FLOOD_READING_H
#define VF_FLOOD_READING_H

#include "base/tasks.h"
#include "cpu/instruction_set.h"
#include "flood/flood.h"

typedef struct vf_reading {
    const vf_flood *flood;
    vf_points agents; ///< Unless its `xy` is NULL, which reads the window.
    vf_window window;
    vf_flood_fields out;
} vf_reading;

/// Writes the fields of a share of a vf_reading's agents or cells.
vf_task VF_VARIANTS(vf_read_flood);

#endif
