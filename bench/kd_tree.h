// nanoflann, set up as its manual advises for points on a plane.
#ifndef BENCH_KD_TREE_H
#define BENCH_KD_TREE_H

#include "harness.h"

#include <nanoflann.hpp>

#include <cmath>

namespace bench
{

struct Cloud {
    const Points &points;

    size_t kdtree_get_point_count() const
    {
        return points.size();
    }

    float kdtree_get_pt(size_t i, size_t axis) const
    {
        return axis == 0 ? points[i].x : points[i].y;
    }

    template <class Box> bool kdtree_get_bbox(Box & /*box*/) const
    {
        return false;
    }
};

/// The constructor builds it.
using KdTree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>,
                                                   Cloud, 2, uint32_t>;

/// Builds a tree of the sites, and finds the nearest to each agent.
inline void locate_with_nanoflann(const Points &sites, const Points &agents, uint32_t *regions)
{
    const Cloud cloud{sites};
    const KdTree tree(2, cloud);
    in_parallel(agents.size(), [&](size_t begin, size_t end) {
        float square = 0;
        for (size_t i = begin; i < end; i++) tree.knnSearch(&agents[i].x, 1, &regions[i], &square);
    });
}

/// Whether two sites are as far from a point as floats can tell, which is all that nanoflann asks.
inline bool are_equally_far(vf_point point, vf_point a, vf_point b)
{
    const float to_a = std::hypot(point.x - a.x, point.y - a.y);
    return std::abs(to_a - std::hypot(point.x - b.x, point.y - b.y)) <= 1e-5f * to_a;
}

inline void require_same_distances(const std::string &name, const Points &sites,
                                   const Points &agents, const std::vector<uint32_t> &ours,
                                   const std::vector<uint32_t> &theirs)
{
    for (size_t i = 0; i < agents.size(); i++)
        if (!are_equally_far(agents[i], sites[ours[i]], sites[theirs[i]]))
            require(false, name + ": the answers differ");
}

/// Prints a row for indexing the sites and locating the agents, if the command line wants it.
inline void compare_lookups(const std::string &name, vf_backend backend, const Points &sites,
                            const Points &agents, double target)
{
    if (!wants(name)) return;
    const Context context = make_context(backend);
    const Diagram diagram = make_diagram(context);
    std::vector<uint32_t> ours(agents.size()), theirs(agents.size());
    const vf_fields out = {ours.data(), nullptr, nullptr};
    const auto locate = [&] {
        check(vf_diagram_set_sites(diagram.get(), packed(sites)));
        check(vf_diagram_locate(diagram.get(), packed(agents), &out));
    };
    compare(
        name, locate, "nanoflann", [&] { locate_with_nanoflann(sites, agents, theirs.data()); },
        target);
    require_same_distances(name, sites, agents, ours, theirs);
}

} // namespace bench

#endif
