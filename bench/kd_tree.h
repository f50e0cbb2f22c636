// nanoflann, set up as its manual advises for points on a plane.
#ifndef BENCH_KD_TREE_H
#define BENCH_KD_TREE_H

#include "harness.h"

#include <nanoflann.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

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

/// Calls `ask(i)` for each point, on all threads. Neighbours take the same branches of a tree, so
/// it is often faster to sort the points first, here by a counting sort into the cells of a grid.
template <class Point, class Ask>
void for_each_query(size_t count, bool is_sorted, Point point, Ask ask)
{
    std::vector<uint32_t> order(is_sorted ? count : 0);
    if (is_sorted) {
        const size_t side = std::clamp<size_t>(static_cast<size_t>(std::sqrt(count / 8)), 1, 256);
        const float scale = static_cast<float>(side) / LAYOUT_SIDE,
                    last = static_cast<float>(side - 1);
        const auto cell_of = [&](size_t i) {
            return static_cast<size_t>(std::clamp(point(i).y * scale, 0.0f, last)) * side +
                   static_cast<size_t>(std::clamp(point(i).x * scale, 0.0f, last));
        };
        std::vector<uint32_t> places(side * side + 1);
        for (size_t i = 0; i < count; i++) places[cell_of(i) + 1]++;
        std::partial_sum(places.begin(), places.end(), places.begin());
        for (size_t i = 0; i < count; i++) order[places[cell_of(i)]++] = static_cast<uint32_t>(i);
    }
    in_parallel(count, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; i++) ask(is_sorted ? order[i] : i);
    });
}

/// Prints a row against the faster of the peer's two forms: with its queries sorted, and without.
inline void compare_with_nanoflann(const std::string &name, const Work &ours,
                                   const std::function<void(bool is_sorted)> &peer, double target)
{
    const std::vector<double> times =
        median_times({ours, [&] { peer(false); }, [&] { peer(true); }});
    print_comparison(name, times[0], times[2] < times[1] ? "nanoflann, sorted" : "nanoflann",
                     std::min(times[1], times[2]), target);
}

/// Builds a tree of the sites, and finds the nearest to each agent.
inline void locate_with_nanoflann(const Points &sites, const Points &agents, bool is_sorted,
                                  uint32_t *regions)
{
    const Cloud cloud{sites};
    const KdTree tree(2, cloud);
    for_each_query(
        agents.size(), is_sorted, [&](size_t i) { return agents[i]; },
        [&](size_t i) {
            float square = 0;
            tree.knnSearch(&agents[i].x, 1, &regions[i], &square);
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
inline void compare_lookups(const std::string &name, const Points &sites, const Points &agents,
                            double target)
{
    if (!wants(name)) return;
    const Context context = make_context(VF_BACKEND_CPU);
    const Diagram diagram = make_diagram(context);
    std::vector<uint32_t> ours(agents.size()), theirs(agents.size());
    const vf_fields out = {ours.data(), nullptr, nullptr};
    const auto locate = [&] {
        set_afresh(diagram.get(), packed(sites));
        check(vf_diagram_locate(diagram.get(), packed(agents), &out));
    };
    compare_with_nanoflann(
        name, locate,
        [&](bool is_sorted) { locate_with_nanoflann(sites, agents, is_sorted, theirs.data()); },
        target);
    require_same_distances(name, sites, agents, ours, theirs);
}

} // namespace bench

#endif
