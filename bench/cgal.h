// The graph's peer: CGAL's Delaunay_triangulation_2, with exact predicates. It has a file of its
// own because it is slow to compile.
#ifndef BENCH_CGAL_H
#define BENCH_CGAL_H

#include "harness.h"

namespace bench
{

class Cgal
{
  public:
    /// Inserts the sites as a range, which sorts them first and is CGAL's fastest way.
    explicit Cgal(const Points &sites);
    ~Cgal();

    size_t triangle_count() const;

    /// Finds each site's vertex, which `move` needs.
    void number_vertices(const Points &sites);
    void move(uint32_t id, vf_point to);

  private:
    struct State;
    std::unique_ptr<State> state;
};

/// Builds CGAL's Regular_triangulation_2 from a range, and counts its triangles.
size_t regular_triangle_count(const Points &sites, const std::vector<float> &radii);

} // namespace bench

#endif
