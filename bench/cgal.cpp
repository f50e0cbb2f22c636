#include "cgal.h"

#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Regular_triangulation_2.h>
#include <boost/iterator/transform_iterator.hpp>

namespace bench
{
namespace
{

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Mesh = CGAL::Delaunay_triangulation_2<Kernel>;

Mesh::Point converted(vf_point point)
{
    return {point.x, point.y};
}

} // namespace

struct Cgal::State {
    Mesh mesh;
    std::vector<Mesh::Vertex_handle> vertices;
};

Cgal::Cgal(const Points &sites) : state(std::make_unique<State>())
{
    state->mesh.insert(boost::make_transform_iterator(sites.begin(), converted),
                       boost::make_transform_iterator(sites.end(), converted));
}

Cgal::~Cgal() = default;

size_t Cgal::triangle_count() const
{
    return state->mesh.number_of_faces();
}

void Cgal::number_vertices(const Points &sites)
{
    for (const vf_point site : sites)
        state->vertices.push_back(state->mesh.nearest_vertex(converted(site)));
}

void Cgal::move(uint32_t id, vf_point to)
{
    state->vertices[id] = state->mesh.move(state->vertices[id], converted(to));
}

size_t regular_triangle_count(const Points &sites, const std::vector<float> &radii)
{
    std::vector<Kernel::Weighted_point_2> weighted;
    weighted.reserve(sites.size());
    for (size_t id = 0; id < sites.size(); id++)
        weighted.emplace_back(converted(sites[id]), static_cast<double>(radii[id]) * radii[id]);
    return CGAL::Regular_triangulation_2<Kernel>(weighted.begin(), weighted.end())
        .number_of_faces();
}

} // namespace bench
