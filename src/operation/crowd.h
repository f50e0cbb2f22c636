// A crowd's step, as the back ends take it.
#ifndef VF_OPERATION_CROWD_H
#define VF_OPERATION_CROWD_H

#include "base/cell_rect.h"
#include "base/input.h"
#include "operation/device_copy.h"
#include "shared/crowd/walls.h"

/// A flood as agents follow it. It gives an aim to each quarter of each cell.
typedef struct vf_guide {
    const void *field;
    vf_aim (*aim_from)(const void *field, vf_cell_xy place, uint32_t quarter);
    vf_device_copy *on_device; ///< A table of them all.
    const vf_cell_rect *stale; ///< The cells in which that is out of date, unless it is current.
} vf_guide;

/// A crowd's map and floods.
typedef struct vf_crowd_ground {
    vf_host *host; ///< Theirs.
    vf_walls walls;
    size_t word_count;
    vf_device_copy *walls_on_device;
    const vf_guide *guides;
    uint32_t guide_count;
} vf_crowd_ground;

/// The crowd is checked, and no back end writes to it.
typedef struct vf_stepping {
    const vf_crowd *crowd;
    const vf_point *positions; ///< Canonical, or blank for inactive agents.
    vf_crowd_ground ground;
    float time, seconds;
    vf_motion *motions; ///< Gets the results of the active agents, by id.
} vf_stepping;

/// The columns of floats come first.
typedef enum vf_crowd_column {
    VF_POSITIONS,
    VF_VELOCITIES,
    VF_RADII,
    VF_SPEEDS,
    VF_WANTED,
    VF_GOALS,
    VF_ACTIVE,
    VF_HOLDING,
    VF_FLOOD_IDS,
    VF_CROWD_COLUMN_COUNT
} vf_crowd_column;

static inline vf_column vf_column_of(const vf_crowd *crowd, vf_crowd_column which)
{
    const size_t one = sizeof(float), two = sizeof(vf_point);
    const vf_column columns[VF_CROWD_COLUMN_COUNT] = {
        [VF_POSITIONS] = {crowd->positions.first, two, crowd->positions.stride},
        [VF_VELOCITIES] = {crowd->velocities.first, two, crowd->velocities.stride},
        [VF_RADII] = {crowd->radii.first, one, crowd->radii.stride},
        [VF_SPEEDS] = {crowd->speeds.first, one, crowd->speeds.stride},
        [VF_WANTED] = {crowd->wanted.first, two, crowd->wanted.stride},
        [VF_GOALS] = {crowd->goals.first, two, crowd->goals.stride},
        [VF_ACTIVE] = crowd->active,
        [VF_HOLDING] = crowd->holding,
        [VF_FLOOD_IDS] = crowd->flood_ids};
    return columns[which];
}

static inline vf_point vf_point_in(vf_vector_column column, size_t id)
{
    return column.first ? vf_point_at((vf_points){column.first, 0, column.stride}, id)
                        : (vf_point){0, 0};
}

static inline void vf_set_point_in(vf_vector_column column, size_t id, vf_point point)
{
    const size_t stride = column.stride ? column.stride : sizeof point;
    memcpy((char *)column.first + id * stride, &point, sizeof point);
}

static inline vf_agent vf_agent_of(const vf_crowd *crowd, size_t id)
{
    return (vf_agent){vf_point_in(crowd->positions, id),
                      vf_point_in(crowd->velocities, id),
                      vf_point_in(crowd->wanted, id),
                      vf_point_in(crowd->goals, id),
                      vf_float_in(crowd->radii, id, crowd->radius),
                      vf_float_in(crowd->speeds, id, crowd->speed),
                      crowd->goals.first != NULL,
                      crowd->holding.first && vf_value_at(crowd->holding, id) != 0};
}

/// An agent's index in the crowd's floods, which may be past their end.
static inline uint64_t vf_flood_id_of(const vf_crowd *crowd, size_t id)
{
    return crowd->flood_ids.first ? vf_value_at(crowd->flood_ids, id) : 0;
}

#endif
