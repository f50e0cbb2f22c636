// The sizes and parameters that the kernels and the host that launches them agree on.
#ifndef VF_SHARED_LAUNCH_H
#define VF_SHARED_LAUNCH_H

#include "shared/plane.h"

/// The most buckets of the sample sort, and the most sites that a group sorts in local memory. With
/// their counters they take 21 KB, and OpenCL promises 32.
#define VF_MAX_BUCKETS 1024
#define VF_SORT_TILE 1024

/// The sites in a leaf of the tree, which fill one 128-byte cache line.
#define VF_LEAF_SIZE 8

/// The most sites in each of a grid cell's two lists.
#define VF_LIST_SIZE 16

/// The most nearest sites that a work item ranks in its registers.
#define VF_REGISTER_RANKS 8

/// An item of a second pass reads this many of the first pass's one-byte marks, in one load.
#define VF_MARKS_PER_ITEM 4

/// A site in the sorted array.
typedef struct VF_ALIGNED_16 vf_record {
    vf_point point; ///< Blank if the site is inactive.
    uint32_t id;
    /// While sorting, the Hilbert index. Afterwards the team, plus VF_REPEAT if a site that beats
    /// it has the same point.
    uint32_t tag;
} vf_record;

#define VF_REPEAT 0x100u

/// Where the values of a column lie in their buffer, in bytes.
typedef struct vf_span {
    uint64_t start;
    uint32_t stride, size;
} vf_span;

/// The agents or pixels of one launch, and where their results go. Agents are a single row.
typedef struct vf_part {
    uint32_t count, width;
    uint32_t left, top;    ///< The first pixel's column and row.
    uint64_t start, pitch; ///< The first result's index, and the row pitch in elements.
} vf_part;

/// The agents of one launch of a nearby query, and what they all accept.
typedef struct vf_query_part {
    uint32_t count, k;
    /// Unless the agents have a buffer, they are the sites from this id on, or from this place in
    /// the sorted array on.
    uint32_t first, is_in_sorted_order;
    uint32_t teams;
    uint32_t accepts_own_team, accepts_other_teams; ///< All ones or 0.
    float reach;
    uint64_t first_row; ///< The first agent's row of results, unless they are in sorted order.
} vf_query_part;

/// What is wrong with a site.
typedef enum vf_site_fault {
    VF_BAD_POINT,
    VF_BAD_TEAM,
    VF_BAD_SITE_RADIUS,
    VF_SITE_FAULT_COUNT
} vf_site_fault;

/// The first site that is not allowed is given as its id times VF_SITE_FAULT_COUNT, plus its fault.
#define VF_NO_FAULT 0xffffffffu

/// One turn of the loop that tests a driver.
VF_INLINE uint32_t vf_loop_step(uint32_t state)
{
    return (state ^ state >> 15) * 0x2c1b3c6du + 1;
}

#endif
