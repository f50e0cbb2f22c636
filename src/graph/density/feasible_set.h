// Density queries whose centres are held to a part of the plane.
#ifndef VF_GRAPH_DENSITY_FEASIBLE_SET_H
#define VF_GRAPH_DENSITY_FEASIBLE_SET_H

#include <voroflood/density.h>

/// Where a centre may lie. A NULL set is the whole plane. Many threads call its functions at once.
typedef struct vf_feasible_set {
    const void *ground;
    bool (*holds)(const void *ground, vf_point point);
    /// Shrinks a box round its feasible points, or returns false if it has none. It may keep too
    /// much, but less as boxes get smaller: a search divides what is kept down to single floats.
    bool (*trim)(const void *ground, vf_rect *box);
} vf_feasible_set;

static inline bool vf_is_feasible(const vf_feasible_set *set, vf_point point)
{
    return !set || set->holds(set->ground, point);
}

/// This is exact for a box that is one point, so every search ends.
static inline bool vf_trim_box(const vf_feasible_set *set, vf_rect *box)
{
    if (!set) return true;
    if (box->min_x == box->max_x && box->min_y == box->max_y)
        return set->holds(set->ground, (vf_point){box->min_x, box->min_y});
    return set->trim(set->ground, box);
}

// These check their other arguments as the public calls do.
vf_status vf_find_smallest_circles(const vf_graph *graph, const vf_feasible_set *centres,
                                   vf_disc *discs, size_t capacity, size_t *count);
vf_status vf_find_best_discs(const vf_graph *graph, const vf_feasible_set *centres, float radius,
                             vf_disc *discs, size_t capacity, size_t *count);
vf_status vf_find_empty_circle(const vf_graph *graph, const vf_feasible_set *centres,
                               vf_disc *disc);

#endif
